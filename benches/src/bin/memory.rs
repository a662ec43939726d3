//! Prints a table of the memory that one delta encoder holds. With the argument `senders`, it prints the
//! bytes of each of the town's replica senders instead. `outage` after that gives their links one.
//!
//! It is a program of its own, so that the counting allocator slows nothing that is timed.

use std::alloc::{GlobalAlloc, Layout, System};
use std::fmt::Debug;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use manja_wire::WireFormat;
use manja_wire::delta::Encoder;
use manja_wire_benches::deltas::{Link, Stream, scenes, town};
use manja_wire_benches::replicas::studies::sender_heaps;

static HELD: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call goes to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn most_held<T: WireFormat + Debug + PartialEq>(stream: &Stream<T>) -> usize {
    let mut buffer = vec![0; Encoder::<T>::MAX_SIZE];
    let before = HELD.load(Relaxed);
    let (mut encoder, mut most) = (Encoder::new(), 0);
    for turn in 0..stream.values.len() {
        stream.replay(turn, &mut encoder, &mut buffer);
        most = most.max(HELD.load(Relaxed) - before);
    }
    size_of_val(&encoder) + most
}

fn print_row<T: WireFormat + Clone + Debug + PartialEq>(name: &str, values: &[T]) {
    let [prompt, mut late] =
        [Link::LAG_1, Link::LAG_3].map(|link| Stream::record(values.to_vec(), link));
    let [lag_1, lag_3] = [&prompt, &late].map(most_held);
    late.acks.fill(None);
    let [lag_1, lag_3, no_acks] = [lag_1, lag_3, most_held(&late)].map(|bytes| bytes as f64 / 1e3);
    println!("| {name} | {lag_1:.1} | {lag_3:.1} | {no_acks:.1} |");
}

fn main() {
    let is_given = |word| std::env::args().any(|argument| argument == word);
    if is_given("senders") {
        let heaps = sender_heaps(|| HELD.load(Relaxed), is_given("outage"));
        return heaps.iter().for_each(|bytes| println!("{bytes}"));
    }
    println!("| One encoder, in kB | Lag 1 | Lag 3 | No acks |\n|---|---|---|---|");
    let ticks = scenes::ticks();
    print_row("match", &ticks);
    print_row("1,000 resting bodies", &scenes::with_resting_bodies(&ticks, 1000));
    let client = town::streams(town::PLAYED_TICKS.end).next().expect("the town has clients");
    print_row("the town, the first client", &client.values);
}
