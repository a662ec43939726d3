//! A loopback socket that never blocks, and loses datagrams as seeded.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

use fastrand::Rng;

pub const LOSS_PERCENT: u32 = 10;
/// A flood cannot stall a tick, since the rest waits for the next one.
const MOST_DATAGRAMS_A_TICK: usize = 64;
/// No datagram is longer, so none is cut short.
const LONGEST_DATAGRAM: usize = 1 << 16;

/// What a socket was given to send, including what it then lost.
#[derive(Clone, Copy, Default)]
pub struct Traffic {
    pub packets: usize,
    pub lost: usize,
    pub bytes: usize,
    pub largest: usize,
}

pub struct Socket {
    udp: UdpSocket,
    dice: Rng,
    buffer: Vec<u8>,
    pub sent: Traffic,
}

impl Socket {
    /// Takes a free port.
    pub fn bind(seed: u64) -> io::Result<Self> {
        let udp = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        udp.set_nonblocking(true)?;
        Ok(Self {
            udp,
            dice: Rng::with_seed(seed),
            buffer: vec![0; LONGEST_DATAGRAM],
            sent: Traffic::default(),
        })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.udp.local_addr()
    }

    pub fn send(&mut self, datagram: &[u8], to: SocketAddr) -> io::Result<()> {
        self.sent.packets += 1;
        self.sent.bytes += datagram.len();
        self.sent.largest = self.sent.largest.max(datagram.len());
        if self.dice.u32(..100) < LOSS_PERCENT {
            self.sent.lost += 1;
            return Ok(());
        }
        match self.udp.send_to(datagram, to) {
            Ok(_) => {}
            // A full queue is one more way to lose a datagram.
            Err(error) if error.kind() == ErrorKind::WouldBlock => self.sent.lost += 1,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// The datagrams that are waiting, each with its source.
    pub fn receive(&mut self) -> io::Result<Vec<(Vec<u8>, SocketAddr)>> {
        let mut datagrams = Vec::new();
        for _ in 0..MOST_DATAGRAMS_A_TICK {
            match self.udp.recv_from(&mut self.buffer) {
                Ok((len, from)) => datagrams.push((self.buffer[..len].to_vec(), from)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows reports here that an earlier datagram found its peer gone.
                Err(error) if error.kind() == ErrorKind::ConnectionReset => {}
                Err(error) => return Err(error),
            }
        }
        Ok(datagrams)
    }
}
