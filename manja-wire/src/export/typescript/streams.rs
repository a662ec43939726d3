//! The classes that read delta streams and replicas, and the fixed text that they need.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::names::type_name;
use crate::export::error::Error;
use crate::export::names::{Scope, pascal_case};
use crate::export::schema::{Schema, Type};

/// Only what this protocol uses, since `tsc` can refuse the rest. Each part starts with an empty line.
pub(super) fn runtime(schema: &Schema) -> String {
    let (has_deltas, has_replicas) = (!schema.streams.is_empty(), !schema.replicas.is_empty());
    let parts = [
        (has_deltas || has_replicas, include_str!("cells.ts")),
        (has_deltas, include_str!("delta.ts")),
        (has_replicas, include_str!("replica.ts")),
    ];
    parts.into_iter().filter(|&(is_used, _)| is_used).flat_map(|(_, text)| ["\n", text]).collect()
}

/// Not yet indented, and with no line break at either end.
pub(super) fn classes(schema: &Schema, globals: &mut Scope) -> Result<String, Error> {
    let mut classes = Vec::new();
    for stream in schema.decoded_streams()? {
        classes.push(decoder(&schema.types[stream.of.index], stream.fingerprint, globals)?);
    }
    if !schema.replicas.is_empty() {
        globals.claim("ReplicaChange".into(), "the changes of a replica")?;
    }
    for replica in schema.received_replicas()? {
        classes.push(receiver(&schema.types[replica.of.index], replica.fingerprint, globals)?);
    }
    Ok(classes.join("\n\n"))
}

fn decoder(ty: &Type, fingerprint: u32, globals: &mut Scope) -> Result<String, Error> {
    let (name, stem, size) = (type_name(ty), pascal_case(&ty.full_name()), ty.bits.max.div_ceil(8));
    let class = globals.claim(format!("{stem}Decoder"), &format!("the decoder of {}", ty.id()))?;
    Ok(format!(
        "/** Rebuilds each `{name}` from the packets of a `delta::Encoder`. */
export class {class} extends DeltaStream<{name}> {{
constructor() {{
super({fingerprint:#010x}, {size}, unpack{stem});
}}
}}"
    ))
}

fn receiver(ty: &Type, fingerprint: u32, globals: &mut Scope) -> Result<String, Error> {
    let (name, stem, size) = (type_name(ty), pascal_case(&ty.full_name()), ty.bits.max.div_ceil(8));
    let class =
        globals.claim(format!("{stem}Receiver"), &format!("the receiver of {}", ty.id()))?;
    Ok(format!(
        "/** Holds each `{name}` that a `replica::Sender` sends, and at most `limit` of them. */
export class {class} extends Replica$Stream<{name}> {{
constructor(limit = 100000) {{
super({fingerprint:#010x}, {size}, unpack{stem}, limit);
}}
}}"
    ))
}
