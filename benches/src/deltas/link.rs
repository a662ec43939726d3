//! Which packets and acks arrive, and when.

use fastrand::Rng;

#[derive(Clone, Copy)]
pub struct Link {
    lag: usize,
    loss_percent: u32,
    seed: u64,
}

/// What happens around one packet.
pub struct Turn {
    /// The ack that was sent in this earlier turn arrives before the packet is made.
    pub ack_from: Option<usize>,
    pub arrives: bool,
}

impl Link {
    pub const LAG_1: Self = Self { lag: 1, loss_percent: 0, seed: 7777 };
    pub const LAG_3: Self = Self { lag: 3, ..Self::LAG_1 };
    pub const LOSSY: Self = Self { loss_percent: 10, ..Self::LAG_3 };

    /// The link of one of the town's clients.
    pub fn in_town(client: usize) -> Self {
        Self { loss_percent: 5, seed: client as u64, ..Self::LAG_3 }
    }

    pub fn turns(self) -> impl Iterator<Item = Turn> {
        let mut rng = Rng::with_seed(self.seed);
        (0_usize..).map(move |turn| {
            let [ack_arrives, arrives] = [(); 2].map(|()| rng.u32(..100) >= self.loss_percent);
            Turn { ack_from: turn.checked_sub(self.lag).filter(|_| ack_arrives), arrives }
        })
    }
}
