//! The classes that read delta streams and replicas, as far as they are alike in every language.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::error::Error;
use super::names::{Scope, pascal_case};
use super::schema::{Schema, Type};

/// A decoder of deltas, or else a receiver of a replica.
pub(super) struct Class<'a> {
    pub(super) name: String,
    pub(super) is_decoder: bool,
    pub(super) ty: &'a Type,
    pub(super) fingerprint: u32,
}

/// `change` is the public name that the language's replica runtime takes.
pub(super) fn classes<'a>(
    schema: &'a Schema,
    globals: &mut Scope,
    change: &str,
) -> Result<Vec<Class<'a>>, Error> {
    if !schema.replicas.is_empty() {
        globals.claim(change.into(), "the changes of a replica")?;
    }
    let mut classes = Vec::new();
    for (role, streams) in
        [("decoder", schema.decoded_streams()?), ("receiver", schema.received_replicas()?)]
    {
        for stream in streams {
            let (ty, fingerprint) = (&schema.types[stream.of.index], stream.fingerprint);
            let name = pascal_case(&ty.full_name()) + &pascal_case(role);
            let name = globals.claim(name, &format!("the {role} of {}", ty.id()))?;
            classes.push(Class { name, is_decoder: role == "decoder", ty, fingerprint });
        }
    }
    Ok(classes)
}

/// Only the parts that this protocol uses, each after a `gap`. A linter could refuse the rest.
pub(super) fn runtime(schema: &Schema, gap: &str, [shared, delta, replica]: [&str; 3]) -> String {
    let (has_deltas, has_replicas) = (!schema.streams.is_empty(), !schema.replicas.is_empty());
    let parts =
        [(has_deltas || has_replicas, shared), (has_deltas, delta), (has_replicas, replica)];
    parts.into_iter().filter(|&(is_used, _)| is_used).flat_map(|(_, text)| [gap, text]).collect()
}
