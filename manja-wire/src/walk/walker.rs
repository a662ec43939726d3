//! Follows a layout through packed bits.

use core::net::{Ipv4Addr, Ipv6Addr};

use super::body::{Body, Bookmark};
use super::cursor::{Cursor, Raw};
use super::finder::Finder;
use super::name::Name;
use super::utf8::characters;
use super::visitor::{Found, Halt, Piece, Slot, Step, Value, Visitor};
use crate::bits::{Outcome, Reader, Recorder, Report, Source, Stop};
use crate::error::{Cause, Enclosure, Length};
use crate::form::flag_word::FlagWord;
use crate::form::integer::take_wide;
use crate::form::real::{Real, Short};
use crate::form::reserved::take_zeros;
use crate::layout::{Ending, Field, Layout, Leaf, List, LsbRole, Part, Precision, Record, Shape};
use crate::rule::{Given, Rule};

/// Visits `bytes`, which must be exactly one value. A fault is described to `recorder`.
pub(crate) fn walk<V: Visitor>(
    layout: &'static Layout,
    bytes: &[u8],
    recorder: &Recorder,
    visitor: &mut V,
) -> Walked<V> {
    let mut cursor = Cursor::new(bytes, recorder);
    Walker(visitor).node(layout, Slot::Only, &Name::Root, &mut cursor)?;
    let (end, first) = (cursor.position(), cursor.position() / 8);
    let mut rest = Reader::<_, false>::new(&bytes[first as usize..], 8 * first, recorder);
    rest.take((end % 8) as u32)?;
    rest.finish(true)?;
    Ok(())
}

/// Visits one value, wherever it stands.
fn walk_part<V: Visitor>(
    layout: &'static Layout,
    source: &mut Cursor<'_>,
    visitor: &mut V,
) -> Walked<V> {
    Walker(visitor).node(layout, Slot::Only, &Name::Root, source)
}

type Walked<V, T = ()> = Result<T, Halt<<V as Visitor>::Error>>;

struct Walker<'a, V>(&'a mut V);

