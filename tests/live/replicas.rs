//! What the schema, `breaks_from` and the clients' exports say of replicas. `verdicts` checks that the breaks are true.

use manja_wire::export::Protocol;
use manja_wire::replica::{Receiver, Sender, Store};
use manja_wire::{ErrorKind, WireFormat};
use serde_json::{Value, json};

use crate::common::wire;
use crate::pairs::{breaks_between, declare};

/// The plain types, then the streams of deltas, and then the replicas.
macro_rules! sending {
    ($($plain:ty),*; $($stream:ty),*; $($entity:ty),*) => {
        Protocol::new("manja")$(.with::<$plain>())*$(.with_delta::<$stream>())*$(.with_replica::<$entity>())*
    };
}

#[track_caller]
fn assert_breaks(old: Protocol, new: Protocol, lines: &[&str]) {
    assert_eq!(breaks_between(&old, &new), lines);
}

fn first_packet<T: WireFormat>(entity: &T) -> Vec<u8> {
    let (mut store, mut packet) = (Store::new(), [0; 1200]);
    store.set(1, entity).unwrap();
    let len = Sender::with_session(1).pack_into(&store, 0, [(1, 1.0)], &mut packet).unwrap();
    packet[..len].to_vec()
}

wire!(Input(u8));
wire!(World(u16, i8));
wire!(Entity(u16));
wire!(Wider(u32));

#[derive(WireFormat)]
#[wire(stream_id = ID)]
struct Door<const ID: u32>(u16);

#[test]
fn only_a_protocol_with_a_replica_has_version_2() {
    let parse = |protocol: Protocol| serde_json::from_str::<Value>(&protocol.schema().unwrap());
    let without = parse(sending!(Input; Entity;)).unwrap();
    assert_eq!((&without["manja_wire_schema"], without.get("replicas")), (&json!(1), None));

    let with = parse(sending!(; ; Entity, Entity)).unwrap();
    let carried = u32::unpack(&first_packet(&Entity(0))[1..5]).unwrap();
    assert_eq!((&with["manja_wire_schema"], &with["roots"]), (&json!(2), &json!(["Entity"])));
    assert_eq!(with["replicas"], json!([{ "of": "Entity", "fingerprint": carried }]));
}

#[test]
fn damaged_replicas_are_refused() {
    let protocol = sending!(; ; Entity);
    for (from, to, cause) in [
        ("schema\": 2", "schema\": 1", "version 1 has no replicas"),
        (
            "\"of\": \"Entity\"",
            "\"of\": \"Ghost\"",
            "the type \"Ghost\" is not defined before its use",
        ),
    ] {
        let error =
            protocol.breaks_from(&protocol.schema().unwrap().replace(from, to)).unwrap_err();
        assert_eq!(error.to_string(), format!("the old schema is damaged: {cause}"));
    }
}

#[test]
fn a_kept_id_allows_what_plain_bytes_allow() {
    declare! {
        #[wire(extensible = 8, stream_id = 5)] struct Old { angle: u8 }
        #[wire(extensible = 8, stream_id = 5)] struct New { angle: u8, #[wire(default)] paint: u8 }
        #[wire(extensible = 8, stream_id = 5)] struct Signed { angle: i8 }
    }
    assert_breaks(sending!(; ; Old), sending!(; ; New), &[]);
    assert_breaks(sending!(; ; New), sending!(; ; Old), &[]);
    let line = "Signed.angle: was 0..=255 in 8 bits, and is now -128..=127 in 8 bits; a peer may misread the packet";
    assert_breaks(sending!(; ; Old), sending!(; ; Signed), &[line]);
    assert_breaks(sending!(Old; Old; Old), sending!(Signed; Signed; Signed), &[line]);
    assert_breaks(sending!(; Old; Old), sending!(; Old; Signed), &[line]);
}

#[test]
fn another_fingerprint_is_a_break() {
    let line = "Wider: a replica needs the very same type and keys as `Entity`, so keep a sender of that; a peer would refuse the packet";
    assert_breaks(sending!(; ; Entity), sending!(; ; Wider), &[line]);
    assert_breaks(sending!(; ; Entity), sending!(; World; Wider), &[line]);
    let line = "Door: the `stream_id` is 0x00000002, but the stream of `Door` carried 0x00000001, so write `stream_id = 0x00000001` or keep a sender of that; a peer would refuse the packet";
    assert_breaks(sending!(; ; Door<1>), sending!(; ; Door<2>), &[line]);
}

