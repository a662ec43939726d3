//! A static library is a final artifact, so this fails to build if anything wants an allocator.
#![no_std]

use wire::WireFormat;

#[derive(WireFormat)]
#[wire(crate = wire, size = 7)]
struct Kite {
    #[wire(range = 0..=15, bits = 8)]
    id: u8,
    #[wire(step = 0.1, bits = 16)]
    position: [f32; 2],
    #[wire(angle = degrees, bits = 8)]
    heading: f32,
    tension: u8,
}

#[unsafe(no_mangle)]
extern "C" fn repacks(bytes: &[u8; 7]) -> bool {
    Kite::unpack(bytes).and_then(|kite| kite.pack()).is_ok_and(|again| again == *bytes)
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
