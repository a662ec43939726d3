//! A real client app, which makes true acks and shows what has arrived.

use bevy::prelude::*;
use bevy_replicon::bytes::Bytes;
use bevy_replicon::prelude::*;
use bevy_replicon::shared::server_entity_map::ServerEntityMap;

use crate::server::Message;
use crate::{parts, protocol};

pub struct Client {
    app: App,
}

impl Client {
    pub fn new() -> Self {
        let mut app = App::new();
        protocol::install(&mut app, ClientPlugin);
        app.world_mut().resource_mut::<NextState<ClientState>>().set(ClientState::Connected);
        app.update();
        Self { app }
    }

    /// Applies one tick's messages, and gives the acks that answer them.
    pub fn receive<'a>(&mut self, messages: impl Iterator<Item = &'a Message>) -> Vec<Bytes> {
        for message in messages {
            self.messages().insert_received(message.channel, message.bytes.clone());
        }
        self.app.update();
        self.messages().drain_sent().map(|(_, ack)| ack).collect()
    }

    pub fn entity_count(&mut self) -> usize {
        let world = self.app.world_mut();
        world.query::<&Remote>().iter(world).len()
    }

    /// The client's copy of one of the server's entities.
    pub fn value(&self, server_entity: Entity) -> Option<game::Entity> {
        let world = self.app.world();
        let &entity = world.resource::<ServerEntityMap>().to_client().get(&server_entity)?;
        parts::read(world.entity(entity))
    }

    fn messages(&mut self) -> Mut<'_, ClientMessages> {
        self.app.world_mut().resource_mut()
    }
}
