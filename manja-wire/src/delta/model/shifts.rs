//! Matches the elements of a list that has no keys, and the bytes of text, by what they hold.
//!
//! It sets aside what is the same at both ends. In what is left it looks for one long run that has only
//! shifted, and then does the same on either side of that run. Whatever has no such run is matched by position.

use core::ops::Range;

use super::align::{Matcher, Side};
use super::image::CHUNK;
use super::marks::{Mark, children};

/// A shorter run takes about as many bits to describe as to send again.
const LEAST_BITS: u32 = 64;
/// A shorter run may be alike by chance, unless it is much of the list. Taking it for a shift would part
/// the moving elements around it from their cells.
const LEAST_ELEMENTS: u32 = 16;
/// In a list that is mostly one value, such as a tile map, even long runs are alike by chance. So one that keeps its
/// length has shifted only if this many of the run's elements, or half of them, would otherwise have changed.
const LEAST_DIFFERENCES: u32 = 6;
/// Where a run is looked for in the new elements, in hundredths of their number. They are uneven, so that edits
/// at even distances do not fall on them all.
const PROBES: [u32; 4] = [47, 13, 89, 67];

#[derive(Clone, Copy, PartialEq)]
enum Elements {
    Fixed {
        bits: u32,
    },
    /// Bytes that are sent anew where they differ, since text does not drift as numbers do.
    Text,
    Varying,
}

/// The list in the baseline or in the new value.
#[derive(Clone, Copy)]
struct List {
    mark: Mark,
    len: u32,
    /// For varying elements, where the indexes of their marks lie on the matcher's stack.
    stacked: usize,
}

#[derive(Clone, Copy)]
struct Lists {
    elements: Elements,
    old: List,
    new: List,
}

/// Elements that are the same in both lists, by their indexes there.
#[derive(Clone, Copy)]
struct Common {
    old: u32,
    new: u32,
    len: u32,
}

