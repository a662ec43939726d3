//! The bytes that each contender sends in each scene.

use std::fmt::Debug;

use manja_wire::WireFormat;

use super::scenes::{self, TICKS_A_DEPARTURE};
use super::{Link, Stream, town};

pub const LAG_1: &str = "lag 1";
pub const LAG_3: &str = "lag 3";
pub const RESTING_FIELDS: &str = "20 resting fields a body";
pub const RESTING_BODIES: &str = "1,000 resting bodies, after the first packet";
pub const DEPARTURE: &str = "1,000 resting bodies, one leaves";
pub const TOWN: &str = "the town, a client";
pub const UNCHANGED: &str = "nothing changed, after the first packet";

/// Mean bytes of the packets that count.
pub struct Row {
    pub name: &'static str,
    pub plain: f64,
    pub ours: f64,
    /// manja-wire's for the same ticks of the match alone, at lag 1.
    pub match_alone: f64,
    pub rivals: Vec<(&'static str, f64)>,
}

/// The widths that tell the scenes' types apart, for contenders that work on their integers.
#[derive(Clone, Copy)]
pub struct Shape {
    pub count_bits: usize,
    pub id_bits: usize,
    pub resting_fields: usize,
}

const MATCH: Shape = Shape { count_bits: 5, id_bits: 4, resting_fields: 0 };
const LADEN: Shape = Shape { resting_fields: 20, ..MATCH };
const WIDE: Shape = Shape { count_bits: 14, id_bits: 14, resting_fields: 0 };

/// The length of every packet of one contender in one harness.
pub type Lengths = Vec<usize>;
/// Runs other contenders on the plain bytes, each in all of its harnesses.
pub type Rivals = fn(&[Vec<u8>], Shape, Link) -> Vec<(&'static str, Vec<Lengths>)>;

pub const NO_RIVALS: Rivals = |_, _, _| Vec::new();
#[cfg(feature = "peers")]
pub const RIVALS: Rivals = super::rivals::run;
#[cfg(not(feature = "peers"))]
pub const RIVALS: Rivals = NO_RIVALS;

struct Run {
    plain: Lengths,
    ours: Lengths,
    rivals: Vec<(&'static str, Vec<Lengths>)>,
}

impl Run {
    fn of<T>(values: Vec<T>, shape: Shape, link: Link, rivals: Rivals) -> Self
    where
        T: WireFormat + Debug + PartialEq,
    {
        let lengths = |packets: &[Vec<u8>]| packets.iter().map(Vec::len).collect();
        let plain: Vec<_> = values.iter().map(|value| value.pack_to_vec().unwrap()).collect();
        let ours = lengths(&Stream::record(values, link).packets);
        Self { plain: lengths(&plain), ours, rivals: rivals(&plain, shape, link) }
    }
}

pub fn rows(rivals: Rivals) -> Vec<Row> {
    let ticks = scenes::ticks();
    let [prompt, late, lossy] = [Link::LAG_1, Link::LAG_3, Link::LOSSY]
        .map(|link| Run::of(ticks.clone(), MATCH, link, rivals));
    let laden = Run::of(scenes::with_resting_fields(&ticks), LADEN, Link::LAG_1, rivals);
    let frozen = Run::of(scenes::frozen(&ticks), MATCH, Link::LAG_1, rivals);
    let crowd = scenes::with_resting_bodies(&ticks, 1000);
    let [crowded, thinning] = [crowd.clone(), scenes::with_departures(crowd)]
        .map(|values| Run::of(values, WIDE, Link::LAG_1, rivals));

    let row = |name, run: &Run, counts: fn(usize) -> bool| {
        let mean = |lengths: &Lengths| {
            let counted = || (0..lengths.len()).filter(|&turn| counts(turn));
            counted().map(|turn| lengths[turn]).sum::<usize>() as f64 / counted().count() as f64
        };
        let least = |harnesses: &[Lengths]| harnesses.iter().map(mean).fold(f64::MAX, f64::min);
        Row {
            name,
            plain: mean(&run.plain),
            ours: mean(&run.ours),
            match_alone: mean(&prompt.ours),
            rivals: run.rivals.iter().map(|(name, harnesses)| (*name, least(harnesses))).collect(),
        }
    };
    vec![
        row(LAG_1, &prompt, |_| true),
        row(LAG_3, &late, |_| true),
        row("lag 3, 10% loss each way", &lossy, |_| true),
        row(RESTING_FIELDS, &laden, |_| true),
        row("1,000 resting bodies, the first packet", &crowded, |turn| turn == 0),
        row(RESTING_BODIES, &crowded, |turn| turn > 0),
        row(DEPARTURE, &thinning, |turn| turn > 0 && turn % TICKS_A_DEPARTURE == 0),
        row(UNCHANGED, &frozen, |turn| turn > 0),
        town_row(TOWN, town::streams(town::PLAYED_TICKS.end)),
        town_row(
            "the town, a client, nearest first",
            town::streams_by_distance(town::PLAYED_TICKS.end),
        ),
    ]
}

/// The other contenders are written for the match's bodies, and do not run here.
fn town_row(name: &'static str, streams: impl Iterator<Item = Stream<game::View>>) -> Row {
    let (mut plain, mut ours, mut packets) = (0, 0, 0.0);
    for stream in streams {
        for tick in town::PLAYED_TICKS {
            plain += stream.values[tick].packed_size().unwrap();
            ours += stream.packets[tick].len();
            packets += 1.0;
        }
    }
    Row {
        name,
        plain: plain as f64 / packets,
        ours: ours as f64 / packets,
        match_alone: 0.0,
        rivals: Vec::new(),
    }
}
