//! Packs one kite into eight bytes, reads it back, and shows a refusal.

use manja_wire::WireFormat;

#[derive(WireFormat, Debug, PartialEq)]
#[wire(size = 8)]
struct Kite {
    #[wire(range = 0..=15, bits = 8)]
    id: u8,
    #[wire(step = 0.1, bits = 16)] // metres, in tenths
    x: f32,
    #[wire(step = 0.1, bits = 16)]
    y: f32,
    #[wire(angle = degrees, bits = 8)]
    heading: f32,
    tension: u8,
    flags: KiteFlags,
}

#[derive(WireFormat, Debug, PartialEq)]
#[wire(flags, size = 1)]
struct KiteFlags {
    #[wire(bit = 0)]
    pulling: bool,
    #[wire(bit = 1)]
    cut: bool,
    #[wire(bit = 2)]
    boosting: bool,
}

static_assertions::const_assert!(16 * Kite::SIZE <= 128);

fn main() -> Result<(), manja_wire::Error> {
    let flags = KiteFlags { pulling: true, cut: false, boosting: true };
    let kite = Kite { id: 5, x: 41.03, y: 22.46, heading: 90.5, tension: 200, flags };
    let mut bytes: [u8; 8] = kite.pack()?;
    let received = Kite::unpack(&bytes)?;

    println!("sent      {kite:?}");
    println!("bytes     {}", bytes.map(|byte| format!("{byte:02X}")).join(" "));
    println!("received  {received:?}");
    println!(
        "rounding  x {:+.2} m, y {:+.2} m, heading {:+.2}°",
        received.x - kite.x,
        received.y - kite.y,
        received.heading - kite.heading,
    );

    bytes[0] = 17;
    if let Err(error) = Kite::unpack(&bytes) {
        println!("refused   {error}");
    }
    Ok(())
}
