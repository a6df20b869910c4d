//! Turning each bot's running branches, frame by frame, into spans.

use std::collections::BTreeMap;

use botscope_api::SpanEntry;
use botscope_trace::{BotId, Frame, Text};

use super::texts::Texts;

type Numbered = (u32, SpanEntry);

#[derive(Default)]
pub struct Spans {
    running: BTreeMap<BotId, Vec<(Text, Numbered)>>,
    /// The seconds of the frame before, and whether that was play.
    before: Option<(f64, bool)>,
}

impl Spans {
    /// A span lasts until the first frame in which its branch is not running, or until a gap.
    pub fn add(&mut self, frame: &Frame, seconds: f64, texts: &Texts, ended: &mut Vec<Numbered>) {
        let before = self.before.replace((seconds, frame.is_play()));
        let played = before.filter(|(_, was_play)| *was_play).map_or(0.0, |(then, _)| seconds - then);
        self.running.retain(|&id, spans| {
            let bot = frame.bot(id).filter(|bot| !bot.left && frame.gap.is_none());
            let branches = bot.map_or(&[][..], |bot| bot.state.branches());
            for (branch, (_, span)) in spans.iter_mut().filter(|_| frame.gap.is_none()) {
                span.end_frame = frame.number.0 + u64::from(branches.contains(branch));
                span.end_seconds = seconds;
                span.play_seconds += played;
            }
            ended
                .extend(spans.extract_if(.., |(branch, _)| !branches.contains(branch)).map(|(_, span)| span));
            !spans.is_empty()
        });

        let mut number = 0;
        for bot in frame.bots.iter().filter(|bot| !bot.left) {
            for branch in bot.state.branches() {
                let spans = self.running.entry(bot.id).or_default();
                if spans.iter().any(|(running, _)| running == branch) {
                    continue;
                }
                let span = SpanEntry {
                    bot: texts.of(&bot.info.name),
                    bot_id: bot.id.0,
                    behaviour: texts.of(branch),
                    start_frame: frame.number.0,
                    end_frame: frame.number.0 + 1,
                    start_seconds: seconds,
                    end_seconds: seconds,
                    play_seconds: 0.0,
                };
                spans.push((branch.clone(), (number, span)));
                number += 1;
            }
        }
    }

    pub fn running(&self, texts: &Texts) -> impl Iterator<Item = Numbered> {
        self.running.values().flatten().map(|(_, (number, span))| {
            (*number, SpanEntry { bot: texts.of(&span.bot), behaviour: texts.of(&span.behaviour), ..*span })
        })
    }
}
