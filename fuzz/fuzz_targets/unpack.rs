//! No input panics, and whatever is accepted packs back to the same bytes.
#![no_main]

#[path = "../../examples/internet/babel.rs"]
mod babel;
#[path = "../../tests/common/deep.rs"]
mod deep;
#[path = "../../examples/internet/dhcp.rs"]
mod dhcp;
#[path = "../../tests/common/filled.rs"]
#[expect(dead_code, reason = "the fuzzer finds its own packets")]
mod filled;
#[path = "../../tests/common/governed.rs"]
#[expect(dead_code, reason = "the fuzzer finds its own packets")]
mod governed;
#[path = "../../examples/internet/ipv4.rs"]
mod ipv4;
#[path = "../../tests/common/library_types.rs"]
#[expect(dead_code, reason = "the fuzzer finds its own packets")]
mod library_types;
#[path = "../../tests/common/live.rs"]
#[expect(dead_code, reason = "the fuzzer finds its own packets")]
mod live;
#[path = "../../examples/internet/tftp.rs"]
mod tftp;

use deep::{Envelope, Message, Packet};
use manja_wire::WireFormat;

fn check<T: WireFormat>(bytes: &[u8], is_canonical: fn(&T) -> bool) {
    match T::unpack(bytes) {
        Ok(value) => {
            let again = value.pack_to_vec().unwrap();
            assert!(again == bytes || !is_canonical(&value) && T::unpack(&again).is_ok());
        }
        Err(error) => {
            assert!(error.bit_offset() <= 8 * bytes.len() as u64);
            assert!(!error.to_string().contains("two different answers"));
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<Message>(bytes, |message| !matches!(message, Message::Lossy { .. }));
    check::<live::Live>(bytes, |_| false);
    check::<library_types::LibraryType>(bytes, |_| false);
    check::<governed::Ruled>(bytes, |ruled| {
        !matches!(ruled, governed::Ruled::Texts { .. } | governed::Ruled::Grown(_))
    });
    check::<filled::Filled>(bytes, |filled| {
        use filled::Filled::{Grown, Low, Padded};
        !matches!(filled, Grown(_) | Low(..) | Padded(..))
    });
    check::<babel::Babel>(bytes, |_| true);
    check::<dhcp::Dhcp>(bytes, |_| true);
    check::<dhcp::Overloaded>(bytes, |_| true);
    check::<ipv4::Ipv4>(bytes, |_| true);
    check::<tftp::Tftp>(bytes, |_| true);
    check::<Packet>(bytes, Packet::is_canonical);
    check::<Envelope>(bytes, |envelope| envelope.packet.is_canonical());
});
