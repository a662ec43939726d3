//! Generated source, a line at a time.

use alloc::string::String;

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
            self.indented(line);
            self.depth += usize::from(line.ends_with('{'));
        }
    }

    /// Starts a block in a language whose blocks have no brackets.
    pub(super) fn open(&mut self, head: &str) {
        self.indented(head);
        self.depth += 1;
    }

    pub(super) fn close(&mut self, end: &str) {
        self.depth -= 1;
        self.indented(end);
    }

    fn indented(&mut self, line: &str) {
        let depth = if line.is_empty() { 0 } else { self.depth };
        self.text.extend(core::iter::repeat_n("    ", depth).chain([line, "\n"]));
    }

    /// Adds text that is indented already.
    pub(super) fn verbatim(&mut self, text: &str) {
        self.text += text;
    }
}

/// Adds a formatted line to a [`Code`].
macro_rules! emit {
    ($code:expr, $($format:tt)*) => { $code.line(&alloc::format!($($format)*)) };
}
pub(super) use emit;
