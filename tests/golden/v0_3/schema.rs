//! Version 2 of the schema, which adds replicas.

use manja_wire::WireFormat;
use manja_wire::export::Protocol;

#[derive(WireFormat)]
struct Input {
    steer: i8,
}

#[derive(WireFormat)]
#[wire(stream_id = 7)]
struct Score {
    points: u16,
}

#[derive(WireFormat)]
#[wire(stream_id = 0xFFFF_FFFE)]
struct Door {
    angle: u8,
}

#[test]
fn it_is_written_and_read_as_ever() {
    let protocol = Protocol::new("manja").with_replica::<Door>().with_replica::<Score>();
    let protocol = protocol.with_delta::<Score>().with::<Input>();
    let golden = include_str!("schema.json");
    assert_eq!(protocol.schema().unwrap(), golden);
    assert_eq!(protocol.breaks_from(golden).unwrap(), []);
}
