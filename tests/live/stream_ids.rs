//! Where the number of a `stream_id` goes: into keyframes, the schema and the clients' decoders.

use std::rc::Rc;
use std::sync::Arc;

use manja_wire::WireFormat;
use manja_wire::delta::Encoder;
use manja_wire::export::Protocol;
use serde_json::{Value, json};

use crate::common::wire;

fn carried<T: WireFormat>(value: T) -> u32 {
    let keyframe = Encoder::new().pack_to_vec(&value).unwrap();
    u32::from_be_bytes(keyframe[1..5].try_into().unwrap())
}

#[derive(WireFormat)]
#[wire(stream_id = ID)]
struct World<const ID: u32>(u8);

#[test]
fn any_constant_of_32_bits_serves_on_any_kind_of_type() {
    const BASE: usize = 40;
    wire!(Least(u8) stream_id = 0);
    wire!(Greatest(u8) stream_id = u32::MAX);
    wire!(Decimal(u8) stream_id = 2418894499);
    #[derive(WireFormat)]
    #[wire(tag_bits = 8, stream_id = BASE + 2)]
    enum Choice {
        #[wire(tag = 0)]
        Only,
    }
    #[derive(WireFormat)]
    #[wire(flags, size = 1, stream_id = 1 << 31)]
    struct Word(#[wire(bit = 0)] bool);

    assert_eq!([carried(Least(1)), carried(Greatest(1))], [0, u32::MAX]);
    assert_eq!([carried(Decimal(1)), carried(World::<7>(1))], [2418894499, 7]);
    assert_eq!([carried(Choice::Only), carried(Word(true))], [42, 1 << 31]);
}

#[test]
fn it_passes_through_pointers_and_through_nothing_else() {
    wire!(Bare(u8));
    #[derive(WireFormat)]
    struct Holder<T>(T);
    let world = || World::<7>(1);

    assert_eq!(carried(Box::new(world())), 7);
    assert_eq!([carried(Rc::new(world())), carried(Arc::new(world()))], [7, 7]);
    assert_eq!(carried(Holder(world())), carried(Holder(Bare(1))));
    assert_eq!(carried([world()]), carried([Bare(1)]));
    assert_eq!(carried((world(),)), carried((Bare(1),)));
    assert_eq!(carried(Some(world())), carried(Some(Bare(1))));
    assert_eq!(World::<7>::FINGERPRINT, Bare::FINGERPRINT);
}

#[test]
fn the_clients_decoders_expect_it() {
    let protocol = Protocol::new("manja").with_delta::<Box<World<0x902D_66A3>>>();
    assert!(protocol.csharp().unwrap().contains("new DeltaStream(0x902D66A3, "));
    assert!(protocol.typescript().unwrap().contains("super(0x902d66a3, "));
}

#[test]
fn types_that_differ_only_in_it_keep_a_stream_each() {
    let protocol = Protocol::new("manja")
        .with_delta::<World<1>>()
        .with_delta::<World<2>>()
        .with_delta::<World<1>>();
    let schema: Value = serde_json::from_str(&protocol.schema().unwrap()).unwrap();
    assert_eq!(schema["manja_wire_schema"], 1);
    assert_eq!(
        schema["streams"],
        json!([{ "of": "World", "fingerprint": 1 }, { "of": "World", "fingerprint": 2 }])
    );
    for export in [protocol.csharp(), protocol.typescript()] {
        assert_eq!(
            export.unwrap_err().to_string(),
            "the streams 0x00000001 and 0x00000002 are of types that differ only in `stream_id`, so both \
             decoders would be named after `World`; rename one type, or export only the stream that this client reads"
        );
    }
}
