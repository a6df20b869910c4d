//! One tick of a character's movement over the height grid.

mod crossing;
mod walls;

use glam::{Vec2, Vec3, Vec3Swizzles};

pub use crossing::Obstacle;
pub(crate) use crossing::{Footing, ROUNDING, cross};
use walls::Walls;

use crate::Body;
use crate::grid::{Floor, HeightGrid};

/// Metres per second squared.
const GRAVITY: f32 = 18.0;
/// Metres per second.
const TERMINAL_SPEED: f32 = 50.0;
/// How often one stride is pushed out of a wall before it is given up.
const PUSHES: usize = 4;
/// The overlap with a wall that counts as touching, in metres.
const SKIN: f32 = 1e-3;

/// The part of a character that movement changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    /// Its feet.
    pub position: Vec3,
    /// Metres per second downwards; 0 on the ground.
    pub fall_speed: f32,
    pub crouched: bool,
}

impl Stance {
    pub fn standing_at(position: Vec3) -> Self {
        Self { position, fall_speed: 0.0, crouched: false }
    }

    pub fn is_falling(&self) -> bool {
        self.fall_speed > 0.0
    }
}

/// Part of a move that was not allowed. The character may still have slid along the obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refusal {
    pub obstacle: Obstacle,
    /// A unit vector from the obstacle towards the character.
    pub normal: Vec3,
}

/// The outcome of one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub stance: Stance,
    refusals: [Option<Refusal>; 3],
}

impl Step {
    /// What the character ran into, each obstacle once.
    pub fn refusals(&self) -> impl Iterator<Item = Refusal> + '_ {
        self.refusals.iter().flatten().copied()
    }

    fn refuse(&mut self, obstacle: Obstacle, normal: Vec3) {
        let is_same = |old: Refusal| old.obstacle.kind() == obstacle.kind() && old.normal.dot(normal) > 0.7;
        if let Some(slot) = self.refusals.iter_mut().find(|slot| slot.is_none_or(is_same)) {
            slot.get_or_insert(Refusal { obstacle, normal });
        }
    }
}

struct Mover<'a> {
    grid: &'a HeightGrid,
    body: &'a Body,
    at: Vec2,
    floor: Floor,
    /// The floor's level, or the height of the feet while they are in the air.
    feet: f32,
    step: Step,
}

pub(crate) fn step(
    grid: &HeightGrid,
    body: &Body,
    stance: Stance,
    velocity: Vec2,
    crouch: bool,
    seconds: f32,
) -> Step {
    let mut step = Step { stance, refusals: [None; 3] };
    let Stance { position, .. } = stance;
    let floors = grid.floors(grid.cell_at(position.xz()));
    let below = floors.iter().rfind(|floor| floor.level <= position.y + body.max_step + ROUNDING);
    // A body found inside something solid comes out on top of it.
    let holding = below.filter(|floor| floor.ceiling > position.y);
    let Some(&floor) = holding.or_else(|| floors.iter().find(|floor| floor.level > position.y)) else {
        step.refuse(Obstacle::Edge, Vec3::Y);
        return step;
    };
    let is_airborne = stance.is_falling() || position.y > floor.level + body.max_step;
    let feet = if is_airborne { position.y.max(floor.level) } else { floor.level };

    let mut mover = Mover { grid, body, at: position.xz(), floor, feet, step };
    mover.step.stance.crouched = crouch || (stance.crouched && !mover.can_stand());
    mover.travel(velocity * seconds);
    mover.settle(seconds);
    mover.step
}

impl Mover<'_> {
    fn footing(&self) -> Footing {
        Footing { feet: self.feet, ceiling: self.floor.ceiling }
    }

    fn walls(&self, height: f32, reach: f32) -> Walls {
        Walls::around(self.grid, self.body, height, self.at, self.footing(), reach)
    }

    fn can_stand(&mut self) -> bool {
        let Body { height, crouch_height, radius, .. } = *self.body;
        let overlap =
            |height| self.walls(height, radius).deepest(self.at, radius).map_or(0.0, |(_, _, depth)| depth);
        let clearance = self.floor.ceiling - self.feet;
        if clearance < height - ROUNDING {
            self.step.refuse(Obstacle::Ceiling { clearance, height }, Vec3::NEG_Y);
            return false;
        }
        overlap(height) <= overlap(crouch_height) + SKIN
    }

    /// Moves in strides shorter than a cell and than the radius, so that no speed skips a wall.
    fn travel(&mut self, motion: Vec2) {
        let cell = self.grid.cell_size();
        let motion = if motion.is_finite() { motion } else { Vec2::ZERO };
        let across_level = self.grid.cells().as_vec2().element_sum() * cell;
        let motion = motion / (motion.abs().max_element() / across_level).max(1.0);
        let longest = (self.body.radius / 2.0).clamp(cell / 8.0, cell / 2.0);
        let strides = (motion.length() / longest) as u32 + 1;
        for _ in 0..strides {
            let before = self.at;
            let target = self.slide(motion / strides as f32);
            self.advance(0, target.x);
            self.advance(1, target.y);
            if self.at == before {
                break;
            }
        }
    }

    /// Where a stride ends once the body's circle is pushed clear of the walls.
    fn slide(&mut self, stride: Vec2) -> Vec2 {
        let radius = self.body.radius;
        let mut target = self.at + stride;
        if radius < stride.length() {
            return target;
        }
        let walls = self.walls(self.body.stature(self.step.stance.crouched), radius + stride.length());
        for _ in 0..PUSHES {
            let Some((wall, away, depth)) = walls.deepest(target, radius - SKIN / 10.0) else { break };
            if away.dot(stride) < 0.0 {
                self.step.refuse(wall.obstacle, Vec3::new(away.x, 0.0, away.y));
            }
            target += away * (depth + SKIN / 10.0);
        }
        let overlap = |at| walls.deepest(at, radius).map_or(0.0, |(_, _, depth)| depth);
        let left = overlap(target);
        if left > SKIN && left > overlap(self.at) + SKIN / 10.0 {
            // Pushed from one wall into another: the gap is narrower than the body.
            return self.at;
        }
        // A body that steps off the side of some stairs is deep in the higher ones, and must not shoot out.
        let longest = stride.length().max(self.grid.cell_size() / 4.0);
        self.at + (target - self.at).clamp_length_max(longest + SKIN)
    }

    /// Moves the centre along one axis. It changes cell only through the walk test, whatever pushed it.
    fn advance(&mut self, axis: usize, to: f32) {
        let mut target = self.at;
        target[axis] = to;
        let (here, there) = (self.grid.cell_at(self.at), self.grid.cell_at(target));
        if here != there {
            let floors = self.grid.floors(there);
            match cross(self.body, self.body.stature(self.step.stance.crouched), self.footing(), &floors) {
                Ok(index) => {
                    self.floor = floors[index];
                    self.feet = if self.step.stance.is_falling() {
                        self.feet.max(self.floor.level)
                    } else {
                        self.footing().onto(&self.floor, self.body).feet
                    };
                }
                Err(obstacle) => {
                    return self.step.refuse(obstacle, (here - there).as_vec3());
                }
            }
        }
        self.at = target;
    }

    fn settle(&mut self, seconds: f32) {
        let stance = &mut self.step.stance;
        stance.fall_speed = (stance.fall_speed + GRAVITY * seconds).min(TERMINAL_SPEED);
        let mut height = self.feet - stance.fall_speed * seconds;
        if height <= self.floor.level {
            (height, stance.fall_speed) = (self.grid.height_on(&self.floor, self.at), 0.0);
        }
        stance.position = Vec3::new(self.at.x, height, self.at.y);
    }
}
