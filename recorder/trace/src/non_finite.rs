//! Numbers that are NaN or infinite.
//!
//! A bot's position is kept, since that it went wrong is what there is to diagnose. Any other such
//! number is left out, so that no reader need expect one.

use std::sync::Arc;

use crate::{BotId, BotUpdate, Field, Update};

/// A field that held a number that is NaN or infinite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NonFinite {
    /// Whose field it is, unless it is the frame's.
    pub bot: Option<BotId>,
    /// Its name in trace lines.
    pub field: &'static str,
}

impl Update {
    /// Leaves out every number that is NaN or infinite, except in a bot's position, and lists the
    /// fields that had one. A held field then keeps the value that it had.
    pub fn leave_out_non_finite(&mut self) -> Vec<NonFinite> {
        let mut filter = Filter::default();
        filter.frame(self);
        for bot in &mut self.bots {
            filter.bot(bot);
        }
        filter.found
    }
}

trait Numbers {
    fn are_finite(&self) -> bool;
}

impl Numbers for f32 {
    fn are_finite(&self) -> bool {
        self.is_finite()
    }
}

impl<const N: usize> Numbers for [f32; N] {
    fn are_finite(&self) -> bool {
        self.iter().all(|axis| axis.is_finite())
    }
}

#[derive(Default)]
struct Filter {
    /// The bot whose fields are being looked at.
    bot: Option<BotId>,
    found: Vec<NonFinite>,
}

impl Filter {
    fn frame(&mut self, update: &mut Update) {
        self.field("clock", &mut update.clock);
        if let Field::Set(camera) = update.camera
            && !(self.passes("camera", &camera.pos)
                && self.passes("camera", &camera.target)
                && self.passes("camera", &camera.fov))
        {
            update.camera = Field::Unknown;
        }
        update.score.retain(|_, score| self.passes("score", score));
        for objective in update.objectives.values_mut() {
            if !self.passes("objectives", &objective.progress) {
                objective.progress = 0.0;
            }
        }
        for prop in &mut update.props {
            self.option("props", &mut prop.pos);
            self.option("props", &mut prop.rotation);
            self.option("props", &mut prop.yaw);
        }
        for event in &mut update.events {
            self.option("events", &mut event.pos);
            self.option("events", &mut event.to);
        }
        for shape in &mut update.shapes {
            shape.points.retain(|point| self.passes("shapes", point));
            self.option("shapes", &mut shape.radius);
        }
    }

    fn bot(&mut self, bot: &mut BotUpdate) {
        self.bot = Some(bot.id);
        if let Some(pos) = &bot.pos {
            self.passes("pos", pos);
        }
        self.field("vel", &mut bot.vel);
        self.field("want", &mut bot.want);
        self.field("yaw", &mut bot.yaw);
        self.field("pitch", &mut bot.pitch);
        self.field("health", &mut bot.health);
        self.field("goal", &mut bot.goal);
        self.field("goal_radius", &mut bot.goal_radius);
        if let Field::Set(forces) = &mut bot.forces {
            forces.retain(|_, force| self.passes("forces", force));
        }
        for contact in bot.contact.get_mut().into_iter().flatten() {
            self.option("contact", &mut contact.normal);
            self.option("contact", &mut contact.measured);
            self.option("contact", &mut contact.limit);
        }
        if let Field::Set(path) = &mut bot.path {
            Arc::make_mut(path).points.retain(|point| self.passes("path", point));
        }
        for percept in bot.perceived.get_mut().into_iter().flat_map(Arc::make_mut) {
            self.option("perceived", &mut percept.pos);
        }
    }

    fn field(&mut self, name: &'static str, field: &mut Field<impl Numbers>) {
        if field.get().is_some_and(|numbers| !self.passes(name, numbers)) {
            *field = Field::Unknown;
        }
    }

    fn option(&mut self, name: &'static str, option: &mut Option<impl Numbers>) {
        option.take_if(|numbers| !self.passes(name, numbers));
    }

    /// Whether the numbers are finite. If not, their field is noted, once.
    fn passes(&mut self, field: &'static str, numbers: &impl Numbers) -> bool {
        let found = NonFinite { bot: self.bot, field };
        if !numbers.are_finite() && self.found.last() != Some(&found) {
            self.found.push(found);
        }
        numbers.are_finite()
    }
}