impl<V: Visitor> Walker<'_, V> {
    fn tell<'a>(&mut self, name: &'a Name<'a>, at: u64, raw: Raw, found: Found<'a>) -> Walked<V> {
        self.0.visit(Piece { name, at, raw, found }).map_err(Halt::Visitor)
    }

    /// Reads one piece, and tells the visitor what `describe` makes of it.
    fn piece<'a, 'c, T>(
        &mut self,
        name: &'a Name<'a>,
        source: &mut Cursor<'c>,
        read: impl FnOnce(&mut Cursor<'c>) -> Outcome<T>,
        describe: impl FnOnce(&T) -> Found<'a>,
    ) -> Walked<V, T> {
        let at = source.position();
        source.raw = Raw::default();
        let outcome = read(source);
        self.tell(name, at, source.raw, outcome.as_ref().map_or(Found::Unreadable, describe))?;
        Ok(outcome?)
    }

    /// Adds the node's index to the path of a fault.
    #[inline]
    fn node(
        &mut self,
        layout: &'static Layout,
        slot: Slot,
        name: &Name<'_>,
        source: &mut Cursor<'_>,
    ) -> Walked<V> {
        let mark = match self.0.enter(layout, slot, source.position()).map_err(Halt::Visitor)? {
            Step::Into(mark) => mark,
            Step::Over(bits) => return Ok(source.skip(bits)?),
        };
        let walked = match source.lsb_start {
            None => self.shape(layout, name, source),
            Some(_) => {
                self.low_first(layout.lsb_first.role, layout.extent.max, source, |this, source| {
                    this.shape(layout, name, source)
                })
            }
        };
        match (&walked, slot) {
            (Ok(()), _) => self.0.leave(mark, source.position()),
            (Err(Halt::Fault), Slot::Field(index) | Slot::Element(index)) => {
                _ = source.within(index)
            }
            (Err(_), _) => {}
        }
        walked
    }

    /// Lets `walk` read the next `bits` of an `lsb_first` struct as it would read them anywhere else.
    #[cold]
    fn low_first(
        &mut self,
        role: LsbRole,
        bits: u64,
        source: &mut Cursor<'_>,
        walk: impl FnOnce(&mut Self, &mut Cursor<'_>) -> Walked<V>,
    ) -> Walked<V> {
        match (role, source.lsb_start) {
            (LsbRole::Parts, _) | (_, None) => walk(self, source),
            (LsbRole::Bytes, start) => {
                source.lsb_start = None;
                let walked = walk(self, source);
                source.lsb_start = start;
                walked
            }
            (LsbRole::Number, Some(start)) => {
                let position = source.position();
                let word = source.take_low_first(start, bits)?;
                walk(self, &mut source.in_word(&word, 0, bits, position))
            }
        }
    }

    fn shape(
        &mut self,
        layout: &'static Layout,
        name: &Name<'_>,
        source: &mut Cursor<'_>,
    ) -> Walked<V> {
        match &layout.shape {
            Shape::Leaf(leaf) => self.leaf(leaf, name, source),
            Shape::Array { element, len } => {
                let len = if element.extent.max == 0 { 0 } else { *len };
                self.elements(element, len, name, source)
            }
            Shape::Option(inner) => {
                let bit = Name::Framing(name, "present");
                if self.piece(
                    &bit,
                    source,
                    |source| source.take_bit(),
                    |&bit| Found::Presence(bit),
                )? {
                    self.node(inner, Slot::Only, name, source)?;
                }
                Ok(())
            }
            Shape::List(list) => self.list(list, name, source),
            Shape::Reserved(reserved) => {
                let zeros = Name::Framing(name, "reserved");
                self.zeros(&zeros, reserved.before, reserved.lenient, source)?;
                self.node(reserved.inner, Slot::Only, name, source)?;
                self.zeros(&zeros, reserved.after, reserved.lenient, source)
            }
            Shape::When(when) if when.rule.apply(source.given.when) == 0 => {
                self.tell(name, source.position(), Raw::default(), Found::Absent(when.rule))
            }
            Shape::When(when) => self.node(when.inner, Slot::Only, name, source),
            Shape::Sized(sized) => {
                let (start, bits) = (source.position(), sized.open(source)?);
                let part = &mut source.split_off(bits)?;
                let inner = self.node(sized.inner, Slot::Only, name, part);
                inner.inspect_err(|_| part.report().bounded(Length::ByteLen(sized.rule)))?;
                Ok(sized.close(start, part)?)
            }
            Shape::Record { get, .. } => self.record(get(), name, source),
            Shape::Flawed(_) => unreachable!("a flaw fails the build"),
        }
    }

    fn leaf(&mut self, leaf: &'static Leaf, name: &Name<'_>, source: &mut Cursor<'_>) -> Walked<V> {
        if let Leaf::Codec { name: codec, extent } = leaf
            && !extent.is_fixed()
        {
            self.tell(name, source.position(), Raw::default(), Found::Unreadable)?;
            return Err(Halt::Codec(codec));
        }
        self.piece(name, source, |source| read_leaf(leaf, source), |&value| Found::Value(value))
            .map(drop)
    }

    fn zeros(
        &mut self,
        name: &Name<'_>,
        bits: u64,
        lenient: bool,
        source: &mut Cursor<'_>,
    ) -> Walked<V> {
        if bits == 0 {
            return Ok(());
        }
        let role = if bits > 64 { LsbRole::Bytes } else { LsbRole::Number };
        self.low_first(role, bits, source, |this, source| {
            this.piece(
                name,
                source,
                |source| take_zeros(bits, lenient, source),
                |()| Found::Zeros { lenient },
            )
        })
    }

    fn elements(
        &mut self,
        element: &'static Layout,
        len: usize,
        list: &Name<'_>,
        source: &mut Cursor<'_>,
    ) -> Walked<V> {
        let mut index = 0;
        while index < len {
            index += self.pass(element, len - index, source)?;
            if index < len {
                self.node(element, Slot::Element(index), &Name::Index(list, index as u64), source)?;
                index += 1;
            }
        }
        Ok(())
    }

    /// Returns how many elements the visitor has had stepped over.
    fn pass(
        &mut self,
        element: &'static Layout,
        most: usize,
        source: &mut Cursor<'_>,
    ) -> Walked<V, usize> {
        let passed = self.0.pass(element, source.position(), most);
        source.skip(passed.bits)?;
        Ok(passed.elements)
    }

    fn list(&mut self, list: &'static List, name: &Name<'_>, source: &mut Cursor<'_>) -> Walked<V> {
        let (at, report) = (source.position(), source.report());
        let len = match list.ending {
            Ending::Count(_) => {
                let count = |source: &mut Cursor<'_>| list.read_len(source)?.ok_or(Stop);
                Some(self.piece(&Name::Framing(name, "count"), source, count, |&len| {
                    Found::Count(len)
                })?)
            }
            Ending::Input | Ending::Given(_) => list.read_len(source)?,
            Ending::Zero | Ending::Padded { .. } => {
                Some(list.scan(&mut source.clone(), |_, _| ())?)
            }
        };
        if let Some(len) = len.filter(|_| list.is_text() || list.ends_in_zeros()) {
            let mut valid = len;
            if list.is_text() {
                let raw = Raw { bits: 0, width: 8 * len as u64 };
                self.tell(
                    name,
                    source.position(),
                    raw,
                    Found::Text(&mut bytes(len, &mut source.clone())),
                )?;
                valid = characters(bytes(len, &mut source.split_off(raw.width)?))
                    .map_while(Result::ok)
                    .map(char::len_utf8)
                    .sum();
            } else {
                self.elements(list.element, len, name, source)?;
            }
            // `unpack` takes the first zero together with the bytes.
            let ((zeros, lenient), end) = (list.zeros_after(len), Name::Framing(name, "end"));
            self.zeros(&end, zeros.min(8), false, source)?;
            self.zeros(&Name::Framing(name, "filling"), zeros.saturating_sub(8), lenient, source)?;
            return if valid < len {
                Err(report.refuse(at, Cause::Utf8 { valid }).into())
            } else {
                Ok(())
            };
        }
        if let (Some(len), false) = (len, V::DOUBTS_INPUT && list.key().is_some()) {
            return self.elements(list.element, len, name, source);
        }
        #[cfg(feature = "alloc")]
        let mut keys = super::keys::Keys::default();
        let mut index = 0;
        while list.has_next(len, index, at, source)? {
            if let passed @ 1.. = self.pass(list.element, usize::MAX, source)? {
                index += passed;
                continue;
            }
            #[cfg(feature = "alloc")]
            let start = source.clone();
            self.node(
                list.element,
                Slot::Element(index),
                &Name::Index(name, index as u64),
                source,
            )?;
            #[cfg(feature = "alloc")]
            if let Some(key) = list.key().filter(|_| V::DOUBTS_INPUT) {
                let mut end = start.clone();
                walk_part(key, &mut end, &mut super::keys::Blind).map_err(|_| Stop)?;
                keys.add(start, end.position()).map_err(|Stop| source.within(index))?;
            }
            index += 1;
        }
        Ok(())
    }

    fn record(
        &mut self,
        record: &'static Record,
        name: &Name<'_>,
        source: &mut Cursor<'_>,
    ) -> Walked<V> {
        let (start, outer) = (source.position(), source.lsb_start);
        let walked = record.parts().try_for_each(|part| match part {
            Part::Magic(magic) => self.piece(
                &Name::Framing(name, "magic"),
                source,
                |source| record.read_magic(source),
                |()| Found::Magic(magic),
            ),
            Part::Fields(fields) => {
                if record.lsb_first {
                    source.expect(record.bits_after_magic())?;
                    source.lsb_start = Some(source.position());
                }
                self.body(record, Body { fields, first: 0, tag: 0, start }, name, source)
            }
            Part::FlagWord(fields) => self.flags(record, fields, name, source),
            Part::Variants => self.variant(record, start, name, source),
            Part::Padding => {
                let (padding, lenient) = (Name::Framing(name, "padding"), record.ignore_reserved);
                let bits = record.padding_between(start, source.position());
                // In an `lsb_first` struct, the rest of the last byte is its high bits.
                let high = if record.lsb_first { bits % 8 } else { 0 };
                self.zeros(&padding, high, lenient, source)?;
                self.zeros(&padding, bits - high, lenient, source)
            }
        });
        source.lsb_start = outer;
        walked
    }

    fn flags(
        &mut self,
        record: &'static Record,
        fields: &'static [Field],
        name: &Name<'_>,
        source: &mut Cursor<'_>,
    ) -> Walked<V> {
        let start = source.position();
        let read = |source: &mut Cursor<'_>| {
            Ok(FlagWord::read(record, record.reserved_mask(), source)?.word)
        };
        let word = self
            .piece(&Name::Framing(name, "flags"), source, read, |&word| Found::FlagWord(word))?
            .to_be_bytes();
        fields.iter().enumerate().try_for_each(|(index, field)| {
            let position = start + record.flag_offset(field);
            self.field(
                field,
                index,
                name,
                &mut source.in_word(&word, field.bit as u64, field.layout.extent.max, position),
            )
        })
    }

    fn variant(
        &mut self,
        record: &'static Record,
        start: u64,
        name: &Name<'_>,
        source: &mut Cursor<'_>,
    ) -> Walked<V> {
        let read = |source: &mut Cursor<'_>| {
            let tag = record.read_word(source)?;
            let listed = record.variant_tagged(tag);
            match listed.map(|variant| variant.name).or(record.other.map(|other| other.name)) {
                Some(variant) => Ok((record.tag_in(tag), variant, listed.or(record.other_body()))),
                None => record.unknown_tag(tag, source),
            }
        };
        let tag_name = if record.is_only_a_tag() { *name } else { Name::Framing(name, "tag") };
        let (tag, variant, body) =
            self.piece(&tag_name, source, read, |&(tag, variant, _)| Found::Tag { tag, variant })?;
        let (fields, first) =
            body.map_or((&[][..], 0), |variant| (record.fields_of(variant), variant.first));
        self.body(record, Body { fields, first, tag, start }, &Name::Field(name, variant), source)
    }

    /// The fields of a struct or variant, after their length if they have one.
    fn body(
        &mut self,
        record: &'static Record,
        body: Body,
        name: &Name<'_>,
        source: &mut Cursor<'_>,
    ) -> Walked<V> {
        let Some(extension) = record.extension() else {
            return self.fields(&body, 0, None, name, source);
        };
        let read = |source: &mut Cursor<'_>| {
            let bits = extension.length().take(source)? as u64;
            extension.check(bits, source).map(|()| bits)
        };
        let bits =
            self.piece(&Name::Framing(name, "length"), source, read, |&bits| Found::Length(bits))?;
        let source = &mut source.split_off(bits)?;
        let fields = self.fields(&body, 0, None, name, source);
        fields.inspect_err(|_| source.report().bounded(Length::Of(Enclosure::Fields)))?;
        match source.remaining() {
            0 => Ok(()),
            unknown => self.piece(
                &Name::Framing(name, "unknown"),
                source,
                |source| take_zeros(unknown, true, source),
                |()| Found::Skipped,
            ),
        }
    }

    /// Those from `from` on. Each bookmark stays on the stack for the fields after it.
    fn fields(
        &mut self,
        body: &Body,
        from: usize,
        bookmarks: Option<&Bookmark<'_>>,
        name: &Name<'_>,
        source: &mut Cursor<'_>,
    ) -> Walked<V> {
        let checks_sums = V::DOUBTS_INPUT && body.has_checksums();
        for (position, field) in body.fields.iter().enumerate().skip(from) {
            let index = body.first + position;
            if checks_sums {
                body.check_sums(position, bookmarks, source)?;
            }
            if field.default.is_some() && source.remaining() == 0 {
                self.tell(
                    &Name::Field(name, field.name),
                    source.position(),
                    Raw::default(),
                    Found::Defaulted,
                )?;
                continue;
            }
            let is_needed = field.governs || checks_sums && body.bounds_a_sum(position);
            let start = is_needed.then(|| source.clone());
            if field.layout.is_governed() {
                let outer =
                    core::mem::replace(&mut source.given, given(body, field.layout, bookmarks));
                self.field(field, index, name, source)?;
                source.given = outer;
            } else {
                self.field(field, index, name, source)?;
            }
            if let Some(start) = start {
                return self.fields(
                    body,
                    position + 1,
                    Some(&Bookmark { position, start, earlier: bookmarks }),
                    name,
                    source,
                );
            }
        }
        if checks_sums {
            body.check_sums(body.fields.len(), bookmarks, source)?;
        }
        Ok(())
    }

    #[inline]
    fn field(
        &mut self,
        field: &'static Field,
        index: usize,
        owner: &Name<'_>,
        source: &mut Cursor<'_>,
    ) -> Walked<V> {
        self.node(field.layout, Slot::Field(index), &Name::Field(owner, field.name), source)
    }
}

