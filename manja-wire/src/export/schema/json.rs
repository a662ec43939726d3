//! The schema as a file.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::spelling::is_default;
use super::types::{Schema, Stream, Type};
use super::verify::verify;
use crate::export::error::Error;

const LATEST_VERSION: u64 = 2;

/// The first key in use that version 1 lacks. Only then is version 2 written, so that an earlier manja-wire reads all else.
fn key_of_version_2(types: &[Type], replicas: &[Stream]) -> Option<&'static str> {
    let any = |has: fn(&Type) -> bool| types.iter().any(has);
    let keys = [
        ("replicas", !replicas.is_empty()),
        ("lsb_first", any(|ty| ty.lsb_first)),
        ("checksum", any(Type::has_checksums)),
        ("computed", any(|ty| ty.fields().iter().any(|field| field.computed))),
        ("bytes of padding", any(|ty| ty.padding().is_some_and(|padding| padding.bytes.is_some()))),
    ];
    keys.into_iter().find_map(|(key, is_used)| is_used.then_some(key))
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    manja_wire_schema: u64,
    protocol: String,
    roots: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    streams: Vec<Stream>,
    #[serde(default, skip_serializing_if = "is_default")]
    replicas: Vec<Stream>,
    types: Vec<Type>,
}

/// What every version has.
#[derive(Deserialize)]
#[serde(expecting = "a manja-wire schema")]
struct Versioned {
    manja_wire_schema: u64,
}

pub(crate) fn to_json(
    Schema { mut types, roots, mut streams, mut replicas, .. }: Schema,
    protocol: &str,
) -> Result<String, Error> {
    let ids: Vec<_> = types.iter().map(Type::id).collect();
    for reference in types
        .iter_mut()
        .flat_map(Type::references)
        .chain(streams.iter_mut().chain(&mut replicas).map(|stream| &mut stream.of))
    {
        reference.id.clone_from(&ids[reference.index]);
    }
    let roots = roots.iter().map(|&root| ids[root].clone()).collect();
    let version = if key_of_version_2(&types, &replicas).is_none() { 1 } else { 2 };
    let document = Document {
        manja_wire_schema: version,
        protocol: protocol.into(),
        roots,
        streams,
        replicas,
        types,
    };
    let json = lay_out(&serde_json::to_string(&document).expect("every key is a string"));
    // Better now than when the file is needed.
    read(&json)
        .map_err(|problem| Error(format!("the schema could not be read back: it {problem}")))?;
    Ok(json)
}

pub(crate) fn from_json(json: &str) -> Result<Schema, Error> {
    read(json.trim_start_matches('\u{FEFF}'))
        .map_err(|problem| Error(format!("the old schema {problem}")))
}

fn read(json: &str) -> Result<Schema, String> {
    let damaged = |error| format!("is damaged or too deep: {error}");
    match serde_json::from_str::<Versioned>(json).map_err(damaged)?.manja_wire_schema {
        1..=LATEST_VERSION => {}
        0 => return Err("is damaged: there is no version 0".into()),
        later => {
            return Err(format!(
                "has version {later}, which is later than this manja-wire's {LATEST_VERSION}; update manja-wire"
            ));
        }
    }
    let document: Document = serde_json::from_str(json).map_err(damaged)?;
    let version = document.manja_wire_schema;
    let schema = link(document)?;
    verify(&schema)?;
    match key_of_version_2(&schema.types, &schema.replicas) {
        Some(key) if version == 1 => Err(format!("is damaged: version 1 has no {key}")),
        _ => Ok(schema),
    }
}

fn link(document: Document) -> Result<Schema, String> {
    let Document { mut types, roots, mut streams, mut replicas, .. } = document;
    let mut indexes = BTreeMap::new();
    let find = |indexes: &BTreeMap<String, usize>, id: &str| {
        indexes
            .get(id)
            .copied()
            .ok_or_else(|| format!("is damaged: the type {id:?} is not defined before its use"))
    };
    for (index, ty) in types.iter_mut().enumerate() {
        for reference in ty.references() {
            reference.index = find(&indexes, &reference.id)?;
        }
        if indexes.insert(ty.id(), index).is_some() {
            return Err(format!("is damaged: the type {:?} is defined twice", ty.id()));
        }
    }
    let roots = roots.iter().map(|id| find(&indexes, id)).collect::<Result<_, _>>()?;
    for stream in streams.iter_mut().chain(&mut replicas) {
        stream.of.index = find(&indexes, &stream.of.id)?;
    }
    Ok(Schema { types, roots, streams, replicas, has_ending_elements: false })
}

/// Gives a line to each top-level key and to each object in an array, so that a field is one line of a diff.
fn lay_out(compact: &str) -> String {
    let (mut out, mut quoted, mut escaped) = (String::new(), false, false);
    // For each open bracket, whether its items have lines of their own.
    let mut open = Vec::<bool>::new();
    let new_line = |out: &mut String, open: &[bool]| {
        out.push('\n');
        out.extend(open.iter().filter(|&&lines| lines).map(|_| "  "));
    };
    for (at, letter) in compact.char_indices() {
        if !quoted && matches!(letter, '}' | ']') && open.pop() == Some(true) {
            new_line(&mut out, &open);
        }
        out.push(letter);
        match letter {
            _ if quoted => {
                (quoted, escaped) = (escaped || letter != '"', !escaped && letter == '\\')
            }
            '"' => quoted = true,
            '{' | '[' => open.push(at == 0 || compact[at..].starts_with("[{")),
            ':' => out.push(' '),
            ',' if open.last() == Some(&false) => out.push(' '),
            _ => {}
        }
        if !quoted && matches!(letter, '{' | '[' | ',') && open.last() == Some(&true) {
            new_line(&mut out, &open);
        }
    }
    out + "\n"
}
