//! The algorithms that `#[wire(checksum = ...)]` takes.
//!
//! They are [`INTERNET`], and the catalogue of the [`crc`](https://docs.rs/crc/3) crate under its own names.
//! For a CRC that the catalogue lacks, declare a constant [`Algorithm`].
//!
//! A checksum catches accidents. It proves nothing about the sender, since anyone can compute it.
//!
//! ```
//! use manja_wire::checksum::CRC_16_IBM_3740;
//! use manja_wire::{ErrorKind, WireFormat};
//!
//! #[derive(WireFormat, Debug)]
//! struct Frame {
//!     data: [u8; 9],
//!     #[wire(checksum = CRC_16_IBM_3740)]
//!     crc: u16,
//! }
//!
//! let mut bytes = Frame { data: *b"123456789", crc: 0 }.pack()?;
//! assert_eq!(bytes[9..], [0x29, 0xB1]);
//! bytes[0] ^= 1;
//! assert_eq!(Frame::unpack(&bytes).unwrap_err().kind(), ErrorKind::BadChecksum);
//! # Ok::<(), manja_wire::Error>(())
//! ```

pub use crc::Algorithm;
pub use crc_catalog::algorithm::*;

use crate::sum::{self, Named};

/// The Internet checksum of RFC 1071, as in IPv4 and ICMP headers. It has 16 bits.
pub const INTERNET: Internet = Internet(());

/// The type of [`INTERNET`].
#[derive(Clone, Copy, Debug)]
pub struct Internet(());

impl sum::Algorithm<Internet> {
    #[doc(hidden)]
    pub const fn named(self) -> Named {
        Named::Internet
    }
}

impl sum::Algorithm<&Internet> {
    #[doc(hidden)]
    pub const fn named(self) -> Named {
        Named::Internet
    }
}

/// The `crc` crate is generic over the register's type, but its `const fn`s are not.
macro_rules! crcs {
    ($($register:ty)*) => {$(
        impl sum::Algorithm<&Algorithm<$register>> {
            #[doc(hidden)]
            pub const fn named(self) -> Named {
                let Algorithm { width, poly, init, refin, refout, xorout, .. } = *self.0;
                let mask = !u64::MAX.unbounded_shl(width as u32);
                let (poly, init, xorout) = (poly as u64 & mask, init as u64 & mask, xorout as u64 & mask);
                Named::Crc(Algorithm { width, poly, init, refin, refout, xorout, check: 0, residue: 0 })
            }
        }

        impl sum::Algorithm<Algorithm<$register>> {
            #[doc(hidden)]
            pub const fn named(self) -> Named {
                sum::Algorithm(&self.0).named()
            }
        }
    )*};
}
crcs!(u8 u16 u32 u64 u128);
