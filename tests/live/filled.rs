//! What `breaks_from` makes of `computed`, `checksum`, `pad_to` and `lsb_first`.

use manja_wire::checksum::{CRC_16_IBM_3740, CRC_16_XMODEM};

use crate::pairs::{assert_broken, assert_compatible, breaks, declare};
use crate::protocol;

declare! {
    #[wire()] struct ByHand { len: u8, #[wire(count = len, max_len = 3)] data: Vec<u8>, crc: u16 }
    #[wire()] struct Computed { #[wire(computed)] len: u8, #[wire(count = len, max_len = 3)] data: Vec<u8>, crc: u16 }
    #[wire()] struct Summed { a: u8, b: u8, #[wire(checksum = CRC_16_XMODEM, over = a..=b)] crc: u16 }
    #[wire()] struct Unsummed { a: u8, b: u8, crc: u16 }
    #[wire()] struct OtherCrc { a: u8, b: u8, #[wire(checksum = CRC_16_IBM_3740, over = a..=b)] crc: u16 }
    #[wire()] struct Salted { a: u8, b: u8, #[wire(checksum = CRC_16_XMODEM, over = a..=b, salt = b"2")] crc: u16 }
    #[wire()] struct Shorter { a: u8, b: u8, #[wire(checksum = CRC_16_XMODEM, over = b)] crc: u16 }
    #[wire()] struct Pair { a: u8, b: u8 }
    #[wire()] struct Grouped { pair: Pair, #[wire(checksum = CRC_16_XMODEM, over = pair)] crc: u16 }
    #[wire()] struct Before { a: u8, b: u8, #[wire(checksum = CRC_16_XMODEM)] crc: u16 }
    #[wire()] struct Inner { b: u8, #[wire(checksum = CRC_16_XMODEM)] crc: u16 }
    #[wire()] struct MovedIn { a: u8, inner: Inner }
    #[wire(pad_to = 4)] struct ToFour { a: u8, b: u8 }
    #[wire(pad_to = 8)] struct ToEight { a: u8, b: u8 }
    #[wire(pad_to = 2)] struct Needless { a: u8, b: u8 }
    #[wire(lsb_first)] struct Low { #[wire(bits = 3)] a: u8, #[wire(bits = 5)] b: u8 }
    #[wire()] struct High { #[wire(bits = 3)] a: u8, #[wire(bits = 5)] b: u8 }
    #[wire()] struct HoldsLow { low: Low }
}

#[test]
fn computed_is_no_break() {
    assert_compatible::<ByHand, Computed>();
}

#[test]
fn a_checksum_must_sum_the_same_bytes_in_the_same_way() {
    assert_compatible::<Summed, Grouped>();
    assert_compatible::<Summed, Before>();
    let refusal = |change| [format!("{change}; a peer would refuse the packet")];
    assert_eq!(breaks::<Unsummed, Summed>(), refusal("Summed.crc: `checksum` was added"));
    assert_eq!(breaks::<Summed, Unsummed>(), refusal("Unsummed.crc: `checksum` was removed"));
    assert_eq!(
        breaks::<Summed, OtherCrc>(),
        refusal("OtherCrc.crc: the checksum has another algorithm")
    );
    assert_eq!(breaks::<Summed, Salted>(), refusal("Salted.crc: the checksum has another salt"));
    assert_eq!(breaks::<Summed, Shorter>(), refusal("Shorter.crc: the checksum sums other bytes"));
    assert_broken::<Before, MovedIn>();
}

#[test]
fn padding_must_add_the_same_zeros() {
    assert_compatible::<Pair, Needless>();
    assert_eq!(
        breaks::<Pair, ToFour>(),
        ["ToFour: `pad_to = 4` was added; a peer may misread the packet"]
    );
    assert_broken::<ToFour, ToEight>();
    assert_broken::<Needless, ToFour>();
}

#[test]
fn the_bit_order_must_stay() {
    assert_eq!(
        breaks::<High, Low>(),
        ["Low: `lsb_first` was added; a peer may misread the packet"]
    );
    assert_broken::<High, HoldsLow>();
}

#[test]
fn only_a_protocol_that_uses_them_has_version_2() {
    let schemas =
        [protocol::<Computed>(), protocol::<Summed>(), protocol::<ToFour>(), protocol::<Low>()]
            .map(|one| one.schema().unwrap());
    for schema in schemas {
        let as_first = schema.replace("\"manja_wire_schema\": 2", "\"manja_wire_schema\": 1");
        let error = protocol::<Pair>().breaks_from(&as_first).unwrap_err();
        assert!(error.to_string().contains("version 1 has no"), "{error}");
    }
    assert!(protocol::<Pair>().schema().unwrap().contains("\"manja_wire_schema\": 1"));
}

#[test]
fn a_range_beyond_the_fields_is_a_damaged_schema() {
    let schema = protocol::<Summed>().schema().unwrap().replace("\"end\": 2", "\"end\": 4");
    let error = protocol::<Summed>().breaks_from(&schema).unwrap_err();
    assert!(error.to_string().contains("a checksum over fields that it lacks"), "{error}");
}
