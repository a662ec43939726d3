use manja_wire::WireFormat;

#[derive(WireFormat)]
struct Wrong {
    #[wire(range = 1.0..=-1.0)]
    backwards: f32,
    #[wire(range = f64::NAN..=1.0)]
    no_start: f32,
    #[wire(range = 0.0..=f64::NAN)]
    no_end: f32,
    #[wire(range = 1e39..=1e40)]
    above_all: f32,
    #[wire(range = -1e40..=-1e39)]
    below_all: f32,
    #[wire(range = 1.0..1.00000001)]
    between_floats: f32,
    #[wire(range = 1.0..1.00000001, step = 0.5)]
    between_steps: f32,
}

fn main() {}
