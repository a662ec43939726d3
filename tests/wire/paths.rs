//! Errors, breaks and profiles as data.

use std::collections::BTreeMap;

use manja_wire::ErrorKind::OutOfRange;
use manja_wire::PathStep::{Field, Index, Type, Variant};
use manja_wire::export::Protocol;
use manja_wire::{Error, Profile, WireFormat, delta};

use crate::common::{unpack_refused, wire};

#[derive(WireFormat, Debug)]
#[repr(u8)]
enum Message {
    Scores {
        #[wire(rename = "table", max_len = 4, reserved_before = 7, range = 0..=9, bits = 8)]
        by_team: Option<BTreeMap<u8, [u8; 2]>>,
    } = 1,
}

#[test]
fn a_path_has_a_step_for_each_part_of_the_message() {
    let error = unpack_refused::<Message>("01 01 01 07 00 0A", OutOfRange);
    let steps =
        [Type("Message"), Variant("Scores"), Field("table"), Index(0), Field("value"), Index(1)];
    assert_eq!(Vec::from_iter(error.path()), steps);
    assert_eq!(error.path().to_string(), "Message.Scores.table[0].value[1]");
    assert!(error.to_string().starts_with("Message.Scores.table[0].value[1]: "));
}

#[test]
fn a_fault_of_the_type_itself_has_only_its_name() {
    assert_eq!(Vec::from_iter(Message::unpack(&[2]).unwrap_err().path()), [Type("Message")]);
}

#[test]
fn a_fault_in_no_value_has_no_path() {
    for error in [Error::invalid("no"), delta::Decoder::<u8>::new().unpack(&[]).unwrap_err()] {
        assert_eq!((error.path().count(), error.path().to_string()), (0, String::new()));
    }
}

#[test]
fn a_break_has_its_path_and_its_verdict() {
    wire!(Released(
        #[wire(range = 0..=100, bits = 8)]
        u8,
        u8
    ));
    wire!(Player(
        #[wire(range = 0..=200)]
        u8,
        i8
    ));
    let released = Protocol::new("manja").with::<Released>().schema().unwrap();
    let breaks = Protocol::new("manja").with::<Player>().breaks_from(&released).unwrap();
    let verdicts = Vec::from_iter(breaks.iter().map(|one| (one.path(), one.may_misread())));
    assert_eq!(verdicts, [("Player.0", false), ("Player.1", true)]);
}

#[test]
fn a_profile_has_a_row_for_each_field_with_the_costliest_first() {
    wire!(Ball(
        bool,
        #[wire(range = -500..=500, bits = 16)]
        i16,
        #[wire(step = 0.5, bits = 7)]
        f32
    ));
    let mut profile = Profile::new();
    assert_eq!(profile.rows(), []);
    for tick in 0..100 {
        profile.record(&Ball(true, tick * tick % 401 - 200, 2.5)).unwrap();
    }
    let rows = profile.rows();
    let plain = Vec::from_iter(rows.iter().map(|row| (&*row.path, row.plain_bits)));
    assert_eq!(plain, [("1", 16.0), ("2", 7.0), ("0", 1.0)]);
    assert!(rows[0].delta_bits > 1.0 && rows[1].delta_bits < 1.0);
    assert_eq!(rows[0].declared, Some(-500.0..=500.0));
    assert_eq!(
        (rows[1].seen.clone(), rows[1].declared.clone()),
        (Some(2.5..=2.5), Some(0.0..=63.5))
    );
    assert_eq!(rows[2].seen, None);
}
