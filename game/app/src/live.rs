//! The match as it stands, passed from the thread that knows to the window that draws.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use botscope_render::{History, Scene};
use botscope_trace::{BotId, Decision, Frame, Header};

/// How many of each bot's decisions are kept.
const THOUGHTS: usize = 4;

#[derive(Clone, Default)]
pub struct Live(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    sight: Option<Sight>,
    trouble: Option<String>,
}

/// All that there is to draw.
#[derive(Clone)]
pub struct Sight {
    pub scene: Scene,
    pub history: History,
    pub records: BTreeMap<BotId, Record>,
}

/// What a player has done since this window began to watch.
#[derive(Clone, Default)]
pub struct Record {
    pub kills: u32,
    pub deaths: u32,
    pub shots: u32,
    pub hits: u32,
    /// The match clock at its latest death.
    pub died_at: f32,
    /// Its yaw when it last spawned.
    pub spawn_yaw: f32,
    /// Its latest decisions that give a reason, newest first.
    pub thoughts: VecDeque<Arc<Decision>>,
}

impl Live {
    pub fn begin(&self, header: Arc<Header>) {
        let sight =
            Sight { scene: Scene::new(header, None), history: History::default(), records: BTreeMap::new() };
        self.lock().sight = Some(sight);
    }

    pub fn push(&self, frame: Arc<Frame>) {
        if let Some(sight) = &mut self.lock().sight {
            sight.note(&frame);
            sight.history.push(frame);
        }
    }

    /// `None` until there is a frame.
    pub fn sight(&self) -> Option<Sight> {
        self.lock().sight.clone().filter(|sight| sight.history.frame().is_some())
    }

    pub fn set_trouble(&self, trouble: Option<String>) {
        self.lock().trouble = trouble;
    }

    pub fn trouble(&self) -> Option<String> {
        self.lock().trouble.clone()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sight {
    pub fn frame(&self) -> &Frame {
        self.history.frame().expect("a sight is given out only once it has a frame")
    }

    pub fn header(&self) -> &Header {
        self.scene.header()
    }

    fn note(&mut self, frame: &Frame) {
        for bot in &frame.bots {
            let was_alive =
                self.history.frame().and_then(|before| before.bot(bot.id)).map(|it| it.state.is_alive());
            let record = self.records.entry(bot.id).or_default();
            if bot.state.is_alive() && was_alive != Some(true) {
                record.spawn_yaw = bot.yaw.value().unwrap_or_default();
            }
            for decision in bot.decisions.iter().filter(|it| it.reason.is_some() && &*it.kind != "end") {
                record.thoughts.retain(|old| (&old.node, &old.kind) != (&decision.node, &decision.kind));
                record.thoughts.push_front(Arc::new(decision.clone()));
                record.thoughts.truncate(THOUGHTS);
            }
        }
        for event in &frame.events {
            let Some(record) = event.bot.and_then(|id| self.records.get_mut(&id)) else { continue };
            match &*event.kind {
                "shot" => record.shots += 1,
                "hit" => record.hits += 1,
                "death" => {
                    record.deaths += 1;
                    record.died_at = frame.clock.value().unwrap_or_default();
                    event
                        .other
                        .and_then(|id| self.records.get_mut(&id))
                        .into_iter()
                        .for_each(|it| it.kills += 1);
                }
                _ => {}
            }
        }
    }
}
