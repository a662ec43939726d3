//! Which faster routes a layout allows.

use crate::layout::{self, Layout};

/// Each is the value's length, or zero if the route does not apply.
pub(super) struct Routes {
    /// Whole bytes: on a byte boundary it needs one bounds check, and has constant offsets.
    pub(super) bytes: usize,
    /// Bits that fit one register.
    pub(super) word: u32,
    /// Bits that fit a few registers.
    pub(super) run: u32,
}

/// A writer need know only its own version of an extensible type.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Write,
    Read,
}

impl Routes {
    const NONE: Self = Self { bytes: 0, word: 0, run: 0 };

    pub(super) const fn of(layout: &Layout, direction: Direction) -> Self {
        let length = match direction {
            Direction::Write => layout.written_bits,
            Direction::Read => layout.rigid_bits(),
        };
        let Some(bits) = length else { return Self::NONE };
        let bytes = if bits % 8 == 0 { layout::bytes(bits) } else { 0 };
        if layout.fills_in {
            // A checksum is taken over memory, and registers are none.
            return Self { bytes, ..Self::NONE };
        }
        Self {
            bytes,
            word: if bits <= 64 { bits as u32 } else { 0 },
            run: if bits > 64 && bits <= 256 && !layout.is_heavy() { bits as u32 } else { 0 },
        }
    }

    /// For a value by itself. A single number is already one read or write, and where offsets are
    /// `fixed` so is a value of whole bytes, unless a call would hide those offsets.
    pub(super) const fn alone(layout: &Layout, direction: Direction, fixed: bool) -> Self {
        let routes = Self::of(layout, direction);
        match (layout.is_compound(), fixed) {
            (false, _) => Self::NONE,
            (true, false) => routes,
            (true, true) if routes.bytes == 0 => Self { run: 0, ..routes },
            (true, true) if layout.is_heavy() => Self { bytes: routes.bytes, ..Self::NONE },
            (true, true) => Self::NONE,
        }
    }

    /// Eight of these are whole bytes again.
    pub(super) const fn by_eights(&self) -> bool {
        self.word % 8 != 0
    }
}

/// Repeats a statement for 0 to 7, so that each copy sees constant bit offsets.
macro_rules! eight_times {
    ($index:ident => $statement:expr) => {
        eight_times!($index => $statement; 0 1 2 3 4 5 6 7)
    };
    ($index:ident => $statement:expr; $($value:literal)*) => {{$(
        let $index = $value;
        $statement;
    )*}};
}
pub(super) use eight_times;
