//! Programs written against the first exports of each language, which use every kind of public name.
//! They and these declarations are frozen: every later export must compile and run them.

use std::collections::{BTreeMap, BTreeSet};
use std::net::Ipv4Addr;

use manja_wire::WireFormat;
use manja_wire::delta::Encoder;
use manja_wire::export::Protocol;

use crate::driver::to_hex;
use crate::hosts::Language::{CSharp, Python, TypeScript};
use crate::hosts::assert_passes;

#[derive(WireFormat)]
#[wire(bit_packed)]
struct World {
    tick_count: u64,
    wide: u128,
    #[wire(max_len = 9)]
    title: String,
    #[wire(max_len = 9)]
    events: Vec<Event>,
    #[wire(max_len = 9)]
    raw: Vec<u8>,
    #[wire(max_len = 9)]
    scores: BTreeMap<u8, i16>,
    #[wire(max_len = 9)]
    seen: BTreeSet<u8>,
    position: [f32; 3],
    row: [u16; 40],
    host: Ipv4Addr,
    maybe: Option<Option<u8>>,
    pair: (u8, bool),
    slot: Slot<u8>,
    outcome: Result<u8, bool>,
    lights: Lights,
    mode: Mode,
}

#[derive(WireFormat)]
#[repr(u8)]
#[wire(extensible = 30)]
enum Event {
    Ping = 0,
    Move {
        x: i8,
        r#type: u8,
    } = 1,
    Say(#[wire(max_len = 9)] String) = 2,
    Hit(u8, u8) = 3,
    #[wire(other)]
    Unknown(u8),
}

#[derive(WireFormat)]
#[repr(u8)]
enum Mode {
    Calm = 1,
    HighWind = 2,
}

#[derive(WireFormat)]
#[wire(flags, size = 1)]
struct Lights {
    #[wire(bit = 0)]
    is_lit: bool,
}

#[derive(WireFormat)]
#[wire(bit_packed)]
struct Slot<T> {
    item: T,
}

#[derive(WireFormat)]
struct Tally(u16);

/// `Math` and `to_string` gained an underscore. The others did not, though a later runtime may need their names.
#[derive(WireFormat)]
struct Spelling {
    to_string: Math,
    deconstruct: TypeError,
    append_to: ReturnType,
    print: StringBuilder,
    hash: CultureInfo,
    same: ReplicaChange,
    view: ArrayBufferView,
}

macro_rules! types {
    ($($name:ident)*) => { $(#[derive(WireFormat)] struct $name(u8);)* };
}
types!(Math TypeError ReturnType StringBuilder CultureInfo ReplicaChange ArrayBufferView);

fn protocol() -> Protocol {
    Protocol::new("deep")
        .with::<World>()
        .with_delta::<Tally>()
        .with::<Spelling>()
        .with::<Slot<i16>>()
}

/// The world that each program builds, a keyframe, and a fingerprint.
fn input() -> String {
    let world = World {
        tick_count: 1 << 60,
        wide: 1 << 64 | 2,
        title: "é".into(),
        events: vec![
            Event::Ping,
            Event::Move { x: -1, r#type: 2 },
            Event::Say("hi".into()),
            Event::Hit(3, 4),
        ],
        raw: vec![5],
        scores: [(6, -7)].into(),
        seen: [8].into(),
        position: [1.0, 2.0, 3.0],
        row: [0; 40],
        host: Ipv4Addr::LOCALHOST,
        maybe: Some(None),
        pair: (9, true),
        slot: Slot { item: 10 },
        outcome: Ok(11),
        lights: Lights { is_lit: true },
        mode: Mode::HighWind,
    };
    let keyframe = Encoder::new().pack_to_vec(&Tally(258)).unwrap();
    format!(
        "{} {} {}",
        to_hex(&world.pack_to_vec().unwrap()),
        to_hex(&keyframe),
        Tally::FINGERPRINT
    )
}

#[test]
#[ignore = "needs .ci/install"]
fn the_csharp_program() {
    assert_passes(CSharp, &protocol(), "released/User.cs", &input());
}

#[test]
#[ignore = "needs .ci/install"]
fn the_typescript_program() {
    assert_passes(TypeScript, &protocol(), "released/user.ts", &input());
}

#[test]
#[ignore = "needs .ci/install"]
fn the_python_program() {
    assert_passes(Python, &protocol(), "released/user.py", &input());
}
