//! The classes that read delta streams and replicas, and the fixed text that they need.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::names::type_name;
use crate::export::error::Error;
use crate::export::names::{Scope, pascal_case};
use crate::export::schema::{Schema, Type};

/// Whole lines, for the top of the module.
pub(super) fn imports(schema: &Schema) -> &'static str {
    match (!schema.streams.is_empty(), !schema.replicas.is_empty()) {
        (false, false) => "",
        (true, false) => "import binascii\nimport bisect\nfrom typing import Generic as _Generic\n",
        (false, true) => {
            "import bisect\nimport operator\nimport zlib\nfrom typing import Generic as _Generic\n"
        }
        (true, true) => {
            "import binascii\nimport bisect\nimport operator\nimport zlib\nfrom typing import Generic as _Generic\n"
        }
    }
}

/// Only what this protocol uses. Each part starts with two empty lines.
pub(super) fn runtime(schema: &Schema) -> String {
    let (has_deltas, has_replicas) = (!schema.streams.is_empty(), !schema.replicas.is_empty());
    let parts = [
        (has_deltas || has_replicas, include_str!("cells.py")),
        (has_deltas, include_str!("delta.py")),
        (has_replicas, include_str!("replica.py")),
    ];
    parts.into_iter().filter(|&(is_used, _)| is_used).flat_map(|(_, text)| ["\n\n", text]).collect()
}

/// Indented already. Each class starts with two empty lines, and ends with a line break.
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
    Ok(classes.concat())
}

fn decoder(ty: &Type, fingerprint: u32, globals: &mut Scope) -> Result<String, Error> {
    let (name, stem, size) = (type_name(ty), ty.full_name(), ty.bits.max.div_ceil(8));
    let owner = format!("the decoder of {}", ty.id());
    let class = globals.claim(pascal_case(&stem) + "Decoder", &owner)?;
    Ok(format!(
        r#"

class {class}(_DeltaStream[{name}]):
    """Rebuilds each `{name}` from the packets of a `delta::Encoder`."""

    def __init__(self) -> None:
        super().__init__({fingerprint:#010X}, {size}, unpack_{stem})
"#
    ))
}

fn receiver(ty: &Type, fingerprint: u32, globals: &mut Scope) -> Result<String, Error> {
    let (name, stem, size) = (type_name(ty), ty.full_name(), ty.bits.max.div_ceil(8));
    let owner = format!("the receiver of {}", ty.id());
    let class = globals.claim(pascal_case(&stem) + "Receiver", &owner)?;
    Ok(format!(
        r#"

class {class}(_ReplicaStream[{name}]):
    """Holds each `{name}` that a `replica::Sender` sends, and at most `limit` of them."""

    def __init__(self, limit: int = 100_000) -> None:
        super().__init__({fingerprint:#010X}, {size}, unpack_{stem}, limit)
"#
    ))
}
