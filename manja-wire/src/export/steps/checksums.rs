//! The steps of a struct or variant that has `checksum` or `computed` fields, and those of its checksums.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Step;
use super::expression::Holds::Number;
use super::expression::{Expr, Term, call};
use super::lowering::{BIT, Lowering, Member, order};
use crate::export::schema::{Algorithm, Checksum, Crc, Shape, Type, Word};

/// Where some fields start, by their positions. The position after the last is that of their end.
pub(super) type Offsets<'a> = BTreeMap<usize, Expr<'a>>;

/// Each with its position.
fn checksums<'a>(members: &[Member<'a>]) -> Vec<(usize, &'a Checksum)> {
    let each = members.iter().enumerate();
    each.filter_map(|(own, (field, _))| Some((own, field.checksum.as_ref()?))).collect()
}

impl<'a> Lowering<'a> {
    pub(super) fn sums_from_start(&self, ty: &Type) -> bool {
        ty.fields()
            .iter()
            .any(|field| field.checksum.as_ref().is_some_and(|checksum| checksum.over.is_none()))
    }

    /// The steps of all the fields, but for a writer's checksums, which are left as zeros.
    pub(super) fn fields_to_fill(&mut self, members: &[Member<'a>]) -> Offsets<'a> {
        let (sums, mut offsets, mut done) = (checksums(members), Offsets::new(), 0);
        let (reads, outer) = (self.reads(), self.computed.len());
        let is_late = |at: usize| {
            let field = members.get(at).map(|(field, _)| field);
            field.is_some_and(|field| field.checksum.is_some() || field.computed && !reads)
        };
        let bounds_a_sum = |at: usize| {
            sums.iter().any(|(own, sum)| {
                sum.over.is_some_and(|over| over.first == at) || sum.fields(*own).end == at
            })
        };
        if !reads {
            self.declare_computed(members);
        }
        for position in 0..=members.len() {
            if is_late(position) || bounds_a_sum(position) {
                self.fields(&members[done..position]);
                done = position;
                offsets.insert(position, self.keep("at", Number, BIT));
            }
            for &(own, checksum) in sums
                .iter()
                .filter(|(own, sum)| reads && sum.fields(*own).end.max(own + 1) == position)
            {
                self.checksum(&members[own], own, checksum, &offsets);
            }
            if is_late(position) {
                let member @ (field, place) = &members[position];
                match field.node.bits {
                    _ if reads => self.field(member),
                    bits if bits.min == bits.max => self.zeros(place, bits.max, false),
                    // It is written after the others, and then moved here.
                    _ => {}
                }
                done = position + 1;
            }
        }
        self.fields(&members[done..]);
        if !reads {
            self.write_computed(members, outer, &mut offsets);
        }
        offsets
    }

    /// A writer's checksums, each after those that it sums.
    pub(super) fn write_sums(&mut self, members: &[Member<'a>], offsets: &Offsets<'a>) {
        let mut waiting = if self.reads() { Vec::new() } else { checksums(members) };
        while let Some(ready) = waiting.iter().position(|(own, sum)| {
            !waiting.iter().any(|(other, _)| other != own && sum.fields(*own).contains(other))
        }) {
            let (own, checksum) = waiting.remove(ready);
            self.checksum(&members[own], own, checksum, offsets);
        }
    }

    fn checksum(
        &mut self,
        (field, place): &Member<'a>,
        own: usize,
        checksum: &'a Checksum,
        offsets: &Offsets<'a>,
    ) {
        let from = checksum.over.map_or(self.start.as_ref(), |over| offsets.get(&over.first));
        let (from, to) = (from.expect("it has been kept"), &offsets[&checksum.fields(own).end]);
        let before = if let Shape::Reserved { before, .. } = field.node.shape { before } else { 0 };
        let (at, number) = (offsets[&own].then("+", before), place.integer());
        let word = Word {
            width: number.width,
            little_endian: number.little_endian || self.lsb_start.is_some(),
        };
        // To the runtimes, the Internet checksum is the CRC of no bits, and `refout` makes its words little-endian.
        let Crc { width, poly, init, refin, refout, xorout } = match checksum.algorithm {
            Algorithm::Internet => Crc { refout: word.little_endian, ..Crc::default() },
            Algorithm::Crc(crc) => crc,
        };
        let [poly, init] = [poly, init].map(|bits| Term::Mask(bits.unbounded_shl(64 - width)));
        let sum = call!(
            "sum",
            from,
            to,
            &at,
            word.width,
            Term::Bytes(&checksum.salt),
            width,
            poly,
            init,
            refin,
            refout,
            Term::Mask(xorout)
        );
        self.push(Step::Do(call!("checksum", place, sum, at, word.width, order(word))));
    }
}
