//! What the two ends promise of single calls.

use std::rc::Rc;

use manja_wire::ErrorKind::*;
use manja_wire::WireFormat;
use manja_wire::delta::{Ack, Decoder, Encoder};

use crate::common::wire;
use crate::stream::{Stream, ack, world};

#[derive(WireFormat)]
struct NeitherCloneNorSend(u8, #[wire(skip)] Option<Rc<u8>>);

static_assertions::assert_impl_all!(Encoder<NeitherCloneNorSend>: Default, Clone, Send, Sync);
static_assertions::assert_impl_all!(Decoder<NeitherCloneNorSend>: Default, Clone, Send, Sync);
static_assertions::assert_impl_all!(Ack: WireFormat, Copy, Default, Eq);
manja_wire::assert_wire_size!(Ack, 4);

#[test]
fn skipped_fields_come_back_as_their_defaults() {
    let packet = Encoder::new().pack_to_vec(&NeitherCloneNorSend(3, Some(Rc::new(1)))).unwrap();
    let received = Decoder::<NeitherCloneNorSend>::new().unpack(&packet).unwrap();
    assert_eq!((received.0, received.1), (3, None));
}

#[test]
fn values_are_whole_until_one_is_acknowledged() {
    let mut stream = Stream::new();
    assert_eq!(stream.decoder.ack(), Ack::default());
    for name in [0, 1, u32::MAX] {
        stream.encoder.acknowledge(ack(name));
        assert_eq!(stream.pack(&[7u8; 30]).len(), Encoder::<[u8; 30]>::MAX_SIZE);
    }
    assert_eq!(Encoder::<[u8; 30]>::MAX_SIZE, 42);
}

#[test]
fn a_refused_value_or_buffer_changes_nothing() {
    wire!(Digit(
        #[wire(range = 0..=9)]
        u8,
        u32
    ));
    let mut stream = Stream::resting_at(&Digit(1, 2));
    let expected = stream.encoder.clone().pack_to_vec(&Digit(2, 3)).unwrap();

    let error = stream.encoder.pack_to_vec(&Digit(10, 0)).unwrap_err();
    assert_eq!(error.to_string(), Digit(10, 0).pack().unwrap_err().to_string());
    let mut buffer = vec![0xAA; expected.len()];
    let error = stream.encoder.pack_into(&Digit(2, 3), &mut buffer[1..]).unwrap_err();
    assert_eq!((error.kind(), &buffer), (BufferTooSmall, &vec![0xAA; expected.len()]));
    assert!(error.to_string().contains("Digit"), "{error}");

    assert_eq!(stream.encoder.pack_into(&Digit(2, 3), &mut buffer).unwrap(), expected.len());
    assert_eq!(buffer, expected);
}

#[test]
fn each_refusal_has_its_kind_and_the_stream_goes_on() {
    let mut stream = Stream::new();
    let keyframe = stream.pack(&1u32);
    stream.expect(&keyframe, &1);
    stream.acknowledge();
    let delta = stream.pack(&2);

    assert_eq!(stream.refusal(&keyframe), Stale);
    assert_eq!(Stream::<u32>::new().refusal(&delta), MissingBaseline);
    assert_eq!(stream.refusal(&[]), BadChecksum);
    assert_eq!(stream.refusal(&delta[..delta.len() - 1]), BadChecksum);
    assert_eq!(stream.refusal(&[&delta[..], &[0]].concat()), BadChecksum);
    stream.expect(&delta, &2);
    assert_eq!(stream.refusal(&delta), Stale);
}

#[test]
fn a_value_that_only_the_receiver_refuses_is_not_acknowledged() {
    wire!(Any(u8));
    wire!(Even(u8) validate = is_even);
    fn is_even(even: &Even) -> Result<(), &'static str> {
        if even.0.is_multiple_of(2) { Ok(()) } else { Err("odd") }
    }
    let (mut encoder, mut decoder) = (Encoder::new(), Decoder::<Even>::new());
    for value in 0..9 {
        let outcome = decoder.unpack(&encoder.pack_to_vec(&Any(value)).unwrap());
        let expected = if value % 2 == 0 { Ok(Even(value)) } else { Err(Invalid) };
        assert_eq!(outcome.map_err(|error| error.kind()), expected);
        encoder.acknowledge(decoder.ack());
    }
}

#[test]
fn ends_must_agree_in_declaration_and_keys() {
    wire!(Unkeyed(u8, u8));
    wire!(First(
        #[wire(key)]
        u8,
        u8
    ));
    wire!(Second(
        u8,
        #[wire(key)]
        u8
    ));
    wire!(Signed(
        #[wire(key)]
        u8,
        i8
    ));
    assert_eq!(First::FINGERPRINT, Unkeyed::FINGERPRINT);
    assert_eq!(First(1, 2).pack().unwrap(), [1, 2]);

    let packet = Stream::new().pack(&[First(1, 2)]);
    assert_eq!(Stream::<[Unkeyed; 1]>::new().refusal(&packet), WrongFingerprint);
    assert_eq!(Stream::<[Second; 1]>::new().refusal(&packet), WrongFingerprint);
    assert_eq!(Stream::<[Signed; 1]>::new().refusal(&packet), WrongFingerprint);
}

#[test]
fn a_value_may_outgrow_every_buffer_and_shrink_again() {
    let mut stream = Stream::new();
    for len in [0, 1, 300, 10_000, 9_999, 2, 5_000, 0] {
        stream.round_trip(&world(len));
    }
}

#[test]
fn debug_output_shows_where_each_end_stands() {
    let stream = Stream::resting_at(&7u8);
    assert_eq!(format!("{:?}", stream.encoder), "Encoder { next: 2, baseline: Some(1), .. }");
    assert_eq!(format!("{:?}", stream.decoder), "Decoder { newest: Some(1), .. }");
}

#[test]
fn an_ack_serves_until_its_packet_is_63_behind() {
    let mut stream = Stream::resting_at(&7u8);
    let keyframes: Vec<_> = (1..=64).filter(|_| stream.pack(&7)[0] >= 0x80).collect();
    assert_eq!(keyframes, [64]);
}

#[test]
fn a_large_baseline_outlasts_a_burst_of_loss() {
    let mut stream = Stream::resting_at(&world(1000));
    for behind in 1..=63 {
        let len = stream.pack(&world(1000)).len();
        assert!(len <= 6, "{len} bytes at {behind} behind");
    }
}

#[test]
fn an_ack_that_was_overtaken_still_serves() {
    fn check<T: WireFormat>(value: T, behind: usize) {
        let (mut stream, mut acks) = (Stream::new(), vec![]);
        for _ in 0..70 {
            stream.round_trip(&value);
            acks.push(stream.decoder.ack());
        }
        stream.pack(&value);
        stream.encoder.acknowledge(acks[acks.len() + 1 - behind]);
        assert!(stream.round_trip(&value) <= 6);
    }
    check(world(1000), 8);
    check([7u8; 100], 20);
}

#[test]
fn of_the_acks_since_the_last_packet_the_newest_known_one_counts() {
    let mut stream = Stream::new();
    let [older, newer] = [1u8, 2].map(|value| {
        stream.round_trip(&value);
        stream.decoder.ack()
    });
    for acks in [[newer, older], [older, newer], [newer, ack(1)], [ack(1), newer]] {
        let mut encoder = stream.encoder.clone();
        encoder.pack_to_vec(&3).unwrap();
        acks.into_iter().for_each(|ack| encoder.acknowledge(ack));
        assert_eq!(format!("{encoder:?}"), "Encoder { next: 3, baseline: Some(1), .. }");
    }
}
