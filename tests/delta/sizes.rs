//! What rests costs nothing, and what moves costs little.

use manja_wire::WireFormat;

use crate::common::model::Bits;
use crate::common::wire;
use crate::stream::{Stream, body, world};

#[test]
fn an_unchanged_value_takes_four_bytes() {
    assert_eq!(Stream::resting_at(&world(1000)).round_trip(&world(1000)), 4);
}

#[test]
fn resting_bodies_cost_nothing() {
    let total = |len| {
        let mut value = world(len);
        let mut stream = Stream::resting_at(&value);
        let mut tick = |step: i32| {
            value.0[2].position[0] += step % 7;
            stream.round_trip(&value)
        };
        (1..100).map(&mut tick).sum::<usize>()
    };
    assert_eq!(total(1000), total(3));
}

#[test]
fn a_keyed_body_leaves_joins_or_moves_for_a_few_bytes() {
    for at in [0, 500, 999] {
        let mut value = world(1000);
        let mut stream = Stream::resting_at(&value);
        value.0.remove(at);
        assert!(stream.round_trip(&value) <= 4 + 16);
        value.0.insert(at, body(5000));
        assert!(stream.round_trip(&value) <= 4 + 16 + 9);
        value.0.rotate_left(at);
        assert!(stream.round_trip(&value) <= 4 + 16);
    }
}

#[test]
fn a_steady_motion_costs_about_a_bit_a_number_at_any_lag() {
    wire!(Motion(
        [i32; 16],
        #[wire(little_endian)]
        [u32; 16]
    ));
    for lag in [1, 3, 20] {
        let (mut stream, mut acks, mut len) = (Stream::new(), vec![], 0);
        for tick in 0..12 * lag as i32 + 9 {
            let value = Motion([tick * -301; 16], [tick as u32 * 77; 16]);
            let packet = stream.pack(&value);
            stream.expect(&packet, &value);
            acks.push(stream.decoder.ack());
            acks.iter().nth_back(lag - 1).inspect(|&&ack| stream.encoder.acknowledge(ack));
            len = packet.len();
        }
        assert!(len <= 5 + 32 / 8, "{len} bytes at a lag of {lag}");
    }
}

