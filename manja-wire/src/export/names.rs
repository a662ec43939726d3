//! The user's names and bytes, made safe to put into generated code.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;

use super::Error;
use crate::layout::{Kind, Layout, Record, Shape};

/// Refuses what neither export can express.
pub(super) fn check(types: &[&'static Layout]) -> Result<(), Error> {
    if types.is_empty() {
        return Err(Error("the protocol has no types; add one with `.with::<T>()`".into()));
    }
    let mut checker = Checker::default();
    for layout in types {
        if !matches!(layout.shape, Shape::Record(record) if record.kind != Kind::Tuple) {
            return Err(Error(format!(
                "`{}` has no name of its own to export; wrap it in a derived struct",
                layout.name()
            )));
        }
        checker.node(layout, layout.name())?;
    }
    Ok(())
}

#[derive(Default)]
struct Checker {
    visited: BTreeSet<*const Record>,
    fingerprints: BTreeMap<&'static str, u64>,
}

impl Checker {
    fn node(&mut self, layout: &'static Layout, path: &str) -> Result<(), Error> {
        match layout.shape {
            Shape::Codec { name, .. } => Err(Error(format!(
                "`{path}` is a `with` field, and its codec {name:?} exists only in Rust; describe it with attributes, or leave its type out"
            ))),
            Shape::Record(record) if self.visited.insert(record) => {
                self.record(record, layout.fingerprint, path)
            }
            _ => layout.inner().map_or(Ok(()), |inner| self.node(inner, path)),
        }
    }

    fn record(
        &mut self,
        record: &'static Record,
        fingerprint: u64,
        path: &str,
    ) -> Result<(), Error> {
        if record.kind != Kind::Tuple
            && *self.fingerprints.entry(record.name).or_insert(fingerprint) != fingerprint
        {
            return Err(two_types(record.name));
        }
        let owner = if record.kind == Kind::Tuple { path } else { record.name };
        let variants = record
            .variants
            .iter()
            .map(|variant| variant.name)
            .chain(record.other.map(|other| other.name));
        let mut names =
            variants.chain(record.fields.iter().map(|field| field.name)).chain([record.name]);
        if let Some(name) = names.find(|name| !name.is_ascii()) {
            return Err(Error(format!(
                "`{name}` in `{owner}` is beyond ASCII; give it another name, or a `rename`"
            )));
        }
        record.fields.iter().enumerate().try_for_each(|(index, field)| {
            match record.variant_holding(index) {
                Some(variant) => {
                    self.node(field.layout, &format!("{owner}.{}.{}", variant.name, field.name))
                }
                None => self.node(field.layout, &format!("{owner}.{}", field.name)),
            }
        })
    }
}

pub(super) fn two_types(name: &str) -> Error {
    Error(format!(
        "two different types are named `{name}`; rename one, or use one instance of a generic type"
    ))
}

pub(super) fn prefix(name: &str) -> Result<String, Error> {
    if !name.is_ascii() || !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return Err(Error(format!(
            "the protocol's name `{name}` must be ASCII and start with a letter"
        )));
    }
    Ok(identifier(name).to_ascii_lowercase())
}

/// A `rename` may hold anything; in an identifier, anything else becomes an underscore.
pub(super) fn identifier(name: &str) -> String {
    name.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' }).collect()
}

/// `name`, with a trailing underscore if it is among the space-separated `keywords`.
pub(super) fn avoiding(keywords: &str, mut name: String) -> String {
    if keywords.split_whitespace().any(|keyword| keyword == name) {
        name.push('_');
    }
    name
}

/// `HTTPServer2Go` as `http_server2_go`.
pub(super) fn snake_case(name: &str) -> String {
    let (name, mut snake) = (identifier(name), String::new());
    for (at, letter) in name.char_indices() {
        let (before, after) = (name[..at].chars().next_back(), name[at + 1..].chars().next());
        let starts_word = letter.is_ascii_uppercase()
            && before.is_some_and(|before| {
                before != '_'
                    && (!before.is_ascii_uppercase()
                        || after.is_some_and(|after| after.is_ascii_lowercase()))
            });
        snake.extend(starts_word.then_some('_').into_iter().chain([letter.to_ascii_lowercase()]));
    }
    snake
}

/// A string literal. `escape` spells a byte in the language's three digits.
pub(super) fn quoted(bytes: &[u8], escape: fn(u8) -> String) -> String {
    // `?` could start one of C's trigraphs.
    let spell = |&byte: &u8| {
        if matches!(byte, b' '..=b'~') && !b"\"\\?".contains(&byte) {
            char::from(byte).into()
        } else {
            escape(byte)
        }
    };
    format!("\"{}\"", bytes.iter().map(spell).collect::<String>())
}

/// The names of one scope in the generated code.
#[derive(Default)]
pub(super) struct Scope(BTreeMap<String, String>);

impl Scope {
    /// Gives `name` to `owner`, which is how an error would call it.
    pub(super) fn claim(&mut self, name: String, owner: &str) -> Result<String, Error> {
        match self.0.insert(name.clone(), owner.into()) {
            Some(first) => Err(Error(format!(
                "`{first}` and `{owner}` would both be named `{name}`; rename one"
            ))),
            None => Ok(name),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn snake_case_finds_words() {
        for (name, snake) in [
            ("KiteFlags", "kite_flags"),
            ("HTTPServer2Go", "http_server2_go"),
            ("Ipv4", "ipv4"),
            ("A_B", "a_b"),
        ] {
            assert_eq!(super::snake_case(name), snake);
        }
    }
}
