//! An annotated dump. It walks the layout with the same leaf readers as `unpack`, so the two
//! cannot disagree.

use core::fmt::{self, Display, Write};
use core::net::{Ipv4Addr, Ipv6Addr};

use super::dump::{Dump, Halt, Tap};
use super::name::Name;
use super::{Shown, WIDEST_COLUMN};
use crate::bits::{Outcome, Reader, Recorder, Report, Source, Stop};
use crate::codec::flag_word::FlagWord;
use crate::codec::integer::take_wide;
use crate::codec::reserved::take_zeros;
use crate::error::{Cause, Real};
use crate::layout::{Field, Integer, Kind, Layout, List, Meaning, Record, Shape};

/// Displays bytes field by field. See [`WireFormat::explain`](crate::WireFormat::explain).
#[derive(Clone, Copy)]
pub struct Explanation<'a> {
    pub(crate) layout: &'static Layout,
    pub(crate) bytes: &'a [u8],
}

impl fmt::Debug for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explanation")
            .field("of", &self.layout.name())
            .field("bytes", &self.bytes)
            .finish()
    }
}

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A dry run finds the columns' widths.
        let mut dry = Dump::measuring();
        self.run(&mut dry)?;
        let mut dump = Dump::writing(f, dry.columns.map(|width| width.min(WIDEST_COLUMN)));
        dump.line("offset", "bits", "field", "value")?;
        self.run(&mut dump)
    }
}

impl Explanation<'_> {
    fn run(&self, dump: &mut Dump<'_>) -> fmt::Result {
        let recorder = Recorder::new();
        let mut reader = Reader::<_, false>::new(self.bytes, 0, &recorder);
        match dump
            .node(self.layout, &Name::Root, &mut reader)
            .and_then(|()| Ok(reader.finish(true)?))
        {
            Ok(_) => Ok(()),
            Err(Halt::Fault) => writeln!(dump, "error: {}", recorder.into_error(self.layout)),
            Err(Halt::Codec(name)) => {
                writeln!(dump, "stopped: only the codec {name:?} knows where this field ends")
            }
            Err(Halt::Output) => Err(fmt::Error),
        }
    }
}

type Step = Result<(), Halt>;