#[test]
fn what_follows_a_part_that_grew_is_not_sent_again() {
    wire!(Named(#[wire(max_len = 9)] String, Option<u8>, #[wire(varint)] u32, [u64; 40]));
    let rest = std::array::from_fn(|at| (at as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let mut stream = Stream::resting_at(&Named("a".into(), None, 1, rest));
    for (name, spare, count) in [("abc", None, 1), ("abc", Some(1), 1), ("abc", Some(1), 999)] {
        assert!(stream.round_trip(&Named(name.into(), spare, count, rest)) <= 20);
    }
}

/// The bytes of the last of 30 packets.
fn settled_len<T: WireFormat>(value_at: impl Fn(u32) -> T) -> usize {
    let mut stream = Stream::new();
    (0..30).fold(0, |_, tick| stream.round_trip(&value_at(tick)))
}

#[test]
fn each_part_of_a_rotation_a_direction_and_a_wide_number_is_followed_alone() {
    wire!(Parts(
        #[wire(quaternion = 15)]
        [f32; 4],
        #[wire(unit_vector = 13)]
        [f32; 3],
        #[wire(bits = 46)]
        u64
    ));
    wire!(Bodies([Parts; 8]));
    let len = settled_len(|tick| {
        let (tick, mut bits) = (u64::from(tick), Bits::default());
        for body in 0..8 {
            let moving = |speed: u64| (speed + body) * tick;
            bits.put(3, 2).put(moving(301), 15).put(moving(77), 15).put(moving(150), 15);
            bits.put(moving(41), 13).put(moving(23), 13).put(moving(1 << 20), 46);
        }
        Bodies::unpack(&bits.bytes()).unwrap()
    });
    assert!(len <= 5 + 8 * 6 / 8, "{len} bytes");
}

#[test]
fn varints_and_text_that_only_shift_are_not_sent_again() {
    wire!(Shifted(
        #[wire(max_len = 40)] Vec<u8>,
        #[wire(max_len = 60)] String,
        #[wire(varint)] [u64; 6],
    ));
    let mut value =
        Shifted(vec![], "Sphinx of black quartz, judge my vow".into(), [u64::MAX / 7; 6]);
    let mut stream = Stream::resting_at(&value);
    for _ in 0..9 {
        value.0.push(7);
        value.2[5] += 1;
        let len = stream.round_trip(&value);
        assert!(len <= 4 + 12, "{len} bytes");
    }
}

#[test]
fn keyed_elements_of_any_size_change_places_for_a_few_bytes() {
    wire!(Id(
        #[wire(key)]
        [u32; 3]
    ));
    wire!(Named(
        #[wire(key, max_len = 4)]
        String,
        [u64; 8]
    ));
    wire!(Numbered(Id, [u64; 8]));
    wire!(Teams(#[wire(max_len = 4)] Vec<Numbered>, #[wire(max_len = 4)] Vec<Named>));
    let mut rng = fastrand::Rng::with_seed(2);
    let mut noise = || std::array::from_fn(|_| rng.u64(..));
    let mut value = Teams(
        [0, 1, 2, 3].map(|id| Numbered(Id([0, 0, id]), noise())).into(),
        ["ann", "bob", "cat", "dan"].map(|name| Named(name.into(), noise())).into(),
    );
    let mut stream = Stream::resting_at(&value);
    value.0.swap(1, 2);
    let fixed = stream.round_trip(&value);
    value.1.swap(1, 2);
    let varying = stream.round_trip(&value);
    assert!(fixed.max(varying) <= 4 + 24, "{fixed} and {varying} bytes");
}

#[test]
fn one_key_in_two_variants_names_two_elements() {
    #[derive(WireFormat, Clone)]
    #[wire(tag_bits = 8)]
    enum Thing {
        #[wire(tag = 0)]
        Door(#[wire(key)] u8, u64),
        #[wire(tag = 1)]
        Crate(#[wire(key)] u8, u64),
    }
    #[derive(WireFormat)]
    struct Things(#[wire(max_len = 20)] Vec<Thing>);

    let mut rng = fastrand::Rng::with_seed(25);
    let mut things = Things(Vec::from_iter((0..10).map(|id| Thing::Door(id, rng.u64(..)))));
    things.0.extend((0..10).map(|id| Thing::Crate(id, rng.u64(..))));
    let mut stream = Stream::resting_at(&things);
    things.0.rotate_left(10);
    assert!(stream.round_trip(&things) < 20);

    // One element that changes its variant costs its own ten bytes, and not another's too.
    let mut stream = Stream::resting_at(&things);
    things.0[3] = Thing::Door(50, 0);
    assert!(stream.round_trip(&things) < 25);
}

#[test]
fn a_new_variant_of_the_same_length_is_not_taken_for_movement() {
    #[derive(WireFormat)]
    #[wire(tag_bits = 8)]
    enum State {
        #[wire(tag = 0)]
        Idle,
        #[wire(tag = 1)]
        Walking([u16; 8]),
        #[wire(tag = 2)]
        Flying([u16; 8]),
    }
    let after = |before: State| {
        let mut stream = Stream::resting_at(&([0_u64; 8], 0_u8, before));
        let sizes =
            (1..6).map(|tick| stream.round_trip(&([0; 8], tick, State::Flying([0xBEEF; 8]))));
        sizes.skip(1).sum::<usize>()
    };
    assert_eq!(after(State::Walking([0x1234; 8])), after(State::Idle));
}

#[test]
fn a_number_of_40_bits_moves_as_cheaply_as_one_of_32() {
    fn total<T: WireFormat>(value: impl Fn(u32) -> T) -> usize {
        let mut stream = Stream::resting_at(&value(0));
        (1..100).map(|tick| stream.round_trip(&value(tick * 1001))).sum()
    }
    wire!(Wide(
        #[wire(bits = 40)]
        [u64; 8]
    ));
    assert!(total(|at| Wide([at.into(); 8])) <= total(|at| [at; 8]) + 20);
}

#[test]
fn a_list_that_grows_by_single_bits_arrives_exactly() {
    wire!(Flags([u64; 8], #[wire(max_len = 200)] Vec<bool>));
    for step in 1..8 {
        let mut stream = Stream::resting_at(&Flags([5; 8], vec![]));
        for len in (0..200).step_by(step) {
            assert!(stream.round_trip(&Flags([5; 8], vec![true; len])) < 16);
        }
    }
}

#[test]
fn numbers_move_as_cheaply_behind_and_inside_lists_as_alone() {
    #[derive(WireFormat, Clone, Default)]
    #[wire(bit_packed)]
    struct Item {
        #[wire(key, bits = 5)]
        id: u8,
        #[wire(max_len = 3, each(max_len = 9))]
        names: Vec<String>,
        #[wire(zero_terminated, max_len = 9)]
        note: String,
        at: [u32; 4],
    }
    wire!(Alone([u32; 4], [u32; 4], [u32; 4]));
    #[derive(WireFormat)]
    #[wire(bit_packed)]
    struct Nested(#[wire(max_len = 9)] Vec<Item>, #[wire(max_len = 9)] Vec<Item>, [u32; 4]);

    fn steady_size<T: WireFormat>(value: impl Fn([u32; 4]) -> T) -> usize {
        let mut stream = Stream::resting_at(&value([0; 4]));
        let sizes = (1..20).map(|tick| stream.round_trip(&value([tick * 0x0123_4567; 4])));
        sizes.skip(5).sum()
    }
    let items = |moving: [u8; 2], at| {
        let item = |id| Item {
            id,
            names: vec!["kite".into(); usize::from(id % 3)],
            note: "abc".into(),
            at: if moving.contains(&id) { at } else { [7; 4] },
        };
        Vec::from_iter((0..8).map(item))
    };
    let alone = steady_size(|at| Alone(at, at, at));
    for [first, second] in [[[2, 5], [9, 9]], [[9, 9], [0, 7]], [[1, 9], [4, 9]], [[3, 4], [9, 9]]]
    {
        assert_eq!(steady_size(|at| Nested(items(first, at), items(second, at), at)), alone);
    }
}
