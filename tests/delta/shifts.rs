//! What only shifts, or has long rested, is not sent again, even where there are no keys.

use std::collections::VecDeque;

use fastrand::Rng;
use manja_wire::WireFormat;

use crate::common::wire;
use crate::network::simulate;
use crate::stream::Stream;

/// The header, the checksum, a new count, and saying where one stretch goes.
const FRAMING: usize = 18;

fn letters(rng: &mut Rng, len: usize) -> String {
    (0..len).map(|_| rng.alphabetic()).collect()
}

/// The bytes of the packet that makes `change` to a value at rest.
fn cost<T: WireFormat + Clone>(value: &T, change: impl FnOnce(&mut T)) -> usize {
    let (mut stream, mut value) = (Stream::resting_at(value), value.clone());
    change(&mut value);
    stream.round_trip(&value)
}

#[test]
fn an_edit_of_long_text_costs_about_what_is_new() {
    wire!(Counted(
        bool,
        #[wire(max_len = 20_000)]
        String,
        u32
    ));
    wire!(Ended(
        #[wire(max_len = 20_000, zero_terminated)]
        String,
        u32
    ));
    let text = letters(&mut Rng::with_seed(1), 10_000);
    type Edit = fn(&mut String);
    let edits: [(Edit, usize); 7] = [
        (|text| text.push('!'), 1),
        (|text| text.insert(0, '!'), 1),
        (|text| text.insert(4321, '!'), 1),
        (|text| text.replace_range(700..701, "!"), 1),
        (|text| text.replace_range(700..2000, "cut"), 3),
        (|text| *text = format!("{}a new line", &text[10..]), 10),
        (|text| (1..10).for_each(|nth| text.insert(1000 * nth, '!')), 9 * 7),
    ];
    for (edit, new) in edits {
        let counted = cost(&Counted(true, text.clone(), 7), |value| edit(&mut value.1));
        let ended = cost(&Ended(text.clone(), 7), |value| edit(&mut value.0));
        assert!(counted.max(ended) <= new + FRAMING, "{counted} and {ended} bytes for {new}");
    }
}

