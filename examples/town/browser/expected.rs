//! What a page should hold, as JSON in the shape of the exported types. A game needs none of this.

use manja_wire::{Error, WireFormat};
use serde_json::{Value, json};

use super::messages::FromPage;
use crate::protocol::{Entity, Point};
use crate::scene::Scene;
use crate::view;

/// The values come from a plain pack and unpack, so they owe nothing to the replica.
pub fn holdings(wishes: FromPage, scene: &Scene) -> Result<Value, Error> {
    let in_sight: Vec<_> = view::around(wishes.camera, scene).map(|(id, _priority)| id).collect();
    let mut entities = Vec::new();
    for (id, entity) in scene.entities().filter(|(id, _)| in_sight.contains(id)) {
        entities.push(json!([id, entity_json(Entity::unpack(&entity.pack_to_vec()?)?)]));
    }
    Ok(
        json!({ "camera": point_json(wishes.camera), "budget": wishes.budget, "entities": entities }),
    )
}

fn entity_json(entity: Entity) -> Value {
    let position = point_json(entity.position());
    match entity {
        Entity::Body { heading, health, .. } => {
            json!({ "kind": "Body", "position": position, "heading": heading, "health": health })
        }
        Entity::Shot { heading, .. } => {
            json!({ "kind": "Shot", "position": position, "heading": heading })
        }
        Entity::Loot { coins, .. } => {
            json!({ "kind": "Loot", "position": position, "coins": coins })
        }
        Entity::Door { is_open, .. } => {
            json!({ "kind": "Door", "position": position, "isOpen": is_open })
        }
    }
}

fn point_json(Point { x, y }: Point) -> Value {
    json!({ "x": x, "y": y })
}
