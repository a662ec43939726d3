use manja_wire::WireFormat;

#[derive(WireFormat)]
struct Wrong {
    #[wire(step = 0.1, bits = 16)]
    integer: u16,
    #[wire(bits = 16)]
    bits_alone: f32,
    #[wire(step = 0.1)]
    step_alone: f32,
    #[wire(angle = degrees)]
    angle_alone: f32,
    #[wire(angle = degrees, bits = 8, clamp)]
    clamped_angle: f32,
    #[wire(range = 0.0..1.0, bits = 8)]
    half_open: f32,
    #[wire(step = 0.1, bits = 8, non_finite)]
    infinite_index: f32,
    #[wire(quaternion = 10)]
    three_components: [f32; 3],
    #[wire(quaternion = 21)]
    wide_quaternion: [f32; 4],
    #[wire(quaternion = 3)]
    narrow_quaternion: [f32; 4],
}

fn main() {}