#[test]
fn numbers_that_shift_are_not_sent_again() {
    wire!(Samples(#[wire(max_len = 300)] VecDeque<u16>));
    let mut rng = Rng::with_seed(2);
    let samples = Samples((0..200).map(|_| rng.u16(..)).collect());
    let edits: [fn(&mut VecDeque<u16>); 5] = [
        |list| list.push_front(9),
        |list| _ = list.pop_front(),
        |list| _ = list.remove(77),
        |list| _ = (list.pop_front(), list.push_back(9)),
        |list| _ = (list.remove(150), list.insert(20, 9)),
    ];
    for edit in edits {
        let len = cost(&samples, |samples| edit(&mut samples.0));
        assert!(len <= 4 + FRAMING, "{len} bytes");
    }
}

#[test]
fn a_change_among_many_equal_elements_takes_linear_time() {
    wire!(Counters(#[wire(max_len = 500_000)] Vec<u64>));
    // The encoder looks for a shift at 47 hundredths of the stretch that has changed.
    // In quadratic time, this would run for minutes.
    let len = cost(&Counters(vec![0; 500_000]), |counters| {
        for index in [0, 235_000, 499_999] {
            counters.0[index] = 1;
        }
    });
    assert!(len <= 3 * 3 + FRAMING, "{len} bytes");
}

#[test]
fn a_list_that_is_mostly_one_value_costs_no_more_than_an_array() {
    wire!(List(#[wire(max_len = 500)] Vec<u16>));
    let (mut rng, mut cooldowns) = (Rng::with_seed(1), [0u16; 500]);
    let (mut list, mut array) = (Stream::new(), Stream::new());
    let (mut as_list, mut as_array) = (0, 0);
    for _ in 0..1000 {
        for left in &mut cooldowns {
            *left = left.checked_sub(1).unwrap_or_else(|| if rng.u16(..300) == 0 { 60 } else { 0 });
        }
        as_list += list.round_trip(&List(cooldowns.to_vec()));
        as_array += array.round_trip(&cooldowns);
    }
    assert!(as_list <= as_array + as_array / 20, "{as_list} bytes against {as_array}");
}

#[test]
fn a_ring_of_chat_lines_costs_its_new_line_at_any_lag() {
    wire!(Line(
        u8,
        #[wire(max_len = 80)]
        String
    ));
    wire!(Chat(u16, #[wire(max_len = 25)] VecDeque<Line>));
    for lag in [1, 3] {
        let (mut rng, mut stream, mut acks) = (Rng::with_seed(3), Stream::new(), vec![]);
        let mut chat = Chat(0, VecDeque::new());
        for tick in 0..80 {
            let len = rng.usize(30..=40);
            chat.1.drain(..chat.1.len().saturating_sub(24));
            chat.1.push_back(Line(rng.u8(..4), letters(&mut rng, len)));
            chat.0 = tick;
            let packet = stream.pack(&chat);
            stream.expect(&packet, &chat);
            acks.push(stream.decoder.ack());
            acks.iter().nth_back(lag - 1).inspect(|&&ack| stream.encoder.acknowledge(ack));
            assert!(
                tick < 10 || packet.len() <= 42 * lag + FRAMING,
                "{} bytes at {tick}",
                packet.len()
            );
        }
    }
}

#[test]
fn any_edits_of_lists_with_no_keys_arrive_exactly() {
    wire!(Lists(
        #[wire(max_len = 400)] Vec<bool>,
        #[wire(max_len = 400, bits = 11)] Vec<u16>,
        #[wire(max_len = 400, varint)] Vec<u32>,
        #[wire(max_len = 400, each(max_len = 3))] Vec<Vec<u8>>,
    ));
    fn edit<E>(rng: &mut Rng, list: &mut Vec<E>, new: fn(&mut Rng) -> E) {
        let [a, b, added] = [list.len() as u32 + 1, 12, 14].map(|end| rng.u32(..end) as usize);
        let added: Vec<_> = (0..added).map(|_| new(rng)).collect();
        list.splice(a..list.len().min(a + b), added);
        list.truncate(90);
    }
    simulate(500, Lists(vec![], vec![], vec![], vec![]), |generator, lists| {
        let rng = &mut generator.rng;
        for _ in 0..rng.u32(..3) {
            edit(rng, &mut lists.0, Rng::bool);
            edit(rng, &mut lists.1, |rng| rng.u16(..3));
            edit(rng, &mut lists.2, |rng| rng.u32(..300));
            edit(rng, &mut lists.3, |rng| vec![rng.u8(..); rng.u32(..4) as usize]);
        }
    });
}

#[test]
fn fields_that_have_come_to_rest_add_nothing_to_rare_changes() {
    wire!(Field([u16; 1000], u8));
    let (mut stream, mut value) = (Stream::new(), Field([0; 1000], 0));
    for tick in 0..20 {
        value.0 = [3 * tick; 1000];
        stream.round_trip(&value);
    }
    for _ in 0..4 {
        let resting: Vec<_> = (0..60).map(|_| stream.round_trip(&value)).collect();
        assert_eq!((resting[..30].iter().max(), resting[50..].iter().max()), (Some(&4), Some(&4)));
        value.1 += 1;
        let len = stream.round_trip(&value);
        assert!(len <= 10, "{len} bytes");
    }
}

#[test]
fn a_keyed_enum_of_a_fixed_size_may_change_its_variant_beside_a_list() {
    #[derive(WireFormat, Clone)]
    #[wire(tag_bits = 8)]
    enum Pose {
        #[wire(tag = 0)]
        Standing(#[wire(key)] u16, u8),
        #[wire(tag = 1)]
        Lying(#[wire(key)] u16, u8),
    }
    #[derive(WireFormat, Clone)]
    struct Scene {
        me: Pose,
        #[wire(max_len = 99)]
        others: Vec<Pose>,
    }
    let others = (0..50).map(|id| Pose::Standing(id * 1009, id as u8)).collect();
    let scene = Scene { me: Pose::Standing(7, 1), others };
    let bytes = cost(&scene, |scene| scene.me = Pose::Lying(7, 1));
    assert!(bytes <= 10, "{bytes}");
}
