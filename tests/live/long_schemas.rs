//! Released types with very many members, of which each that has gone gets its one line.

use manja_wire::WireFormat;
use serde_json::{Value, json};

use crate::pairs::declare;
use crate::protocol;

const MANY: usize = 20_000;

/// The breaks of `T` from a release that had `MANY` more members, ahead of those at `pointer`.
fn breaks_from_longer<T: WireFormat>(pointer: &str, alter: fn(&mut Value, usize)) -> Vec<String> {
    let mut schema: Value = serde_json::from_str(&protocol::<T>().schema().unwrap()).unwrap();
    let members = schema.pointer_mut(pointer).unwrap().as_array_mut().unwrap();
    let mut more = vec![members[0].clone(); MANY];
    for (index, member) in more.iter_mut().enumerate() {
        member["name"] = json!(format!("m{index}"));
        alter(member, index);
    }
    members.splice(..0, more);
    let breaks = protocol::<T>().breaks_from(&schema.to_string()).unwrap();
    breaks.iter().map(ToString::to_string).collect()
}

#[test]
fn removed_fields() {
    declare!(
        #[wire(bit_packed)]
        struct Row {
            a: u8,
            b: u8,
        }
    );
    let breaks = breaks_from_longer::<Row>("/types/0/parts/0/fields", |_, _| {});
    assert_eq!(breaks.len(), MANY);
    assert!(breaks[MANY - 1].starts_with("Row.m19999: the field was removed ahead of others"));
}

#[test]
fn removed_variants() {
    declare!(
        #[wire(tag_bits = 16)]
        enum Choice {
            #[wire(tag = 0)]
            A,
        }
    );
    let breaks =
        breaks_from_longer::<Choice>("/types/0/parts/0/enum/variants", |variant, index| {
            variant["tag"] = json!(index + 1)
        });
    assert_eq!(breaks.len(), MANY);
    assert!(breaks[MANY - 1].starts_with("Choice.m19999: the variant was removed"));
}
