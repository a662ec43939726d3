//! Every leaf of a deep packet in wire order, read from the Rust value by hand.

use std::net::IpAddr;

use crate::common::deep::*;

#[derive(Debug, PartialEq)]
pub enum Leaf {
    Integer(i128),
    Wide(u128),
    Single(f32),
    Double(f64),
    Text(String),
    Address(IpAddr),
    /// A list's length or an option's presence, for which Wireshark has no field.
    Count(usize),
}

/// Each leaf with its path.
#[derive(Default)]
pub struct Leaves(pub Vec<(String, Leaf)>);

macro_rules! integers {
    ($leaves:ident, $path:expr, $value:ident: $($field:ident)*) => {
        $($leaves.integer(&format!("{}.{}", $path, stringify!($field)), $value.$field);)*
    };
}

impl Leaves {
    pub fn of(packet: &Packet) -> Self {
        let mut leaves = Self::default();
        leaves.integer("seq", packet.sequence.0);
        leaves
            .counted(packet.session.as_slice())
            .iter()
            .for_each(|&session| leaves.integer("session", session));
        leaves.counted(&packet.messages).iter().for_each(|message| leaves.message(message));
        leaves
    }

    fn push(&mut self, path: &str, leaf: Leaf) {
        self.0.push((path.to_owned(), leaf));
    }

    fn integer(&mut self, path: &str, value: impl Into<i128>) {
        self.push(path, Leaf::Integer(value.into()));
    }

    fn singles(&mut self, path: &str, values: &[f32]) {
        values.iter().for_each(|&value| self.push(path, Leaf::Single(value)));
    }

    fn counted<'a, T>(&mut self, items: &'a [T]) -> &'a [T] {
        self.push("", Leaf::Count(items.len()));
        items
    }

    fn message(&mut self, message: &Message) {
        match message {
            Message::Ping => self.integer("messages", 0),
            Message::Numbers(numbers) => self.numbers("messages.Numbers.0", numbers),
            Message::Floats(floats) => self.floats("messages.Floats.0", floats),
            Message::Lists(lists) => self.lists("messages.Lists.0", lists),
            Message::Foreign(foreign) => self.foreign("messages.Legacy.0", foreign),
            Message::Crowd { aligned, grid, unaligned } => {
                self.integer("messages", 9);
                for (path, cells) in [
                    ("messages.Crowd.aligned", self.counted(aligned)),
                    ("messages.Crowd.grid", grid),
                ] {
                    for cell in cells {
                        integers!(self, path, cell: height wet);
                    }
                }
                self.counted(unaligned)
                    .iter()
                    .for_each(|status| self.status("messages.Crowd.unaligned", status));
            }
            Message::Lossy { rotation, lenient } => {
                self.integer("messages", 200);
                self.singles("messages.Lossy.rotation", rotation);
                self.integer("messages.Lossy.lenient.buttons", lenient.buttons.bits());
            }
        }
    }

    fn numbers(&mut self, path: &str, numbers: &Numbers) {
        self.integer("messages", 1);
        integers!(self, path, numbers: narrow shifted clamped long count delta wide_bool);
        self.push(&format!("{path}.huge"), Leaf::Wide(numbers.huge as u128));
        self.integer(&format!("{path}.nonzero"), numbers.nonzero.get());
        self.integer(&format!("{path}.letter"), u32::from(numbers.letter));
        self.integer(&format!("{path}.slot"), numbers.slot as u64);
        self.integer(&format!("{path}.pair.0"), numbers.pair.0);
        self.integer(&format!("{path}.pair.1"), numbers.pair.1);
    }

    fn floats(&mut self, path: &str, floats: &Floats) {
        self.integer("messages", 2);
        self.counted(floats.velocity.as_slice())
            .iter()
            .for_each(|velocity| self.singles(&format!("{path}.velocity"), velocity));
        for (name, value) in [
            ("wind", floats.wind),
            ("stick", floats.stick),
            ("pitch", floats.pitch),
            ("volume", floats.volume),
            ("anything", floats.anything),
        ] {
            self.singles(&format!("{path}.{name}"), &[value]);
        }
        for (name, value) in
            [("distance", floats.distance), ("heading", floats.heading), ("plain", floats.plain)]
        {
            self.push(&format!("{path}.{name}"), Leaf::Double(value));
        }
    }

    fn lists(&mut self, path: &str, lists: &Lists) {
        self.integer("messages", 3);
        integers!(self, path, lists: odd);
        self.counted(&lists.names)
            .iter()
            .for_each(|name| self.push(&format!("{path}.names"), Leaf::Text(name.clone())));
        for maybe in self.counted(&lists.maybe) {
            self.counted(maybe.as_slice())
                .iter()
                .for_each(|&value| self.integer(&format!("{path}.maybe"), value));
        }
        self.push(&format!("{path}.title"), Leaf::Text(lists.title.to_string()));
        self.counted(&lists.weapons)
            .iter()
            .for_each(|weapon| self.integer(&format!("{path}.weapons"), tag(*weapon)));
        self.push(&format!("{path}.note"), Leaf::Text(lists.note.to_string()));
        self.singles(&format!("{path}.point"), &lists.point.to_array());
    }

    fn foreign(&mut self, path: &str, foreign: &Foreign) {
        self.integer("messages", 4);
        integers!(self, path, foreign: offset);
        self.singles(&format!("{path}.gain"), &[foreign.gain]);
        self.counted(&foreign.samples)
            .iter()
            .for_each(|&sample| self.integer(&format!("{path}.samples"), sample));
        self.push(&format!("{path}.v4"), Leaf::Address(foreign.v4.into()));
        self.push(&format!("{path}.v6"), Leaf::Address(foreign.v6.into()));
        self.push(&format!("{path}.id"), Leaf::Wide(foreign.id));
        self.status(&format!("{path}.status"), &foreign.status);
        self.integer(&format!("{path}.buttons"), foreign.buttons.bits());
    }

    fn status(&mut self, path: &str, status: &Status) {
        integers!(self, path, status: alive trim);
        self.integer(&format!("{path}.weapon"), tag(status.weapon));
    }
}

fn tag(weapon: Weapon) -> u8 {
    match weapon {
        Weapon::Line => 5,
        Weapon::Blade => 1,
        Weapon::Unknown(tag) => tag,
    }
}
