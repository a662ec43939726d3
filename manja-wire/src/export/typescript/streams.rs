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
    let parts = [(!schema.streams.is_empty(), include_str!("delta.ts"))];
    parts.into_iter().filter(|&(is_used, _)| is_used).flat_map(|(_, text)| ["\n", text]).collect()
}

/// Not yet indented, and with no line break at either end.
pub(super) fn classes(schema: &Schema, globals: &mut Scope) -> Result<String, Error> {
    let mut classes = Vec::new();
    for stream in schema.decoded_streams()? {
        classes.push(decoder(&schema.types[stream.of.index], stream.fingerprint, globals)?);
    }
    schema.received_replicas()?;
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
