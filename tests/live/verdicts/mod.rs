//! Holds `breaks_from` against what packing with one declaration and unpacking with another does.

mod streams;
mod versions;

use std::any::type_name;
use std::collections::BTreeSet;

use fastrand::Rng;
use manja_wire::WireFormat;
use manja_wire::export::Protocol;
use serde::Serialize;
use serde_json::{Value, to_value};

#[derive(WireFormat, Serialize)]
#[wire(bit_packed)]
struct Followed<T> {
    part: T,
    #[wire(bits = 5)]
    after: u8,
}

#[derive(WireFormat, Serialize)]
#[wire(bit_packed)]
struct Last<T> {
    #[wire(bits = 3)]
    before: u8,
    part: T,
}

#[derive(WireFormat, Serialize)]
#[wire(bit_packed)]
struct Listed<T>(#[wire(max_len = 3, len_bits = 2)] Vec<T>);

#[derive(WireFormat, Serialize)]
#[wire(bit_packed, extensible = 64)]
struct Framed<T>(T);

/// A declaration, with values by field name as serde sees them.
pub struct Version {
    name: &'static str,
    protocol: Protocol,
    schema: String,
    sent: Vec<(Vec<u8>, Value)>,
    unpack: fn(&[u8]) -> Option<Value>,
}

fn version<T: WireFormat + Serialize>(values: impl Iterator<Item = T>) -> Version {
    let protocol = crate::protocol::<T>();
    Version {
        name: type_name::<T>(),
        schema: protocol.schema().unwrap(),
        protocol,
        sent: values
            .map(|value| (value.pack_to_vec().unwrap(), to_value(value).unwrap()))
            .collect(),
        unpack: |bytes| T::unpack(bytes).ok().map(|value| to_value(value).unwrap()),
    }
}

/// The different values that random bytes unpack to.
fn values<T: WireFormat>(rng: &mut Rng) -> Vec<T> {
    let (mut seen, mut parts) = (BTreeSet::new(), Vec::new());
    for _ in 0..6000 {
        let mut byte = || {
            if rng.bool() {
                rng.u8(..)
            } else {
                [0, 0, 0, 1, 2, 3, 4, 6, 8, 9, 16, 24, 66, 70, b'A', 0x80][rng.u32(..16) as usize]
            }
        };
        let bytes: [u8; 6] = std::array::from_fn(|_| byte());
        if let Ok((part, _)) = T::unpack_prefix(&bytes)
            && parts.len() < 600
            && part.pack_to_vec().is_ok_and(|bytes| seen.insert(bytes))
        {
            parts.push(part);
        }
    }
    assert!(!parts.is_empty(), "no value of {}", type_name::<T>());
    parts
}

fn versions<T: WireFormat + Serialize + Clone>() -> Vec<Version> {
    let mut rng = Rng::with_seed(12);
    surrounded(&values::<T>(&mut rng), rng)
}

/// `T` in each kind of surroundings.
fn surrounded<T: WireFormat + Serialize + Clone>(parts: &[T], mut rng: Rng) -> Vec<Version> {
    // Each kind of surroundings gets the first few, which are the plainest.
    let part =
        |round: usize| parts[if round < 30 { round } else { 37 * round } % parts.len()].clone();
    let rounds = || 0..120;
    vec![
        version(rounds().map(part)),
        version(rounds().map(|round| Followed { part: part(round), after: rng.u8(..32) })),
        version(rounds().map(|round| Last { part: part(round), before: rng.u8(..8) })),
        version(rounds().map(|round| Listed((round..round + rng.usize(..4)).map(part).collect()))),
        version(rounds().map(|round| Framed(part(round)))),
    ]
}

/// Fields that only one side has are left aside, and so is an unknown variant.
fn agree(sent: &Value, read: &Value) -> bool {
    match (sent, read) {
        _ if sent.get("Unknown").or(read.get("Unknown")).is_some() => true,
        (Value::Object(sent), Value::Object(read)) => {
            let is_variant = sent.keys().any(|key| key.starts_with(char::is_uppercase));
            sent.iter()
                .all(|(key, sent)| read.get(key).map_or(!is_variant, |read| agree(sent, read)))
        }
        (Value::Array(sent), Value::Array(read)) => {
            sent.len() == read.len() && sent.iter().zip(read).all(|(sent, read)| agree(sent, read))
        }
        _ => sent == read,
    }
}

/// Whether each has a field that the other lacks.
fn differ_in_names(sent: &Value, read: &Value) -> bool {
    match (sent, read) {
        (Value::Object(sent), Value::Object(read)) => {
            sent.keys().any(|key| !read.contains_key(key))
                && read.keys().any(|key| !sent.contains_key(key))
                || sent.iter().any(|(key, sent)| {
                    read.get(key).is_some_and(|read| differ_in_names(sent, read))
                })
        }
        (Value::Array(sent), Value::Array(read)) => {
            sent.iter().zip(read).any(|(sent, read)| differ_in_names(sent, read))
        }
        _ => false,
    }
}

/// Returns whether there is a break.
fn check(old: &Version, new: &Version) -> bool {
    let readings = [(old, new), (new, old)].into_iter().flat_map(|(writer, reader)| {
        writer.sent.iter().map(|(bytes, sent)| (sent, (reader.unpack)(bytes)))
    });
    judge(old, new, readings)
}

/// Holds the breaks against each value that was sent, and what the other version made of it.
/// Returns whether there is a break.
fn judge<'a>(
    old: &Version,
    new: &Version,
    readings: impl Iterator<Item = (&'a Value, Option<Value>)>,
) -> bool {
    let (mut refused, mut misread, mut renamed) = (None, None, false);
    for (sent, read) in readings {
        match read {
            None => refused = Some(sent),
            Some(read) if !agree(sent, &read) => misread = Some((sent, read)),
            Some(read) => renamed |= differ_in_names(sent, &read),
        }
    }
    let breaks = new.protocol.breaks_from(&old.schema).unwrap();
    let story = format!(
        "{} to {}: refused {refused:?}, misread {misread:?}, {breaks:#?}",
        old.name, new.name
    );
    let says_misread = breaks.iter().any(|found| found.to_string().contains("misread"));
    assert!(misread.is_none() || says_misread, "a misread is not reported; {story}");
    assert!(refused.is_none() || !breaks.is_empty(), "a refusal is not reported; {story}");
    assert!(
        breaks.is_empty() || refused.is_some() || misread.is_some() || renamed,
        "a false alarm; {story}"
    );
    !breaks.is_empty()
}

fn check_family(family: &[Vec<Version>]) {
    let mut compatible = 0;
    for old in family {
        for new in family {
            compatible += old.iter().zip(new).filter(|(old, new)| !check(old, new)).count();
        }
    }
    assert!(compatible > 5 * family.len(), "no version suits another");
}

macro_rules! each_pair_of {
    ($($family:ident)*) => {
        $(
            #[test]
            fn $family() {
                check_family(&versions::$family());
            }
        )*
    };
}
each_pair_of!(integers floats containers fields reserved_bits flags extensible_structs enums governed unknown_bodies);
each_pair_of!(set_keys nested_keys map_keys variant_keys numbered_governors named_governors constant_governors wrappers filled_in);
