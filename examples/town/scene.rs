//! The life of the town: who walks where, and what comes and goes.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use fastrand::Rng;

use crate::protocol::{Entity, Point, TICKS_A_SECOND};

const BODIES: usize = 1200;
const DOORS: usize = 100;
const SHOTS: usize = 100;
const PILES_OF_LOOT: usize = 100;

/// In metres. It leaves room in a `Point` for the shots that fly out of town.
const TOWN_RADIUS: f32 = 120.0;
/// In metres a second.
const SHOT_SPEED: f32 = 40.0;
const SECONDS_A_TICK: f32 = 1.0 / TICKS_A_SECOND as f32;

/// An entity, with what only the server knows of it.
struct Actor {
    entity: Entity,
    /// In metres a second.
    speed: f32,
    /// In radians a second.
    turn_rate: f32,
    /// `None` if it stays for ever.
    ticks_left: Option<u32>,
}

impl Actor {
    fn at_rest(entity: Entity) -> Self {
        Self { entity, speed: 0.0, turn_rate: 0.0, ticks_left: None }
    }

    fn step(&mut self, dice: &mut Rng) {
        self.ticks_left = self.ticks_left.map(|ticks| ticks - 1);
        match &mut self.entity {
            Entity::Body { position, heading, health } => {
                if once_in_seconds(2, dice) {
                    self.turn_rate = 2.0 * dice.f32() - 1.0;
                }
                if once_in_seconds(20, dice) {
                    *health = dice.u8(1..=100);
                }
                let turn_rate = turn_homeward(*position, *heading).unwrap_or(self.turn_rate);
                *heading = (*heading + turn_rate * SECONDS_A_TICK).rem_euclid(TAU);
                *position = position.moved(*heading, self.speed * SECONDS_A_TICK);
            }
            Entity::Shot { position, heading } => {
                *position = position.moved(*heading, self.speed * SECONDS_A_TICK);
            }
            Entity::Door { is_open, .. } => *is_open ^= once_in_seconds(5, dice),
            Entity::Loot { .. } => {}
        }
    }
}

pub struct Scene {
    actors: BTreeMap<u64, Actor>,
    /// Ids count up, since those that lie close together cost fewer bytes.
    next_id: u64,
    dice: Rng,
}

impl Scene {
    pub fn new(seed: u64) -> Self {
        let mut scene = Self { actors: BTreeMap::new(), next_id: 0, dice: Rng::with_seed(seed) };
        (0..BODIES).for_each(|_| scene.add_body());
        (0..DOORS).for_each(|_| scene.add_door());
        (0..SHOTS).for_each(|_| scene.add_shot());
        (0..PILES_OF_LOOT).for_each(|_| scene.add_loot());
        scene
    }

    /// All entities, in order of id.
    pub fn entities(&self) -> impl Iterator<Item = (u64, &Entity)> {
        self.actors.iter().map(|(&id, actor)| (id, &actor.entity))
    }

    /// Plays one tick, and returns the ids of the entities that have expired.
    pub fn step(&mut self) -> Vec<u64> {
        let mut expired = Vec::new();
        for (&id, actor) in &mut self.actors {
            actor.step(&mut self.dice);
            if actor.ticks_left == Some(0) {
                expired.push(id);
            }
        }
        // A new one takes the place of each, so that the town stays as crowded as it was.
        for id in &expired {
            match self.actors.remove(id).map(|actor| actor.entity) {
                Some(Entity::Shot { .. }) => self.add_shot(),
                _ => self.add_loot(),
            }
        }
        expired
    }

    fn add_body(&mut self) {
        let (position, heading) = (self.random_place(), self.random_heading());
        let speed = 1.0 + 4.0 * self.dice.f32();
        self.add(Actor {
            speed,
            ..Actor::at_rest(Entity::Body { position, heading, health: 100 })
        });
    }

    fn add_door(&mut self) {
        let position = self.random_place();
        self.add(Actor::at_rest(Entity::Door { position, is_open: false }));
    }

    fn add_shot(&mut self) {
        // The bodies were added first, so they have the lowest ids.
        let shooter = &self.actors[&self.dice.u64(..BODIES as u64)];
        let shot =
            Entity::Shot { position: shooter.entity.position(), heading: self.random_heading() };
        let ticks_left = Some(self.dice.u32(TICKS_A_SECOND / 2..=TICKS_A_SECOND));
        self.add(Actor { speed: SHOT_SPEED, ticks_left, ..Actor::at_rest(shot) });
    }

    fn add_loot(&mut self) {
        let loot = Entity::Loot { position: self.random_place(), coins: self.dice.u8(1..) };
        let ticks_left = Some(self.dice.u32(TICKS_A_SECOND..=8 * TICKS_A_SECOND));
        self.add(Actor { ticks_left, ..Actor::at_rest(loot) });
    }

    fn add(&mut self, actor: Actor) {
        self.actors.insert(self.next_id, actor);
        self.next_id += 1;
    }

    fn random_place(&mut self) -> Point {
        // The square root spreads places evenly over the disc.
        Point::MIDDLE.moved(self.random_heading(), TOWN_RADIUS * self.dice.f32().sqrt())
    }

    fn random_heading(&mut self) -> f32 {
        TAU * self.dice.f32()
    }
}

/// Whether something that happens once in so many seconds, on average, happens on this tick.
fn once_in_seconds(seconds: u32, dice: &mut Rng) -> bool {
    dice.u32(..seconds * TICKS_A_SECOND) == 0
}

/// The turn rate that brings back a body which has left the town.
fn turn_homeward(position: Point, heading: f32) -> Option<f32> {
    let is_outside = position.distance_to(Point::MIDDLE) > TOWN_RADIUS;
    is_outside.then(|| 3.0 * ((-position.y).atan2(-position.x) - heading).sin())
}
