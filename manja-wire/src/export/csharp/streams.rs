//! The classes that read delta streams and replicas, and the fixed text that they need.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::names::type_name;
use crate::export::error::Error;
use crate::export::names::{Scope, pascal_case, text_literal};
use crate::export::schema::{Schema, Type};

/// Only what this protocol uses. Each part starts with an empty line.
pub(super) fn runtime(schema: &Schema) -> String {
    let parts = [(!schema.streams.is_empty(), include_str!("delta.cs"))];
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
    let (name, stem, root) = (type_name(ty), pascal_case(&ty.full_name()), text_literal(&ty.name));
    let class = globals.claim(format!("{stem}Decoder"), &format!("the decoder of {}", ty.id()))?;
    Ok(format!(
        "/// <summary>Rebuilds each <see cref=\"{name}\"/> from the packets of a <c>delta::Encoder</c>.</summary>
public sealed class {class}
{{
private readonly DeltaStream stream = new DeltaStream({fingerprint:#010X}, Wire.{stem}MaxSize);

/// <summary>The value that a plain pack and unpack would give. After a refusal the stream goes on.</summary>
public {name} Unpack(ReadOnlySpan<byte> packet)
{{
ErrorKind refusal = stream.Decode(packet);
{name} value = refusal == 0 ? Wire.Unpack{stem}(stream.Plain) : throw new WireException(refusal, {root});
stream.Accept();
return value;
}}

/// <summary>The same with no exception, since late and repeated packets are routine.</summary>
public bool TryUnpack(ReadOnlySpan<byte> packet, out {name} value)
{{
value = default;
if (stream.Decode(packet) != 0 || !Wire.TryUnpack{stem}(stream.Plain, out value)) return false;
stream.Accept();
return true;
}}

/// <summary>The four bytes to send back, whether or not the last packet was refused.</summary>
public byte[] Ack() => stream.Ack();
}}"
    ))
}
