//! The schema as a file: complete, and safe to read back whatever has happened to it.

use std::collections::BTreeSet;

use fastrand::Rng;
use manja_wire::WireFormat;
use serde_json::Value;

use crate::common::corpus::{corpus, packed};
use crate::common::deep::{Envelope, Packet};
use crate::common::filled::{self, Filled};
use crate::common::generate::Generator;
use crate::common::governed::{self, Ruled};
use crate::common::library_types::{self, LibraryType};
use crate::common::live::{self, Live};
use crate::common::schema_model::decode;
use crate::common::wire;
use crate::protocol;

fn json<T: WireFormat>() -> Value {
    serde_json::from_str(&protocol::<T>().schema().unwrap()).unwrap()
}

/// The verdicts agree, and so do the values, as far as packing them again can show.
fn assert_decodes<T: WireFormat>(packets: &[Vec<u8>]) {
    let schema = json::<T>();
    for bytes in packets {
        let again = T::unpack(bytes).ok().map(|value| value.pack_to_vec().unwrap());
        let expected = again.map(|bytes| decode(&schema, &bytes).unwrap());
        // A map comes back in another order.
        let sorted = |leaves: Option<Vec<String>>| leaves.map(BTreeSet::from_iter);
        assert_eq!(sorted(decode(&schema, bytes)), sorted(expected), "{bytes:02X?}");
    }
}

#[test]
fn another_tool_can_decode_from_it() {
    assert_eq!(decode(&json::<live::Trim>(), &[3, 0x60]).unwrap(), ["3", "0.25", "1"]);
    let mut generator = Generator::new(5);
    let good: Vec<_> = (0..300).map(|_| generator.packet().1).collect();
    assert_decodes::<Packet>(&corpus::<Packet>(5, &good, 2000));
    assert_decodes::<LibraryType>(&corpus::<LibraryType>(
        5,
        &packed(&library_types::values()),
        3000,
    ));
    assert_decodes::<Ruled>(&corpus::<Ruled>(5, &packed(&governed::values()), 3000));
    assert_decodes::<Filled>(&corpus::<Filled>(5, &packed(&filled::values()), 3000));
    assert_decodes::<Live>(&corpus::<Live>(5, &live::packets(), 3000));
}

