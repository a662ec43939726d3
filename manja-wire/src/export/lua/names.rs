//! How the user's names are spelled in Wireshark.

use alloc::format;
use alloc::string::String;

use super::literals::text;
use crate::export::error::Error;
use crate::export::names;
use crate::export::steps::{Origin, Place};

const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";

/// The words of display filters, which Wireshark lets no protocol take. Version 4.0 has those up
/// to `all`, and later ones the rest.
const FILTER_WORDS: &str = "eq ne gt ge lt le all_eq all_ne any_eq any_ne bitwise_and contains matches \
    and or not in any all bitand xor true false nan inf";

/// The protocol's filter name. Wireshark would not start with one that is refused here.
pub(super) fn protocol(name: &str) -> Result<String, Error> {
    let filter = names::prefix(name)?;
    let problem = if filter.len() < 2 {
        "is too short for Wireshark, which needs two characters"
    } else if FILTER_WORDS.split_whitespace().any(|word| word == filter) {
        "is a word of Wireshark's filter language"
    } else {
        return Ok(filter);
    };
    Err(Error(format!(
        "the protocol's name `{name}` {problem}; choose another, such as `{filter}_game`"
    )))
}

/// How Wireshark knows a place in the packet.
#[derive(Clone)]
pub(super) struct Filter {
    pub(super) name: String,
    /// As errors call it.
    pub(super) path: String,
    /// As Wireshark shows it, quoted.
    pub(super) label: String,
}

impl Filter {
    pub(super) fn root(protocol: &str, name: &str) -> Self {
        Self { name: protocol.into(), path: name.into(), label: text(name) }
    }

    /// That of a place in the type whose filter this is.
    pub(super) fn of(&self, place: &Place<'_>) -> Self {
        match &*place.origin {
            // The root's own filter is the protocol's.
            Origin::Tag(..) if !self.name.contains('.') => {
                Self { name: format!("{}.tag", self.name), ..self.clone() }
            }
            Origin::Root | Origin::Tag(..) | Origin::Key => self.clone(),
            Origin::Variant(name, _) => self.child(name),
            Origin::Field { of, field, .. } | Origin::Entry { of, field, .. } => {
                self.of(of).child(&field.name)
            }
            Origin::Element { of, .. } | Origin::Held(of) => self.of(of),
        }
    }

    fn child(&self, name: &str) -> Self {
        let segment = names::avoiding(KEYWORDS, names::identifier(name));
        Self {
            name: format!("{}.{segment}", self.name),
            path: format!("{}.{name}", self.path),
            label: text(name),
        }
    }
}
