//! Serves the town to the page in `web/`. One thread serves all pages, and waits for none of them.

mod expected;
mod listener;
mod messages;
mod page;

use std::time::{Duration, Instant};
use std::{io, thread};

use listener::Listener;
use page::Page;

use crate::protocol::TICKS_A_SECOND;
use crate::scene::Scene;
use crate::world::World;
use crate::{Outcome, SEED};

/// The page has the same default.
pub const DEFAULT_PORT: u16 = 7778;
const MOST_PAGES: usize = 16;
const MOST_TICKS_TO_CLOSE: u32 = 60 * TICKS_A_SECOND;

pub fn typescript() -> Outcome<String> {
    Ok(messages::exported().typescript()?)
}

/// Runs until the process is ended.
pub fn serve(port: u16) -> Outcome {
    let mut server = WebServer::open(port)?;
    loop {
        server.play_tick()?;
    }
}

/// Then the town stands still. As each page catches up, this prints a line with what it should hold.
pub fn serve_until_input_ends() -> Outcome {
    let mut server = WebServer::open(0)?;
    let input = thread::spawn(|| io::copy(&mut io::stdin(), &mut io::sink()));
    while !input.is_finished() {
        server.play_tick()?;
    }
    server.close()
}

struct WebServer {
    world: World,
    listener: Listener,
    pages: Vec<Page>,
    tick: u32,
    end_of_tick: Instant,
}

impl WebServer {
    fn open(port: u16) -> Outcome<Self> {
        let world = World::new(Scene::new(SEED))?;
        let listener =
            Listener::bind(port).map_err(|error| format!("cannot open port {port}: {error}"))?;
        println!("town on ws://{}", listener.address()?);
        Ok(Self { world, listener, pages: Vec::new(), tick: 0, end_of_tick: Instant::now() })
    }

    fn play_tick(&mut self) -> Outcome {
        self.admit_pages();
        self.world.step()?;
        self.serve_pages(|page, world, tick| page.update(world, tick).map(drop));
        self.finish_tick();
        Ok(())
    }

    fn close(&mut self) -> Outcome {
        for _ in 0..MOST_TICKS_TO_CLOSE {
            self.serve_pages(|page, world, tick| match page.update(world, tick)? {
                Some(wishes) if page.has_caught_up() => {
                    println!("{}", expected::holdings(wishes, &world.scene)?);
                    page.close()
                }
                _ => Ok(()),
            });
            if self.pages.is_empty() {
                return Ok(());
            }
            self.finish_tick();
        }
        Err(format!("a page has not caught up after {MOST_TICKS_TO_CLOSE} ticks").into())
    }

    fn admit_pages(&mut self) {
        for socket in self.listener.accept() {
            if self.pages.len() == MOST_PAGES {
                eprintln!("a page was turned away, since {MOST_PAGES} have joined");
            } else if let Ok(page) = Page::welcome(socket) {
                eprintln!("a page has joined");
                self.pages.push(page);
            }
        }
    }

    /// An error ends only the connection on which it happened.
    fn serve_pages(&mut self, serve: impl Fn(&mut Page, &World, u32) -> Outcome) {
        self.pages.retain_mut(|page| {
            let outcome = page.listen().and_then(|()| serve(page, &self.world, self.tick));
            outcome.inspect_err(|error| eprintln!("a page has left: {error}")).is_ok()
        });
    }

    fn finish_tick(&mut self) {
        self.tick += 1;
        // After a pause, such as a laptop's sleep, the town does not race to make up the time.
        let now = Instant::now();
        self.end_of_tick = now.max(self.end_of_tick + Duration::from_secs(1) / TICKS_A_SECOND);
        thread::sleep(self.end_of_tick - now);
    }
}
