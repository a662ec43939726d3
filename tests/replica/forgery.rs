//! Packets whose checksum holds, but that no sender wrote.

use std::collections::VecDeque;

use manja_wire::ErrorKind::{self, *};
use manja_wire::WireFormat;
use manja_wire::replica::{Sender, Store};

use crate::both::{Both, fingerprint};
use crate::common::generate::Generator;
use crate::common::model::Bits;
use crate::common::{hex, wire};
use crate::model::Report::{self, Added, Changed, Removed};
use crate::model::crc;

#[test]
fn the_worked_stream_reads_as_the_page_says() {
    wire!(Number(u16) stream_id = 1);
    let page = include_str!("../../docs/replica-format.md");
    let lines = |label| page.lines().filter_map(move |line| line.strip_prefix(label)).map(hex);
    let (packets, acks): (Vec<_>, Vec<_>) = (lines("packet  ").collect(), lines("ack  ").collect());
    assert_eq!((packets.len(), crc(0, b"123456789")), (3, 0xCBF4_3926));
    let steps = [
        (100, 20, vec![Added(7), Added(8)]),
        (101, 23, vec![Changed(7), Removed(8)]),
        (102, 26, vec![Changed(7)]),
    ];
    let mut both = Both::<Number>::new();
    for (at, (tick, value, changes)) in steps.into_iter().enumerate() {
        assert!(at != 1 || both.model.seed(&packets[at]) == Some(0xAE55_B7C3 + 1));
        assert_eq!(both.unpack(&packets[at]), Ok(tick));
        assert_eq!(both.model.ack()[..], acks[at]);
        assert_eq!(both.model.changes(), changes);
        assert_eq!(both.model.entities()[0], (7, vec![0, value], tick));
    }
}

