//! Tells bevy_replicon what each client sees, naming only what enters or leaves a view.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon::server::visibility::client_visibility::ClientVisibility;
use bevy_replicon::server::visibility::filters_mask::FilterBit;
use bevy_replicon::server::visibility::registry::FilterRegistry;
use bevy_replicon::shared::replication::registry::ReplicationRegistry;

/// The ids that one client sees, in rising order.
pub type View = Vec<u64>;

pub struct Sight {
    filter: FilterBit,
    viewers: Vec<Viewer>,
}

struct Viewer {
    connection: Entity,
    view: View,
}

impl Sight {
    pub fn new(world: &mut World, connections: &[Entity]) -> Self {
        let filter = world.resource_scope(|world, mut filters: Mut<FilterRegistry>| {
            world.resource_scope(|world, mut registry: Mut<ReplicationRegistry>| {
                filters.register_scope::<Entity>(world, &mut registry, ScopeLifetime::WhileVisible)
            })
        });
        let viewer = |&connection| Viewer { connection, view: View::new() };
        Self { filter, viewers: connections.iter().map(viewer).collect() }
    }

    pub fn hide_from_all(&self, world: &mut World, entity: Entity) {
        for viewer in &self.viewers {
            visibility(world, viewer.connection).set(entity, self.filter, false);
        }
    }

    /// `on_change` hears each id that enters (`true`) or leaves a view, and gives its entity.
    pub fn update(
        &mut self,
        world: &mut World,
        views: &[View],
        mut on_change: impl FnMut(u64, bool) -> Entity,
    ) {
        for (viewer, view) in self.viewers.iter_mut().zip(views) {
            let mut visibility = visibility(world, viewer.connection);
            for_each_difference(&viewer.view, view, |id, visible| {
                visibility.set(on_change(id, visible), self.filter, visible);
            });
            viewer.view.clone_from(view);
        }
    }
}

fn visibility(world: &mut World, connection: Entity) -> Mut<'_, ClientVisibility> {
    world.get_mut(connection).expect("every client is authorized")
}

fn for_each_difference(mut old: &[u64], mut new: &[u64], mut report: impl FnMut(u64, bool)) {
    loop {
        let shared = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        (old, new) = (&old[shared..], &new[shared..]);
        match (old.first(), new.first()) {
            (Some(&left), next) if next.is_none_or(|&next| left < next) => {
                report(left, false);
                old = &old[1..];
            }
            (_, Some(&entered)) => {
                report(entered, true);
                new = &new[1..];
            }
            (_, None) => return,
        }
    }
}
