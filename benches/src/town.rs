//! The town: courts on which the recorded match is replayed, among loot, doors and shots from a seed.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use game::{Body, Entity, Position, Tick};

pub const CLIENTS: usize = 64;
/// In metres along the ground.
const SIGHT: f32 = 130.0;
const COURTS: usize = 12;
const IDS_A_COURT: u64 = 16;
/// Each court is this many ticks further into the match than the one before.
const STAGGER: usize = 53;
/// The ids below this are those of bodies.
const FIRST_PROP: u64 = 1000;
const PROPS: u64 = 1400;
const PROPS_A_DOOR: u64 = 7;
const SHOT_TICKS: usize = 20;
const SHOT_METRES_A_TICK: f32 = 3.0;

/// Knuth's 64-bit linear congruential generator.
#[derive(Clone)]
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) % limit
    }

    pub fn one_in(&mut self, times: u64) -> bool {
        self.below(times) == 0
    }

    /// A distance from `least` on, in steps of a centimetre.
    fn metres(&mut self, least: f32, centimetres: u64) -> f32 {
        self.below(centimetres) as f32 / 100.0 + least
    }
}

#[derive(Clone)]
struct Flight {
    id: u64,
    last_tick: usize,
}

/// An entity within a client's sight.
pub struct Sighting<'a> {
    pub id: u64,
    pub entity: &'a Entity,
    pub distance: f32,
}

impl Sighting<'_> {
    /// From 1 at the edge of sight to 10 at the client's feet.
    pub fn priority(&self) -> f32 {
        10.0 - 9.0 * self.distance / SIGHT
    }
}

#[derive(Clone)]
pub struct Town {
    pub entities: BTreeMap<u64, Entity>,
    recording: Rc<[Tick]>,
    /// The oldest first.
    flights: VecDeque<Flight>,
    tick: usize,
    next_id: u64,
    dice: Dice,
}

impl Town {
    pub fn new(seed: u64) -> Self {
        let mut town = Self {
            entities: BTreeMap::new(),
            recording: crate::inputs::ticks().into(),
            flights: VecDeque::new(),
            tick: 0,
            next_id: FIRST_PROP,
            dice: Dice(seed),
        };
        for index in 0..PROPS {
            let loot = town.random_loot();
            let door = Entity::Door { position: Position(loot.position()), opening: 0 };
            town.spawn(if index % PROPS_A_DOOR == 0 { door } else { loot });
        }
        town.step();
        town
    }

    pub fn step(&mut self) {
        self.move_shots();
        (0..COURTS).for_each(|court| self.move_bodies(court));
        self.replace_loot();
        self.swing_door();
        self.tick += 1;
    }

    /// In order of id. Each client looks from one of the bodies.
    pub fn view(&self, client: usize) -> impl Iterator<Item = Sighting<'_>> {
        let bodies: Vec<_> = self.entities.range(court_ids(client % COURTS)).collect();
        let [eye_x, eye_y, _] = bodies[client / COURTS % bodies.len()].1.position();
        let sightings = self.entities.iter().map(move |(&id, entity)| {
            let [x, y, _] = entity.position();
            Sighting { id, entity, distance: ((x - eye_x).powi(2) + (y - eye_y).powi(2)).sqrt() }
        });
        sightings.filter(|sighting| sighting.distance < SIGHT)
    }

    fn move_shots(&mut self) {
        while let Some(spent) = self.flights.pop_front_if(|flight| flight.last_tick <= self.tick) {
            self.entities.remove(&spent.id);
        }
        for flight in &self.flights {
            let Some(Entity::Shot { position, direction, .. }) = self.entities.get_mut(&flight.id)
            else {
                unreachable!("a flight is that of a shot")
            };
            for (coordinate, part) in position.0.iter_mut().zip(direction) {
                *coordinate += SHOT_METRES_A_TICK * *part;
            }
        }
    }

    fn move_bodies(&mut self, court: usize) {
        let (recording, ids) = (self.recording.clone(), court_ids(court));
        let centre = [100.0 * (court % 4) as f32 - 150.0, 120.0 * (court / 4) as f32 - 120.0];
        let earlier: BTreeMap<_, _> = self.entities.extract_if(ids.clone(), |_, _| true).collect();
        let bodies = &recording[(self.tick + STAGGER * court) % recording.len()].bodies;
        for &Body { id, position: [x, y, z], rotation, velocity } in bodies {
            let id = ids.start + u64::from(id);
            let position = Position([x + centre[0], y + centre[1], z]);
            let health = match earlier.get(&id) {
                Some(&Entity::Body { health: health @ 21.., .. }) => {
                    health - 7 * u8::from(self.dice.one_in(30))
                }
                _ => 100,
            };
            let weapon = (id % 32) as u8;
            self.entities.insert(id, Entity::Body { position, rotation, velocity, health, weapon });
            if self.dice.one_in(20) {
                self.shoot(position, (id % 128) as u8);
            }
        }
    }

    fn shoot(&mut self, position: Position, owner: u8) {
        // The tangent of half the angle gives a unit vector with no trigonometry, and so the same on every CPU.
        let tangent = self.dice.below(2001) as f32 / 1000.0 - 1.0;
        let (side, square) = (if self.dice.one_in(2) { 1.0 } else { -1.0 }, tangent * tangent);
        let direction =
            [side * (1.0 - square) / (1.0 + square), 2.0 * tangent / (1.0 + square), 0.0];
        let id = self.spawn(Entity::Shot { position, direction, owner });
        self.flights.push_back(Flight { id, last_tick: self.tick + SHOT_TICKS });
    }

    fn replace_loot(&mut self) {
        let mut loot =
            self.entities.iter().filter(|(_, entity)| matches!(entity, Entity::Loot { .. }));
        let (&taken, _) = loot.nth(self.dice.below(1000) as usize).expect("there is more loot");
        self.entities.remove(&taken);
        let new = self.random_loot();
        self.spawn(new);
    }

    /// The doors take turns, of 16 ticks each.
    fn swing_door(&mut self) {
        let turn = self.tick as u64 / 16 % (PROPS / PROPS_A_DOOR);
        if let Some(Entity::Door { opening, .. }) =
            self.entities.get_mut(&(FIRST_PROP + PROPS_A_DOOR * turn))
        {
            *opening = (self.tick % 16) as u8;
        }
    }

    fn random_loot(&mut self) -> Entity {
        let dice = &mut self.dice;
        let position =
            [dice.metres(-220.0, 44_000), dice.metres(-190.0, 38_000), dice.metres(0.0, 900)];
        Entity::Loot {
            position: Position(position),
            item: dice.below(256) as u8,
            count: dice.below(64) as u8,
        }
    }

    fn spawn(&mut self, entity: Entity) -> u64 {
        let id = self.next_id;
        self.entities.insert(id, entity);
        self.next_id += 1;
        id
    }
}

fn court_ids(court: usize) -> std::ops::Range<u64> {
    IDS_A_COURT * court as u64..IDS_A_COURT * (court as u64 + 1)
}
