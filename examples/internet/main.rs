//! Formats that were designed long before this crate, declared with attributes alone. It reads a
//! packet of each and packs it back, and then lets packing work out a checksum and some lengths.

mod babel;
mod dhcp;
mod headers;
mod ipv4;
#[cfg(test)]
mod tests;
mod tftp;

use std::fmt::Debug;

use manja_wire::{Error, WireFormat};

fn show<T: WireFormat + Debug>(bytes: &[u8]) -> Result<T, Error> {
    let value = T::unpack(bytes)?;
    assert_eq!(value.pack_to_vec()?, bytes);
    println!("{value:?}\n");
    Ok(value)
}

fn main() -> Result<(), Error> {
    let mut header = show::<ipv4::Ipv4>(&[
        0x46, 0, 0, 32, 0, 0, 0x40, 0, 1, 2, 0x42, 0xC0, 192, 0, 2, 1, 224, 0, 0, 22, 148, 4, 0, 0,
    ])?;
    show::<tftp::Tftp>(b"\0\x01map.bin\0octet\0blksize\x001200\0")?;

    // Option 52 says that the boot file's field holds more options.
    let mut request = [&[1, 1, 6][..], &[0; 233], b"\x63\x82\x53\x63", &[52, 1, 1, 255]].concat();
    request[108..115].copy_from_slice(&[51, 4, 0, 0, 14, 16, 255]);
    let request = show::<dhcp::Dhcp>(&request)?;
    show::<dhcp::Overloaded>(&request.boot_file)?;

    let mut routing = show::<babel::Babel>(&[42, 2, 0, 9, 4, 6, 0, 0, 0, 7, 1, 144, 0])?;
    show::<headers::Dns>(&[0x1E, 0x61, 0x81, 0x80, 0, 1, 0, 2, 0, 0, 0, 0])?;

    let noon = [0xEE, 0xD8, 0xE0, 0x40, 0x80, 0, 0, 0];
    let server = [0x24, 1, 6, 0xEC, 0, 0, 0x08, 0, 0, 0, 0x01, 0];
    show::<headers::Ntp>(&[&server[..], b"GPS\0", &noon.repeat(4)].concat())?;

    header.time_to_live = 64;
    println!("IPv4 with another time to live: {:02X?}", header.pack_to_vec()?);
    let body = babel::RouterId { reserved: 0, id: 7, extras: vec![] };
    routing.body.push(babel::Tlv::RouterId { length: 0, body });
    println!("Babel with another TLV: {:02X?}", routing.pack_to_vec()?);
    Ok(())
}
