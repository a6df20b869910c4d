//! Defects that stop a bot's brain, which leaves it with the orders that it had.

use glam::Vec3;

use super::Fault;
use super::script::sets_off_trigger;
use crate::bot::{Bot, Motion, Skills, Surroundings};
use crate::clock::Tick;
use crate::rules::{Character, Slot, World};
use crate::space::within;

/// News of a death is lost within this many metres of the fault's place.
const DEAD_ZONE: f32 = 10.0;
/// News of a capture is lost by a bot that stands within this many metres of it.
const POST: f32 = 0.7;
/// Seconds for which a bot fights a dead enemy.
const FIGHT_SECONDS: f32 = 25.0;
/// Seconds for which a bot goes on capturing a point that is taken.
const HOLD_SECONDS: f32 = 45.0;

/// One bot's stopped brain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hang {
    pub victim: Slot,
    fault: Fault,
    started_at: Tick,
}

impl Hang {
    /// Stops a bot that is about to think, if the fault strikes it now.
    pub fn start(
        fault: Fault,
        place: Vec3,
        me: &Character,
        bot: &mut Bot,
        around: &Surroundings,
    ) -> Option<Self> {
        let (world, orders) = (around.world, &mut bot.orders);
        match fault {
            Fault::FutileFight => {
                let target = orders.target.filter(|target| !world.characters[target.0].is_alive())?;
                if !within(me.position(), place, DEAD_ZONE) {
                    return None;
                }
                let memory = bot.senses.percepts.iter_mut().find(|percept| percept.slot == target)?;
                memory.velocity = Vec3::ZERO;
                (orders.motion, orders.hold) = (Motion::Stand, None);
            }
            Fault::EndlessHold => {
                let is_taken = world.points[bot.task.point?].owner == Some(me.team);
                let is_capturing = orders.hold == Some("capture") && orders.target.is_none();
                if !(is_taken && is_capturing && within(me.position(), place, POST)) {
                    return None;
                }
            }
            Fault::InvalidPosition if orders.target.is_none() && sets_off_trigger(place, me, bot) => {}
            _ => return None,
        }
        bot.pilot.skills = Skills { minds_others: false, recovers: false, ..Skills::default() };
        Some(Self { victim: me.slot, fault, started_at: world.now })
    }

    /// Death starts the brain again, and so does any hit in a fight. Nothing mends a position.
    pub fn is_over(&self, world: &World) -> bool {
        let seconds = world.now.since(self.started_at);
        let is_party_to_a_hit = |body: &Character| {
            body.hurt_at > self.started_at && (body.slot == self.victim || body.hurt_by == Some(self.victim))
        };
        match self.fault {
            _ if !world.characters[self.victim.0].is_alive() => true,
            Fault::FutileFight => seconds > FIGHT_SECONDS || world.characters.iter().any(is_party_to_a_hit),
            Fault::EndlessHold => seconds > HOLD_SECONDS,
            _ => false,
        }
    }
}
