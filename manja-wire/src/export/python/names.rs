//! How the user's names are spelled in Python.

use alloc::format;
use alloc::string::String;

use crate::export::names::{avoiding, pascal_case, snake_case};
use crate::export::schema::{Other, Schema, Type};

/// The capitalized names that the module itself uses. A change here would rename a type in users' programs, so
/// the runtime reaches any further one through its module, or imports it under a name with an underscore.
const TAKEN: &str = "Callable ClassVar False IntEnum Literal None OverflowError Sequence True TypeError TypeVar \
    UnicodeError ValueError WireError";

/// The keywords, and what a dataclass cannot have beside its own members.
const NO_MEMBERS: &str = "and as assert async await break class continue def del elif else except finally for from \
    global if import in is lambda nonlocal not or pass raise return try while with yield builtins mro";

pub(super) fn type_name(ty: &Type) -> String {
    avoiding(TAKEN, pascal_case(&ty.full_name()))
}

/// The class of one variant. It gives way to a type of that name, such as the one that the variant holds.
pub(super) fn variant_name(schema: &Schema, ty: &Type, variant: &str) -> String {
    let name = avoiding(TAKEN, pascal_case(&ty.full_name()) + &pascal_case(variant));
    if schema.types.iter().any(|other| type_name(other) == name) { name + "_" } else { name }
}

/// Underscores at its ends would mean something to Python.
fn words(name: &str) -> String {
    let words: String = snake_case(name).trim_matches('_').into();
    if words.starts_with(|first: char| first.is_ascii_alphabetic()) {
        words
    } else {
        format!("_{words}")
    }
}

pub(super) fn member(name: &str) -> String {
    avoiding(NO_MEMBERS, words(name))
}

/// A member of an `IntEnum`.
pub(super) fn constant(name: &str) -> String {
    words(name).to_ascii_uppercase()
}

/// The member in which `other` keeps the tag.
pub(super) fn kept(other: &Other) -> String {
    if other.keeps.parse::<usize>().is_ok() { "tag".into() } else { member(&other.keeps) }
}
