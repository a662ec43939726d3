//! The bytes and refusals of `extensible` and `default`.

use manja_wire::{ErrorKind::*, WireFormat, delta};

use crate::common::corpus::corpus;
use crate::common::laws::assert_laws;
use crate::common::live::{self, Event, Live, Mode, Trim, Wide};
use crate::common::*;

#[derive(WireFormat, Debug, PartialEq)]
#[wire(extensible = 24)]
struct Input {
    tick: u16,
    #[wire(default = 100)]
    throttle: u8,
}

#[test]
fn older_and_newer_writers_are_read() {
    both_ways(Input { tick: 7, throttle: 50 }, "18 00 07 32");
    unpacks_to("10 00 07", Input { tick: 7, throttle: 100 });
    unpacks_to("28 00 07 32 AA BB", Input { tick: 7, throttle: 50 });
    assert_eq!(
        Input::unpack_prefix(&hex("10 00 07 32")).unwrap(),
        (Input { tick: 7, throttle: 100 }, &[0x32][..])
    );
    assert_eq!((Input::MIN_SIZE, Input::MAX_SIZE), (1, 25));
}

#[test]
fn a_length_that_no_version_writes_is_refused() {
    unpack_refused::<Input>("C8 00 07 32", TooLong);
    unpack_refused::<Input>("11 00 07 00", OutOfRange);
    unpack_refused::<Input>("28 00 07 32", UnexpectedEnd);
    unpack_refused::<Input>("10 00 07 32", TrailingBytes);
    for short in ["00", "08 00", "08 00 07 32"] {
        assert!(
            unpack_refused::<Input>(short, UnexpectedEnd).to_string().starts_with("Input.tick: ")
        );
    }
    // Inside a field that has a default.
    unpack_refused::<Wide>("57 08 00 01", UnexpectedEnd);
}

#[test]
fn the_length_takes_the_fewest_bytes_that_hold_the_limit() {
    wire!(Short(u8) extensible = 31);
    wire!(Middle(u8) extensible = 32);
    wire!(Longer(u8) extensible = 8191);
    wire!(Long(u8) extensible = 8192);
    both_ways(Short(1), "08 01");
    both_ways(Middle(1), "00 08 01");
    both_ways(Longer(1), "00 08 01");
    both_ways(Long(1), "00 00 00 08 01");
}

#[test]
fn a_later_version_may_fill_the_limit() {
    wire!(Old(u8) extensible = 2);
    unpacks_to("10 01 02", Old(1));
    unpack_refused::<Old>("11 01 02 00", TooLong);
}

