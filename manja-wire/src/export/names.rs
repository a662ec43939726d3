//! The user's names and bytes, made safe to put into generated code.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;

use super::error::Error;
use super::schema::Field;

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

/// `http_server` and `HTTPServer` as `HttpServer`. It starts with a letter or an underscore.
pub(super) fn pascal_case(name: &str) -> String {
    let mut pascal = String::new();
    for word in snake_case(name).split('_').filter(|word| !word.is_empty()) {
        let is_number = word.starts_with(|first: char| first.is_ascii_digit());
        // Or `row_2_3` and `row_23` would be one name.
        if is_number && !pascal.ends_with(|last: char| last.is_ascii_alphabetic()) {
            pascal.push('_');
        }
        pascal.extend([&word[..1].to_ascii_uppercase(), &word[1..]]);
    }
    if pascal.is_empty() { "_".into() } else { pascal }
}

/// The same, with a small first letter.
pub(super) fn camel_case(name: &str) -> String {
    let mut camel = pascal_case(name);
    camel[..1].make_ascii_lowercase();
    camel
}

/// A string literal of C#, TypeScript or Python.
pub(super) fn text_literal(text: &str) -> String {
    quoted(text.as_bytes(), |byte| format!("\\u{byte:04X}"))
}

/// What a field is called before its case is chosen. Unnamed ones are `value`, or `item1`, `item2`….
pub(super) fn spoken(field: &Field, position: usize, fields: usize) -> String {
    match (field.positional, fields) {
        (true, 1) => "value".into(),
        (true, _) => format!("item{}", position + 1),
        (false, _) => field.name.clone(),
    }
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