/// The governors' numbers for a field of `body`.
fn given(body: &Body, layout: &Layout, bookmarks: Option<&Bookmark<'_>>) -> Given {
    let number = |rule: &Rule| {
        let [first, path @ ..] = &rule.steps[..rule.depth] else { return body.tag };
        let Some(governor) = Bookmark::find(bookmarks, *first) else { return 0 };
        match walk_part(
            body.fields[*first].layout,
            &mut governor.start.clone(),
            &mut Finder::new(path),
        ) {
            Err(Halt::Visitor(number)) => number,
            // Only a visitor of sound bytes steps over a governor, so this one has been read before.
            Ok(()) | Err(Halt::Fault | Halt::Codec(_)) => 0,
        }
    };
    let [when, count, byte_len] = layout.rules.map(|rule| rule.map_or(0, number));
    Given { when, count, byte_len }
}

fn read_leaf(leaf: &'static Leaf, source: &mut impl Source) -> Outcome<Value> {
    Ok(match leaf {
        Leaf::Integer(number) => Value::Integer(number, number.read(source)?),
        Leaf::Float(number) => Value::Float(
            number.precision,
            match number.precision {
                Precision::Half => number.read::<Short<false>, _>(source)?.widen(),
                Precision::Brain => number.read::<Short<true>, _>(source)?.widen(),
                Precision::Single => number.read::<f32, _>(source)?.widen(),
                Precision::Double => number.read(source)?,
            },
        ),
        Leaf::Quantized(number) => Value::Index(number, number.read_index(source)?),
        #[cfg(any(feature = "std", feature = "libm"))]
        Leaf::Quaternion(quaternion) => Value::Rotation(quaternion.read(source)?),
        #[cfg(any(feature = "std", feature = "libm"))]
        Leaf::UnitVector(vector) => Value::Direction(vector.read(source)?),
        #[cfg(not(any(feature = "std", feature = "libm")))]
        Leaf::Quaternion(_) | Leaf::UnitVector(_) => {
            unreachable!("with no square root, these fail the build")
        }
        Leaf::Address { octets: 4 } => {
            Value::Address(Ipv4Addr::from_bits(source.take(32)? as u32).into())
        }
        Leaf::Address { .. } => Value::Address(Ipv6Addr::from_bits(take_wide(source)?).into()),
        Leaf::Codec { name, extent } => {
            take_zeros(extent.max, true, source).map(|()| Value::Codec(name))?
        }
    })
}

/// The next `len` bytes, which `read_len` has found to be there.
fn bytes(len: usize, source: &mut impl Source) -> impl ExactSizeIterator<Item = u8> {
    (0..len).map(|_| source.take(8).unwrap_or(0) as u8)
}
