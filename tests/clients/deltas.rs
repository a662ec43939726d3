//! Delta streams over a bad link: the same values, refusals and acks as Rust's decoder.

use manja_wire::WireFormat;
use manja_wire::delta::{Decoder, Encoder};

use crate::common::corpus::{corpus, packed};
use crate::common::generate::Generator;
use crate::common::{deep, filled, governed, recorded};
use crate::delta::model::{self, checksum};
use crate::driver::{Answer, assert_all_answer, describe, to_hex};

/// With `forges`, some packets are changed under a checksum that holds, and both ends restart now and then.
fn assert_streams_agree<T: WireFormat>(values: &[T], forges: bool) {
    let (generator, (name, schema)) = (&mut Generator::new(15), describe::<T>());
    let keyframe = Encoder::new().pack_to_vec(&values[0]).unwrap();
    let new_model = model::Decoder::new(u32::unpack(&keyframe[1..5]).unwrap(), T::MAX_SIZE);
    let (mut encoder, mut decoder, mut model) =
        (Encoder::new(), Decoder::<T>::new(), new_model.clone());
    let (mut lines, mut link, mut acks) = (vec![], Vec::<Vec<u8>>::new(), vec![]);
    let (mut deltas, mut refused) = (0, 0);
    for value in values {
        match generator.rng.u32(..400) {
            0 if forges => encoder = Encoder::new(),
            1 if forges => {
                (decoder, model) = (Decoder::new(), new_model.clone());
                lines.push((format!("restart {name}"), Answer::default()));
            }
            _ => {}
        }
        link.push(encoder.pack_to_vec(value).unwrap());
        let late = generator.rng.usize(..link.len().min(70));
        let mut packet =
            link[link.len() - 1 - if generator.rng.u32(..12) == 0 { late } else { 0 }].clone();
        match generator.rng.u32(..30) {
            0..3 => continue,
            3 => generator.damage(&mut packet),
            4..10 if forges => {
                packet.truncate(packet.len() - 2);
                generator.damage(&mut packet);
                packet.extend(checksum(model.seed(&packet).unwrap_or(0), &packet));
            }
            _ => {}
        }
        let plain = model.unpack(&packet, |plain| {
            T::unpack(plain).map(|_| plain.to_vec()).map_err(|error| error.kind())
        });
        assert_eq!(decoder.unpack(&packet).err().map(|error| error.kind()), plain.clone().err());
        let value = match &plain {
            Ok(plain) => Answer::default().leaves(&schema, plain),
            Err(kind) => Answer::of(&format!("! {kind:?} ")),
        };
        let ack = to_hex(&decoder.ack().pack().unwrap());
        lines.push((format!("delta {name} {}", to_hex(&packet)), value.text(&ack)));
        deltas += usize::from(plain.is_ok() && packet[0] < 0x80);
        refused += usize::from(plain.is_err());
        acks.push(decoder.ack());
        acks.iter().nth_back(generator.rng.usize(..4)).inspect(|&&ack| encoder.acknowledge(ack));
    }
    assert!(deltas > values.len() / 4 && refused > 50, "{deltas} deltas, {refused} refused");
    assert_all_answer(lines);
}

#[test]
#[ignore = "needs .ci/install, and motion.csv in the folder that MANJA_DATA names"]
fn the_recorded_match() {
    assert_streams_agree(&recorded::snapshots(), false);
    assert_streams_agree(&recorded::snapshots(), true);
}

/// Values of which each is usually a small change of one shortly before it.
pub fn drifting<T: WireFormat>(parents: &[Vec<u8>]) -> Vec<T> {
    let (generator, mut bytes) = (&mut Generator::new(16), parents[0].clone());
    let step = |seed| {
        if generator.rng.u32(..60) == 0 {
            bytes.clone_from(&parents[generator.rng.usize(..parents.len())]);
        }
        bytes = corpus::<T>(seed, &[bytes.clone()], 6)
            .into_iter()
            .rfind(|bytes| T::unpack(bytes).is_ok())
            .unwrap();
        T::unpack(&bytes).unwrap()
    };
    (0..6000).map(step).collect()
}

#[test]
#[ignore = "needs .ci/install"]
fn values_that_change_their_shape() {
    let mut generator = Generator::new(17);
    assert_streams_agree(&drifting::<deep::Packet>(&[(); 99].map(|()| generator.packet().1)), true);
    assert_streams_agree(&drifting::<governed::Ruled>(&packed(&governed::values())), true);
    assert_streams_agree(&drifting::<filled::Filled>(&packed(&filled::values())), true);
}
