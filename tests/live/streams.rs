//! What `breaks_from` says of streams of deltas. `verdicts` checks that it is true.

use manja_wire::WireFormat;
use manja_wire::export::Protocol;
use serde_json::Value;

use crate::common::wire;
use crate::pairs::{breaks_between, declare};

/// The plain types, and then the streams.
macro_rules! sending {
    ($($plain:ty),*; $($stream:ty),*) => {
        Protocol::new("manja")$(.with::<$plain>())*$(.with_delta::<$stream>())*
    };
}

#[track_caller]
fn assert_no_break(old: &Protocol, new: Protocol) {
    assert_eq!(breaks_between(old, &new), [""; 0]);
}

wire!(Input(u8));
wire!(Chat(u8, u8));
wire!(WorldV1(u16));
wire!(World(u16, i8));

#[test]
fn a_kept_id_allows_what_plain_bytes_allow() {
    declare! {
        #[wire(tag_bits = 8, extensible = 8, stream_id = 5)] enum Old { #[wire(tag = 1)] Move { id: u8 } }
        #[wire(tag_bits = 8, extensible = 8, stream_id = 5)] enum New { #[wire(tag = 1)] Walk { #[wire(key)] id: u8, #[wire(default)] x: u8 } }
        #[wire(tag_bits = 8, extensible = 8, stream_id = 5)] enum Signed { #[wire(tag = 1)] Move { id: i8 } }
    }
    assert_no_break(&sending!(; Old), sending!(; New));
    assert_no_break(&sending!(; New), sending!(; Old));
    let line = "Signed.Move.id: was 0..=255 in 8 bits, and is now -128..=127 in 8 bits; a peer may misread the packet";
    assert_eq!(breaks_between(&sending!(; Old), &sending!(; Signed)), [line]);
    assert_eq!(breaks_between(&sending!(Old; Old), &sending!(Signed; Signed)), [line]);
    assert_eq!(breaks_between(&sending!(; Old), &sending!(; Old, Signed)), [line]);
}

#[test]
fn an_id_may_adopt_the_fingerprint_of_a_release() {
    declare! {
        #[wire(bit_packed)] struct Body { #[wire(key)] id: u8, x: i16, #[wire(little_endian)] y: u16 }
        #[wire(bit_packed)] struct Keyless { id: u8, x: i16, #[wire(little_endian)] y: u16 }
    }
    #[derive(WireFormat)]
    struct Released(#[wire(max_len = 9)] Vec<Body>);
    #[derive(WireFormat)]
    #[wire(stream_id = ID)]
    struct Adopting<const ID: u32>(#[wire(max_len = 9)] Vec<Keyless>);

    let released = sending!(; Released);
    let schema: Value = serde_json::from_str(&released.schema().unwrap()).unwrap();
    assert_eq!(schema["streams"][0]["fingerprint"], 2418894499u32);
    assert_no_break(&released, sending!(; Adopting<2418894499>));
    assert_eq!(
        breaks_between(&released, &sending!(; Adopting<1>)),
        [
            "Adopting: the `stream_id` is 0x00000001, but the stream of `Released` carried 0x902D66A3, so write `stream_id = 0x902D66A3` or keep an encoder of that; a peer would refuse the packet"
        ]
    );
}

#[test]
fn a_plain_type_that_becomes_a_stream_is_a_break_and_so_is_the_reverse() {
    assert_eq!(
        breaks_between(&sending!(World;), &sending!(; World)),
        [
            "World: the type was sent plain, and is now sent only as a stream of deltas; a peer may misread the packet"
        ]
    );
    assert_eq!(
        breaks_between(&sending!(; World), &sending!(World;)),
        [
            "World: the stream of deltas was removed, and a plain type stands in its place; a peer may misread the packet"
        ]
    );
    let (plain, streamed) = (sending!(Input; World), sending!(; Input, World));
    assert_eq!(breaks_between(&plain, &streamed).len(), 1);
    assert_eq!(breaks_between(&streamed, &plain).len(), 1);
}

#[test]
fn a_first_stream_or_a_lost_one_is_a_break() {
    assert_eq!(
        [
            breaks_between(&sending!(Input;), &sending!(Input; World)),
            breaks_between(&sending!(World;), &sending!(World; World)),
            breaks_between(&sending!(Input; WorldV1, World), &sending!(Input; World)),
        ]
        .concat(),
        [
            "World: the type was added; a peer would refuse the packet",
            "World: a stream of deltas was added, and the other version has none; a peer would refuse the packet",
            "WorldV1: the stream of deltas was removed; a peer would refuse the packet",
        ]
    );
}

#[test]
fn a_new_stream_may_join_the_released_ones_in_any_order() {
    mod released {
        #[derive(manja_wire::WireFormat)]
        pub struct World(pub u16);
    }
    let alone = sending!(; released::World);
    assert_no_break(&alone, sending!(; WorldV1, World));
    assert_no_break(&alone, sending!(; World, WorldV1));

    let beside_others = sending!(Input, Chat; released::World);
    assert_no_break(&beside_others, sending!(Input, Chat; WorldV1, World));
    assert_no_break(&beside_others, sending!(Input, Chat; World, WorldV1));
    assert_no_break(&beside_others, sending!(Input, Chat; Chat, World, WorldV1));

    let also_plain = sending!(released::World; released::World);
    assert_no_break(&also_plain, sending!(WorldV1; World, WorldV1));
    assert_no_break(&sending!(; Input, World), sending!(; World, Input));
}

#[test]
fn plain_types_still_count_beside_streams() {
    let (fewer, more) = (sending!(Input; World), sending!(Input, Chat; World));
    assert_eq!(
        [breaks_between(&fewer, &more), breaks_between(&more, &fewer)].concat(),
        [
            "Chat: the type was added; a peer would refuse the packet",
            "Chat: the type was removed; a peer would refuse the packet",
        ]
    );
}

#[test]
fn streams_that_share_an_id_are_each_held_to_their_own_past() {
    wire!(Sky(u8) stream_id = 1);
    wire!(Ground(u16) stream_id = 1);
    let released = sending!(; Sky, Ground);
    assert_no_break(&released, sending!(; Ground, Sky));
    assert_eq!(breaks_between(&released, &sending!(; Sky)).len(), 1);
}
