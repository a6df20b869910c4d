//! A match on a thread of its own, at 60 Hz however slowly the window draws.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow};
use botscope_sim::{Input, Match, Metronome, Setup};
use botscope_spectate::Host;
use botscope_trace::{Assembler, BotId, Draft, Vec3, phrase};
use botscope_ui::Task;
use botscope_world::Level;
use egui::Context;

use crate::live::Live;
use crate::{Choice, Recordings};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Until the window has drawn the level.
    #[default]
    Loading,
    Play,
    Paused,
    Menu,
    Stopped,
}

/// What the window asks of the match.
#[derive(Default)]
pub struct Controls {
    pub phase: Phase,
    pub input: Input,
    /// A click that was over before a tick could see it.
    pub fires_once: bool,
    pub bookmarks: Vec<Bookmark>,
}

pub struct Bookmark {
    pub bot: Option<BotId>,
    pub position: Vec3,
}

/// Dropping it stops the match, and waits until its recording is whole.
pub struct Runner {
    pub live: Live,
    controls: Arc<Mutex<Controls>>,
    ending: Task<Result<PathBuf>>,
}

impl Runner {
    pub fn start(
        window: &Context,
        choice: Choice,
        recordings: Arc<dyn Recordings>,
        host: Option<Arc<Host>>,
    ) -> Self {
        let (live, controls) = (Live::default(), Arc::<Mutex<Controls>>::default());
        let (shown, asked) = (live.clone(), controls.clone());
        let ending = Task::start(window, move |reporter| {
            let played = catch_unwind(AssertUnwindSafe(|| {
                play(&choice, &*recordings, host.as_deref(), &asked, &shown)
            }));
            reporter
                .tell(played.unwrap_or_else(|_| Err(anyhow!("the match crashed; its recording is kept"))));
        });
        Self { live, controls, ending }
    }

    pub fn controls(&self) -> MutexGuard<'_, Controls> {
        lock(&self.controls)
    }

    /// The recording's folder once the match is over, or why it could not be played.
    pub fn ending(&self) -> Option<Result<PathBuf>> {
        self.ending.news().pop()
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.controls().phase = Phase::Stopped;
        self.ending.finish();
    }
}

fn lock(controls: &Mutex<Controls>) -> MutexGuard<'_, Controls> {
    controls.lock().unwrap_or_else(PoisonError::into_inner)
}

fn play(
    choice: &Choice,
    recordings: &dyn Recordings,
    host: Option<&Host>,
    controls: &Mutex<Controls>,
    live: &Live,
) -> Result<PathBuf> {
    let mut game = Match::new(Level::open(&choice.level)?, Setup { threads: true, ..choice.setup })?;
    let mut recording = recordings.record(choice, &game)?;
    let (folder, header) = (recording.folder().to_owned(), recording.header());
    // A full disk spoils the recording, and need not spoil the match.
    let complain =
        |error: anyhow::Error| live.set_trouble(Some(format!("The recording is cut short: {error:#}")));
    live.begin(header.clone());
    host.inspect(|host| host.begin(header.clone()));

    let (mut assembler, mut draft, mut metronome) =
        (Assembler::new(header), Draft::new(), Metronome::start());
    let mut bookmarks = 1_u32..;
    while game.outcome().is_none() {
        metronome.wait();
        let (phase, input, marks) = lock(controls).take();
        match phase {
            Phase::Stopped => break,
            Phase::Loading => game.pause("loading", &mut draft),
            Phase::Paused => game.pause("paused", &mut draft),
            Phase::Menu => game.pause("menu", &mut draft),
            Phase::Play => {
                game.control(input);
                game.step(&mut draft);
            }
        }
        for (mark, number) in marks.into_iter().zip(&mut bookmarks) {
            let mut event = draft.event("bookmark");
            event.pos(mark.position).text(phrase!("Bookmark {}", number));
            if let Some(bot) = mark.bot {
                event.bot(bot);
            }
        }
        let frame = assembler.apply(draft.to_update())?;
        recording.add(&draft, &frame).unwrap_or_else(complain);
        host.inspect(|host| host.send(frame.clone()));
        // The scoreboard tells the video and spectators of the menu. This window shows the menu itself.
        if phase != Phase::Menu {
            live.push(frame);
        }
    }
    recording.finish().unwrap_or_else(complain);
    Ok(folder)
}

impl Controls {
    /// What the next tick is to do. Clicks and bookmarks count once.
    fn take(&mut self) -> (Phase, Input, Vec<Bookmark>) {
        let fire = std::mem::take(&mut self.fires_once) || self.input.fire;
        (self.phase, Input { fire, ..self.input }, std::mem::take(&mut self.bookmarks))
    }
}
