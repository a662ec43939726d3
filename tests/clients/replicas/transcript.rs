//! Gives packets to Rust's receiver, and notes what every other must then say.

use manja_wire::replica::Receiver;
use manja_wire::{ErrorKind, WireFormat};
use serde_json::Value;

use crate::both::Both;
use crate::driver::{Answer, assert_all_answer, describe, to_hex};
use crate::model::{Report, crc};

pub type Lines = Vec<(String, Answer)>;
pub type Verdict = Result<u32, ErrorKind>;

pub struct Transcript<T> {
    /// The model beside Rust's receiver knows each entity's image, and the seed of a checksum.
    pub both: Both<T>,
    limit: Option<usize>,
    name: String,
    schema: Value,
    lines: Lines,
    verdicts: Vec<Verdict>,
}

/// The answer to `absorb`.
pub fn outcome<T: WireFormat>(verdict: Verdict, receiver: &Receiver<T>) -> String {
    let verdict = verdict.map_or_else(|kind| format!("! {kind:?}"), |tick| tick.to_string());
    format!("{verdict} {} {} ", to_hex(&receiver.ack().pack_to_vec().unwrap()), receiver.len())
}

pub fn assert_agreed(transcripts: impl IntoIterator<Item = Lines>) {
    assert_all_answer(transcripts.into_iter().flatten());
}

impl<T: WireFormat> Transcript<T> {
    pub fn new(limit: Option<usize>) -> Self {
        let (name, schema) = describe::<T>();
        let mut new =
            Self { both: Both::new(), limit, name, schema, lines: vec![], verdicts: vec![] };
        new.replace_receiver();
        new
    }

    pub fn replace_receiver(&mut self) {
        self.both = self.limit.map_or_else(Both::new, Both::with_limit);
        let limit = self.limit.map_or(String::new(), |limit| format!(" {limit}"));
        self.lines.push((format!("receiver {}{limit}", self.name), Answer::default()));
    }

    /// Delivers the packet of these contents whose checksum holds.
    pub fn deliver_sealed(&mut self, contents: &[u8]) -> Verdict {
        let seed = self.both.model.seed(contents).unwrap_or(0);
        self.deliver(&[contents, &crc(seed, contents).to_be_bytes()].concat())
    }

    pub fn deliver(&mut self, packet: &[u8]) -> Verdict {
        let verdict = self.both.unpack(packet);
        let entities = self.both.model.entities();
        let entity = |id| &entities[entities.partition_point(|&(held, ..)| held < id)];
        let mut answer = Answer::of(&outcome(verdict, &self.both.receiver));
        for change in self.both.model.changes() {
            answer = match *change {
                Report::Added(id) => self.show(answer.text("+"), entity(id)),
                Report::Changed(id) => self.show(answer.text("~"), entity(id)),
                Report::Removed(id) => answer.text(&format!("-{id} ")),
            };
        }
        self.lines.push((format!("replica {} {}", self.name, to_hex(packet)), answer));
        self.verdicts.push(verdict);
        verdict
    }

    /// Asks for every entity.
    pub fn list(&mut self) {
        let entities = self.both.model.entities();
        let all = entities.iter().fold(Answer::default(), |all, entity| self.show(all, entity));
        self.lines.push((format!("held {}", self.name), all));
    }

    /// Asks for one entity, which may not be held.
    pub fn find(&mut self, id: u64) {
        let answer = match self.both.model.entities().iter().find(|&&(held, ..)| held == id) {
            Some(entity) => self.show(Answer::default(), entity),
            None => Answer::of("none"),
        };
        self.lines.push((format!("find {} {id}", self.name), answer));
    }

    fn show(&self, before: Answer, (id, image, tick): &(u64, Vec<u8>, u32)) -> Answer {
        before.text(&format!("{id}@{tick} ")).leaves(&self.schema, image)
    }

    /// Asserts that at least so many packets were accepted, and that each of these refusals was met.
    #[track_caller]
    pub fn assert_covers(&self, least: usize, refusals: &[ErrorKind]) {
        let accepted = self.verdicts.iter().flatten().count();
        assert!(accepted >= least, "{accepted} of {} accepted", self.verdicts.len());
        for &kind in refusals {
            assert!(self.verdicts.contains(&Err(kind)), "no packet was {kind:?}");
        }
    }

    pub fn finish(mut self) -> Lines {
        self.list();
        self.lines
    }
}