impl Dump<'_> {
    fn node<S: Source>(
        &mut self,
        layout: &'static Layout,
        name: &Name<'_>,
        source: &mut S,
    ) -> Step {
        match &layout.shape {
            Shape::Array { element, len } if element.extent.max > 0 => {
                (0..*len).try_for_each(|index| self.element(element, name, index, source))
            }
            Shape::Option(inner) => {
                if self.row(&Name::Part(name, "present"), source, |tap| tap.take_bit())? {
                    self.node(inner, name, source)?;
                }
                Ok(())
            }
            Shape::List(list) => self.list(list, name, source),
            Shape::Reserved(reserved) => {
                self.zeros(
                    &Name::Part(name, "reserved"),
                    reserved.before,
                    reserved.lenient,
                    source,
                )?;
                self.node(reserved.inner, name, source)?;
                self.zeros(&Name::Part(name, "reserved"), reserved.after, reserved.lenient, source)
            }
            Shape::Record(record) => self.record(record, name, source),
            _ => self.leaf(layout, name, source),
        }
    }

    fn leaf<S: Source>(
        &mut self,
        layout: &'static Layout,
        name: &Name<'_>,
        source: &mut S,
    ) -> Step {
        match &layout.shape {
            Shape::Integer(number) => {
                self.show(name, source, |tap| Ok(integer(number, number.read(tap)?)))
            }
            Shape::Float(number) => self.show(name, source, |tap| {
                let value = if number.precision.is_single() {
                    number.read::<f32, _>(tap)?.into()
                } else {
                    number.read(tap)?
                };
                Ok(Real(number.precision, value))
            }),
            Shape::Quantized(number) => self.show(name, source, |tap| {
                Ok(Real(number.precision, number.value(number.read_index(tap)?.into())))
            }),
            #[cfg(any(feature = "std", feature = "libm"))]
            Shape::Quaternion(quaternion) => self.show(name, source, |tap| {
                quaternion.read(tap).map(|parts| Shown(move |f| write!(f, "{parts:?}")))
            }),
            Shape::Address { octets: 4 } => {
                self.show(name, source, |tap| Ok(Ipv4Addr::from_bits(tap.take(32)? as u32)))
            }
            Shape::Address { .. } => {
                self.show(name, source, |tap| take_wide(tap).map(Ipv6Addr::from_bits))
            }
            Shape::Codec { name: codec, extent } if extent.is_fixed() => {
                self.show(name, source, |tap| {
                    take_zeros(extent.max, true, tap)
                        .map(|()| Shown(|f| write!(f, "(codec {codec:?})")))
                })
            }
            Shape::Codec { name: codec, .. } => {
                self.line(source.position(), "", name, "?")?;
                Err(Halt::Codec(codec))
            }
            _ => Ok(()),
        }
    }

    fn show<S: Source, T: Display>(
        &mut self,
        name: &Name<'_>,
        source: &mut S,
        read: impl FnOnce(&mut Tap<'_, S>) -> Outcome<T>,
    ) -> Step {
        self.row(name, source, read).map(|_| ())
    }

    fn zeros<S: Source>(
        &mut self,
        name: &Name<'_>,
        bits: u64,
        lenient: bool,
        source: &mut S,
    ) -> Step {
        if bits != 0 {
            self.row(name, source, |tap| {
                take_zeros(bits, lenient, tap).map(|()| if lenient { "ignored" } else { "0" })
            })?;
        }
        Ok(())
    }

    fn element<S: Source>(
        &mut self,
        element: &'static Layout,
        list: &Name<'_>,
        index: usize,
        source: &mut S,
    ) -> Step {
        within(index, source.report(), self.node(element, &Name::Index(list, index as u64), source))
    }

    fn list<S: Source>(&mut self, list: &'static List, name: &Name<'_>, source: &mut S) -> Step {
        let (at, report) = (source.position(), source.report());
        let len =
            match list.count {
                Some(_) => Some(self.row(&Name::Part(name, "count"), source, |tap| {
                    list.read_len(tap)?.ok_or(Stop)
                })?),
                None => list.read_len(source)?,
            };
        match len {
            Some(len) if list.text => self
                .text(name, len, source)?
                .map_or(Ok(()), |valid| Err(report.refuse(at, Cause::Utf8 { valid }).into())),
            Some(len) => {
                (0..len).try_for_each(|index| self.element(list.element, name, index, source))
            }
            None => {
                let mut index = 0;
                while source.remaining() >= 8 {
                    list.check_len(index as u64 + 1, at, report)?;
                    self.element(list.element, name, index, source)?;
                    index += 1;
                }
                Ok(())
            }
        }
    }

    /// Prints text a character at a time. If it is not UTF-8, returns how many bytes were.
    fn text<S: Source>(
        &mut self,
        name: &Name<'_>,
        len: usize,
        source: &mut S,
    ) -> Result<Option<usize>, Halt> {
        self.start_line(source.position(), crate::error::Count(len as u64, "byte"), name)?;
        self.write_char('"')?;
        let (mut pending, mut valid) = ([0; 4], 0);
        for read in 1..=len {
            pending[read - valid - 1] = source.take(8)? as u8;
            match str::from_utf8(&pending[..read - valid]) {
                Ok(letter) => {
                    write!(self, "{}", letter.escape_debug())?;
                    valid = read;
                }
                Err(error) if error.error_len().is_some() => break,
                Err(_) => {}
            }
        }
        if valid < len {
            write!(self, "\\x{:02X}", pending[0])?;
        }
        self.write_str("\"\n")?;
        Ok((valid < len).then_some(valid))
    }

    fn record<S: Source>(
        &mut self,
        record: &'static Record,
        name: &Name<'_>,
        source: &mut S,
    ) -> Step {
        let start = source.position();
        if !record.magic.is_empty() {
            let magic = Shown(|f| write!(f, "\"{}\"", record.magic.escape_ascii()));
            self.row(&Name::Part(name, "magic"), source, |tap| {
                record.read_magic(tap).map(|()| magic)
            })?;
        }
        match record.kind {
            Kind::Tuple | Kind::Struct => self.fields(record.fields, 0, name, source)?,
            Kind::Flags => self.flags(record, name, source)?,
            Kind::Enum => self.variant(record, name, source)?,
        }
        let padding =
            if record.pad_to_byte { start.wrapping_sub(source.position()) % 8 } else { 0 };
        self.zeros(&Name::Part(name, "padding"), padding, record.ignore_reserved, source)
    }

    /// `first` is the index of `fields[0]` in its record.
    fn fields<S: Source>(
        &mut self,
        fields: &'static [Field],
        first: usize,
        name: &Name<'_>,
        source: &mut S,
    ) -> Step {
        (first..).zip(fields).try_for_each(|(index, field)| {
            within(
                index,
                source.report(),
                self.node(field.layout, &Name::Field(name, field.name), source),
            )
        })
    }

    fn flags<S: Source>(
        &mut self,
        record: &'static Record,
        name: &Name<'_>,
        source: &mut S,
    ) -> Step {
        let word = self.row(&Name::Part(name, "flags"), source, |tap: &mut Tap<'_, S>| {
            FlagWord::read(record, record.reserved_mask(), tap)
        })?;
        (0..record.fields.len()).try_for_each(|index| {
            self.fields(&record.fields[index..=index], index, name, &mut word.part(index))
        })
    }

    fn variant<S: Source>(
        &mut self,
        record: &'static Record,
        name: &Name<'_>,
        source: &mut S,
    ) -> Step {
        let (tag_name, mut found) = (Name::Part(name, "tag"), None);
        self.row(if record.fields.is_empty() { name } else { &tag_name }, source, |tap| {
            let tag = record.read_word(tap)?;
            found = record.variants.iter().find(|variant| variant.tag == tag.into());
            match found.map(|variant| variant.name).or(record.other.map(|other| other.name)) {
                Some(variant) => Ok(Shown(move |f| write!(f, "{variant} ({tag})"))),
                None => record.unknown_tag(tag, tap),
            }
        })?;
        found.map_or(Ok(()), |variant| {
            self.fields(
                record.fields_of(variant),
                variant.first,
                &Name::Field(name, variant.name),
                source,
            )
        })
    }
}

/// Adds `index` to the path of a fault.
fn within(index: usize, report: impl Report, step: Step) -> Step {
    if step.is_err() {
        report.within(index);
    }
    step
}

fn integer(number: &Integer, value: i128) -> impl Display {
    Shown(move |f| match number.meaning {
        Meaning::Bool => (value != 0).fmt(f),
        Meaning::Char => write!(f, "{:?}", char::from_u32(value as u32).unwrap_or_default()),
        Meaning::Flags { .. } => write!(f, "{value:#x}"),
        _ if number.native.signed => value.fmt(f),
        _ => (value as u128).fmt(f),
    })
}
