//! Reads an IPv4 header, a DNS header and an NTP packet, and packs each back.

mod headers;

use std::fmt::Debug;

use manja_wire::{Error, WireFormat};

fn show<T: WireFormat + Debug>(bytes: &[u8]) -> Result<(), Error> {
    let header = T::unpack(bytes)?;
    assert_eq!(header.pack_to_vec()?, bytes);
    println!("{header:#?}");
    Ok(())
}

fn main() -> Result<(), Error> {
    show::<headers::Ipv4>(&[
        0x45, 0, 0, 44, 0, 1, 0x40, 0, 64, 17, 0x4E, 0x84, 192, 0, 2, 1, 198, 51, 100, 7,
    ])?;
    show::<headers::Dns>(&[0x1E, 0x61, 0x81, 0x80, 0, 1, 0, 2, 0, 0, 0, 0])?;

    let noon = [0xEE, 0xD8, 0xE0, 0x40, 0x80, 0, 0, 0];
    let server = [0x24, 1, 6, 0xEC, 0, 0, 0x08, 0, 0, 0, 0x01, 0];
    show::<headers::Ntp>(&[&server[..], b"GPS\0", &noon.repeat(4)].concat())
}
