//! How the user's names are spelled in C#.

use alloc::format;
use alloc::string::String;

use crate::export::names::{avoiding, pascal_case};
use crate::export::schema::{Field, Type};

/// The names without type parameters that the file itself uses, or once did. A change here would rename a type in
/// users' programs, so a new name of the runtime has an underscore before a letter, which no type's has.
const TAKEN: &str = "ArgumentException Array BinaryPrimitives BitConverter Convert DeltaStream Encoding ErrorKind Exception Flags FlagsAttribute HashCode \
    IEnumerable IEnumerator IndexOutOfRangeException Math MethodImpl MethodImplAttribute MethodImplOptions Pack PackInto Read \
    System ThreadStatic ThreadStaticAttribute Use ValueTuple Variant Wide Wire WireException WireFault WireMath WireReader WireRun WireWriter Write";

const OF_OBJECT: &str =
    "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString";

pub(super) fn type_name(ty: &Type) -> String {
    // A union has a member of this name.
    let own = if ty.as_enum().is_some_and(|body| !body.is_fieldless()) { "Kind" } else { "" };
    avoiding(own, avoiding(TAKEN, pascal_case(&ty.full_name())))
}

/// No member may have the name of its `holder`.
pub(super) fn member(holder: &str, name: &str) -> String {
    avoiding(holder, avoiding(OF_OBJECT, pascal_case(name)))
}

pub(super) fn tuple_member(fields: &[Field], at: usize) -> String {
    if fields[at].positional || fields.len() == 1 {
        format!("Item{}", at + 1)
    } else {
        pascal_case(&fields[at].name)
    }
}

/// The member of a union that holds a variant's fields, and the struct that it is unless it has one unnamed field.
pub(super) fn variant(ty: &Type, name: &str, fields: &[Field]) -> (String, Option<String>) {
    let member = avoiding(&type_name(ty), member("Kind Variant", name));
    let holder = avoiding(&type_name(ty), pascal_case(name) + "Fields");
    (member, (!matches!(fields, [only] if only.positional)).then_some(holder))
}
