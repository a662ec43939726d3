//! Three releases of one protocol, each reading the packets and the streams of all.
//!
//! `cargo run --example releases`

mod first;
mod second;
#[cfg(test)]
mod stream_tests;
#[cfg(test)]
mod tests;
mod third;

use manja_wire::WireFormat;
use manja_wire::delta::{Decoder, Encoder};

fn main() -> Result<(), manja_wire::Error> {
    let packets = [
        first::sample().pack_to_vec()?,
        second::sample().pack_to_vec()?,
        third::sample().pack_to_vec()?,
    ];
    for (release, bytes) in (1..).zip(&packets) {
        println!("release {release} sends {bytes:02X?}");
        println!("  1 reads {:?}", first::Packet::unpack(bytes)?.0);
        println!("  2 reads {:?}", second::Packet::unpack(bytes)?.0);
        println!("  3 reads {:?}\n", third::Packet::unpack(bytes)?.0);
    }
    println!("release 2 explains the packet of 3:\n{}", second::Packet::explain(&packets[2]));
    stream_to_the_first_release()
}

fn stream_to_the_first_release() -> Result<(), manja_wire::Error> {
    let (mut server, mut client) = (Encoder::new(), Decoder::<first::Packet>::new());
    for tick in 0..3 {
        let mut packet = third::sample();
        packet.0[0] = third::Message::Input { tick, throttle: 50 };
        let bytes = server.pack_to_vec(&packet)?;
        println!(
            "release 3 streams {} bytes, and 1 reads {:?}",
            bytes.len(),
            client.unpack(&bytes)?.0
        );
        server.acknowledge(client.ack());
    }
    Ok(())
}
