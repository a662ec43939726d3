//! The third release gives each kite a tension, renames a type, and adds a wind.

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
        kites: Vec<Flyer>,
    },
    #[wire(tag = 3)]
    Chat {
        #[wire(max_len = 100)]
        text: String,
    },
    #[wire(tag = 4)]
    Wind { speed: i8 },
    #[wire(other)]
    Unknown(u8),
}

#[derive(WireFormat, Debug, PartialEq)]
#[wire(extensible = 6)]
pub struct Flyer {
    #[wire(step = 0.1, bits = 16)]
    pub height: f32,
    #[wire(default)]
    pub tension: u8,
}

pub fn sample() -> Packet {
    Packet(vec![
        Message::Input { tick: 7, throttle: 50 },
        Message::Chat { text: "hi".into() },
        Message::Kites { kites: vec![Flyer { height: 22.5, tension: 200 }] },
        Message::Wind { speed: -3 },
    ])
}
