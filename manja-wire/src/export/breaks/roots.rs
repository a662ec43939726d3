//! Pairs the types that two protocols send: plain ones by their order, and streams by their fingerprint.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;

use super::versions::{Both, Comparison, Effect, NEW, OLD, Place};
use super::{Break, Declared};
use crate::export::schema::{Schema, Stream};

pub(super) struct Roots<'a> {
    comparison: Comparison<'a>,
    old: &'a Schema,
    new: &'a Schema,
    declared: &'a Declared,
    /// The new streams that no released decoder reads, and that no break has named yet.
    fresh_streams: Vec<&'a Stream>,
    /// A type may be sent both plain and as a stream, and its breaks are told once.
    compared: BTreeSet<Both<usize>>,
}

impl<'a> Roots<'a> {
    pub(super) fn compare(old: &'a Schema, new: &'a Schema, declared: &'a Declared) -> Vec<Break> {
        let fresh = new.streams.iter().filter(|stream| carrying(old, stream).is_empty());
        let mut roots = Self {
            comparison: Comparison::new(old, new),
            old,
            new,
            declared,
            fresh_streams: fresh.collect(),
            compared: BTreeSet::new(),
        };
        roots.plain_types();
        roots.streams();
        roots.comparison.breaks
    }

    fn plain_types(&mut self) {
        let (released, plain) = (surely_plain(self.old), self.new_plain_types());
        for at in 0..released.len().max(plain.len()) {
            match (self.old.roots.get(at), plain.get(at)) {
                (Some(&was), Some(&is)) if at < released.len() || self.may_be_one([was, is]) => {
                    self.types([was, is])
                }
                (_, Some(&is)) => self.report(NEW, is, Effect::Refused, "the type was added"),
                (Some(&was), None) => self.removed_plain_type(was),
                (None, None) => {}
            }
        }
    }

    fn new_plain_types(&self) -> &'a [usize] {
        &self.new.roots[..self.declared.plain_types]
    }

    /// Whether a new plain type continues a streamed one, which the release may have sent plain as well.
    fn may_be_one(&self, types: Both<usize>) -> bool {
        self.look_alike(types) || self.new.streams.iter().any(|new| new.of.index == types[NEW])
    }

    fn look_alike(&self, [was, is]: Both<usize>) -> bool {
        self.old.types[was].name == self.new.types[is].name
    }

    fn removed_plain_type(&mut self, was: usize) {
        match self.take_fresh_stream(|roots, is| roots.look_alike([was, is])) {
            Some(stream) => self.report(
                NEW,
                stream.of.index,
                Effect::Misread,
                "the type was sent plain, and is now sent only as a stream of deltas",
            ),
            None => self.report(OLD, was, Effect::Refused, "the type was removed"),
        }
    }

    fn streams(&mut self) {
        for released in &self.old.streams {
            let served = self.serving(released);
            if served.is_empty() {
                self.lost_stream(released);
            }
            for stream in served {
                self.types([released.of.index, stream.of.index]);
            }
        }
        if self.old.streams.is_empty() {
            for stream in core::mem::take(&mut self.fresh_streams) {
                let change = if self.new_plain_types().contains(&stream.of.index) {
                    "a stream of deltas was added, and the other version has none"
                } else {
                    "the type was added"
                };
                self.report(NEW, stream.of.index, Effect::Refused, change);
            }
        }
    }

    /// The new streams that would reach the decoder of a released one.
    fn serving(&self, released: &Stream) -> Vec<&'a Stream> {
        let (olds, mut news) = (carrying(self.old, released), carrying(self.new, released));
        if olds.len() > 1 {
            // The release gave one id to several streams, so its peers tell them apart in some other way.
            let own = &self.old.types[released.of.index];
            let ty = |stream: &Stream| &self.new.types[stream.of.index];
            let rank = olds.iter().position(|&old| old == released).unwrap_or(0);
            let heir = (news.iter().position(|new| ty(new).id() == own.id()))
                .or(news.iter().position(|new| ty(new).fingerprint == own.fingerprint))
                .unwrap_or(rank);
            news = news.get(heir).copied().into_iter().collect();
        }
        news
    }

    fn lost_stream(&mut self, released: &Stream) {
        let was = released.of.index;
        let successor = (self.take_fresh_stream(|roots, is| roots.look_alike([was, is])))
            .or_else(|| self.take_fresh_stream(|_, _| true));
        let Some(stream) = successor else {
            let added = self.new_plain_types().get(surely_plain(self.old).len()..);
            let (effect, change) = if added.is_some_and(|added| !added.is_empty()) {
                (
                    Effect::Misread,
                    "the stream of deltas was removed, and a plain type stands in its place",
                )
            } else {
                (Effect::Refused, "the stream of deltas was removed")
            };
            return self.report(OLD, was, effect, change);
        };
        let (name, id) = (self.old.types[was].id(), released.fingerprint);
        let change = if self.declared.stream_ids.contains(&stream.fingerprint) {
            format!(
                "the `stream_id` is {:#010X}, but the stream of `{name}` carried {id:#010X}, so write \
                 `stream_id = {id:#010X}` or keep an encoder of that",
                stream.fingerprint
            )
        } else {
            format!(
                "a stream of deltas needs the very same type and keys as `{name}`, so keep an encoder of that"
            )
        };
        self.report(NEW, stream.of.index, Effect::Refused, &change);
    }

    /// `suits` is given the index of a stream's type.
    fn take_fresh_stream(&mut self, suits: impl Fn(&Self, usize) -> bool) -> Option<&'a Stream> {
        let at = self.fresh_streams.iter().position(|stream| suits(self, stream.of.index))?;
        Some(self.fresh_streams.remove(at))
    }

    fn types(&mut self, types: Both<usize>) {
        if self.compared.insert(types) {
            self.comparison.packets(types);
        }
    }

    fn report(&mut self, side: usize, index: usize, effect: Effect, change: &str) {
        let place = Place::root(self.comparison.ty(side, index).id());
        self.comparison.report(&place, effect, change);
    }
}

/// The schema's streams that have the fingerprint of `stream`.
fn carrying<'a>(schema: &'a Schema, stream: &Stream) -> Vec<&'a Stream> {
    schema.streams.iter().filter(|other| other.fingerprint == stream.fingerprint).collect()
}

/// The roots that must have been added with `with`. The others are the types of streams, in the streams'
/// order, and a schema does not say whether they were sent plain as well.
fn surely_plain(schema: &Schema) -> &[usize] {
    let mut streams = schema.streams.iter().rev();
    let streamed = schema.roots.iter().rev();
    let streamed = streamed.take_while(|&&root| streams.any(|stream| stream.of.index == root));
    &schema.roots[..schema.roots.len() - streamed.count()]
}
