//! `with = MyCodec`: hand-written encodings for what attributes cannot say.

mod metered;

use core::fmt;
use core::marker::PhantomData;

use crate::bits::{
    Form, Measure, Outcome, Recorder, Report, Sink, Source, Stored, mask, write_any,
};
use crate::error::{Cause, Error};
use crate::form::Bare;
use crate::format::WireFormat;
use crate::layout::{Extent, Flaw, Layout, Leaf, allow_only, flaw, sound};
use crate::spec::{Attrs, Spec};
use metered::{Bounds, Meter, Metered, RawSink, RawSource};

/// A hand-written encoding of `T`, used by `#[wire(with = MyCodec)]`.
///
/// The constants take part in size checks, so a codec that strays from them is refused as
/// [`Invalid`](crate::ErrorKind::Invalid). `write` and `read` may run twice in one call.
///
/// ```
/// use manja_wire::{BitReader, BitWriter, Codec, Error, WireFormat};
///
/// /// 0 to 99 as two decimal digits.
/// struct Bcd;
///
/// impl Codec<u8> for Bcd {
///     const NAME: &'static str = "BCD";
///     const MIN_BITS: u64 = 8;
///     const MAX_BITS: u64 = 8;
///     const WHOLE_BYTES: bool = true;
///
///     fn write(value: &u8, writer: &mut BitWriter<'_>) -> Result<(), Error> {
///         if *value > 99 {
///             return Err(Error::invalid("more than two digits"));
///         }
///         writer.write_bits(u64::from(value / 10), 4)?;
///         writer.write_bits(u64::from(value % 10), 4)
///     }
///
///     fn read(reader: &mut BitReader<'_>) -> Result<u8, Error> {
///         match (reader.read_bits(4)?, reader.read_bits(4)?) {
///             (tens @ 0..=9, ones @ 0..=9) => Ok((tens * 10 + ones) as u8),
///             _ => Err(Error::invalid("not a decimal digit")),
///         }
///     }
/// }
///
/// #[derive(WireFormat, Debug)]
/// struct Clock {
///     #[wire(with = Bcd)]
///     minutes: u8,
/// }
///
/// assert_eq!(Clock { minutes: 59 }.pack()?, [0x59]);
/// let error = Clock::unpack(&[0x5A]).unwrap_err();
/// assert_eq!(error.to_string(), "Clock.minutes: not a decimal digit (byte 0)");
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`with = {Self}` needs `impl Codec<{T}> for {Self}`",
    label = "not a codec for this field's type",
    note = "`with` stands for the whole field; for what an `Option`, array or list holds, write `each(with = ...)`"
)]
pub trait Codec<T> {
    /// Shown in layouts, and part of the fingerprint.
    const NAME: &'static str;
    /// The fewest bits that a value takes.
    const MIN_BITS: u64;
    /// The most bits that a value takes.
    const MAX_BITS: u64;
    /// Whether every value takes whole bytes.
    const WHOLE_BYTES: bool;

    /// Writes `value`.
    ///
    /// # Errors
    /// The writer's, or an [`Error::invalid`] of the codec's own.
    fn write(value: &T, writer: &mut BitWriter<'_>) -> Result<(), Error>;

    /// Reads a value from input that may be hostile.
    ///
    /// # Errors
    /// The reader's, or an [`Error::invalid`] of the codec's own.
    fn read(reader: &mut BitReader<'_>) -> Result<T, Error>;
}

/// Where a [`Codec`] writes, most significant bit first.
pub struct BitWriter<'a> {
    sink: &'a mut dyn RawSink,
    meter: &'a mut Meter,
}

impl BitWriter<'_> {
    /// Writes `value` in `width` bits.
    ///
    /// # Errors
    /// `OutOfRange` if the value does not fit or the width is above 64; `BufferTooSmall`;
    /// `Invalid` past the codec's `MAX_BITS`.
    pub fn write_bits(&mut self, value: u64, width: u32) -> Result<(), Error> {
        if width > 64 || value > mask(width) {
            return Err(Error::unplaced(Cause::Width { value, width }));
        }
        run(self.sink, self.meter, u64::LAYOUT, |sink| sink.put(value, width))
    }

    /// Writes a value in its own format, with no filling after it.
    ///
    /// # Errors
    /// As for [`pack_into`](WireFormat::pack_into), and `Invalid` past the codec's `MAX_BITS`.
    pub fn write<T: WireFormat>(&mut self, value: &T) -> Result<(), Error> {
        run(self.sink, self.meter, T::LAYOUT, |sink| {
            if const { T::LAYOUT.fills_in } {
                write_filled_in(value, sink)
            } else {
                Bare::<T>::write(value, sink)
            }
        })
    }
}

/// Where a [`Codec`] reads, most significant bit first.
pub struct BitReader<'a> {
    source: &'a mut dyn RawSource,
    meter: &'a mut Meter,
}

