//! How the user's names are spelled in TypeScript.

use alloc::string::String;
use alloc::vec::Vec;

use crate::export::names::{avoiding, camel_case, pascal_case};
use crate::export::schema::{Enum, Other, Type};

/// The capitalized names that the module itself uses.
const TAKEN: &str = "Array ArrayBuffer BigInt DataView DeltaCell DeltaStream DeltaReader DeltaSnapshot Error ErrorKind \
    Infinity Iterable Map Math NaN Number Object Record Set String Uint8Array WireError WireReader WireWriter";

pub(super) fn type_name(ty: &Type) -> String {
    avoiding(TAKEN, pascal_case(&ty.full_name()))
}

/// The member in which `other` keeps the tag.
pub(super) fn kept(other: &Other) -> String {
    if other.keeps.parse::<usize>().is_ok() { "tag".into() } else { camel_case(&other.keeps) }
}

/// The member that tells a union's variants apart. It gives way to the fields.
pub(super) fn discriminant(body: &Enum) -> &'static str {
    let fields = body.fields().map(|field| camel_case(&field.name));
    let taken: Vec<_> = fields.chain(body.other.iter().map(kept)).collect();
    ["kind", "type", "variant"]
        .into_iter()
        .find(|name| !taken.iter().any(|field| field == name))
        .unwrap_or("$kind")
}