#[test]
fn an_unknown_variant_in_mid_list_is_skipped_and_cannot_be_sent_on() {
    #[derive(WireFormat, Clone, Debug, PartialEq)]
    #[wire(tag_bits = 8, extensible = 8)]
    enum Message {
        #[wire(tag = 1)]
        Score(u8),
        #[wire(other)]
        Unknown(u8),
    }
    wire!(Packet(#[wire(max_len = 9)] Vec<Message>));
    unpacks_to(
        "03  01 08 05  09 18 AA BB CC  01 08 06",
        Packet(vec![Message::Score(5), Message::Unknown(9), Message::Score(6)]),
    );
    pack_refused(Message::Unknown(9), UnknownTag);
    unpack_refused::<Message>("09 48 00 00 00 00 00 00 00 00 00", TooLong);
    assert!(Message::explain(&hex("09 08 AA")).to_string().contains("skipped"));
}

#[test]
fn a_nested_type_grows_by_three_bits() {
    wire!(Old(#[wire(bits = 5)] u8) extensible = 2);
    wire!(New(#[wire(bits = 5)] u8, #[wire(bits = 3, default = 6)] u8) extensible = 2);
    #[derive(WireFormat, Debug, PartialEq)]
    #[wire(bit_packed)]
    struct World<T>(#[wire(max_len = 9)] Vec<T>, u8);

    both_ways(World(vec![New(1, 7), New(31, 0)], 0xEE), "02 08 0F 08 F8 EE");
    unpacks_to("02 08 0F 08 F8 EE", World(vec![Old(1), Old(31)], 0xEE));
    both_ways(World(vec![Old(1), Old(31)], 0xEE), "02 05 08 2F FB 80");
    unpacks_to("02 05 08 2F FB 80", World(vec![New(1, 6), New(31, 6)], 0xEE));
}

#[test]
fn a_default_is_what_a_peer_would_get_if_it_were_sent() {
    unpacks_to("03 60", Trim { notch: 3, lift: 0.25, lock: Some(true) });
    unpacks_to("03 10 09 00", Event::Mode(Mode::Storm, Mode::Calm));

    wire!(Long(#[wire(step = 0.5, bits = 8, default = [0.7; 300])] [f32; 300]) extensible = 400);
    assert_eq!(Long::unpack(&[0, 0]).unwrap().0, [0.5; 300]);

    wire!(Misfit(#[wire(range = 0..=9, default = 10)] u8) extensible = 1);
    assert!(unpack_refused::<Misfit>("00", Invalid).to_string().contains("`default`"));
    assert!(crate::protocol::<Misfit>().schema().unwrap_err().to_string().contains("`Misfit.0`"));
}

#[test]
fn a_default_of_up_to_256_bytes_is_checked_though_nothing_rounds() {
    wire!(Misfit(#[wire(range = 0..=9, bits = 8, default = [10; 256])] [u8; 256]) extensible = 256);
    unpack_refused::<Misfit>("00 00", Invalid);
}

#[test]
fn a_default_does_not_go_through_the_users_codec() {
    wire!(Named(#[wire(with = deep::ZeroEnded, default = "a\0".into())] String) extensible = 16);
    unpacks_to("00", Named("a\0".into()));
}

#[test]
fn a_default_is_any_expression() {
    const FULL: u8 = 100;
    struct NoDefault(u8);
    #[derive(WireFormat)]
    #[wire(extensible = 31)]
    struct Settings<T> {
        #[wire(skip, default = NoDefault(3))]
        cache: NoDefault,
        #[wire(default = Self::HALF + FULL)]
        volume: u8,
        #[wire(default = -1.5)]
        bias: f32,
        #[wire(max_len = 2, default = vec![1, 2])]
        list: Vec<u8>,
        #[wire(default)]
        extra: T,
    }
    impl<T> Settings<T> {
        const HALF: u8 = 50;
    }
    let Settings { cache, volume, bias, list, extra } = Settings::<u16>::unpack(&[0]).unwrap();
    assert_eq!((cache.0, volume, bias, list, extra), (3, 150, -1.5, vec![1, 2], 0));
}

#[test]
fn the_limit_is_in_the_fingerprint_and_the_default_is_not() {
    wire!(Base(u8, #[wire(default = 1)] u8) extensible = 4);
    wire!(OtherDefault(u8, #[wire(default = 2)] u8) extensible = 4);
    wire!(NoDefault(u8, u8) extensible = 4);
    wire!(OtherLimit(u8, u8) extensible = 5);
    wire!(Plain(u8, u8));
    assert_eq!([OtherDefault::FINGERPRINT, NoDefault::FINGERPRINT], [Base::FINGERPRINT; 2]);
    assert!(![OtherLimit::FINGERPRINT, Plain::FINGERPRINT].contains(&Base::FINGERPRINT));
}

#[test]
fn a_stream_needs_the_same_version_at_both_ends() {
    #[derive(WireFormat, Debug)]
    #[wire(extensible = 24)]
    struct Older {
        tick: u16,
    }
    let packet = delta::Encoder::new().pack_to_vec(&Input { tick: 7, throttle: 50 }).unwrap();
    assert_eq!(
        delta::Decoder::<Older>::new().unpack(&packet).unwrap_err().kind(),
        WrongFingerprint
    );
}

#[test]
fn the_tools_show_the_length_and_what_was_skipped_or_defaulted() {
    let words = |text: String| -> Vec<String> {
        text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    };
    assert_eq!(
        words(Input::explain(&hex("10 00 07")).to_string())[1..],
        [
            "0 00010000 (length) 16 bits",
            "8 0000000000000111 tick 7",
            "24 throttle its default: from an earlier version"
        ]
    );
    assert_eq!(
        words(Input::explain(&hex("20 00 07 32 AA")).to_string())[4],
        "32 10101010 (unknown) skipped: from a later version"
    );
    let table = words(Input::LAYOUT.to_string());
    assert_eq!(table[2], "0 8 (length) the bits of the fields, 0..=192");
    assert!(
        table[4].ends_with("taken if the length ends here")
            && table[6].ends_with("fields of later versions, skipped")
    );
    assert!(Input::LAYOUT.diagram().to_string().contains("length"));
}

#[test]
fn the_laws_hold() {
    for packet in live::packets() {
        Live::unpack(&packet).unwrap();
    }
    assert_laws::<Live>(&corpus::<Live>(12, &live::packets(), 8000));
}
