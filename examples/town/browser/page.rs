//! The server's end of one page's connection.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use manja_wire::WireFormat;
use manja_wire::replica::Sender;
use tungstenite::{Message, WebSocket};

use super::messages::{ENVELOPE, FromPage, LEAST_BUDGET, MOST_BUDGET, Rules, ToPage};
use crate::protocol::{Entity, TICKS_A_SECOND};
use crate::world::World;
use crate::{Outcome, view};

const RULES: Rules = Rules {
    ticks_a_second: TICKS_A_SECOND,
    sight: view::SIGHT,
    near: view::NEAR,
    least_budget: LEAST_BUDGET,
    most_budget: MOST_BUDGET,
};
/// A page that is this far behind misses ticks, so that old packets never pile up before it.
const MOST_UNANSWERED: u32 = 15;
/// A flood cannot stall a tick, since the rest waits for the next one.
const MOST_MESSAGES_A_TICK: usize = 64;
const LONGEST_SILENCE: Duration = Duration::from_secs(20);

pub struct Page {
    socket: WebSocket<TcpStream>,
    sender: Sender<Entity>,
    /// `None` until it has answered the welcome.
    wishes: Option<FromPage>,
    unanswered: u32,
    last_heard: Instant,
}

impl Page {
    pub fn welcome(socket: WebSocket<TcpStream>) -> Outcome<Self> {
        let (sender, last_heard) = (Sender::new(), Instant::now());
        let mut page = Self { socket, sender, wishes: None, unanswered: 0, last_heard };
        page.send(&ToPage::Welcome { rules: RULES })?;
        Ok(page)
    }

    /// Reads the answers that have come. It fails once the page has left.
    pub fn listen(&mut self) -> Outcome {
        for _ in 0..MOST_MESSAGES_A_TICK {
            let Some(message) = unless_blocked(self.socket.read())? else { break };
            if let Message::Binary(bytes) = message {
                self.wishes = Some(FromPage::unpack(&bytes)?);
                self.unanswered = self.unanswered.saturating_sub(1);
                self.last_heard = Instant::now();
            }
        }
        if self.last_heard.elapsed() > LONGEST_SILENCE {
            return Err(format!("it has been silent for {LONGEST_SILENCE:?}").into());
        }
        unless_blocked(self.socket.flush())?;
        Ok(())
    }

    /// Sends this tick's packet if the page is ready for one, and returns the wishes that it was made for.
    pub fn update(&mut self, world: &World, tick: u32) -> Outcome<Option<FromPage>> {
        let is_ready = self.unanswered < MOST_UNANSWERED && self.socket.can_write();
        let Some(wishes) = self.wishes.filter(|_| is_ready) else { return Ok(None) };

        let mut packet = vec![0; usize::from(wishes.budget) - ENVELOPE];
        let view = view::around(wishes.camera, &world.scene);
        let len = self.sender.pack_into(&world.store, tick, view, &mut packet)?;
        packet.truncate(len);
        self.sender.assume_delivered();
        let waiting = self.sender.waiting().try_into()?;
        self.send(&ToPage::Update { budget: wishes.budget, waiting, packet })?;
        Ok(Some(wishes))
    }

    /// Whether the last packet had room for all that the page lacked.
    pub fn has_caught_up(&self) -> bool {
        self.sender.waiting() == 0
    }

    /// Says goodbye. Go on listening, or the page may lose the last packets.
    pub fn close(&mut self) -> Outcome {
        unless_blocked(self.socket.close(None))?;
        Ok(())
    }

    fn send(&mut self, message: &ToPage) -> Outcome {
        self.unanswered += 1;
        // What the system has no room for stays in the socket until a later flush.
        unless_blocked(self.socket.send(Message::binary(message.pack_to_vec()?)))?;
        Ok(())
    }
}

fn unless_blocked<T>(result: tungstenite::Result<T>) -> Outcome<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        Err(error) => Err(error.into()),
    }
}