#[test]
fn it_holds_what_no_export_of_code_can() {
    mod other {
        #[derive(manja_wire::WireFormat)]
        pub struct Höhe(pub u16);
    }
    #[derive(WireFormat)]
    struct Höhe(#[wire(rename = "\"[{,\\")] u8, other::Höhe);

    let schema = json::<Höhe>();
    assert_eq!(schema["types"][1]["parts"][0]["fields"][0]["name"], "\"[{,\\");
    assert_eq!(decode(&schema, &[1, 0, 2]).unwrap(), ["1", "2"]);
    assert!(
        protocol::<Envelope>()
            .schema()
            .unwrap()
            .contains(r#"{"codec": {"name": "zero-ended text""#)
    );
}

#[test]
fn durations_and_axes_are_tuples_and_no_types_of_their_own() {
    wire!(Moment(
        std::time::Duration,
        #[wire(x(bits = 4))]
        [u8; 2]
    ));
    let schema = json::<Moment>();
    assert_eq!(schema["types"].as_array().unwrap().len(), 1);
    let name = |field: usize, member: usize| {
        &schema["types"][0]["parts"][0]["fields"][field]["value"]["tuple"][member]["name"]
    };
    assert_eq!([name(0, 0), name(0, 1), name(1, 0), name(1, 1)], ["secs", "nanos", "x", "y"]);
}

/// As a tool whose numbers are doubles would write it.
fn through_doubles(value: &mut Value) {
    match value {
        Value::Number(number) => {
            let double = number.as_f64().unwrap();
            *value = if double.fract() == 0.0 && double.abs() < 1e17 {
                (double as i64).into()
            } else {
                double.into()
            };
        }
        Value::Array(items) => items.iter_mut().for_each(through_doubles),
        Value::Object(members) => members.values_mut().for_each(through_doubles),
        _ => {}
    }
}

#[test]
fn reformatting_changes_no_verdict() {
    let (text, mut value) = (protocol::<Packet>().schema().unwrap(), json::<Packet>());
    through_doubles(&mut value);
    let breaks = protocol::<Live>().breaks_from(&text).unwrap();
    assert!(!breaks.is_empty());
    // serde_json sorts the keys.
    for text in [
        text.replace('\n', "\r\n"),
        format!("\u{FEFF}{text}"),
        format!("{value}"),
        format!("{value:#}").replace("  ", "\t"),
    ] {
        assert_eq!(protocol::<Packet>().breaks_from(&text).unwrap(), []);
        assert_eq!(protocol::<Live>().breaks_from(&text).unwrap(), breaks);
    }
}

fn refusal(text: &str) -> String {
    protocol::<Live>().breaks_from(text).unwrap_err().to_string()
}

#[test]
fn a_damaged_schema_is_refused_with_the_cause() {
    let text = protocol::<Live>().schema().unwrap();
    for (from, to, cause) in [
        (&text[40..], "", "EOF while parsing"),
        (&text, "{}", "missing field `manja_wire_schema`"),
        (&text, "7", "expected a manja-wire schema"),
        ("  \"roots", "<<<<<<< HEAD\n  \"roots", "at line 4"),
        ("\"whole_bytes\"", "\"hole_bytes\"", "unknown field `hole_bytes`"),
        ("\"width\": 8, \"low\"", "\"low\"", "missing field `width`"),
        ("\"high\": 255", "\"high\": -1", "has an empty range"),
        ("\"high\": 255", "\"high\": \"x\"", "\"x\" is no integer"),
        ("\"named\": \"Mode\"", "\"named\": \"Live\"", "\"Live\" is not defined before its use"),
        ("\"name\": \"Mode\"", "\"name\": \"Trim\"", "\"Trim\" is defined twice"),
        ("\"tag\": 9", "\"tag\": 7", "two variants with one tag"),
        ("\"bytes\": \"64\"", "\"bytes\": \"6\"", "not hexadecimal"),
        ("[\"Live\"]", "[]", "no roots"),
    ] {
        let message = refusal(&text.replace(from, to));
        assert!(
            message.starts_with("the old schema is damaged") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_later_version_is_named_whatever_it_holds() {
    assert_eq!(
        refusal(r#"{"types": 1, "novelty": [], "manja_wire_schema": 3}"#),
        "the old schema has version 3, which is later than this manja-wire's 2; update manja-wire"
    );
}

#[test]
fn a_schema_that_is_too_deep_is_refused() {
    wire!(Byte(u8));
    let nested = format!("{}{{\"leaf", "{\"option\": ".repeat(100_000));
    let text = protocol::<Byte>()
        .schema()
        .unwrap()
        .replace("{\"leaf", &nested)
        .replace("}}}}", &"}".repeat(100_004));
    assert!(refusal(&text).contains("too deep: recursion limit"), "{}", refusal(&text));

    let mut chain = json::<Byte>();
    for level in 0..1000 {
        let mut ty = chain["types"][level].clone();
        ty["parts"][0]["fields"][0]["value"] = serde_json::json!({ "named": ty["name"] });
        ty["name"] = level.to_string().into();
        chain["types"].as_array_mut().unwrap().push(ty);
    }
    assert!(refusal(&chain.to_string()).starts_with("the old schema is too deep"));
}

#[test]
fn no_number_in_a_schema_makes_it_panic() {
    let (text, mut rng, mut compared) =
        (protocol::<Packet>().with::<Live>().schema().unwrap(), Rng::with_seed(3), 0);
    let starts: Vec<_> = text
        .match_indices(": ")
        .map(|(at, _)| at + 2)
        .filter(|&at| text.as_bytes()[at].is_ascii_digit())
        .collect();
    let extremes = [0, 1, 64, 127, 128, u32::MAX.into(), -1].map(|n: i64| n.to_string());
    let huge = [u64::MAX.into(), i128::MIN, i128::MAX].map(|n| format!("\"{n}\""));
    for &start in &starts {
        let end = start + text[start..].find([',', '}']).unwrap();
        let number = if rng.bool() {
            &extremes[rng.u32(..7) as usize]
        } else {
            &huge[rng.u32(..3) as usize]
        };
        let changed = [&text[..start], number, &text[end..]].concat();
        compared += usize::from(protocol::<Packet>().with::<Live>().breaks_from(&changed).is_ok());
    }
    assert!(compared > starts.len() / 5 && compared < starts.len(), "{compared}");
}
