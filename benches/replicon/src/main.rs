//! Plays the town through bevy_replicon, with no sockets.
//!
//! With no argument it prints the mean bytes a client a tick, a tab, and the largest message.
//! With `count` it plays a shorter run for `valgrind --tool=callgrind --toggle-collect='*::measured_*'`.

mod activity;
mod client;
mod mirror;
mod parts;
mod pool;
mod protocol;
mod server;
mod session;
mod sight;

use std::env;
use std::process::ExitCode;

use manja_wire_benches::deltas::town::{COUNTED_TICKS, PLAYED_TICKS};
use manja_wire_benches::town::CLIENTS;

use server::Server;
use session::Session;

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    match arguments.as_slice() {
        [] => print_sizes(),
        [mode] if mode == "count" => play_for_callgrind(),
        _ => {
            eprintln!("usage: replicon [count]");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn print_sizes() {
    let mut session = Session::new();
    let ticks: Vec<_> = (0..PLAYED_TICKS.end).map(|_| session.play_tick(Server::tick)).collect();
    let total: usize = ticks[PLAYED_TICKS].iter().flatten().sum();
    let mean = total as f64 / (PLAYED_TICKS.len() * CLIENTS) as f64;
    let largest = ticks.iter().flatten().max().expect("the server sends something");
    println!("{mean:.1}\t{largest}");
}

fn play_for_callgrind() {
    let mut session = Session::new();
    for _ in 0..COUNTED_TICKS.start {
        session.play_tick(Server::tick);
    }
    for _ in COUNTED_TICKS {
        session.play_tick(Server::measured_tick);
    }
}
