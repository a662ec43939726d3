//! The C statements that write and read a value, one a leaf.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Names;
use super::types::{float_type, integer_type, tag_type};
use crate::export::{Code, emit, names, options};
use crate::layout::{Field, Integer, Kind, Layout, List, Meaning, Record, Shape};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Direction {
    Put,
    Get,
}
use Direction::{Get, Put};

pub(super) struct Statements<'a> {
    pub(super) names: &'a Names,
    pub(super) code: &'a mut Code,
    pub(super) direction: Direction,
    /// The C expression for the cursor.
    pub(super) cursor: &'static str,
    /// How many loops are open.
    pub(super) loops: usize,
}

/// The low 64 bits, as a literal that converts to `uint64_t` without a warning.
fn literal(value: i128) -> String {
    match i32::try_from(value) {
        Ok(small) if small != i32::MIN => small.to_string(),
        _ => format!("{:#x}u", value as u64),
    }
}

fn real(value: f64) -> String {
    format!("{value:?}").replace("inf", "INFINITY")
}

impl Statements<'_> {
    /// A call of a runtime function on the cursor.
    fn call(&self, function: &str, arguments: &str) -> String {
        format!("{}_{function}({}, {arguments})", self.names.prefix, self.cursor)
    }

    /// A statement that calls `Put…` or `Get…`.
    fn transfer(&mut self, what: &str, arguments: &str) {
        emit!(self.code, "{};", self.call(&format!("{:?}{what}", self.direction), arguments));
    }

    /// The same, where `Get…` returns the value.
    fn scalar(&mut self, what: &str, value: &str, cast: &str, arguments: &str) {
        match self.direction {
            Put => self.transfer(what, &format!("{value}, {arguments}")),
            Get => {
                emit!(self.code, "{value} = {cast}{};", self.call(&format!("Get{what}"), arguments))
            }
        }
    }

    fn require(&mut self, condition: &str, error: &str) {
        emit!(
            self.code,
            "{};",
            self.call("Require", &format!("{condition}, {}_{error}", self.names.capitals))
        );
    }

    fn uses(&self, options: impl IntoIterator<Item = &'static str>) -> String {
        let all: Vec<_> = options
            .into_iter()
            .map(|option| format!("{}_Use_{option}", self.names.prefix))
            .collect();
        if all.is_empty() { "0".into() } else { all.join(" | ") }
    }

    fn order(&self, reversed: bool) -> String {
        self.uses(reversed.then_some("little_endian"))
    }

    fn zeros(&mut self, bits: &str, lenient: bool) {
        match (bits, self.direction) {
            ("0", _) => {}
            (_, Put) => self.transfer("Zeros", bits),
            (_, Get) => self.transfer("Zeros", &format!("{bits}, {lenient}")),
        }
    }

    pub(super) fn record(&mut self, record: &'static Record) {
        if record.pad_to_byte {
            emit!(self.code, "uint64_t start = c->bit;");
        }
        if !record.magic.is_empty() {
            let magic = names::quoted(record.magic, |byte| format!("\\{byte:03o}"));
            self.transfer(
                if self.direction == Put { "Bytes" } else { "Magic" },
                &format!("{magic}, {}", record.magic.len()),
            );
        }
        let before = self.code.text.len();
        match record.kind {
            Kind::Tuple | Kind::Struct => self.fields(record.fields, "v->"),
            Kind::Flags => self.flags(record),
            Kind::Enum => self.variants(record),
        }
        if !self.code.text[before..].contains("v->") && record.kind != Kind::Enum {
            emit!(self.code, "(void)c, (void)v;");
        }
        if record.pad_to_byte {
            self.zeros("(start - c->bit) % 8", record.ignore_reserved);
        }
    }

    fn fields(&mut self, fields: &'static [Field], owner: &str) {
        fields.iter().for_each(|field| {
            self.node(field.layout, &format!("{owner}{}", Names::member(field.name)))
        });
    }

    fn flags(&mut self, record: &'static Record) {
        let (prefix, word) = (
            &self.names.prefix,
            format!("{}, {}", record.word_width(), self.order(record.is_word_reversed())),
        );
        emit!(self.code, "uint8_t bytes[8];");
        if self.direction == Get {
            self.scalar("", "uint64_t word", "", &word);
            if !record.ignore_reserved {
                self.require(
                    &format!("(word & {:#x}u) == 0", record.reserved_mask()),
                    "RESERVED_BITS",
                );
            }
        }
        emit!(
            self.code,
            "{prefix}_Cursor part = {prefix}_OpenWord(c, bytes, {});",
            if self.direction == Get { "word" } else { "0" }
        );
        self.cursor = "&part";
        for field in record.fields {
            emit!(
                self.code,
                "part.bit = {};",
                64 - field.bit - i128::from(field.layout.extent.max)
            );
            self.fields(core::slice::from_ref(field), "v->");
        }
        self.cursor = "c";
        match self.direction {
            Put => self.scalar("", &format!("{prefix}_CloseWord(&part)"), "", &word),
            Get => emit!(self.code, "(void)part;"),
        }
    }

    fn variants(&mut self, record: &'static Record) {
        let (tag, width) =
            (if record.fields.is_empty() { "*v" } else { "v->tag" }, record.word_width());
        let limits = format!(
            "{width}, 0, {}, {}",
            literal((1 << width) - 1),
            self.order(record.is_word_reversed())
        );
        self.scalar("Int", tag, &format!("({})", tag_type(record)), &limits);
        if record.other.is_some() {
            return;
        }
        emit!(self.code, "switch ({tag}) {{");
        for variant in record.variants {
            emit!(self.code, "case {}:", self.names.constant(record, variant.name));
            self.code.depth += 1;
            self.fields(
                record.fields_of(variant),
                &format!("v->as.{}.", Names::member(variant.name)),
            );
            emit!(self.code, "break;");
            self.code.depth -= 1;
        }
        emit!(self.code, "default:");
        self.code.depth += 1;
        self.require("false", "UNKNOWN_TAG");
        self.code.depth -= 1;
        emit!(self.code, "}}");
    }

    fn node(&mut self, layout: &'static Layout, value: &str) {
        match &layout.shape {
            Shape::Integer(number) => self.integer(number, value),
            Shape::Float(number) => {
                let (low, high) = number.range.unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
                let all = [
                    (number.reversed, "little_endian"),
                    (number.clamp, "clamp"),
                    (number.non_finite, "non_finite"),
                ];
                let uses = self.uses(
                    all.into_iter().filter_map(|(applies, option)| applies.then_some(option)),
                );
                self.transfer(
                    "Float",
                    &format!(
                        "&{value}, {}, {}, {}, {uses}",
                        number.precision.width(),
                        real(low),
                        real(high)
                    ),
                );
            }
            Shape::Quantized(number) => {
                let (index, grid) = (&number.index, number.grid);
                let uses = self.uses(options(index).chain(number.unit.map(|_| "wrap")));
                let limits = format!(
                    "{}, {}, {}, {}, {}, {uses}",
                    real(grid.mul),
                    real(grid.div),
                    index.width,
                    literal(index.low),
                    literal(index.high)
                );
                self.scalar(
                    "Steps",
                    value,
                    &format!("({})", float_type(number.precision)),
                    &limits,
                );
            }
            Shape::Quaternion(quaternion) => {
                self.transfer("Quaternion", &format!("{value}, {}", quaternion.width))
            }
            Shape::Address { octets } => self.transfer("Bytes", &format!("{value}, {octets}")),
            Shape::Array { element, len: len @ 1.. } => self.repeat(
                |at| format!("{at} < {len}"),
                |this, at| this.node(element, &format!("{value}[{at}]")),
            ),
            Shape::Option(inner) => {
                self.scalar("", &format!("{value}.present"), "(bool)", "1, 0");
                emit!(self.code, "if ({value}.present) {{");
                self.node(inner, &format!("{value}.value"));
                emit!(self.code, "}}");
            }
            Shape::List(list) => self.list(list, value),
            Shape::Reserved(reserved) => {
                self.zeros(&reserved.before.to_string(), reserved.lenient);
                self.node(reserved.inner, value);
                self.zeros(&reserved.after.to_string(), reserved.lenient);
            }
            Shape::Record(record) if record.kind == Kind::Tuple => {
                self.fields(record.fields, &format!("{value}."))
            }
            Shape::Record(record) => {
                let verb = if self.direction == Put { "Write" } else { "Read" };
                emit!(
                    self.code,
                    "{};",
                    self.call(
                        &format!("{verb}_{}", names::snake_case(record.name)),
                        &format!("&{value}")
                    )
                );
            }
            Shape::Array { .. } | Shape::Codec { .. } | Shape::Flawed(_) => {}
        }
    }

    fn integer(&mut self, number: &Integer, value: &str) {
        let (width, wide, uses) =
            (number.width, number.native.bits == 128, self.uses(options(number)));
        let (low, high) = (literal(number.low), literal(number.high));
        if self.direction == Put {
            self.known_flags(number, value);
        }
        if wide {
            self.scalar(
                "Wide",
                value,
                "",
                &format!("{width}, {}, {low}, {high}, {uses}", literal(number.low >> 64)),
            );
        } else {
            self.scalar(
                "Int",
                value,
                &format!("({})", integer_type(self.names, number)),
                &format!("{width}, {low}, {high}, {uses}"),
            );
        }
        if self.direction == Get {
            self.known_flags(number, value);
        }
    }

    fn known_flags(&mut self, number: &Integer, value: &str) {
        let Meaning::Flags { known, lenient } = number.meaning else { return };
        let halves: &[_] = if number.native.bits == 128 {
            &[(".high", known >> 64), (".low", known)]
        } else {
            &[("", known)]
        };
        for &(half, known) in halves {
            if lenient && self.direction == Get {
                emit!(self.code, "{value}{half} &= {:#x}u;", known as u64);
            } else {
                self.require(
                    &format!("({value}{half} & {:#x}u) == 0", !(known as u64)),
                    "RESERVED_BITS",
                );
            }
        }
    }

    fn list(&mut self, list: &'static List, value: &str) {
        let (max_len, width) = (list.max_len, list.count.map_or(0, |count| count.width));
        let count =
            format!("{width}, {}", self.order(list.count.is_some_and(|count| count.reversed)));
        let check_text =
            format!("{};", self.call("CheckText", &format!("{value}.items, {value}.len")));
        let element = |this: &mut Self, at: &str| match list.text {
            true => this.scalar("", &format!("{value}.items[{at}]"), "(char)", "8, 0"),
            false => this.node(list.element, &format!("{value}.items[{at}]")),
        };
        match (self.direction, list.count) {
            (Put, _) => emit!(
                self.code,
                "if ({}) {{",
                self.call("PutCount", &format!("{value}.len, {max_len}u, {count}"))
            ),
            (Get, Some(_)) => self.scalar(
                "Count",
                &format!("{value}.len"),
                "",
                &format!("{max_len}u, {}, {count}", list.element.extent.min),
            ),
            (Get, None) => {}
        }
        if (self.direction, list.count.is_none()) == (Get, true) {
            let more = self.call("More", &format!("{value}.len, {max_len}u"));
            emit!(self.code, "for (; {more}; {value}.len++) {{");
            element(self, &format!("{value}.len"));
            emit!(self.code, "}}");
        } else {
            self.repeat(|at| format!("{at} < {value}.len"), element);
        }
        if list.text {
            self.code.line(&check_text);
        }
        if self.direction == Put {
            emit!(self.code, "}}");
        }
    }

    fn repeat(&mut self, condition: impl Fn(&str) -> String, body: impl Fn(&mut Self, &str)) {
        let at = format!("i{}", self.loops);
        emit!(self.code, "for (size_t {at} = 0; {}; {at}++) {{", condition(&at));
        self.loops += 1;
        body(self, &at);
        self.loops -= 1;
        emit!(self.code, "}}");
    }
}