impl Matcher<'_> {
    pub(super) fn fixed_elements(&mut self, old: Mark, new: Mark, bits: u32) {
        let [old, new] = [old, new].map(|mark| List { mark, len: mark.len() / bits, stacked: 0 });
        self.between(
            &Lists { elements: Elements::Fixed { bits }, old, new },
            0..old.len,
            0..new.len,
        );
    }

    pub(super) fn text(&mut self, old: Mark, new: Mark) {
        let [old, new] = [old, new].map(|mark| List { mark, len: mark.len() / 8, stacked: 0 });
        self.between(&Lists { elements: Elements::Text, old, new }, 0..old.len, 0..new.len);
    }

    pub(super) fn varying_elements(&mut self, old_list: u32, new_list: u32) {
        let [old, new] = [(self.old, old_list), (self.new, new_list)].map(|(side, list)| {
            let stacked = self.stack.len();
            self.stack.extend(children(side.marks, list));
            List { mark: side.mark(list), len: (self.stack.len() - stacked) as u32, stacked }
        });
        self.between(&Lists { elements: Elements::Varying, old, new }, 0..old.len, 0..new.len);
    }

    /// Matches these elements of the new list with those of the old one.
    fn between(&mut self, lists: &Lists, mut old: Range<u32>, mut new: Range<u32>) {
        let most = old.len().min(new.len()) as u32;
        let head = Common {
            old: old.start,
            new: new.start,
            len: self.same_after(lists, old.start, new.start, most),
        };
        let mut len = self.same_before(lists, old.end, new.end, most - head.len);
        if self.new_bits(lists, new.end - len..new.end).len() <= LEAST_BITS as usize / 2 {
            len = 0;
        }
        let tail = Common { old: old.end - len, new: new.end - len, len };
        (old, new) = (old.start + head.len..tail.old, new.start + head.len..tail.new);

        self.reuse_common(lists, head);
        if let Some(run) = self.shifted_run(lists, old.clone(), new.clone()) {
            self.between(lists, old.start..run.old, new.start..run.new);
            self.reuse_common(lists, run);
            self.between(lists, run.old + run.len..old.end, run.new + run.len..new.end);
        } else {
            self.by_position(lists, old, new);
        }
        self.reuse_common(lists, tail);
    }

    fn by_position(&mut self, lists: &Lists, old: Range<u32>, new: Range<u32>) {
        match lists.elements {
            Elements::Fixed { .. } => self.reuse_common(
                lists,
                Common { old: old.start, new: new.start, len: old.len().min(new.len()) as u32 },
            ),
            Elements::Text => {}
            Elements::Varying => {
                for (old, new) in old.zip(new) {
                    self.element(self.mark_index(lists.old, old), self.mark_index(lists.new, new));
                }
            }
        }
    }

    fn shifted_run(&self, lists: &Lists, old: Range<u32>, new: Range<u32>) -> Option<Common> {
        if old.is_empty() || self.new_bits(lists, new.clone()).len() < LEAST_BITS as usize {
            return None;
        }
        // A list that keeps its length has most often only changed in place, and must stay quick to match.
        let may_be_in_place = old.len() == new.len() && lists.elements != Elements::Text;
        let probes = if may_be_in_place { &PROBES[..1] } else { &PROBES };
        let mut runs = probes.iter().filter_map(|&hundredths| {
            let probe = new.start + (new.len() as u64 * u64::from(hundredths) / 100) as u32;
            self.run_through(lists, probe, old.clone(), new.clone())
        });
        runs.next().filter(|run| {
            let in_place = Common { old: old.start + (run.new - new.start), ..*run };
            !may_be_in_place || run.old != in_place.old && self.differs_often(lists, in_place)
        })
    }

    /// Whether so many of these pairs differ that a shift explains them better than changes in place.
    fn differs_often(&self, lists: &Lists, pairs: Common) -> bool {
        let mut seen = 0;
        (0..LEAST_DIFFERENCES.min(pairs.len.div_ceil(2))).all(|_| {
            let left = pairs.len - seen;
            let same = self.same_after(lists, pairs.old + seen, pairs.new + seen, left);
            seen += same + 1;
            same < left
        })
    }

    /// The run that holds the new element `probe`, and that has shifted the least.
    fn run_through(
        &self,
        lists: &Lists,
        probe: u32,
        old: Range<u32>,
        new: Range<u32>,
    ) -> Option<Common> {
        let bits = self.new_bits(lists, probe..new.end);
        let width = (bits.end - bits.start).clamp(1, CHUNK);
        let wanted = self.new.image.get(bits.start, width);
        let in_place = old.start + (probe - new.start);
        let try_at = |index: u32| {
            if self.old.image.get(self.start(lists, self.old, lists.old, index), width) != wanted {
                return None;
            }
            let after =
                self.same_after(lists, index, probe, (old.end - index).min(new.end - probe));
            if after == 0 {
                // Looking back from each of many equal elements would take quadratic time.
                return None;
            }
            let before =
                self.same_before(lists, index, probe, (index - old.start).min(probe - new.start));
            let run = Common { old: index - before, new: probe - before, len: before + after };
            let is_long = self.new_bits(lists, run.new..run.new + run.len).len()
                >= LEAST_BITS as usize
                && (lists.elements == Elements::Text
                    || run.len >= LEAST_ELEMENTS.min(new.len().div_ceil(4) as u32));
            (is_long || index == in_place && lists.elements != Elements::Text).then_some(run)
        };
        let nearest = in_place.min(old.end);
        let (mut later, mut earlier) = (nearest..old.end, (old.start..nearest).rev());
        (0..later.len().max(earlier.len()))
            .find_map(|_| later.next().and_then(try_at).or_else(|| earlier.next().and_then(try_at)))
    }

    /// How many elements, `most` at most, are the same from these two on.
    fn same_after(&self, lists: &Lists, old: u32, new: u32, most: u32) -> u32 {
        longest(most, |run| {
            self.are_same(lists, old + run.start, new + run.start, run.len() as u32)
        })
    }

    /// How many elements, `most` at most, are the same just before these two.
    fn same_before(&self, lists: &Lists, old: u32, new: u32, most: u32) -> u32 {
        longest(most, |run| self.are_same(lists, old - run.end, new - run.end, run.len() as u32))
    }

    fn are_same(&self, lists: &Lists, old: u32, new: u32, len: u32) -> bool {
        let (old, new) =
            (self.old_bits(lists, old..old + len), self.new_bits(lists, new..new + len));
        old.len() == new.len()
            && self.new.image.repeats(new.start, new.end - new.start, self.old.image, old.start)
    }

    fn reuse_common(&mut self, lists: &Lists, run: Common) {
        let new = self.new_bits(lists, run.new..run.new + run.len);
        self.reuse(self.start(lists, self.old, lists.old, run.old), new.start, new.end - new.start);
    }

    fn old_bits(&self, lists: &Lists, elements: Range<u32>) -> Range<u32> {
        self.start(lists, self.old, lists.old, elements.start)
            ..self.start(lists, self.old, lists.old, elements.end)
    }

    fn new_bits(&self, lists: &Lists, elements: Range<u32>) -> Range<u32> {
        self.start(lists, self.new, lists.new, elements.start)
            ..self.start(lists, self.new, lists.new, elements.end)
    }

    /// The first bit of an element. The one after the last starts at the list's end.
    #[inline]
    fn start(&self, lists: &Lists, side: Side<'_>, list: List, index: u32) -> u32 {
        match lists.elements {
            Elements::Fixed { bits } => list.mark.at + index * bits,
            Elements::Text => list.mark.at + index * 8,
            Elements::Varying if index == list.len => list.mark.end,
            Elements::Varying => side.mark(self.mark_index(list, index)).at,
        }
    }

    fn mark_index(&self, list: List, index: u32) -> u32 {
        self.stack[list.stacked + index as usize]
    }
}

/// The greatest length, `most` at most, up to which `holds` is true of every stretch. The stretches that it
/// tries double until one fails, and then halve, so a long run takes few comparisons.
fn longest(most: u32, holds: impl Fn(Range<u32>) -> bool) -> u32 {
    let (mut len, mut step, mut has_failed) = (0, 1, false);
    while step > 0 && len < most {
        let end = most.min(len + step);
        if holds(len..end) {
            (len, step) = (end, if has_failed { step } else { 2 * step });
        } else {
            (step, has_failed) = ((end - len) / 2, true);
        }
    }
    len
}
