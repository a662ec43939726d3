//! How the user's names are spelled in C.

use alloc::format;
use alloc::string::String;

use super::macros::Macros;
use crate::export::error::Error;
use crate::export::names::{Scope, avoiding, identifier, snake_case};
use crate::export::schema::{Schema, Type};

/// The keywords of C and C++, and the types and plain macros that the standard headers bring.
const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue \
    decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if \
    inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public \
    register reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct \
    switch template this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using \
    virtual void volatile wchar_t while xor xor_eq _Alignas _Alignof _Atomic _Bool _Complex _Generic _Imaginary \
    _Noreturn _Static_assert _Thread_local int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t size_t \
    errno linux unix stdin stdout stderr EOF INFINITY NAN NULL math_errhandling";

pub(super) struct Names {
    pub(super) prefix: String,
    pub(super) capitals: String,
    pub(super) macros: Macros,
}

impl Names {
    pub(super) fn new(schema: &Schema, prefix: &str) -> Self {
        let capitals = prefix.to_ascii_uppercase();
        let members = schema.member_names().into_iter().map(plain_member).collect();
        Self { prefix: prefix.into(), macros: Macros::among(&members, &capitals), capitals }
    }

    pub(super) fn member(&self, name: &str) -> String {
        self.macros.spell(plain_member(name))
    }

    /// The same, where the member is declared. `path` is what errors call it.
    pub(super) fn new_member(
        &self,
        siblings: &mut Scope,
        name: &str,
        path: &str,
    ) -> Result<String, Error> {
        Ok(self.macros.spell(siblings.claim(plain_member(name), path)?))
    }

    pub(super) fn of_type(&self, ty: &Type) -> String {
        format!("{}_{}", self.prefix, ty.full_name())
    }

    /// Of a variant in a `switch`. The `other` one has no name there.
    pub(super) fn label(&self, ty: &Type, listed: Option<&str>) -> String {
        listed.map_or("default".into(), |name| format!("case {}", self.constant(ty, name)))
    }

    pub(super) fn constant(&self, ty: &Type, name: &str) -> String {
        format!("{}_{}", self.of_type(ty), snake_case(name)).to_ascii_uppercase()
    }
}

fn plain_member(name: &str) -> String {
    let leading = if name.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" };
    let member = format!("{leading}{}", identifier(name));
    // The families of macros in `<stdint.h>` and `<math.h>`.
    let macro_like = ["_MAX", "_MIN", "_WIDTH"].iter().any(|end| member.ends_with(end))
        || ["FP_", "HUGE_VAL", "M_", "MATH_"].iter().any(|start| member.starts_with(start));
    if macro_like { member + "_" } else { avoiding(KEYWORDS, member) }
}
