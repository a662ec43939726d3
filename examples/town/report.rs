//! Measures how fresh the clients' copies are, and prints the results.

use crate::audit::Audit;
use crate::client::Client;
use crate::protocol::TICKS_A_SECOND;
use crate::scene::Scene;
use crate::socket::Traffic;
use crate::view::{NEAR, SIGHT};

/// Counts each entity in each client's view, once on every tick.
#[derive(Default)]
struct Tally {
    current: u32,
    outdated: u32,
    missing: u32,
    /// The ticks since each outdated value was sent, summed.
    total_age: u32,
}

#[derive(Default)]
pub struct Freshness {
    near: Tally,
    far: Tally,
}

impl Freshness {
    pub fn sample(&mut self, tick: u32, client: &Client, scene: &Scene, audit: &Audit) {
        for (id, entity) in scene.entities() {
            let tally = match client.camera.distance_to(entity.position()) {
                ..=NEAR => &mut self.near,
                ..=SIGHT => &mut self.far,
                _ => continue,
            };
            match client.receiver.tick_of(id) {
                None => tally.missing += 1,
                // An old value is as good as new if the entity has not changed since.
                Some(_) if audit.is_current(client, id) => tally.current += 1,
                Some(sent) => {
                    tally.outdated += 1;
                    tally.total_age += tick - sent;
                }
            }
        }
    }

    pub fn print(&self) {
        println!("\nfreshness    current  outdated  missing  mean age of the outdated");
        self.near.print(&format!("0 to {NEAR} m"));
        self.far.print(&format!("{NEAR} to {SIGHT} m"));
    }
}

impl Tally {
    fn print(&self, label: &str) {
        let samples = f64::from((self.current + self.outdated + self.missing).max(1));
        let [current, outdated, missing] = [self.current, self.outdated, self.missing]
            .map(|count| 100.0 * f64::from(count) / samples);
        let ticks = f64::from(self.total_age) / f64::from(self.outdated.max(1));
        let milliseconds = 1000.0 * ticks / f64::from(TICKS_A_SECOND);
        println!(
            "{label:<12} {current:>6.1}% {outdated:>8.1}% {missing:>7.1}%  {milliseconds:.0} ms"
        );
    }
}

pub fn print_traffic(to_clients: Traffic, from_one_client: Traffic) {
    println!("\ntraffic          packets  lost  mean bytes  largest  kbit/s a client");
    for (label, traffic) in [("from the server", to_clients), ("from client 0", from_one_client)] {
        let Traffic { packets, lost, bytes, largest } = traffic;
        let mean = bytes / packets.max(1);
        let rate = 8.0 * mean as f64 * f64::from(TICKS_A_SECOND) / 1000.0;
        println!("{label:<16} {packets:>7} {lost:>5} {mean:>11} {largest:>8}  {rate:.1}");
    }
}
