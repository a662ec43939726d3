//! Turns loopback connections into WebSockets, and never waits for one.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::time::{Duration, Instant};
use std::{io, mem};

use tungstenite::handshake::MidHandshake;
use tungstenite::handshake::server::{NoCallback, ServerHandshake};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{HandshakeError, WebSocket};

/// Further connections wait in the system's queue.
const MOST_HANDSHAKES: usize = 16;
const LONGEST_HANDSHAKE: Duration = Duration::from_secs(5);
/// In bytes. It is far more than any message of the page's, and has room for a browser's goodbye.
const LONGEST_INCOMING: usize = 256;
/// A page that answers without reading is dropped once so many bytes wait for it.
const MOST_UNSENT_BYTES: usize = 1 << 20;

type Handshake = ServerHandshake<TcpStream, NoCallback>;

pub struct Listener {
    tcp: TcpListener,
    /// Each with the time at which it began.
    unfinished: Vec<(MidHandshake<Handshake>, Instant)>,
}

impl Listener {
    pub fn bind(port: u16) -> io::Result<Self> {
        let tcp = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        tcp.set_nonblocking(true)?;
        Ok(Self { tcp, unfinished: Vec::new() })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.tcp.local_addr()
    }

    /// The sockets whose handshakes have ended since the last call. They never block.
    pub fn accept(&mut self) -> Vec<WebSocket<TcpStream>> {
        let room = MOST_HANDSHAKES - self.unfinished.len();
        let new = self.tcp.incoming().take(room).map_while(|stream| begin(stream.ok()?).ok());
        self.unfinished.extend(new.map(|handshake| (handshake, Instant::now())));

        let mut sockets = Vec::new();
        for (handshake, began) in mem::take(&mut self.unfinished) {
            match handshake.handshake() {
                Ok(socket) => sockets.push(socket),
                Err(HandshakeError::Interrupted(rest)) if began.elapsed() < LONGEST_HANDSHAKE => {
                    self.unfinished.push((rest, began));
                }
                Err(error) => eprintln!("a connection did not become a WebSocket: {error}"),
            }
        }
        sockets
    }
}

fn begin(stream: TcpStream) -> io::Result<MidHandshake<Handshake>> {
    stream.set_nonblocking(true)?;
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default()
        .max_message_size(Some(LONGEST_INCOMING))
        .max_frame_size(Some(LONGEST_INCOMING))
        .max_write_buffer_size(MOST_UNSENT_BYTES);
    Ok(Handshake::start(stream, NoCallback, Some(config)))
}
