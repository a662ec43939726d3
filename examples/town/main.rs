//! A crowded town, replicated to four clients over loopback UDP, with seeded loss of packets and acks.
//!
//! `cargo run --example town`
//!
//! The town plays for three seconds, and the clients join one after another. Then it stands still until they have
//! all caught up. The run fails if a client ever holds a wrong value, or does not catch up.
//!
//! # In a browser
//!
//! Run each of these in a terminal of its own, and open the address that the second prints. It needs Node 20.19,
//! or 22.12 and later.
//!
//! ```sh
//! cargo run --example town -- --web
//! cd examples/town/web && npm install && npm run dev
//! ```
//!
//! | Arguments | Effect |
//! |---|---|
//! | `--web [PORT]` | Serves the town over a WebSocket on loopback. For a port other than 7778, add `?port=PORT` to the page's address. |
//! | `--web-check` | The same on a free port, until standard input ends. Then it prints what each page should hold, and stops. `.ci/town` uses it. |
//! | `--typescript` | Prints the export. `npm run dev` and `npm run build` first write it to `web/src/town.ts`. |

mod audit;
mod browser;
mod client;
mod protocol;
mod report;
mod scene;
mod server;
mod socket;
mod view;
mod world;

use std::error::Error;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, thread};

use audit::Audit;
use client::Client;
use protocol::{BUDGET, TICKS_A_SECOND};
use report::Freshness;
use scene::Scene;
use server::Server;
use socket::{LOSS_PERCENT, Socket};
use world::World;

const USAGE: &str = "usage: town [--web [PORT] | --web-check | --typescript]";
const SEED: u64 = 1500;
/// A client joins on each of these ticks.
const JOINING_TICKS: [u32; 4] = [0, 15, 40, 70];
const TICKS_OF_PLAY: u32 = 3 * TICKS_A_SECOND;
const MOST_TICKS_TO_CATCH_UP: u32 = 2 * TICKS_A_SECOND;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

struct Visitor {
    client: Client,
    socket: Socket,
}

/// Both ends of every link, in one thread.
struct Town {
    server: Server<SocketAddr>,
    server_socket: Socket,
    visitors: Vec<Visitor>,
    audit: Audit,
    opened: Instant,
}

impl Town {
    fn open() -> Outcome<Self> {
        Ok(Self {
            server: Server::new(World::new(Scene::new(SEED))?),
            server_socket: Socket::bind(SEED)?,
            visitors: Vec::new(),
            audit: Audit::default(),
            opened: Instant::now(),
        })
    }

    /// Plays the scene while clients join and walk about.
    fn play(&mut self) -> Outcome<Freshness> {
        let mut freshness = Freshness::default();
        for tick in 0..TICKS_OF_PLAY {
            if JOINING_TICKS.contains(&tick) {
                println!("tick {tick}: client {} joins", self.visitors.len());
                let client = Client::new(self.visitors.len() as f32);
                self.visitors.push(Visitor { client, socket: Socket::bind(tick.into())? });
            }
            self.server.world.step()?;
            self.visitors.iter_mut().try_for_each(|visitor| visitor.client.walk())?;
            self.exchange_packets(tick)?;
            for Visitor { client, .. } in &self.visitors {
                freshness.sample(tick, client, &self.server.world.scene, &self.audit);
            }
        }
        Ok(freshness)
    }

    /// Goes on sending, and losing, while nothing moves. Returns how many ticks the last client took.
    fn catch_up(&mut self) -> Outcome<u32> {
        for ticks_taken in 1..=MOST_TICKS_TO_CATCH_UP {
            self.exchange_packets(TICKS_OF_PLAY - 1 + ticks_taken)?;
            let scene = &self.server.world.scene;
            if self.visitors.iter().all(|visitor| self.audit.has_caught_up(&visitor.client, scene))
            {
                return Ok(ticks_taken);
            }
        }
        Err(format!("a client has not caught up after {MOST_TICKS_TO_CATCH_UP} ticks").into())
    }

    /// Nothing here waits for a datagram. One that is slow is read on a later tick.
    fn exchange_packets(&mut self, tick: u32) -> Outcome {
        self.audit.record(&self.server.world.scene)?;

        let server_address = self.server_socket.address()?;
        for Visitor { client, socket } in &mut self.visitors {
            socket.send(&client.input()?, server_address)?;
        }
        for (packet, from) in self.server_socket.receive()? {
            self.server.receive(&packet, from);
        }
        self.server.send(tick, |packet, to| self.server_socket.send(packet, to))?;

        let end_of_tick = Duration::from_secs((tick + 1).into()) / TICKS_A_SECOND;
        thread::sleep(end_of_tick.saturating_sub(self.opened.elapsed()));

        for (number, Visitor { client, socket }) in self.visitors.iter_mut().enumerate() {
            for (packet, from) in socket.receive()? {
                if from == server_address && client.receive(&packet)? {
                    self.audit
                        .check(client)
                        .map_err(|fault| format!("client {number}: {fault}"))?;
                }
            }
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let Err(error) = run(&arguments) else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn run(arguments: &[&str]) -> Outcome {
    match arguments {
        [] => play_over_udp(),
        ["--web"] => browser::serve(browser::DEFAULT_PORT),
        ["--web", port] => {
            browser::serve(port.parse().map_err(|_| format!("`{port}` is not a port"))?)
        }
        ["--web-check"] => browser::serve_until_input_ends(),
        ["--typescript"] => Ok(io::stdout().write_all(browser::typescript()?.as_bytes())?),
        _ => Err(USAGE.into()),
    }
}

fn play_over_udp() -> Outcome {
    let mut town = Town::open()?;
    println!(
        "town on {}: {} entities, {BUDGET} bytes a packet, {LOSS_PERCENT}% loss each way",
        town.server_socket.address()?,
        town.server.world.scene.entities().count(),
    );

    let freshness = town.play()?;
    report::print_traffic(town.server_socket.sent, town.visitors[0].socket.sent);
    freshness.print();

    let ticks_taken = town.catch_up()?;
    let held: Vec<_> = town.visitors.iter().map(|visitor| visitor.client.receiver.len()).collect();
    println!(
        "\nthe town stood still, and after {ticks_taken} ticks the clients held exactly their views: {held:?} entities"
    );
    println!(
        "{} values checked against a plain pack and unpack, and none was wrong",
        town.audit.values_checked
    );
    Ok(())
}
