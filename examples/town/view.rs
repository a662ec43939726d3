//! Which entities a client should have, and how much each of them matters.

use crate::protocol::Point;
use crate::scene::Scene;

/// In metres. What lies further from the camera is removed from the client.
pub const SIGHT: f32 = 115.0;
/// In metres. All that lies within this distance has the highest priority.
pub const NEAR: f32 = 20.0;

/// The ids in sight of the `camera`, each with its priority.
pub fn around(camera: Point, scene: &Scene) -> impl Iterator<Item = (u64, f32)> {
    scene.entities().filter_map(move |(id, entity)| {
        let distance = camera.distance_to(entity.position());
        // Twice as far away, a step looks half as long, so it can be sent half as often.
        (distance <= SIGHT).then(|| (id, NEAR / distance.max(NEAR)))
    })
}