impl BitReader<'_> {
    /// Reads `width` bits.
    ///
    /// # Errors
    /// `UnexpectedEnd`; `OutOfRange` if the width is above 64; `Invalid` past the codec's `MAX_BITS`.
    pub fn read_bits(&mut self, width: u32) -> Result<u64, Error> {
        if width > 64 {
            return Err(Error::unplaced(Cause::Width { value: 0, width }));
        }
        run(self.source, self.meter, u64::LAYOUT, |source| source.take(width))
    }

    /// Reads a value in its own format, with no filling after it.
    ///
    /// # Errors
    /// As for [`unpack_prefix`](WireFormat::unpack_prefix), and `Invalid` past the codec's `MAX_BITS`.
    /// Also `Invalid` if `T` has a checksum, and the codec's field lies in a `flags` or `lsb_first` struct.
    pub fn read<T: WireFormat>(&mut self) -> Result<T, Error> {
        run(self.source, self.meter, T::LAYOUT, |source| Bare::<T>::read(source))
    }

    /// The bits left in the input, those of later fields and the last byte's filling included.
    #[must_use]
    pub fn remaining_bits(&self) -> u64 {
        self.source.remaining_raw()
    }
}

/// A codec's sink cannot go back, so a value with `computed` or `checksum` fields is packed aside first.
fn write_filled_in<T: WireFormat, S: Sink>(value: &T, sink: &mut S) -> Outcome {
    let start = sink.position();
    let mut measure = Measure { bits: start, room: u64::MAX, report: sink.report() };
    Bare::<T>::write(value, &mut measure)?;
    let bits = measure.bits - start;
    #[cfg(feature = "alloc")]
    let aside = &mut alloc::vec![0; crate::layout::bytes(bits)];
    #[cfg(not(feature = "alloc"))]
    let aside = &mut [0; 2048];
    if write_any::<T, Bare<T>>(value, aside).is_err() {
        let cause = Cause::Invalid(
            "without `alloc`, a codec writes at most 2,048 bytes of a type with `computed` or `checksum`",
        );
        return Err(sink.report().refuse(start, cause));
    }
    (0..bits).step_by(64).try_for_each(|at| {
        let width = (bits - at).min(64) as u32;
        sink.put(Stored::whole(aside).bits(at, width), width)
    })
}

fn run<Raw: ?Sized, T>(
    raw: &mut Raw,
    meter: &mut Meter,
    root: &'static Layout,
    step: impl FnOnce(&mut Metered<'_, Raw>) -> Outcome<T>,
) -> Result<T, Error> {
    let recorder = Recorder::new();
    step(&mut Metered { raw, meter, recorder: &recorder }).map_err(|_| recorder.into_error(root))
}

impl fmt::Debug for BitWriter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BitWriter").field(&self.meter).finish()
    }
}

impl fmt::Debug for BitReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BitReader").field(&self.meter).finish()
    }
}

/// A codec for `T`.
pub trait With<T> {
    /// How it sends a `T`. Any attribute in `A` is a mistake.
    type WithForm<A: Attrs>: Form<T>;
}

impl<T, C: Codec<T>> With<T> for C {
    type WithForm<A: Attrs> = WithForm<C, A>;
}

pub struct WithForm<C, A>(PhantomData<(C, A)>);

const fn bounds<T, C: Codec<T>>() -> Bounds {
    Bounds { name: &C::NAME, min: C::MIN_BITS, max: C::MAX_BITS, whole_bytes: C::WHOLE_BYTES }
}

const fn plan(Bounds { name, min, max, whole_bytes }: Bounds, spec: &Spec) -> Result<Leaf, Flaw> {
    sound!(allow_only(spec, 0, "a `with` field, whose codec decides all its bits"));
    if min > max {
        flaw!(
            "the codec `{}` has `MIN_BITS` {} above `MAX_BITS` {}; swap or correct them",
            Text(name),
            Int(min as i128),
            Int(max as i128)
        );
    }
    let extent =
        if whole_bytes { Extent::bytes_between(min, max) } else { Extent::between(min, max) };
    Ok(Leaf::Codec { name, extent })
}

impl<T, C: Codec<T>, A: Attrs> Form<T> for WithForm<C, A> {
    type Code = Self;
    const NODE: &'static Layout = &Layout::leaf(plan(bounds::<T, C>(), &A::SPEC));

    fn write<S: Sink>(value: &T, sink: &mut S) -> Outcome {
        let mut meter = Meter::new(bounds::<T, C>(), sink.position());
        let result = C::write(value, &mut BitWriter { sink, meter: &mut meter });
        meter.settle(result.map_err(|error| error.cause), sink.report())
    }

    fn read<S: Source>(source: &mut S) -> Outcome<T> {
        let mut meter = Meter::new(bounds::<T, C>(), source.position());
        let result = C::read(&mut BitReader { source, meter: &mut meter });
        meter.settle(result.map_err(|error| error.cause), source.report())
    }
}
