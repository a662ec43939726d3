//! Two frames of others, declared with attributes alone: SBUS, which fills its bytes from the lowest
//! bit, and Minecraft's handshake, whose lengths lie one inside the other.

use manja_wire::{Error, WireFormat};

/// What a radio receiver sends to a flight controller.
#[derive(WireFormat, Debug, Default, PartialEq)]
#[wire(magic = b"\x0F", lsb_first, ignore_reserved, size = 25)]
struct Sbus {
    #[wire(bits = 11)]
    channels: [u16; 16],
    switches: [bool; 2],
    frame_lost: bool,
    #[wire(reserved_after = 4)]
    failsafe: bool,
    /// It is 0, but SBUS2 names its telemetry slots here.
    footer: u8,
}

/// A packet of Minecraft's Java edition, before compression is turned on.
#[derive(WireFormat, Debug, PartialEq)]
struct Packet<Body> {
    #[wire(computed, varint)]
    length: u32,
    #[wire(byte_len = length)]
    body: Body,
}

/// The magic is the packet's id.
#[derive(WireFormat, Debug, PartialEq)]
#[wire(magic = b"\0")]
struct Handshake {
    /// Minecraft's varints are not zigzagged, so they are unsigned here.
    #[wire(varint)]
    version: u32,
    #[wire(computed, varint)]
    host_length: u32,
    /// It has up to 255 UTF-16 units, of up to three bytes each.
    #[wire(count = host_length, max_len = 3 * 255)]
    host: String,
    port: u16,
    intent: Intent,
}

/// A varint below 128 is one byte.
#[derive(WireFormat, Debug, PartialEq)]
#[repr(u8)]
enum Intent {
    Status = 1,
    Login = 2,
    Transfer = 3,
}

/// Both lengths are left at 0.
fn ask_for_status(host: &str) -> Packet<Handshake> {
    let (host, intent) = (host.to_owned(), Intent::Status);
    Packet { length: 0, body: Handshake { version: 44, host_length: 0, host, port: 25565, intent } }
}

fn main() -> Result<(), Error> {
    let bytes = Sbus { channels: [992; 16], ..Sbus::default() }.pack()?;
    println!("{bytes:02X?}\n{:?}\n", Sbus::unpack(&bytes)?);

    let bytes = ask_for_status("localhost").pack_to_vec()?;
    println!("{bytes:02X?}\n{:?}", Packet::<Handshake>::unpack(&bytes)?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sbus_fills_its_bytes_from_the_lowest_bit() {
        let bytes = [
            0x0F, 0xE0, 0x03, 0x1F, 0x58, 0xC0, 0x07, 0x16, 0xB0, 0x80, 0x05, 0x2C, 0x60, 0x01,
            0x0B, 0xF8, 0xC0, 0x07, 0x00, 0x00, 0x00, 0x00, 0x00, 0x03, 0x00,
        ];
        let channels = [992, 992, 352, 992, 352, 352, 352, 352, 352, 352, 992, 992, 0, 0, 0, 0];
        let frame = Sbus { channels, switches: [true; 2], ..Sbus::default() };
        assert_eq!(frame.pack().unwrap(), bytes);
        assert_eq!(Sbus::unpack(&bytes).unwrap(), frame);
    }

    #[test]
    fn sbus_finds_its_failsafe_among_unused_flags() {
        let bytes = [&[0x0F][..], &[0; 22], &[0xF8, 0]].concat();
        assert_eq!(Sbus::unpack(&bytes).unwrap(), Sbus { failsafe: true, ..Sbus::default() });
    }

    #[test]
    fn the_handshake_works_out_both_lengths() {
        let bytes = b"\x0F\x00\x2C\x09localhost\x63\xDD\x01";
        let mut packet = ask_for_status("localhost");
        assert_eq!(packet.pack_to_vec().unwrap(), bytes);

        (packet.length, packet.body.host_length) = (15, 9);
        assert_eq!(Packet::<Handshake>::unpack(bytes).unwrap(), packet);
    }

    #[test]
    fn the_outer_length_counts_the_second_byte_of_the_inner() {
        let host = "x".repeat(200);
        let bytes = [b"\xCF\x01\x00\x2C\xC8\x01", host.as_bytes(), b"\x63\xDD\x01"].concat();
        assert_eq!(ask_for_status(&host).pack_to_vec().unwrap(), bytes);
    }
}