#[test]
fn deltas_and_replicas_do_not_stand_in_for_each_other() {
    let line = "Door: `Door` was sent as a stream of deltas, and a replica stands in its place, so keep an encoder of that; a peer would refuse the packet";
    assert_breaks(sending!(; Door<1>;), sending!(; ; Door<1>), &[line]);
    let line = "World: `Entity` was sent as a replica, and a stream of deltas stands in its place, so keep a sender of that; a peer would refuse the packet";
    assert_breaks(sending!(; ; Entity), sending!(; World;), &[line]);
}

#[test]
fn a_plain_type_that_becomes_a_replica_is_a_break_and_so_is_the_reverse() {
    wire!(Note(#[wire(max_len = 64, until_end)] Vec<u8>));
    let line = "Note: the type was sent plain, and is now sent only as a replica; a peer may misread the packet";
    assert_breaks(sending!(Note; ;), sending!(; ; Note), &[line]);
    assert_breaks(sending!(Note; World;), sending!(; World; Note), &[line]);
    let line = "Note: the replica was removed, and a plain type stands in its place; a peer may misread the packet";
    assert_breaks(sending!(; ; Note), sending!(Note; ;), &[line]);

    let note = Note(b"a plain note".to_vec());
    assert_ne!(Note::unpack(&first_packet(&note)).unwrap().0, note.0);
    let refusal = Receiver::<Note>::new().unpack(&note.pack_to_vec().unwrap()).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::MissingBaseline);
}

#[test]
fn a_first_stream_or_a_lost_replica_is_a_break() {
    let line = "Entity: the type was added; a peer would refuse the packet";
    assert_breaks(sending!(Input; ;), sending!(Input; ; Entity), &[line]);
    let line = "Entity: a replica was added, and the other version has none; a peer would refuse the packet";
    assert_breaks(sending!(Entity; ;), sending!(Entity; ; Entity), &[line]);
    let line = "Entity: the replica was removed; a peer would refuse the packet";
    assert_breaks(sending!(Input; ; Entity), sending!(Input; ;), &[line]);
    assert_breaks(sending!(; Entity; Entity), sending!(; Entity;), &[line]);
}

#[test]
fn a_new_stream_of_either_kind_may_join_the_released_ones() {
    assert_breaks(sending!(Input; World;), sending!(Input; World; Entity), &[]);
    assert_breaks(sending!(Input; ; Entity), sending!(Input; World; Wider, Entity), &[]);
    assert_breaks(sending!(; ; Entity, Wider), sending!(; ; Wider, Entity), &[]);
    assert_breaks(sending!(Entity; World; Entity), sending!(Entity; World; Entity), &[]);
}

#[test]
fn plain_types_still_count_beside_replicas() {
    let line = "Wider: the type was added; a peer would refuse the packet";
    assert_breaks(sending!(Input; World; Entity), sending!(Input, Wider; World; Entity), &[line]);
    let line = "Wider: the type was removed; a peer would refuse the packet";
    assert_breaks(sending!(Input, Wider; World; Entity), sending!(Input; World; Entity), &[line]);
}

#[test]
fn a_receiver_needs_a_name_of_its_own() {
    wire!(EntityReceiver(u8));
    for export in [Protocol::csharp, Protocol::typescript, Protocol::python] {
        assert!(export(&sending!(EntityReceiver; Entity;)).is_ok());
        assert_eq!(
            export(&sending!(EntityReceiver; ; Entity)).unwrap_err().to_string(),
            "`EntityReceiver` and `the receiver of Entity` would both be named `EntityReceiver`; rename one"
        );
        let error = export(&sending!(; ; Door<1>, Door<2>)).unwrap_err().to_string();
        assert!(error.contains("both receivers would be named after `Door`"), "{error}");
    }
}

#[test]
fn the_names_of_changes_are_taken_only_beside_a_replica() {
    wire!(ReplicaChange(u8));
    wire!(ReplicaChangeKind(u8));
    let without = sending!(ReplicaChange, ReplicaChangeKind; Entity;);
    assert!(without.typescript().unwrap().contains("export interface ReplicaChange {"));
    assert!(without.csharp().unwrap().contains(" ReplicaChangeKind UnpackReplicaChangeKind("));
    let with = without.with_replica::<Entity>();
    for export in [with.csharp(), with.typescript(), with.python()] {
        assert!(
            export.unwrap_err().to_string().contains("and `the changes of a replica` would both")
        );
    }
}
