//! Everything that crosses a WebSocket.
//!
//! The page answers each `ToPage` with one `FromPage`. A WebSocket loses nothing, so there are no acks.

use manja_wire::export::Protocol;
use manja_wire::{WireFormat, replica};

use crate::protocol::{Entity, Point};

pub const LEAST_BUDGET: u16 = 100;
pub const MOST_BUDGET: u16 = 1600;
/// The bytes that an `Update` has besides its replica packet.
pub const ENVELOPE: usize = ToPage::MAX_SIZE - MOST_BUDGET as usize;

static_assertions::const_assert!(
    ENVELOPE + replica::Sender::<Entity>::MIN_BUFFER <= LEAST_BUDGET as usize
);

/// What the page must know of the town, so that it repeats none of the server's constants.
#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub ticks_a_second: u32,
    /// In metres from the camera. Nothing further away is sent.
    pub sight: f32,
    /// In metres from the camera. All that is nearer has the highest priority.
    pub near: f32,
    pub least_budget: u16,
    pub most_budget: u16,
}

#[derive(WireFormat, Clone, Debug, PartialEq)]
#[wire(tag_bits = 8)]
pub enum ToPage {
    #[wire(tag = 0)]
    Welcome { rules: Rules },
    #[wire(tag = 1)]
    Update {
        /// The one that this was made for. A new budget takes a round trip to arrive.
        budget: u16,
        /// The entities that the packet had no room for.
        waiting: u16,
        /// A replica packet of `Entity`.
        #[wire(max_len = MOST_BUDGET)]
        packet: Vec<u8>,
    },
}

#[derive(WireFormat, Clone, Copy, Debug, PartialEq)]
pub struct FromPage {
    /// The page is sent what lies around this place.
    pub camera: Point,
    /// The most bytes in an `Update`.
    #[wire(range = LEAST_BUDGET..=MOST_BUDGET, bits = 16)]
    pub budget: u16,
}

pub fn exported() -> Protocol {
    Protocol::new("town").with::<ToPage>().with::<FromPage>().with_replica::<Entity>()
}
