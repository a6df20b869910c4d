//! The three AIs behind one face.

use botscope_trace::BotDraft;

use super::Context;

pub(crate) trait Brain: Send {
    /// Fills in the bot's orders. It is also called once when the bot dies.
    fn think(&mut self, bot: &mut Context);

    /// Rises whenever what is running changes.
    fn revision(&self) -> u32;

    /// Writes what is running.
    fn describe(&self, sample: &mut BotDraft);
}
