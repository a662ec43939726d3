//! A replica between two Bevy worlds. `server.rs` and `client.rs` are the parts to copy.
//!
//! Run it with `cargo run` in this folder. The packets go by hand here, and a tenth are lost. In a game, your transport carries them.

mod client;
mod game;
mod protocol;
mod server;

use bevy_ecs::prelude::*;
use manja_wire::WireFormat;
use manja_wire::replica::Sender;

use client::Connection;
use protocol::{Health, Position, Replicated};
use server::{Client, Entities, Tick};

const TICKS: u32 = 300;
const EYE: Position = Position([200.0, 200.0]);

fn main() -> Result {
    let (mut server_world, mut server_systems) = (World::new(), Schedule::default());
    server_world.init_resource::<Entities>();
    game::populate(&mut server_world);
    let player =
        server_world.spawn(Client { sender: Sender::new(), eye: EYE, packet: Vec::new() }).id();
    server_systems
        .add_systems((game::fly, game::petrify, server::feed_store, server::make_packets).chain());

    let (mut client_world, mut client_systems) = (World::new(), Schedule::default());
    client_world.init_resource::<Connection>();
    client_systems.add_systems(client::apply_packets);

    let mut bytes = 0;
    for tick in 0..TICKS {
        server_world.insert_resource(Tick(tick));
        server_systems.run(&mut server_world);
        // An `App` does this at the end of each update.
        server_world.clear_trackers();

        let mut link = server_world.get_mut::<Client>(player).ok_or("the client is gone")?;
        bytes += link.packet.len();
        if tick % 10 != 3 {
            client_world.resource_mut::<Connection>().inbox.push(link.packet.clone());
        }
        client_systems.run(&mut client_world);
        link.sender.acknowledge(client_world.resource::<Connection>().receiver.ack());
    }

    let held = assert_worlds_agree(&mut server_world, &mut client_world)?;
    println!(
        "the client holds the {held} entities that it can see, for {} bytes a tick",
        bytes / TICKS as usize
    );
    Ok(())
}

/// Returns how many entities the client has.
fn assert_worlds_agree(server_world: &mut World, client_world: &mut World) -> Result<usize> {
    let mut components = client_world.query::<(&Position, Option<&Health>)>();
    let (entities, mut seen) = (&client_world.resource::<Connection>().entities, 0);
    for (entity, &position, health) in
        server_world.query::<(Entity, &Position, Option<&Health>)>().iter(server_world)
    {
        if server::distance(EYE, position) < server::SIGHT {
            let mut sent = Replicated { position, health: health.copied() };
            sent.round_to_wire()?;
            let (&position, health) =
                components.get(client_world, entities[&server::id_of(entity)])?;
            assert_eq!(Replicated { position, health: health.copied() }, sent);
            seen += 1;
        }
    }
    assert_eq!(components.iter(client_world).count(), seen);
    Ok(seen)
}
