//! The classes that read delta streams and replicas.

use alloc::format;
use alloc::string::String;

use super::names::type_name;
use crate::export::names::{pascal_case, text_literal};
use crate::export::streams::Class;

pub(super) fn decoder(Class { name: class, ty, fingerprint, .. }: &Class<'_>) -> String {
    let (name, stem, root) = (type_name(ty), pascal_case(&ty.full_name()), text_literal(&ty.name));
    format!(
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
    )
}

pub(super) fn receiver(Class { name: class, ty, fingerprint, .. }: &Class<'_>) -> String {
    let (name, stem, root) = (type_name(ty), pascal_case(&ty.full_name()), text_literal(&ty.name));
    format!(
        "/// <summary>Holds each <c>{name}</c> that a <c>replica::Sender</c> sends.</summary>
public sealed class {class}
{{
private readonly Wire_Replica<{name}> replica;

/// <summary>A receiver that holds nothing yet, and <c>limit</c> entities at most.</summary>
public {class}(int limit = 100000)
{{
replica = new Wire_Replica<{name}>({root}, {fingerprint:#010X}, Wire.{stem}MaxSize, Wire.TryUnpack{stem}, Wire.Unpack{stem}, limit);
}}

/// <summary>How many entities it holds.</summary>
public int Count => replica.Held;

/// <summary>Applies the whole packet, and returns its tick. After a refusal nothing has changed.</summary>
public uint Unpack(ReadOnlySpan<byte> packet) => replica.Unpack(packet);

/// <summary>The same with no exception, since late and repeated packets are routine.</summary>
public bool TryUnpack(ReadOnlySpan<byte> packet, out uint tick) => replica.TryUnpack(packet, out tick);

/// <summary>What the last accepted packet did. The next one refills the same list.</summary>
public IReadOnlyList<ReplicaChange<{name}>> Changes() => replica;

/// <summary>The entity with this id, as a plain pack and unpack gave it at <c>TickOf(id)</c>.</summary>
public bool TryGet(ulong id, out {name} entity) => replica.TryGet(id, out entity);

/// <summary>The tick of the packet that last brought this entity's value, even if that was no change.</summary>
public uint? TickOf(ulong id) => replica.TickOf(id);

/// <summary>The ids of all entities, in order. Finish with them before the next packet.</summary>
public IEnumerable<ulong> Ids() => replica.Ids();

/// <summary>The twelve bytes to send back, whether or not the last packet was refused.</summary>
public byte[] Ack() => replica.Ack();
}}"
    )
}
