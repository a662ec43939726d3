//! The algorithms behind `checksum`, with every CRC widened to 64 bits.

use core::fmt;

/// An algorithm as the derive hands it over.
#[derive(Debug)]
pub enum Named {
    /// RFC 1071.
    Internet,
    /// A CRC.
    #[cfg(feature = "checksum")]
    Crc(crc::Algorithm<u64>),
}

/// What fingerprints, tables and schemas say of an algorithm.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "checksum"), allow(dead_code, reason = "nothing makes a CRC"))]
pub(crate) enum Method {
    Internet,
    Crc(Parameters),
}

/// Those of a CRC, under the names that its catalogue uses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameters {
    pub(crate) width: u32,
    pub(crate) poly: u64,
    pub(crate) init: u64,
    pub(crate) refin: bool,
    pub(crate) refout: bool,
    pub(crate) xorout: u64,
}

impl Named {
    pub(crate) const fn method(&self) -> Method {
        match *self {
            Self::Internet => Method::Internet,
            #[cfg(feature = "checksum")]
            Self::Crc(crc::Algorithm { width, poly, init, refin, refout, xorout, .. }) => {
                Method::Crc(Parameters { width: width as u32, poly, init, refin, refout, xorout })
            }
        }
    }
}

impl Method {
    pub(crate) const fn width(&self) -> u32 {
        match self {
            Self::Internet => 16,
            Self::Crc(crc) => crc.width,
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Internet => f.write_str("Internet checksum"),
            Self::Crc(Parameters { width, poly, init, refin, refout, xorout }) => write!(
                f,
                "CRC-{width} (poly {poly:#x}, init {init:#x}, refin {refin}, refout {refout}, xorout {xorout:#x})"
            ),
        }
    }
}

/// The value of a `checksum` attribute. `checksum.rs` has a method `named` for each type of algorithm.
#[derive(Debug)]
pub struct Algorithm<T>(pub T);

/// Lends that method to every other type, so that the compiler's error is ours.
pub trait OtherAlgorithm<T>: Sized {
    /// It cannot be called.
    fn named(self) -> Named
    where
        T: IsAlgorithm,
    {
        Named::Internet
    }
}

impl<T> OtherAlgorithm<T> for Algorithm<T> {}

/// Nothing implements it.
#[diagnostic::on_unimplemented(
    message = "`checksum` takes `INTERNET` or a CRC's `Algorithm`, not `{Self}`",
    label = "name a constant of `manja_wire::checksum`, such as `CRC_32_ISO_HDLC`; it needs the feature `checksum`"
)]
pub trait IsAlgorithm {}

/// An algorithm with its table.
#[cfg_attr(
    feature = "checksum",
    expect(clippy::large_enum_variant, reason = "it is only ever a constant")
)]
pub(crate) enum Engine {
    Internet,
    #[cfg(feature = "checksum")]
    Crc(crc::Crc<u64>),
}

impl Engine {
    pub(crate) const fn new(named: &'static Named) -> Self {
        match named {
            #[cfg(feature = "checksum")]
            Named::Crc(algorithm @ crc::Algorithm { width: 1..=64, .. }) => {
                Self::Crc(crc::Crc::<u64>::new(algorithm))
            }
            // A CRC of another width fails the build.
            _ => Self::Internet,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn start(&self) -> Digest<'_> {
        match self {
            Self::Internet => {
                Digest::Internet { total: 0, is_odd: false, engine: core::marker::PhantomData }
            }
            #[cfg(feature = "checksum")]
            Self::Crc(crc) => Digest::Crc(crc.digest()),
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Engine")
    }
}

/// A sum in progress.
pub(crate) enum Digest<'a> {
    Internet {
        total: u64,
        /// The next byte is the low one of a word.
        is_odd: bool,
        engine: core::marker::PhantomData<&'a Engine>,
    },
    #[cfg(feature = "checksum")]
    Crc(crc::Digest<'a, u64>),
}

impl Digest<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn update(&mut self, mut bytes: &[u8]) {
        match self {
            Self::Internet { total, is_odd, .. } => {
                let ends_odd = *is_odd != (bytes.len() % 2 == 1);
                if let (true, [low, rest @ ..]) = (*is_odd, bytes) {
                    (*total, bytes) = (*total + u64::from(*low), rest);
                }
                (*total, *is_odd) = (*total + add_words(bytes), ends_odd);
            }
            #[cfg(feature = "checksum")]
            Self::Crc(digest) => digest.update(bytes),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn finish(self) -> u64 {
        match self {
            // The ones' complement sum is the remainder by 0xFFFF, but is 0 only if every word is.
            Self::Internet { total: 0, .. } => 0xFFFF,
            Self::Internet { total, .. } => 0xFFFE - (total - 1) % 0xFFFF,
            #[cfg(feature = "checksum")]
            Self::Crc(digest) => digest.finalize(),
        }
    }
}

/// Adds big-endian 16-bit words. An odd last byte is followed by a zero.
#[inline]
pub(crate) fn add_words(bytes: &[u8]) -> u64 {
    let (words, odd) = bytes.as_chunks();
    let last = odd.first().map(|&byte| [byte, 0]);
    words.iter().copied().chain(last).map(|word| u64::from(u16::from_be_bytes(word))).sum()
}
