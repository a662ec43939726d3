//! `computed`, `checksum`, `pad_to`, `lsb_first`, and elements that end their lists.

use manja_wire::WireFormat;
use manja_wire::export::Protocol;

use crate::common::corpus::{corpus, packed};
use crate::common::filled::{Filled, Kinds, values};
use crate::compile::{assert_c_agrees, assert_prints};
use crate::wireshark::{Host, assert_marks, dissect, in_both_hosts};

#[test]
#[ignore = "needs gcc and g++"]
fn c_agrees_with_rust() {
    assert_c_agrees::<Filled>(
        "deep_filled",
        &corpus::<Filled>(1, &packed(&values()), 30_000),
        |value, _| value.pack_to_vec(),
    );
}

#[test]
#[ignore = "needs gcc and g++"]
fn c_ignores_stale_numbers_and_refuses_what_no_number_describes() {
    // The sums are the catalogue's check values, and the Internet checksum of the same nine digits.
    let expected = "0 313233343536373839990daf63d021cf022639f4cbfc891918d4164fc646995dc9bbdf1939fa62ec59e3f1a4f00af62a\n\
        0 030100030708\nINVALID\nOUT_OF_RANGE\nINVALID\nBAD_CHECKSUM\n";
    assert_prints("filled", Protocol::new("deep").with::<Filled>(), &[], expected);
}

in_both_hosts!(the_dissector_reads_each_order_and_marks_a_bad_sum);

fn the_dissector_reads_each_order_and_marks_a_bad_sum(host: Host, test: &str) {
    let expected = [
        (4, "manja.Headed.head.low.count", "2"),
        (9, "manja.Low.0.small", "-3"),
        (9, "manja.Low.0.channels", "1,2047,992"),
        (9, "manja.Low.0.bytes", "18,244"),
        (9, "manja.Low.0.wide", "81985529216486895"),
        (9, "manja.Low.0.address", "192.0.2.1"),
        (9, "manja.Low.1.0", "1,2,3,4,15,0,9,8"),
        (12, "manja.Options.rest.End.0", "0,1,2"),
    ];
    let rows =
        dissect::<Filled>(host, test, &packed(&values()), &expected.map(|(_, field, _)| field));
    for (row, field, value) in expected {
        assert_eq!(rows[row][field], value, "{field}");
    }
    assert_marks::<Filled>(host, test, &corpus::<Filled>(1, &packed(&values()), 4000));

    let good = Kinds { data: *b"123456789", ..Kinds::default() }.pack_to_vec().unwrap();
    let mut bad = good.clone();
    bad[10] ^= 1;
    let rows =
        dissect::<Kinds>(host, test, &[good, bad], &["manja.expert-checksum", "manja.internet"]);
    assert!(rows[0]["manja.expert-checksum"].is_empty() && rows[0]["_ws.malformed"].is_empty());
    assert!(!rows[1]["manja.expert-checksum"].is_empty() && !rows[1]["_ws.malformed"].is_empty());
    assert_eq!(rows[1]["manja.internet"], "63018", "the fields after a bad sum are shown");
}
