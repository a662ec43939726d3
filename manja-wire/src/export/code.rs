//! Generated source, a line at a time.

use alloc::string::String;
use alloc::vec::Vec;

#[derive(Default)]
pub(super) struct Code {
    pub(super) text: String,
    pub(super) depth: usize,
}

impl Code {
    /// Indents by the brackets that lines start and end with. It takes several lines too.
    pub(super) fn line(&mut self, lines: &str) {
        for line in lines.split('\n') {
            self.depth -= usize::from(line.starts_with('}'));
            let depth = if line.is_empty() { 0 } else { self.depth };
            self.text.extend(core::iter::repeat_n("    ", depth).chain([line, "\n"]));
            self.depth += usize::from(line.ends_with('{'));
        }
    }

    /// Adds text that is indented already.
    pub(super) fn verbatim(&mut self, text: &str) {
        self.text += text;
    }
}

/// A block of a language whose blocks have no brackets.
pub(super) fn indented(lines: &str) -> String {
    lines.lines().flat_map(|line| ["    ", line, "\n"]).collect()
}

pub(super) fn joined(parts: impl IntoIterator<Item = String>, joint: &str) -> String {
    Vec::from_iter(parts).join(joint)
}

/// Adds a formatted line to a [`Code`].
macro_rules! emit {
    ($code:expr, $($format:tt)*) => { $code.line(&alloc::format!($($format)*)) };
}
pub(super) use emit;
