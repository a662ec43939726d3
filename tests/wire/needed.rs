//! `Error::needed` tells input that is cut short from input that is malformed.

use manja_wire::ErrorKind::UnexpectedEnd;
use manja_wire::replica::{Receiver, Sender, Store};
use manja_wire::{Error, WireFormat, delta, stream};

use crate::common::corpus::packed;
use crate::common::filled;
use crate::common::generate::Generator;
use crate::common::{deep, governed, library_types, live, unpack_refused, wire};

#[derive(WireFormat, Debug)]
struct Frame {
    len: u8,
    #[wire(byte_len = len)]
    body: u16,
}

#[track_caller]
fn assert_short<T: WireFormat + std::fmt::Debug>(
    bytes: &str,
    needed: Option<usize>,
    message: &str,
) {
    let error = unpack_refused::<T>(bytes, UnexpectedEnd);
    assert_eq!(error.needed(), needed, "{error}");
    assert!(error.to_string().contains(message), "{error}");
    let explained = T::explain(&crate::common::hex(bytes)).to_string();
    assert_eq!(explained.lines().last().unwrap(), format!("error: {error}"));
}

#[test]
fn a_cut_frame_needs_more_and_a_short_length_is_named() {
    assert_short::<Frame>("", Some(1), "the input has 0 left");
    assert_short::<Frame>("02 AA", Some(1), "the input has 8 left");
    assert_short::<Frame>("01 AA 02 BB CC", None, "Frame.body: needs 16 bits, but `len` leaves 8");
}

#[test]
fn a_length_that_no_value_could_fill_is_not_waited_for() {
    assert_short::<Frame>("C8 AA", None, "Frame.body: takes at most 2 bytes, but `len` is 200");
}

#[test]
fn the_innermost_length_is_named_whatever_it_cuts() {
    #[derive(WireFormat, Debug)]
    struct Outer<T> {
        words: u8,
        #[wire(byte_len = words * 2)]
        inner: T,
    }
    wire!(Counted(#[wire(max_len = 9)] Vec<u16>, u8));
    wire!(Ended(
        #[wire(max_len = 9, zero_terminated)]
        String
    ));
    wire!(Varint(
        #[wire(varint)]
        u64
    ));
    #[derive(WireFormat, Debug)]
    struct Padded(Frame, u8);
    assert_short::<Outer<Counted>>(
        "01 03 00 00 00",
        None,
        "needs 48 bits, but `words * 2` leaves 8",
    );
    assert_short::<Outer<Ended>>("01 61 62 00", None, "needs 24 bits, but `words * 2` leaves 16");
    assert_short::<Outer<Varint>>("01 80 80 01", None, "needs 24 bits, but `words * 2` leaves 16");
    assert_short::<Outer<Padded>>("01 02 AA BB", None, "but `words * 2` leaves 8");
    assert_short::<Outer<Padded>>("02 01 AA BB CC", None, "but `len` leaves 8");
    assert_short::<Outer<Counted>>("04 03 00", Some(6), "needs 64 bits");
}

#[test]
fn an_extensible_length_counts_too() {
    #[derive(WireFormat, Debug)]
    #[wire(extensible = 8)]
    struct Stats(u32);
    assert_short::<Stats>("20 00", Some(3), "the input has 8 left");
    assert_short::<Stats>("08 00 00 00 00", None, "but the length of the fields leaves 8");
}

#[test]
fn no_other_refusal_needs_more() {
    assert_eq!(bool::unpack(&[1]).unwrap_err().needed(), None);
    assert_eq!(u8::unpack(&[1, 2]).unwrap_err().needed(), None);
    assert_eq!(7u16.pack_into(&mut [0]).unwrap_err().needed(), None);
}

#[test]
fn a_whole_frame_or_stream_packet_needs_no_more() {
    wire!(Short(u8) stream_id = 1);
    wire!(Long(u16) stream_id = 1);
    let (mut store, mut packet) = (Store::new(), [0; 100]);
    store.set(1, &Short(7)).unwrap();
    let len = Sender::with_session(1).pack_into(&store, 0, [(1, 1.0)], &mut packet).unwrap();
    let keyframe = delta::Encoder::new().pack_to_vec(&Short(7)).unwrap();
    let framed = stream::read::<Long>(&mut &[0, 0, 0, 1, 7][..]).unwrap_err();
    let errors = [
        (Receiver::<Long>::new().unpack(&packet[..len]).unwrap_err(), "the streamed value"),
        (delta::Decoder::<Long>::new().unpack(&keyframe).unwrap_err(), "the streamed value"),
        (framed.downcast::<Error>().unwrap(), "the frame"),
    ];
    for (error, length) in errors {
        assert_eq!((error.kind(), error.needed()), (UnexpectedEnd, None));
        assert!(error.to_string().contains(&format!("the length of {length} leaves 8")), "{error}");
    }
}

/// A reader that waits for what is needed must never wait for more than the packet has.
fn assert_every_cut_needs_at_most_the_rest<T: WireFormat>(packets: &[Vec<u8>]) {
    let mut cuts = 0;
    for packet in packets {
        for len in 0..packet.len() {
            // A list that runs to the end makes some cuts good packets.
            let Err(error) = T::unpack_prefix(&packet[..len]) else { continue };
            if error.kind() == UnexpectedEnd {
                let needed = error.needed().unwrap_or_else(|| panic!("{error} in {packet:02X?}"));
                assert!((1..=packet.len() - len).contains(&needed), "{error} in {packet:02X?}");
                cuts += 1;
            }
        }
    }
    assert!(cuts > 5 * packets.len(), "only {cuts} cuts were refused");
}

#[test]
fn what_a_cut_packet_needs_is_never_more_than_it_lacks() {
    let mut generator = Generator::new(24);
    let deep = [(); 60].map(|()| generator.packet().1);
    assert_every_cut_needs_at_most_the_rest::<deep::Packet>(&deep);
    assert_every_cut_needs_at_most_the_rest::<live::Live>(&live::packets());
    assert_every_cut_needs_at_most_the_rest::<governed::Ruled>(&packed(&governed::values()));
    assert_every_cut_needs_at_most_the_rest::<filled::Filled>(&packed(&filled::values()));
    assert_every_cut_needs_at_most_the_rest::<library_types::LibraryType>(&packed(
        &library_types::values(),
    ));
}
