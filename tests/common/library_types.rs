//! A protocol of the types of `std` and other libraries, with their attributes, and values of it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::net::{IpAddr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use half::{bf16, f16};
use manja_wire::WireFormat;

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(tag_bits = 8, bit_packed)]
pub enum LibraryType {
    #[wire(tag = 0)]
    Tables {
        #[wire(max_len = 4, len_bits = 3, each_key(bits = 2), range = 0..=9)]
        scores: BTreeMap<u8, u16>,
        #[wire(max_len = 3, each(max_len = 2))]
        names: BTreeSet<String>,
        #[wire(max_len = 3, len_bits = 2)]
        owners: HashMap<Key, bool>,
    },
    #[wire(tag = 1)]
    Shared {
        #[wire(max_len = 3, bits = 5)]
        queue: VecDeque<u8>,
        #[wire(max_len = 3)]
        boxed: Box<[i8]>,
        #[wire(max_len = 4)]
        name: Arc<str>,
        #[wire(max_len = 4)]
        motto: Cow<'static, str>,
        counted: Rc<u8>,
        #[wire(max_len = 4)]
        blob: bytes::Bytes,
        #[wire(max_len = 4)]
        small: smallvec::SmallVec<[u8; 2]>,
    },
    #[wire(tag = 2)]
    Outcome(
        Result<u8, bool>,
        Result<(), Duration>,
        #[wire(step = 0.001, bits = 12)] Duration,
        uuid::Uuid,
    ),
    #[wire(tag = 3)]
    Addresses(IpAddr, SocketAddr, SocketAddrV4, SocketAddrV6),
    #[wire(tag = 4)]
    Halves(f16, #[wire(range = -2..=2, little_endian)] bf16, #[wire(step = 0.1, bits = 8)] f16),
    #[wire(tag = 5)]
    Motion {
        #[wire(range = -500.0..=500.0, step = 0.01, y(range = 0.0..=50.0))]
        position: glam::Vec3,
        #[wire(unit_vector = 8)]
        aim: [f32; 3],
        #[wire(range = 0.0..1.0, step = 1 / 256)]
        charge: f32,
        mask: glam::BVec2,
    },
}

#[derive(WireFormat, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[wire(tag_bits = 1)]
pub enum Key {
    #[wire(tag = 0)]
    Team(Option<[bool; 2]>),
    #[wire(tag = 1)]
    Squad(#[wire(max_len = 1, len_bits = 1, bits = 1)] Vec<u8>),
}

pub fn values() -> Vec<LibraryType> {
    vec![
        LibraryType::Tables {
            scores: [(0, 9), (1, 0), (3, 4)].into(),
            names: ["a".into(), "c".into(), "é".into()].into(),
            owners: [
                (Key::Team(None), true),
                (Key::Squad(vec![0]), false),
                (Key::Squad(vec![1]), false),
            ]
            .into(),
        },
        LibraryType::Shared {
            queue: [1, 31].into(),
            boxed: [-1].into(),
            name: "Al".into(),
            motto: "fly".into(),
            counted: 7.into(),
            blob: vec![1, 2].into(),
            small: [3, 4, 5][..].into(),
        },
        LibraryType::Outcome(
            Ok(1),
            Err(Duration::new(2, 900_000_000)),
            Duration::from_millis(1500),
            uuid::Uuid::from_u128(5),
        ),
        LibraryType::Addresses(
            [127, 0, 0, 1].into(),
            "[::1]:7777".parse().unwrap(),
            "192.0.2.1:1".parse().unwrap(),
            "[::2]:2".parse().unwrap(),
        ),
        LibraryType::Halves(f16::from_bits(0x7801), bf16::ONE, f16::ONE),
        LibraryType::Halves(f16::from_bits(0x0001), bf16::from_bits(0x8001), f16::ZERO),
        LibraryType::Motion {
            position: glam::vec3(-1.0, 2.0, 3.0),
            aim: [0.0, 0.0, -1.0],
            charge: 0.5,
            mask: glam::BVec2::TRUE,
        },
    ]
}
