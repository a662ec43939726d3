//! The members by which structs compare, hash and print what they hold.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::types::Types;
use crate::export::schema::{Leaf, Node, Shape};

/// The expressions for one member: of `a` and `b` for `same`, and else of `this`.
pub(super) struct Compared {
    same: String,
    hash: String,
    shown: String,
}

impl Types<'_> {
    /// A member with no `node` is a struct.
    pub(super) fn compared(&self, member: String, node: Option<&Node>) -> Compared {
        // Only the last two box, and none passes a struct by value, which Mono refuses for a large one.
        let (same, boxes) = match node.map(|node| (&node.core().shape, self.is_reference(node))) {
            Some((Shape::Leaf(Leaf::Float(_) | Leaf::Quantized(_)), _)) => {
                (format!("a.{member}.Equals(b.{member})"), false)
            }
            None | Some((Shape::Leaf(_) | Shape::Named(_) | Shape::Array { .. }, false)) => {
                (format!("a.{member} == b.{member}"), false)
            }
            Some((_, true)) => (format!("Wire_Values.SameItems(a.{member}, b.{member})"), true),
            Some((_, false)) => (format!("Wire_Values.Same(a.{member}, b.{member})"), true),
        };
        let hash = if boxes {
            format!("Wire_Values.Hash({member})")
        } else {
            format!("{member}.GetHashCode()")
        };
        Compared { same, hash, shown: format!("\"{member} = \" + Wire_Values.Show({member})") }
    }
}

pub(super) fn of_struct(name: &str, members: &[Compared]) -> String {
    let each = |part: fn(&Compared) -> &str| members.iter().map(part);
    let same =
        Vec::from_iter(each(|member| &member.same).chain(members.is_empty().then_some("true")));
    let hash: String = each(|member| &member.hash)
        .map(|hash| format!("hash = unchecked(31 * hash + {hash});\n"))
        .collect();
    let shown = Vec::from_iter(each(|member| &member.shown)).join(", ");
    let shown =
        format!("\"{name} {{ \" + string.Join(\", \", new string[] {{ {shown} }}) + \" }}\"");
    declare(
        name,
        &format!("return {};", same.join(" && ")),
        &format!("int hash = 0;\n{hash}return hash;"),
        &shown,
    )
}

/// Only the member that `Kind` names counts. The `other` variant has no name there.
pub(super) fn of_union(name: &str, variants: &[(Option<String>, Compared)]) -> String {
    let switch = |kind: &str, arm: &dyn Fn(&Compared) -> String, otherwise: &str| {
        let arms = variants.iter().map(|(variant, member)| match variant {
            Some(variant) => format!("Variant.{variant} => {},\n", arm(member)),
            None => format!(
                "_ when !global::System.Enum.IsDefined(typeof(Variant), {kind}) => {},\n",
                arm(member)
            ),
        });
        format!("{kind} switch\n{{\n{}_ => {otherwise},\n}}", arms.collect::<String>())
    };
    declare(
        name,
        &format!(
            "return a.Kind == b.Kind && {};",
            switch("a.Kind", &|member| member.same.clone(), "true")
        ),
        &format!(
            "return Kind.GetHashCode() ^ {};",
            switch("Kind", &|member| member.hash.clone(), "0")
        ),
        &format!(
            "\"{name} {{ Kind = \" + Kind + {} + \" }}\"",
            switch("Kind", &|member| format!("\", \" + {}", member.shown), "\"\"")
        ),
    )
}

pub(super) fn of_array(len: u64) -> String {
    let same = format!(
        "for (int i = 0; i < {len}; i++)\n{{
if (!(typeof(T).IsPrimitive ? EqualityComparer<T>.Default.Equals(a[i], b[i]) : Wire_Values.Same(a[i], b[i]))) return false;
}}\nreturn true;"
    );
    let hash = format!(
        "int hash = 0;
for (int i = 0; i < {len}; i++) hash = unchecked(31 * hash + (typeof(T).IsPrimitive ? this[i].GetHashCode() : Wire_Values.Hash(this[i])));
return hash;"
    );
    declare(&format!("Array{len}<T>"), &same, &hash, "Wire_Values.Show(this)")
}

/// `same` and `hash` are statements.
fn declare(name: &str, same: &str, hash: &str, shown: &str) -> String {
    format!(
        "public static bool operator ==(in {name} a, in {name} b)\n{{\n{same}\n}}

public static bool operator !=(in {name} a, in {name} b) => !(a == b);
public readonly bool Equals({name} other) => this == other;
public override readonly bool Equals(object other) => other is {name} same && this == same;
public override readonly string ToString() => {shown};

public override readonly int GetHashCode()\n{{\n{hash}\n}}"
    )
}
