//! `computed`: lengths, counts and flags that packing works out.

use std::cell::Cell;
use std::num::NonZeroU8;

use manja_wire::{BitReader, BitWriter, Codec, Error, ErrorKind::*, WireFormat, delta};

use crate::common::corpus::{corpus, packed};
use crate::common::filled::{Filled, Inner, Outer, Sealed, stale_values, values};
use crate::common::laws::assert_laws;
use crate::common::*;

#[test]
fn the_laws_hold() {
    assert_laws::<Filled>(&corpus::<Filled>(14, &packed(&values()), 12_000));
}

#[test]
fn stale_numbers_change_no_byte_by_any_method() {
    for (stale, fresh) in stale_values().iter().zip(values()) {
        let bytes = stale.pack_to_vec().unwrap();
        assert_bytes(&fresh, &bytes);
        let keyframe = delta::Encoder::new().pack_to_vec(stale).unwrap();
        assert_eq!(delta::Decoder::<Filled>::new().unpack(&keyframe).unwrap(), fresh);
        for len in 0..bytes.len() {
            assert_eq!(stale.pack_into(&mut vec![0; len]).unwrap_err().kind(), BufferTooSmall);
        }
    }
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
struct Words {
    #[wire(computed, range = 5..=15, bits = 8)]
    words: u8,
    #[wire(byte_len = words * 4 - 20, max_len = 50)]
    options: Vec<u8>,
}

#[test]
fn a_rule_is_solved_for_its_governor() {
    packs_to(Words { words: 0, options: vec![] }, "05");
    packs_to(Words { words: 255, options: vec![1, 2, 3, 4] }, "06 01 02 03 04");
    unpacks_to("06 01 02 03 04", Words { words: 6, options: vec![1, 2, 3, 4] });
    assert_eq!(
        pack_refused(Words { words: 6, options: vec![1; 3] }, Invalid).to_string(),
        "Words.options: it takes 3 bytes, but no whole `words` makes `words * 4 - 20` come to that (byte 1)"
    );
    assert_eq!(
        pack_refused(Words { words: 6, options: vec![1; 44] }, OutOfRange).to_string(),
        "Words.words: 16 is outside 5..=15 (byte 0)"
    );
}

#[test]
fn a_number_below_the_field_is_out_of_range() {
    wire!(Plus(#[wire(computed)] u8, #[wire(count = 0 + 2, max_len = 3)] Vec<u8>));
    packs_to(Plus(9, vec![1, 2]), "00 01 02");
    pack_refused(Plus(0, vec![1]), OutOfRange);
    wire!(Some(#[wire(computed)] NonZeroU8, #[wire(count = 0, max_len = 300)] Vec<u8>));
    pack_refused(Some(NonZeroU8::MIN, vec![]), OutOfRange);
    pack_refused(Some(NonZeroU8::MIN, vec![0; 256]), OutOfRange);
}

#[test]
fn fields_that_disagree_are_invalid() {
    wire!(Twins(
        #[wire(computed)] u8,
        #[wire(count = 0, max_len = 3)] Vec<u8>,
        #[wire(byte_len = 0 * 2, max_len = 3)] Vec<u16>,
    ));
    packs_to(Twins(0, vec![1], vec![2]), "01 01 00 02");
    assert_eq!(
        pack_refused(Twins(2, vec![1], vec![2, 3]), Invalid).to_string(),
        "Twins.2: it takes 4 bytes, but `0 * 2` is 2, as `0` is 1 (byte 2)"
    );
    wire!(Rows(#[wire(computed)] u8, #[wire(count = 0, max_len = 3)] [Vec<u8>; 2]));
    packs_to(Rows(0, [vec![1], vec![2]]), "01 01 02");
    assert_eq!(pack_refused(Rows(0, [vec![1], vec![]]), Invalid).path().to_string(), "Rows.1[1]");
}

#[test]
fn a_flag_follows_its_options() {
    wire!(Either(
        #[wire(computed)] bool,
        #[wire(when = 0, bits = 7)] Option<u8>,
        #[wire(when = !0, bits = 7)] Option<u8>,
    ));
    packs_to(Either(false, Some(5), None), "85");
    packs_to(Either(true, None, Some(5)), "05");
    pack_refused(Either(true, Some(1), Some(2)), Invalid);
    pack_refused(Either(true, None, None), Invalid);
}

#[test]
fn an_absent_value_implies_zero_and_a_comparison_sees_the_new_number() {
    wire!(Name(#[wire(computed)] u8, #[wire(when = 0 != 0, byte_len = 0, max_len = 3)] Option<String>));
    packs_to(Name(2, None), "00");
    packs_to(Name(0, Some("ab".into())), "02 61 62");
    pack_refused(Name(2, Some(String::new())), Invalid);
}

#[test]
fn a_governor_that_is_not_computed_is_still_checked() {
    wire!(Mixed(u8, #[wire(computed)] u8, #[wire(count = 0, byte_len = 1, max_len = 3)] Vec<u16>));
    packs_to(Mixed(1, 0, vec![7]), "01 02 00 07");
    pack_refused(Mixed(2, 0, vec![7]), Invalid);
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
struct Header {
    kind: u8,
    #[wire(bits = 4, reserved_after = 3)]
    len: u8,
    urgent: bool,
}

#[derive(WireFormat, Debug, PartialEq)]
struct Headed {
    #[wire(computed)]
    header: Header,
    #[wire(when = header.urgent)]
    pointer: Option<u8>,
    #[wire(count = header.len, max_len = 20)]
    data: Vec<u8>,
}

#[test]
fn a_computed_struct_has_the_numbers_that_rules_name_filled_in() {
    let header = Header { kind: 9, len: 200, urgent: false };
    packs_to(
        Headed { header: header.clone(), pointer: Some(1), data: vec![2, 3] },
        "09 21 01 02 03",
    );
    assert_eq!(
        pack_refused(Headed { header, pointer: None, data: vec![0; 16] }, OutOfRange)
            .path()
            .to_string(),
        "Headed.header.len"
    );
}

#[test]
fn a_varint_that_grows_moves_what_follows_it_at_any_bit() {
    let outer =
        Outer { len: 0, same: 0, inner: vec![Inner(0, vec![7; 127]), Inner(0, vec![8; 1])] };
    let bytes = [&[0x83, 0x01, 2, 0, 0x80, 0x01][..], &[7; 127], &[2, 8]].concat();
    assert_eq!(outer.pack_to_vec().unwrap(), bytes);

    wire!(Shifted(
        #[wire(bits = 3)]
        u8,
        Outer,
        #[wire(bits = 5)]
        u8
    ));
    let all = [&[0b101][..], &bytes, &[0b1001_1000]].concat();
    let shifted: Vec<u8> = all.windows(2).map(|pair| pair[0] << 5 | pair[1] >> 3).collect();
    assert_eq!(Shifted(0b101, outer, 0b1_0011).pack_to_vec().unwrap(), shifted);
}

#[test]
fn a_value_of_another_release_packs_again() {
    #[derive(WireFormat, Debug, PartialEq)]
    #[wire(extensible = 8)]
    struct Old(u8);
    #[derive(WireFormat, Debug, PartialEq)]
    #[wire(extensible = 8)]
    struct New(u8, #[wire(default)] u8);
    #[derive(WireFormat, Debug, PartialEq)]
    struct Sized<T>(#[wire(computed)] u8, #[wire(byte_len = 0)] T);

    packs_to(Sized::<Old>::unpack(&hex("03 10 01 02")).unwrap(), "02 08 01");
    packs_to(Sized::<New>::unpack(&hex("02 08 01")).unwrap(), "03 10 01 00");
}

#[test]
fn computed_changes_no_fingerprint() {
    #[derive(WireFormat)]
    struct ByHand {
        #[wire(range = 5..=15, bits = 8)]
        words: u8,
        #[wire(byte_len = words * 4 - 20, max_len = 50)]
        options: Vec<u8>,
    }
    assert_eq!(Words::FINGERPRINT, ByHand::FINGERPRINT);
    assert!(Words::LAYOUT.to_string().contains("words (computed)"));
}

thread_local!(static WRITES: Cell<u32> = const { Cell::new(0) });

#[derive(WireFormat)]
#[wire(validate = Self::count)]
struct Core(#[wire(max_len = 200)] Vec<u8>);

impl Core {
    fn count(&self) -> Result<(), &'static str> {
        WRITES.set(WRITES.get() + 1);
        Ok(())
    }
}

#[derive(WireFormat)]
struct Level<T>(#[wire(computed, varint)] u32, #[wire(byte_len = 0)] T);

#[test]
fn each_field_is_written_once_however_deep_it_lies() {
    let value = Level(0, Level(0, Level(0, Level(0, Level(0, Core(vec![1; 125]))))));
    let mut buffer = [0; 200];
    assert_eq!(value.pack_into(&mut buffer).unwrap(), 134);
    assert_eq!(buffer[..9], [0x84, 1, 0x82, 1, 0x80, 1, 127, 126, 125]);
    assert_eq!(WRITES.take(), 1);
    assert_eq!((value.packed_size().unwrap(), WRITES.take()), (134, 1));
}

#[test]
fn a_codec_can_write_and_read_such_a_type() {
    struct Through;

    impl Codec<Sealed> for Through {
        const NAME: &'static str = "through";
        const MIN_BITS: u64 = Sealed::MIN_BITS;
        const MAX_BITS: u64 = Sealed::MAX_BITS;
        const WHOLE_BYTES: bool = true;

        fn write(value: &Sealed, writer: &mut BitWriter<'_>) -> Result<(), Error> {
            writer.write(value)
        }

        fn read(reader: &mut BitReader<'_>) -> Result<Sealed, Error> {
            reader.read()
        }
    }
    wire!(Coded(
        bool,
        #[wire(with = Through)]
        Sealed
    ));
    wire!(Direct(bool, Sealed));

    for (stale, fresh) in stale_values().into_iter().zip(values()) {
        let (Filled::Grown(stale), Filled::Grown(fresh)) = (stale, fresh) else { continue };
        let mut bytes = Coded(true, stale.clone()).pack_to_vec().unwrap();
        assert_eq!(bytes, Direct(true, stale).pack_to_vec().unwrap());
        assert_eq!(Coded::unpack(&bytes).unwrap(), Coded(true, fresh));
        bytes[5] ^= 1;
        assert_eq!(Coded::unpack(&bytes).unwrap_err().kind(), BadChecksum);
    }
}

#[test]
fn a_generic_type_may_have_a_computed_header() {
    #[derive(WireFormat, Clone)]
    struct Head<T> {
        len: u8,
        kind: T,
    }

    #[derive(WireFormat)]
    struct Message<T: WireFormat> {
        #[wire(computed)]
        head: Head<T>,
        #[wire(count = head.len, max_len = 3)]
        data: Vec<u8>,
    }
    packs_to(Message { head: Head { len: 0, kind: 7u8 }, data: vec![1, 2] }, "02 07 01 02");
}
