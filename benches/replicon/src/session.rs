//! Joins the town, the server and its clients by the links that manja-wire is measured on.

use bevy_replicon::bytes::Bytes;
use bevy_replicon::shared::backend::channels::ServerChannel;
use game::Entity;
use manja_wire::WireFormat;
use manja_wire_benches::deltas::Link;
use manja_wire_benches::deltas::town::SEED;
use manja_wire_benches::town::{CLIENTS, Town};

use crate::client::Client;
use crate::mirror::Mirror;
use crate::server::{Ack, Server};
use crate::sight::View;

pub struct Session {
    town: Town,
    server: Server,
    players: Vec<Player>,
    tick: usize,
}

struct Player {
    client: Client,
    link: Link,
    acks_by_tick: Vec<Vec<Bytes>>,
}

impl Session {
    pub fn new() -> Self {
        let player = |index| Player {
            client: Client::new(),
            link: Link::in_town(index),
            acks_by_tick: Vec::new(),
        };
        let players = (0..CLIENTS).map(player).collect();
        Self { town: Town::new(SEED), server: Server::new(), players, tick: 0 }
    }

    /// Gives the size of every message that the server sent, whether or not it arrived.
    pub fn play_tick(&mut self, serve: fn(&mut Server, &Town, &[View])) -> Vec<usize> {
        let Self { town, server, players, tick } = self;
        town.step();
        let view = |client| town.view(client).map(|sighting| sighting.id).collect();
        let views: Vec<View> = (0..CLIENTS).map(view).collect();
        let turn = |player: &Player| player.link.turns().nth(*tick).expect("a link never ends");
        let turns: Vec<_> = players.iter().map(turn).collect();

        for (index, player) in players.iter_mut().enumerate() {
            if let Some(earlier) = turns[index].ack_from {
                let connection = server.connections[index];
                let acks = player.acks_by_tick[earlier].drain(..);
                server.inbox.extend(acks.map(|bytes| Ack { connection, bytes }));
            }
        }
        serve(server, town, &views);
        for (index, player) in players.iter_mut().enumerate() {
            let (connection, arrives) = (server.connections[index], turns[index].arrives);
            let sent = server.outbox.iter().filter(|message| message.connection == connection);
            // The reliable channel loses nothing, so bevy_replicon pays for none of its resends.
            let reliable = usize::from(ServerChannel::Updates);
            let delivered = sent.filter(|message| arrives || message.channel == reliable);
            player.acks_by_tick.push(player.client.receive(delivered));
            assert_holds_entities(&mut player.client, &server.mirror, &views[index]);
            if arrives {
                assert_holds_values(&player.client, &server.mirror, &views[index], town);
            }
        }
        *tick += 1;
        server.outbox.iter().map(|message| message.bytes.len()).collect()
    }
}

fn assert_holds_entities(client: &mut Client, mirror: &Mirror, view: &View) {
    assert_eq!(client.entity_count(), view.len());
    for &id in view {
        assert!(client.value(mirror.entity(id)).is_some(), "entity {id} is missing");
    }
}

/// Each value must be exactly what manja-wire's own client would hold.
fn assert_holds_values(client: &Client, mirror: &Mirror, view: &View, town: &Town) {
    for &id in view {
        let packed = town.entities[&id].pack().expect("the town's values are in range");
        let rounded = Entity::unpack(&packed).expect("these bytes were just packed");
        assert_eq!(client.value(mirror.entity(id)), Some(rounded), "entity {id} differs");
    }
}
