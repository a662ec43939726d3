use manja_wire::WireFormat;

const STEPS: u32 = 64;

#[derive(WireFormat)]
struct Wrong {
    #[wire(range = 0.01..=1.0, step = 0.1)]
    off_grid: f32,
    #[wire(range = 10..=20, bits = 8)]
    lopsided: f32,
    #[wire(step = 0.001, bits = 32)]
    too_fine: f32,
    #[wire(step = 1 / STEPS, bits = 8)]
    integer_division: f32,
    #[wire(step = 1e37, bits = 8)]
    overflowing: f32,
    #[wire(range = 0..=100, step = 0.1, bits = 8)]
    too_narrow: f32,
    #[wire(range = -1e7..=1.0, step = 0.5)]
    too_fine_below_zero: f32,
    #[wire(step = 1e37, bits = 8, signed)]
    overflowing_below_zero: f32,
}

fn main() {}
