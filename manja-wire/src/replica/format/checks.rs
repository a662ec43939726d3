//! The checksum of a packet, and the sums by which both ends know that they agree on which packets have arrived.

pub(crate) const CHECKSUM: usize = 4;

/// The CRC-32 of zlib, carried on from `seed`.
pub(crate) fn checksum(seed: u32, bytes: &[u8]) -> u32 {
    let step = |table: usize, byte: u8| REMAINDERS[table][usize::from(byte)];
    let (words, rest) = bytes.as_chunks::<TABLES>();
    let crc = words.iter().fold(!seed, |crc, word| {
        let [a, b, c, d, rest @ ..] = word;
        let first = (crc ^ u32::from_le_bytes([*a, *b, *c, *d])).to_le_bytes();
        let bytes = first.iter().chain::<&[u8; TABLES - 4]>(rest);
        bytes.zip((0..TABLES).rev()).fold(0, |crc, (&byte, table)| crc ^ step(table, byte))
    });
    !rest.iter().fold(crc, |crc, byte| crc >> 8 ^ step(0, crc as u8 ^ byte))
}

const TABLES: usize = 8;

/// The remainder of each byte, followed by as many zero bytes as its table's index.
static REMAINDERS: [[u32; 256]; TABLES] = {
    let (mut tables, mut byte) = ([[0; 256]; TABLES], 0);
    while byte < 256 {
        let (mut crc, mut bit) = (byte as u32, 0);
        while bit < 8 * TABLES {
            crc = crc >> 1 ^ if crc & 1 == 1 { 0xEDB8_8320 } else { 0 };
            tables[bit / 8][byte] = crc;
            bit += 1;
        }
        byte += 1;
    }
    tables
};

/// Two sums over the packets that a receiver has accepted in an epoch.
#[derive(Clone, Copy, Default)]
pub(crate) struct History {
    /// It is in every ack, so that the sender can check what it makes of that.
    pub(crate) tally: u32,
    /// It is in no ack, but in the seed of every checksum. So if the sender is mistaken all the same, its packets
    /// are refused and not misread.
    proof: u32,
}

impl History {
    /// With one more packet, by its checksum.
    pub(crate) fn and(self, checksum: u32) -> Self {
        let token = mix(checksum);
        Self { tally: self.tally.wrapping_add(token), proof: self.proof.wrapping_add(mix(token)) }
    }

    /// Of the checksum of the packet with this `sequence`, whose anchor has this history.
    pub(crate) fn seed(self, sequence: u32) -> u32 {
        self.proof.wrapping_add(sequence)
    }
}

fn mix(word: u32) -> u32 {
    let round = |word: u32| (word ^ word >> 16).wrapping_mul(0x9E37_79B1);
    round(round(round(word)))
}

#[cfg(test)]
mod tests {
    use super::checksum;

    #[test]
    fn the_checksum_has_the_catalogued_check_value() {
        assert_eq!(checksum(0, b"123456789"), 0xCBF4_3926);
        assert_eq!(checksum(checksum(0, b"12"), b"3456789"), 0xCBF4_3926);
    }
}
