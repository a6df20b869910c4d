//! What reports call each bot.

use std::collections::HashMap;

use botscope_trace::{BotId, BotInfo, Text, memory::short_name, weigh_fields};

/// The names of all the bots so far. Those that share one are told apart by their ids.
#[derive(Debug, Default)]
pub(crate) struct Names {
    by_id: HashMap<BotId, Text>,
    bearers: HashMap<Text, usize>,
}

weigh_fields! { Names { by_id, bearers } }

impl Names {
    pub fn add(&mut self, bot: &BotInfo) {
        self.add_as(bot.id, &bot.name);
    }

    pub fn add_as(&mut self, id: BotId, name: &Text) {
        let name = Text::from(short_name(name));
        if self.by_id.insert(id, name.clone()).as_ref() != Some(&name) {
            *self.bearers.entry(name).or_default() += 1;
        }
    }

    /// As the game calls it.
    pub fn name(&self, id: BotId) -> Text {
        self.by_id.get(&id).cloned().unwrap_or_else(|| format!("bot-{id}").into())
    }

    /// As `Grunt`, or `Grunt #7` where there are several.
    pub fn label(&self, id: BotId) -> Text {
        let name = self.name(id);
        if self.bearers.get(&name).is_some_and(|&bearers| bearers > 1) {
            format!("{name} #{id}").into()
        } else {
            name
        }
    }
}