wire!(Body(i32, #[wire(little_endian)] u16, #[wire(bits = 5)] u8, #[wire(max_len = 2)] Vec<u8>));

fn sealed<T>(both: &Both<T>, contents: &[u8]) -> Vec<u8> {
    [contents, &crc(both.model.seed(contents).unwrap_or(0), contents).to_be_bytes()].concat()
}

/// Moves most entities, and removes, replaces or reshapes a few.
fn stir(generator: &mut Generator, store: &mut Store<Body>, bodies: &mut [(u64, Body)]) {
    let rng = &mut generator.rng;
    for (id, body) in bodies {
        match rng.u32(..60) {
            0 | 1 => _ = store.remove(*id),
            2 => body.3 = (0..rng.u32(..3)).map(|_| rng.u8(..)).collect(),
            3 => (body.0, body.2) = (rng.i32(..), rng.u8(..32)),
            4..20 => body.1 = body.1.wrapping_add(rng.u16(..300)),
            _ => body.0 = body.0.wrapping_add((*id % 4) as i32 * rng.i32(9..12)),
        }
        if rng.u32(..3) > 0 {
            store.set(*id, body).unwrap();
        }
    }
}

/// The verdicts on damaged copies of the packets of real senders.
fn forge(seed: u64, limit: usize) -> Vec<Result<u32, ErrorKind>> {
    let generator = &mut Generator::new(seed);
    let ids = (0..8).chain([40, 1 << 40, u64::MAX - 33, u64::MAX - 1, u64::MAX]);
    let mut bodies: Vec<_> = ids.map(|id| (id, Body(0, 0, 0, vec![]))).collect();
    let (mut store, mut sender) = (Store::new(), Sender::with_session(0));
    let (mut both, mut acks) = (Both::<Body>::with_limit(limit), VecDeque::new());
    let (mut tick, mut verdicts) = (u32::MAX - 100, vec![]);
    for step in 1..500 {
        stir(generator, &mut store, &mut bodies);
        let rng = &mut generator.rng;
        match rng.u32(..120) {
            0 => sender = Sender::with_session(step),
            1..4 => sender.restart(),
            4 => tick = rng.u32(..),
            5..20 => tick = tick.wrapping_add(rng.u32(..400)),
            20..25 => {}
            _ => tick = tick.wrapping_add(1),
        }
        let in_view = bodies.iter().filter(|(id, _)| (id % 7 + step / 20) % 4 > 0);
        let view: Vec<_> = in_view.map(|&(id, _)| (id, rng.u8(..4).into())).collect();
        let mut packet = vec![0; Sender::<Body>::MIN_BUFFER + rng.u32(..60) as usize];
        let len = sender.pack_into(&store, tick, view, &mut packet).unwrap();
        packet.truncate(len);

        for _ in 0..3 {
            let (mut forged, mut twin) = (packet[..len - 4].to_vec(), both.clone());
            generator.damage(&mut forged);
            verdicts.push(twin.unpack(&sealed(&both, &forged)));
            // Later packets show whether a refusal has left a trace, and what a forgery has built.
            if verdicts.last().unwrap().is_err() || generator.rng.u32(..60) == 0 {
                both = twin;
            }
        }
        if generator.rng.u32(..5) > 0 {
            _ = both.unpack(&packet);
        }
        acks.push_back(both.receiver.ack());
        while acks.len() as u64 > [0, 2, 11, 1][(step / 60 % 4) as usize] {
            sender.acknowledge(acks.pop_front().unwrap());
        }
    }
    verdicts
}

#[test]
fn a_forged_packet_gets_the_verdict_of_the_specification() {
    let verdicts = [forge(1, 100), forge(2, 100), forge(3, 9), forge(4, 7)].concat();
    let accepted = verdicts.iter().filter(|verdict| verdict.is_ok()).count();
    let refused = |kind| verdicts.iter().filter(|&&verdict| verdict == Err(kind)).count();
    let (invalid, too_long) = (refused(Invalid), refused(TooLong));
    assert!(
        accepted > 500 && invalid > 500 && too_long > 50,
        "{accepted} accepted, {invalid} invalid, {too_long} too long"
    );
}

const SWEEP: &str = "0000001";

fn gap(gap: u128) -> String {
    match gap {
        ..32 => format!("0{gap:05b}"),
        _ => format!("1{:05b}{}", gap % 32, self::gap(gap / 32)),
    }
}

/// A value of 16 bits.
fn value(value: u16) -> String {
    format!("1 10010000 {value:016b}")
}

fn whole(after: u128, number: u16) -> String {
    format!("0011 {} {}", gap(after), value(number))
}

/// An Update that wakes a cell of 16 bits, with a change of 3.
fn wake(after: u128) -> String {
    format!("0010 {} 1 0 1 01111 0 100000110 0", gap(after))
}

fn remove(after: u128) -> String {
    format!("0001 {}", gap(after))
}

fn keep(after: u128) -> String {
    format!("000001 {}", gap(after))
}

/// A pair of receivers that get packets built by hand. Records are given as text, in binary.
#[derive(Clone)]
struct Bench {
    both: Both<u16>,
    session: u64,
    echo: Option<u32>,
}

type Verdict = Result<Vec<Report>, ErrorKind>;

impl Bench {
    fn new(limit: usize) -> Self {
        Self { both: Both::with_limit(limit), session: 1, echo: None }
    }

    /// After packet 0, which gave these records.
    fn holding(records: &[&str]) -> Self {
        let mut bench = Self::new(3);
        bench.open(0, 0, records).unwrap();
        bench
    }

    fn send(&mut self, header: &mut Bits, records: &[&str]) -> Verdict {
        header.0.extend(records.concat().chars().filter(|&bit| bit != ' ').map(|bit| bit == '1'));
        self.both.unpack(&sealed(&self.both, &header.bytes()))?;
        Ok(self.both.model.changes().to_vec())
    }

    fn open(&mut self, start: u32, sequence: u32, records: &[&str]) -> Verdict {
        let header = &mut Bits::default();
        header.put(0x81, 8).put(fingerprint::<u16>(), 32).put(self.session, 64);
        header.put(sequence, 32).put(0, 32).put(sequence.wrapping_sub(start), 9);
        header.put(self.echo.is_some(), 1).put(self.echo.unwrap_or(0), self.echo.map_or(0, |_| 32));
        self.send(header, records)
    }

    fn take_over(&mut self, session: u64, records: &[&str]) -> Verdict {
        (self.session, self.echo) = (session, Some(crc(0, &self.both.model.ack())));
        self.open(0, 0, records)
    }

    fn build(&mut self, anchor: u32, sequence: u32, records: &[&str]) -> Verdict {
        self.build_after(1, anchor, sequence, records)
    }

    fn build_after(&mut self, ticks: u32, anchor: u32, sequence: u32, records: &[&str]) -> Verdict {
        let header = &mut Bits::default();
        header.put(0, 1).put(sequence, 10).put(1, 1).put(sequence.wrapping_sub(anchor) - 1, 9);
        self.send(header.put(0b11, 2).put(ticks, 32), records)
    }
}

#[test]
fn headers_are_checked_in_order() {
    let mut bench = Bench::new(3);
    assert_eq!(bench.send(Bits::default().put(0x81, 8), &[]), Err(BadChecksum));
    assert_eq!(bench.send(Bits::default().put(0x8200, 16), &[]), Err(WrongFingerprint));
    assert_eq!(bench.send(Bits::default().put(0x81, 8).put_bytes(&[0; 21]), &[]), Err(Invalid));
    let stranger = bench.send(Bits::default().put(0x81, 8).put_bytes(&[0; 22]), &[]);
    assert_eq!(stranger, Err(WrongFingerprint));
    assert_eq!(bench.build(0, 1, &[]), Err(MissingBaseline));
    bench.open(0, 0, &[]).unwrap();
    assert_eq!(bench.both.unpack(&[0x00, 0x21, 0, 0, 0, 0]), Err(BadChecksum));
    assert_eq!(bench.send(Bits::default().put(0x0021, 16), &[]), Err(Invalid));
    assert_eq!(bench.send(Bits::default().put(0x0020, 16), &[]), Ok(vec![]));
}

#[test]
fn sequences_have_their_windows() {
    let bench = Bench::holding(&[]);
    assert_eq!(bench.clone().build(0, 512, &[]), Ok(vec![]));
    assert_eq!(bench.clone().build(1, 513, &[]), Err(Stale));
    assert_eq!(bench.clone().build(u32::MAX, 0, &[]), Err(Stale));
    assert_eq!(bench.clone().build(1, 2, &[]), Err(MissingBaseline));
    assert_eq!(bench.clone().open(0, 0, &[]), Err(Stale));
    assert_eq!(bench.clone().open((1 << 31) - 1, (1 << 31) - 1, &[]), Ok(vec![]));
    assert_eq!(bench.clone().open(1 << 31, 1 << 31, &[]), Err(Stale));

    let mut bench = Bench::new(3);
    bench.open(u32::MAX - 9, u32::MAX, &[&whole(0, 1)]).unwrap();
    assert_eq!(bench.build(u32::MAX, 0, &[&wake(0)]), Ok(vec![Changed(0)]));
    assert_eq!(bench.build(0, 1, &["1 1000"]), Ok(vec![Changed(0)]));
    assert_eq!(bench.build(u32::MAX, 2, &[]), Err(MissingBaseline));
}

#[test]
fn the_ack_shows_thirty_two_earlier_packets_of_the_epoch() {
    for (sequence, bits) in [(32, [0xC0, 0, 0, 0]), (33, [0x80, 0, 0, 0]), (34, [0; 4])] {
        let mut bench = Bench::holding(&[]);
        bench.build(0, 1, &[]).unwrap();
        bench.build(1, sequence, &[]).unwrap();
        assert_eq!(bench.both.model.ack()[2..6], bits);
        bench.open(35, 35, &[]).unwrap();
        assert_eq!(bench.both.model.ack()[2..6], [0; 4]);
    }
}

#[test]
fn a_sender_takes_over_by_its_echo_unless_it_is_among_the_last_sixteen() {
    let mut bench = Bench::holding(&[&whole(1, 1), &whole(0, 2)]);
    bench.session = 2;
    assert_eq!(bench.open(0, 1, &[]), Err(Stale));
    let records: &[&str] = &[&whole(0, 1), &whole(0, 1), &remove(0)];
    assert_eq!(bench.take_over(1, records), Ok(vec![Removed(1), Removed(2), Added(0), Added(1)]));
    for session in 2..=17 {
        bench.take_over(session, &[]).unwrap();
        assert_eq!(bench.take_over(1, &[]), Err(Stale));
    }
    bench.take_over(18, &[]).unwrap();
    assert_eq!(bench.take_over(1, &[]), Ok(vec![]));
}

#[test]
fn records_keep_to_their_bounds() {
    let last = u128::from(u64::MAX);
    let cases: [(&[&str], Verdict); 13] = [
        (&[&whole(last, 1), SWEEP, SWEEP], Ok(vec![Added(u64::MAX)])),
        (&[&whole(last + 1, 1)], Err(Invalid)),
        (&[&keep(0), &keep(last)], Err(Invalid)),
        (&[&keep(last), &keep(0)], Err(Invalid)),
        (&["0001", &"100000".repeat(12), "000000"], Ok(vec![])),
        (&["0001", &"100000".repeat(13), "000000"], Err(Invalid)),
        (&["000000"], Ok(vec![])),
        (&["0000000"], Err(Invalid)),
        (&["0000000 1"], Err(Invalid)),
        (&["0011 000000 1 10001001 111111111"], Ok(vec![Added(0)])),
        (&["0011 000000 1 10010001 00000000 00000000 0"], Err(Invalid)),
        (&["0011 000000 1", &"0".repeat(25), &"1".repeat(32)], Err(Invalid)),
        (&[&whole(0, 1), "0011 000000 0"], Err(Invalid)),
    ];
    for (records, verdict) in cases {
        assert_eq!(Bench::new(3).open(0, 0, records), verdict, "{records:?}");
    }
    let plain = u16::unpack(&[]).unwrap_err().kind();
    assert_eq!(Bench::new(3).open(0, 0, &["0011 000000 0"]), Err(plain));
    assert_eq!(Bench::new(0).open(0, 0, &["0011 000000 0"]), Err(TooLong));
}

#[test]
fn an_entity_is_lively_for_thirty_two_packets() {
    for (anchor, verdict) in [(32, Ok(vec![Changed(2)])), (33, Err(Invalid))] {
        let mut bench = Bench::holding(&[&whole(0, 0), &whole(0, 0), &whole(0, 0)]);
        assert_eq!(bench.build(0, 1, &["1"]), Err(Invalid));
        bench.build(0, 1, &[&wake(0), &wake(1)]).unwrap();
        assert_eq!(bench.clone().build(1, 2, &["010 01"]), Ok(vec![]));
        assert_eq!(bench.clone().build(1, 2, &["010 0010"]), Err(Invalid));

        assert_eq!(bench.clone().open(0, 2, &[&wake(0)]), Err(Invalid));
        bench.build(1, anchor, &[]).unwrap();
        assert_eq!(bench.build(anchor, 99, &["010 1", "1 1000"]), verdict);
    }
}

#[test]
fn elapsed_ticks_are_unsigned_and_clamped() {
    for (ticks, elapsed) in [(0, 1), (2, 2), (4095, 4095), (4096, 4095), (u32::MAX, 4095u16)] {
        let mut bench = Bench::holding(&[&whole(0, 0)]);
        bench.build(0, 1, &[&wake(0)]).unwrap();
        bench.build_after(ticks, 1, 2, &["1 1000"]).unwrap();
        assert_eq!(bench.both.receiver.get(0), Some(&(3 + 3 * elapsed)));
    }
}

#[test]
fn records_read_the_baselines_of_the_anchor_and_change_those_of_the_newest() {
    let mut bench = Bench::holding(&[&whole(0, 10)]);
    assert_eq!(bench.build(0, 1, &[&remove(0), &whole(0, 20)]), Ok(vec![Removed(0), Added(1)]));
    assert_eq!(bench.clone().build(1, 2, &[&wake(0)]), Err(Invalid));
    assert_eq!(bench.build(0, 2, &[&wake(1)]), Err(Invalid));
    assert_eq!(bench.build(0, 2, &[&wake(0)]), Ok(vec![Added(0)]));
    assert_eq!(bench.open(0, 3, &[]), Ok(vec![]));
    assert_eq!(bench.build(3, 4, &["1 1000", &wake(0)]), Ok(vec![Changed(0), Changed(1)]));
}

#[test]
fn a_replace_counts_only_against_an_older_value() {
    for (age, reports) in [("01", vec![Removed(0), Added(0)]), ("0010", vec![Changed(0)])] {
        let mut bench = Bench::holding(&[&whole(0, 1)]);
        bench.open(1, 1, &[&keep(0)]).unwrap();
        assert_eq!(bench.build(1, 2, &["00001 000000", age, &value(2)]), Ok(reports));
    }
}

#[test]
fn a_sweep_comes_last_and_the_limit_can_force_one() {
    let mut bench = Bench::holding(&[&whole(0, 1), &whole(0, 1), &whole(0, 1)]);
    assert_eq!(bench.clone().build(0, 1, &[&whole(3, 1), SWEEP]), Err(TooLong));
    assert_eq!(bench.open(1, 1, &[&keep(0), &keep(5)]), Ok(vec![]));
    assert_eq!(bench.clone().build(1, 2, &[&wake(0)]), Err(Invalid));
    let swept = bench.clone().build(1, 2, &[SWEEP, &whole(2, 2)]);
    assert_eq!(swept, Ok(vec![Changed(2), Removed(1)]));
    let exchanged = bench.clone().build(1, 2, &[&remove(1), &whole(1, 1)]);
    assert_eq!(exchanged, Ok(vec![Removed(1), Added(3)]));
    assert_eq!(bench.build(1, 2, &[&keep(1), &whole(1, 1), &whole(0, 1)]), Err(TooLong));
    assert_eq!(bench.build(1, 2, &[&whole(3, 1)]), Ok(vec![Added(3), Removed(1), Removed(2)]));
}
