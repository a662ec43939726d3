//! Pairs the types that two protocols send: plain ones by their order, and streams by their kind and
//! fingerprint. Here a replica is a stream too.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;

use super::versions::{Both, Comparison, Effect, NEW, OLD, Place};
use super::{Break, Declared};
use crate::export::schema::{self, Schema};

/// Neither kind reads the packets of the other.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Deltas,
    Replica,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Deltas => "stream of deltas",
            Self::Replica => "replica",
        }
    }

    /// What makes its packets.
    fn source(self) -> &'static str {
        match self {
            Self::Deltas => "an encoder",
            Self::Replica => "a sender",
        }
    }
}

/// A stream of either kind.
#[derive(Clone, Copy, PartialEq)]
struct Stream {
    kind: Kind,
    /// Of its type.
    index: usize,
    fingerprint: u32,
}

pub(super) struct Roots<'a> {
    comparison: Comparison<'a>,
    old: &'a Schema,
    new: &'a Schema,
    declared: &'a Declared,
    /// The new streams that no released decoder reads, and that no break has named yet.
    fresh_streams: Vec<Stream>,
    /// A type may be sent both plain and as a stream, and its breaks are told once.
    compared: BTreeSet<Both<usize>>,
}

impl<'a> Roots<'a> {
    pub(super) fn compare(old: &'a Schema, new: &'a Schema, declared: &'a Declared) -> Vec<Break> {
        let fresh = streams_of(new).filter(|&stream| carrying(old, stream).is_empty());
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
        self.look_alike(types) || streams_of(self.new).any(|new| new.index == types[NEW])
    }

    fn look_alike(&self, [was, is]: Both<usize>) -> bool {
        self.old.types[was].name == self.new.types[is].name
    }

    fn removed_plain_type(&mut self, was: usize) {
        match self.take_fresh_stream(|roots, new| roots.look_alike([was, new.index])) {
            Some(stream) => self.report(
                NEW,
                stream.index,
                Effect::Misread,
                &format!(
                    "the type was sent plain, and is now sent only as a {}",
                    stream.kind.name()
                ),
            ),
            None => self.report(OLD, was, Effect::Refused, "the type was removed"),
        }
    }

    fn streams(&mut self) {
        for released in streams_of(self.old) {
            let served = self.serving(released);
            if served.is_empty() {
                self.lost_stream(released);
            }
            for stream in served {
                self.types([released.index, stream.index]);
            }
        }
        if streams_of(self.old).next().is_none() {
            for stream in core::mem::take(&mut self.fresh_streams) {
                let change = if self.new_plain_types().contains(&stream.index) {
                    &format!("a {} was added, and the other version has none", stream.kind.name())
                } else {
                    "the type was added"
                };
                self.report(NEW, stream.index, Effect::Refused, change);
            }
        }
    }

    /// The new streams that would reach the decoder of a released one.
    fn serving(&self, released: Stream) -> Vec<Stream> {
        let (olds, mut news) = (carrying(self.old, released), carrying(self.new, released));
        if olds.len() > 1 {
            // The release gave one id to several streams, so its peers tell them apart in some other way.
            let own = &self.old.types[released.index];
            let ty = |stream: &Stream| &self.new.types[stream.index];
            let rank = olds.iter().position(|&old| old == released).unwrap_or(0);
            let heir = (news.iter().position(|new| ty(new).id() == own.id()))
                .or(news.iter().position(|new| ty(new).fingerprint == own.fingerprint))
                .unwrap_or(rank);
            news = news.get(heir).copied().into_iter().collect();
        }
        news
    }

    fn lost_stream(&mut self, released: Stream) {
        let (was, kind) = (released.index, released.kind.name());
        let Some(stream) = self.take_successor(released) else {
            let added = self.new_plain_types().get(surely_plain(self.old).len()..);
            let (effect, change) = if added.is_some_and(|added| !added.is_empty()) {
                (
                    Effect::Misread,
                    format!("the {kind} was removed, and a plain type stands in its place"),
                )
            } else {
                (Effect::Refused, format!("the {kind} was removed"))
            };
            return self.report(OLD, was, effect, &change);
        };
        let (name, id) = (self.old.types[was].id(), released.fingerprint);
        let source = released.kind.source();
        let change = if stream.kind != released.kind {
            format!(
                "`{name}` was sent as a {kind}, and a {} stands in its place, so keep {source} of that",
                stream.kind.name()
            )
        } else if self.declared.stream_ids.contains(&stream.fingerprint) {
            format!(
                "the `stream_id` is {:#010X}, but the stream of `{name}` carried {id:#010X}, so write \
                 `stream_id = {id:#010X}` or keep {source} of that",
                stream.fingerprint
            )
        } else {
            format!(
                "a {kind} needs the very same type and keys as `{name}`, so keep {source} of that"
            )
        };
        self.report(NEW, stream.index, Effect::Refused, &change);
    }

    /// The fresh stream that is likeliest to be meant in place of a lost one.
    fn take_successor(&mut self, lost: Stream) -> Option<Stream> {
        let is_alike = |roots: &Self, new: Stream| roots.look_alike([lost.index, new.index]);
        (self.take_fresh_stream(|roots, new| new.kind == lost.kind && is_alike(roots, new)))
            .or_else(|| self.take_fresh_stream(is_alike))
            .or_else(|| self.take_fresh_stream(|_, new| new.kind == lost.kind))
            .or_else(|| self.take_fresh_stream(|_, _| true))
    }

    fn take_fresh_stream(&mut self, suits: impl Fn(&Self, Stream) -> bool) -> Option<Stream> {
        let at = self.fresh_streams.iter().position(|&stream| suits(self, stream))?;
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

/// In the order in which their types join the roots.
fn streams_of(schema: &Schema) -> impl DoubleEndedIterator<Item = Stream> {
    let of_kind = |kind| {
        move |stream: &schema::Stream| Stream {
            kind,
            index: stream.of.index,
            fingerprint: stream.fingerprint,
        }
    };
    let deltas = schema.streams.iter().map(of_kind(Kind::Deltas));
    deltas.chain(schema.replicas.iter().map(of_kind(Kind::Replica)))
}

/// The schema's streams that have the kind and the fingerprint of `stream`.
fn carrying(schema: &Schema, stream: Stream) -> Vec<Stream> {
    let is_same =
        |other: &Stream| (other.kind, other.fingerprint) == (stream.kind, stream.fingerprint);
    streams_of(schema).filter(is_same).collect()
}

/// The roots that must have been added with `with`. The others are the types of streams, in the streams'
/// order, and a schema does not say whether they were sent plain as well.
fn surely_plain(schema: &Schema) -> &[usize] {
    let mut streams = streams_of(schema).rev();
    let streamed = schema.roots.iter().rev();
    let streamed = streamed.take_while(|&&root| streams.any(|stream| stream.index == root));
    &schema.roots[..schema.roots.len() - streamed.count()]
}
