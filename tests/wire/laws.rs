//! Seeded properties of a protocol that uses every attribute.

use fastrand::Rng;
use manja_wire::{ErrorKind, WireFormat};

use crate::common::assert_bytes;
use crate::common::deep::{Envelope, Message, Packet};
use crate::common::generate::Generator;
use crate::common::kite::Kite;

#[test]
fn values_and_bytes_match_the_bit_at_a_time_model() {
    let mut generator = Generator::new(1);
    for _ in 0..1500 {
        // A packet starts on a byte boundary, and in an envelope one bit after it.
        let (packet, bytes) = generator.packet();
        assert_bytes(&packet, &bytes);
        let (envelope, bytes) = generator.envelope();
        assert_bytes(&envelope, &bytes);
    }
}

#[test]
fn every_truncation_is_an_unexpected_end_or_fewer_messages() {
    let mut generator = Generator::new(2);
    for _ in 0..150 {
        let (packet, bytes) = generator.packet();
        for len in 0..bytes.len() {
            match Packet::unpack(&bytes[..len]) {
                Ok(shorter) => assert!(
                    packet.messages.starts_with(&shorter.messages)
                        && shorter.packed_size().unwrap() == len
                ),
                Err(error) => assert!(
                    error.kind() == ErrorKind::UnexpectedEnd
                        && error.bit_offset() <= 8 * len as u64,
                    "{error}"
                ),
            }
        }
        for message in &packet.messages {
            let bytes = message.pack().unwrap();
            for len in 0..bytes.len() {
                assert_eq!(
                    Message::unpack(&bytes[..len]).unwrap_err().kind(),
                    ErrorKind::UnexpectedEnd
                );
            }
        }
    }
}

#[test]
fn every_short_buffer_is_too_small_and_the_exact_one_is_enough() {
    let mut generator = Generator::new(3);
    for _ in 0..150 {
        let (envelope, bytes) = generator.envelope();
        let mut buffer = vec![0xAA; bytes.len()];
        for len in 0..bytes.len() {
            assert_eq!(
                envelope.pack_into(&mut buffer[..len]).unwrap_err().kind(),
                ErrorKind::BufferTooSmall
            );
        }
        assert_eq!((envelope.pack_into(&mut buffer).unwrap(), buffer), (bytes.len(), bytes));
    }
}

#[test]
fn a_damaged_packet_is_refused_or_packs_back_to_the_same_bytes() {
    let mut generator = Generator::new(4);
    let (mut accepted, mut kinds) = (0, std::collections::HashSet::new());
    for _ in 0..15_000 {
        let (_, mut bytes) = generator.envelope();
        generator.damage(&mut bytes);
        match Envelope::unpack(&bytes) {
            Ok(envelope) => {
                let again = envelope.pack_to_vec().unwrap();
                assert!(
                    again == bytes
                        || !envelope.packet.is_canonical() && Envelope::unpack(&again).is_ok(),
                    "{bytes:02X?}"
                );
                accepted += 1;
            }
            Err(error) => {
                let message = error.to_string();
                assert!(
                    message.starts_with("Envelope") && !message.contains("two different answers"),
                    "{message}"
                );
                kinds.insert(error.kind());
            }
        }
    }
    // All but `BufferTooSmall` and `TrailingBytes`, which `until_end` rules out.
    assert!(accepted > 1000 && kinds.len() == 9, "{accepted} accepted, {kinds:?}");
}

#[test]
fn arbitrary_bytes_are_a_kite_or_name_the_field_at_fault() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..5000 {
        let bytes = (rng.u64(..) & rng.u64(..)).to_be_bytes();
        match Kite::unpack(&bytes) {
            Ok(kite) => assert_eq!(kite.pack().unwrap(), bytes),
            Err(error) if bytes[0] > 15 => assert!(error.to_string().starts_with("Kite.id: ")),
            Err(error) => assert!(bytes[7] > 7 && error.to_string().starts_with("Kite.flags: ")),
        }
    }
}
