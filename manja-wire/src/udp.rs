//! UDP datagrams (RFC 768), for raw sockets, captures and byte budgets.
//!
//! An ordinary `UdpSocket` adds and checks this header itself. An IPv4-mapped IPv6 address counts
//! as IPv4.
//!
//! The checksum catches accidents. It proves nothing about the sender: anyone can compute it.
//!
//! ```
//! use manja_wire::udp;
//!
//! assert_eq!(udp::length(100), 108);
//! // A 10-byte header and a 6-byte input:
//! assert_eq!((udp::length(16), udp::ipv4_size(16), udp::ipv6_size(16)), (24, 44, 64));
//!
//! let (phone, server) = ("192.0.2.1:50000".parse()?, "192.0.2.2:7777".parse()?);
//! let mut datagram = [0; 64];
//! let len = udp::build(phone, server, b"MA", &mut datagram)?;
//! let (header, payload) = udp::parse(phone.ip(), server.ip(), &datagram[..len])?;
//! assert_eq!((header.destination_port, payload), (7777, &b"MA"[..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use core::fmt;
use core::net::{IpAddr, SocketAddr};

use crate::WireFormat;
use crate::sum::add_words;

/// The eight bytes before a datagram's payload.
#[derive(WireFormat, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[wire(crate = crate)]
pub struct Header {
    /// The sender's port, or 0 if it expects no reply.
    pub source_port: u16,
    /// The receiver's port.
    pub destination_port: u16,
    /// The bytes of header and payload together.
    pub length: u16,
    /// The Internet checksum over the addresses, header and payload; 0 if there is none.
    pub checksum: u16,
}

static_assertions::const_assert_eq!(Header::SIZE, 8);

/// Why a datagram could not be built or parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// The datagram is shorter than a header, or than its `length`.
    Truncated,
    /// The `length` is below 8.
    BadLength,
    /// The checksum does not match.
    BadChecksum,
    /// The checksum is 0, which IPv6 does not allow.
    MissingChecksum,
    /// One address is IPv4 and the other IPv6.
    MixedAddressFamilies,
    /// The payload is above 65,507 bytes over IPv4, or 65,527 over IPv6.
    PayloadTooLong,
    /// The datagram does not fit the buffer.
    BufferTooSmall,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Truncated => "the UDP datagram is shorter than its header or its length field",
            Self::BadLength => "the UDP length field is below 8",
            Self::BadChecksum => "the UDP checksum does not match",
            Self::MissingChecksum => "the UDP checksum is 0, which IPv6 does not allow",
            Self::MixedAddressFamilies => "one address is IPv4 and the other IPv6",
            Self::PayloadTooLong => {
                "the UDP payload is above 65,507 bytes over IPv4, or 65,527 over IPv6"
            }
            Self::BufferTooSmall => "the UDP datagram does not fit the buffer",
        })
    }
}

impl core::error::Error for Error {}

/// The UDP length of a payload: 8 more, saturating.
#[must_use]
pub const fn length(payload: usize) -> usize {
    payload.saturating_add(Header::SIZE)
}

/// The size of a payload's IPv4 packet, with no options: 28 more, saturating.
#[must_use]
pub const fn ipv4_size(payload: usize) -> usize {
    length(payload).saturating_add(20)
}

/// The size of a payload's IPv6 packet, with no extension headers: 48 more, saturating.
#[must_use]
pub const fn ipv6_size(payload: usize) -> usize {
    length(payload).saturating_add(40)
}

/// Writes the header, with its checksum, and the payload to the start of `out`, and returns their length.
///
/// # Errors
/// `MixedAddressFamilies`, `PayloadTooLong` or `BufferTooSmall`. `out` is then untouched.
pub fn build(
    source: SocketAddr,
    destination: SocketAddr,
    payload: &[u8],
    out: &mut [u8],
) -> Result<usize, Error> {
    let route = Route::new(source.ip(), destination.ip())?;
    let length = route.length_field(payload)?;
    let mut header = Header {
        source_port: source.port(),
        destination_port: destination.port(),
        length,
        checksum: 0,
    };
    header.checksum = route.checksum(header, payload);

    let datagram = out.get_mut(..length.into()).ok_or(Error::BufferTooSmall)?;
    let start = header.pack_into(datagram).map_err(|_| Error::BufferTooSmall)?;
    datagram[start..].copy_from_slice(payload);
    Ok(length.into())
}

/// Verifies a datagram, and returns its header and payload. Bytes past its `length` are link
/// padding, and are dropped.
///
/// # Errors
/// Any but `BufferTooSmall`. A checksum of 0 passes over IPv4 only (RFC 8200, section 8.1).
pub fn parse(
    source: IpAddr,
    destination: IpAddr,
    datagram: &[u8],
) -> Result<(Header, &[u8]), Error> {
    let route = Route::new(source, destination)?;
    let (header, rest) = Header::unpack_prefix(datagram).map_err(|_| Error::Truncated)?;
    let payload_len =
        usize::from(header.length).checked_sub(Header::SIZE).ok_or(Error::BadLength)?;
    let payload = rest.get(..payload_len).ok_or(Error::Truncated)?;
    route.length_field(payload)?;
    match header.checksum {
        0 if route.ipv4 => Ok((header, payload)),
        0 => Err(Error::MissingChecksum),
        sent if sent == route.checksum(header, payload) => Ok((header, payload)),
        _ => Err(Error::BadChecksum),
    }
}

/// What the two addresses contribute.
struct Route {
    ipv4: bool,
    sum: u64,
}

impl Route {
    fn new(source: IpAddr, destination: IpAddr) -> Result<Self, Error> {
        match (source.to_canonical(), destination.to_canonical()) {
            (IpAddr::V4(from), IpAddr::V4(to)) => {
                Ok(Self { ipv4: true, sum: add_words(&from.octets()) + add_words(&to.octets()) })
            }
            (IpAddr::V6(from), IpAddr::V6(to)) => {
                Ok(Self { ipv4: false, sum: add_words(&from.octets()) + add_words(&to.octets()) })
            }
            _ => Err(Error::MixedAddressFamilies),
        }
    }

    /// IPv4's 16-bit length counts its own header too; IPv6's does not.
    fn length_field(&self, payload: &[u8]) -> Result<u16, Error> {
        let counted = if self.ipv4 { ipv4_size(payload.len()) } else { length(payload.len()) };
        if counted > u16::MAX.into() {
            Err(Error::PayloadTooLong)
        } else {
            Ok(length(payload.len()) as u16)
        }
    }

    /// The ones' complement of the ones' complement sum (RFC 1071). That sum is the remainder
    /// modulo 0xFFFF, and this way a result of 0 comes out as 0xFFFF, as RFC 768 asks.
    fn checksum(&self, header: Header, payload: &[u8]) -> u16 {
        const PROTOCOL: u16 = 17;
        // Both pseudo-headers repeat the length.
        let words =
            [PROTOCOL, header.length, header.source_port, header.destination_port, header.length];
        let total = self.sum + words.into_iter().map(u64::from).sum::<u64>() + add_words(payload);
        !((total % 0xFFFF) as u16)
    }
}
