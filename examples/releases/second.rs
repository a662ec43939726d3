//! The second release adds a throttle, and chat.

use manja_wire::WireFormat;

#[derive(WireFormat, Debug, PartialEq)]
#[wire(magic = b"MA", stream_id = 1)]
pub struct Packet(#[wire(max_len = 8, until_end)] pub Vec<Message>);

#[derive(WireFormat, Debug, PartialEq)]
#[wire(tag_bits = 8, extensible = 128)]
pub enum Message {
    #[wire(tag = 1)]
    Input {
        tick: u16,
        #[wire(default = 100)]
        throttle: u8,
    },
    #[wire(tag = 2)]
    Kites {
        #[wire(max_len = 16)]
        kites: Vec<Kite>,
    },
    #[wire(tag = 3)]
    Chat {
        #[wire(max_len = 100)]
        text: String,
    },
    #[wire(other)]
    Unknown(u8),
}

#[derive(WireFormat, Debug, PartialEq)]
#[wire(extensible = 6)]
pub struct Kite {
    #[wire(step = 0.1, bits = 16)]
    pub height: f32,
}

pub fn sample() -> Packet {
    Packet(vec![
        Message::Input { tick: 7, throttle: 50 },
        Message::Chat { text: "hi".into() },
        Message::Kites { kites: vec![Kite { height: 22.5 }] },
    ])
}
