//! Values one after another in a byte stream, such as TCP or a file.
//!
//! Each is a frame: its length in bytes as a 32-bit big-endian number, and then its plain bytes.
//!
//! ```
//! use manja_wire::stream;
//!
//! let mut file = Vec::new();
//! stream::write(&mut file, &7777u16)?;
//! assert_eq!(file, [0, 0, 0, 2, 0x1E, 0x61]);
//!
//! let mut input = &file[..];
//! assert_eq!(stream::read::<u16>(&mut input)?, Some(7777));
//! assert_eq!(stream::read::<u16>(&mut input)?, None);
//! # Ok::<(), std::io::Error>(())
//! ```

use std::io::{self, ErrorKind, Read, Write};
use std::vec::Vec;
use std::{format, vec};

use crate::WireFormat;
use crate::error::{Enclosure, Length};

const HEADER: usize = 4;
/// A frame up to this long needs no allocation.
const ON_STACK: usize = 1024;

fn invalid(error: impl Into<std::boxed::Box<dyn core::error::Error + Send + Sync>>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, error)
}

/// Lends `work` a buffer of `len` bytes.
fn with_buffer<T>(len: usize, work: impl FnOnce(&mut [u8]) -> T) -> T {
    if len <= ON_STACK { work(&mut [0; ON_STACK][..len]) } else { work(&mut vec![0; len]) }
}

/// Writes one frame, in one call of `write_all`. It does not flush.
///
/// # Errors
/// The writer's; or `InvalidData`, with nothing written, if the value is refused or takes 4 GiB or more.
pub fn write<T: WireFormat>(writer: &mut (impl Write + ?Sized), value: &T) -> io::Result<()> {
    let room = if T::MAX_SIZE <= ON_STACK - HEADER {
        T::MAX_SIZE
    } else {
        T::packed_size(value).map_err(invalid)?
    };
    if u32::try_from(room).is_err() {
        return Err(invalid(format!(
            "a value of {room} bytes does not fit a frame's 32-bit length"
        )));
    }
    with_buffer(HEADER + room, |frame| {
        let len = T::pack_into(value, &mut frame[HEADER..]).map_err(invalid)?;
        frame[..HEADER].copy_from_slice(&(len as u32).to_be_bytes());
        writer.write_all(&frame[..HEADER + len])
    })
}

/// Reads one frame and no more, or gives `None` if the stream ends before it.
///
/// It blocks until the frame is whole. After a timeout or `WouldBlock`, part of one may have been
/// taken, and the stream cannot go on.
///
/// # Errors
/// The reader's; `UnexpectedEof` if the stream ends inside the frame; `InvalidData` if its length is
/// above `MAX_SIZE`, or its value is refused. After a refused value, the next frame can be read.
pub fn read<T: WireFormat>(reader: &mut (impl Read + ?Sized)) -> io::Result<Option<T>> {
    let mut header = [0; HEADER];
    // Not `read_exact`, whose error for a clean end is also what TLS reports for a cut connection.
    let got = loop {
        match reader.read(&mut header) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => break outcome?,
        }
    };
    if got == 0 {
        return Ok(None);
    }
    reader.read_exact(&mut header[got..])?;
    let len = u32::from_be_bytes(header) as usize;
    if len > T::MAX_SIZE {
        return Err(invalid(format!(
            "a frame of {len} bytes is longer than any `{}`, which takes at most {}",
            T::LAYOUT.name(),
            T::MAX_SIZE
        )));
    }
    let unpack = |bytes: &[u8]| {
        T::unpack(bytes)
            .map(Some)
            .map_err(|error| invalid(error.bounded(Length::Of(Enclosure::Frame))))
    };
    if len <= ON_STACK {
        return with_buffer(len, |bytes| reader.read_exact(bytes).and_then(|()| unpack(bytes)));
    }
    // Room is made as the bytes come, not on the word of the length.
    let mut bytes = Vec::new();
    if Read::take(reader, len as u64).read_to_end(&mut bytes)? < len {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    unpack(&bytes)
}
