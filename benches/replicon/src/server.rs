//! The server's app, and all the work that it does in a tick.

use bevy::prelude::*;
use bevy_replicon::bytes::Bytes;
use bevy_replicon::prelude::*;
use bevy_replicon::shared::backend::channels::ClientChannel;
use manja_wire_benches::town::{CLIENTS, Town};

use crate::mirror::Mirror;
use crate::pool::Pool;
use crate::protocol;
use crate::sight::{Sight, View};

/// bevy_replicon splits its unreliable messages at this size, which its own test apps use too.
const PACKET_BYTES: usize = 1200;

pub struct Server {
    app: App,
    pub mirror: Mirror,
    /// The entity that stands for each client.
    pub connections: Vec<Entity>,
    /// The acks that arrive before the next tick.
    pub inbox: Vec<Ack>,
    /// The messages of the latest tick.
    pub outbox: Vec<Message>,
}

pub struct Ack {
    pub connection: Entity,
    pub bytes: Bytes,
}

pub struct Message {
    pub connection: Entity,
    pub channel: usize,
    pub bytes: Bytes,
}

impl Server {
    pub fn new() -> Self {
        let mut app = App::new();
        let pool = Pool::reserve_short_names(app.world_mut());
        protocol::install(&mut app, ServerPlugin::new(PostUpdate));
        let world = app.world_mut();
        world.resource_mut::<NextState<ServerState>>().set(ServerState::Running);
        let connect = |_| world.spawn(ConnectedClient { max_size: PACKET_BYTES }).id();
        let connections: Vec<_> = (0..CLIENTS).map(connect).collect();
        let sight = Sight::new(world, &connections);
        let mirror = Mirror::new(world, pool, sight);
        Self { app, mirror, connections, inbox: Vec::new(), outbox: Vec::new() }
    }

    /// Callgrind counts what happens within this function.
    #[inline(never)]
    pub fn measured_tick(&mut self, town: &Town, views: &[View]) {
        self.tick(town, views);
        // Without this the compiler may merge the two functions, and every tick would be counted.
        std::hint::black_box(self);
    }

    pub fn tick(&mut self, town: &Town, views: &[View]) {
        let world = self.app.world_mut();
        self.mirror.update(world, town, views);
        let mut messages = world.resource_mut::<ServerMessages>();
        for Ack { connection, bytes } in self.inbox.drain(..) {
            messages.insert_received(connection, ClientChannel::MutationAcks, bytes);
        }
        self.app.update();
        let mut messages = self.app.world_mut().resource_mut::<ServerMessages>();
        let message = |(connection, channel, bytes)| Message { connection, channel, bytes };
        self.outbox.clear();
        self.outbox.extend(messages.drain_sent().map(message));
    }
}
