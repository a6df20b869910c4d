//! One life of a bot: it is looked at, and each sample is judged for the state machine in `trouble`.

use std::sync::Arc;

use botscope_trace::{Bot, Frame, Prop, weigh_fields};
use glam::Vec3;

use super::{
    blockers::{Chain, End},
    body::Body,
    endings,
    episode::{Ending, Episode},
    fight::Fight,
    intent::{Going, Intent},
    lean::Lean,
    now::Now,
    progress::{self, Advance, Progress},
    props,
    sample::{Sample, Since, Wait},
    seen::Seen,
    touch::Touch,
    trouble::{Input, Trouble},
    waiting::{self, Circumstances},
};
use crate::{Settings, route, tuning::watch::*};

#[derive(Debug, Default)]
pub(super) struct Life {
    pub body: Body,
    pub since: Since,
    intent: Intent,
    lean: Lean,
    fight: Fight,
    progress: Progress,
    trouble: Trouble,
    /// When it came into the game or was last put somewhere else, in seconds from the first frame.
    pub appeared: f64,
    /// For how many seconds it has had an excuse without a break.
    excused_seconds: f32,
    /// For how many seconds it has queued since its last progress.
    queued_seconds: f32,
}

weigh_fields! { Life { body, since, intent, lean, trouble } }

impl Life {
    pub fn begin(now: &Now) -> Self {
        Self { appeared: now.when.seconds, ..Self::default() }
    }

    /// Starts afresh after a jump in position. What it knows of its own body and mind stays.
    pub fn begin_again(&mut self, now: &Now) {
        let Self { body, intent, since, .. } = std::mem::take(self);
        *self = Self { body, intent, since, ..Self::begin(now) };
    }

    pub fn is_stuck(&self) -> bool {
        self.trouble.stuck().is_some()
    }

    /// Takes in a frame, and says whether a sample is due.
    pub fn observe(&mut self, bot: &Bot, now: &Now) -> bool {
        self.body.follow(bot, now.played, now.level.header.tick_hz, &mut self.since);
        let is_unhindered = self.open().is_none() && self.trouble.stall.seconds() < FLICKER_SECONDS;
        let is_at_ease =
            self.open().is_none() && self.newest().is_some_and(|it| matches!(it.wait, Some(Wait::Turn)));
        let going =
            Going { goals: &mut self.progress.goals, drift: self.body.drift, is_unhindered, is_at_ease };
        self.intent.follow(bot, now, going, &mut self.since);
        if let Some(contacts) = bot.contacts.get() {
            self.since.bumped |= contacts.iter().any(|contact| &*contact.kind == "bot");
            self.since.touch =
                self.since.touch.take().or_else(|| Touch::of(bot, now.frame, now.when).map(Into::into));
        }
        self.since.has_jumped
            || self.newest().is_none_or(|newest| now.played - newest.played >= SAMPLE_SECONDS)
    }

    pub fn newest(&self) -> Option<&Sample> {
        self.trouble.stall.newest()
    }

    /// The samples of its last few seconds.
    pub fn recent(&self) -> impl Iterator<Item = &Arc<Sample>> {
        let now = self.newest().map_or(0.0, |newest| newest.played);
        self.trouble
            .stall
            .lead()
            .chain(self.trouble.stall.shared())
            .filter(move |sample| now - sample.played <= LEAD_SECONDS)
    }

    /// Whether it is worth finding out who is in its way.
    pub fn is_stalling(&self) -> bool {
        self.trouble.stall.seconds() > STALLING_SECONDS || self.excused_seconds > 0.0 || self.open().is_some()
    }

    /// Being jostled in a queue does not count, or the bots of a crowd would excuse each other.
    pub fn is_getting_somewhere(&self) -> bool {
        (self.trouble.stall.seconds() + self.queued_seconds).max(self.progress.still_seconds)
            < FLICKER_SECONDS
    }

    pub fn open(&self) -> Option<&Episode> {
        self.trouble.open()
    }

    pub fn keep_at_most(&mut self, samples: usize) {
        self.trouble.keep_at_most(samples);
    }

    pub fn close(&mut self, ending: Ending, seen: &mut Seen) {
        self.trouble.close(ending, seen);
    }

    /// What the bot is like now, with all that was counted since the last look.
    pub fn look(&mut self, bot: &Bot, chain: Option<Chain>, now: &Now) -> Sample {
        let since = std::mem::take(&mut self.since);
        let lean = self.lean.of(bot);
        let before = self.trouble.stall.newest();
        let dt = before.map_or(0.0, |before| now.played - before.played) as f32;
        let moved = self.body.moved(bot, now, before, &since, dt);
        let has_props_to_blame = self.is_stalling() && !now.frame.props.is_empty();
        let look_for = |find: for<'a> fn(&'a Frame, &Bot) -> Option<&'a Prop>| {
            has_props_to_blame.then(|| find(now.frame, bot)).flatten().cloned().map(Arc::new)
        };
        let forces = bot.forces.get().filter(|forces| forces.len() > 1);
        let mut sample = Sample {
            when: now.when,
            played: now.played,
            dt: dt.min(LONGEST_SILENCE_SECONDS as f32),
            bot: lean,
            forces: forces.map(|forces| forces.iter().map(|(name, &force)| (name.clone(), force)).collect()),
            spot: Vec3::from(bot.pos) - self.body.drift,
            step: moved.step,
            is_carried: moved.is_carried,
            deck: self.body.deck_name(),
            pace: moved.pace,
            range: now.level.goal_range(bot),
            since,
            chain,
            prop_ahead: look_for(props::ahead),
            link_prop: look_for(props::of_link),
            foe: self.fight.foe(bot, now),
            wait: None,
            is_near_enough: false,
            excused: false,
            patience: VOID_SECONDS,
            put_back_to: None,
            sent_by: self.intent.sent_by.clone(),
        };
        if !is_lost(&sample, now) {
            let circumstances = Circumstances {
                is_at_post: self.intent.is_at_post(bot),
                is_nearly_there: self.intent.is_nearly_there(bot, now),
                is_attacking: self.fight.is_attacking(&sample, now),
            };
            sample.is_near_enough = waiting::is_near_enough(&sample, circumstances.is_nearly_there);
            sample.wait = waiting::wait(&sample, circumstances);
            let is_queueing = sample.chain.as_ref().is_some_and(|chain| chain.end == End::Moving);
            sample.excused = is_queueing || matches!(sample.wait, Some(Wait::Hold(_)));
        }
        if !(is_lost(&sample, now) && now.level.is_void(bot)) {
            sample.patience =
                waiting::patience(&sample, progress::stride(&sample, now.settings), now.settings);
        }
        sample.excused |= bot.info.human;
        sample
    }

    /// Moves the state machine on by one sample.
    pub fn step(&mut self, sample: Sample, now: &Now, seen: &mut Seen) {
        self.excused_seconds = if sample.excused { self.excused_seconds + sample.dt } else { 0.0 };
        let advance = if is_lost(&sample, now) { None } else { self.progress.judge(&sample, now.settings) };
        let is_fighting = self.fight.is_borne_out(&sample, now);
        let has_just_begun = (sample.excused && self.trouble.stall.seconds() == 0.0)
            || (self.open().is_none()
                && route::destination(&sample.bot).is_some()
                && self.trouble.stall.is_idle());
        self.trouble.stall.push(sample, now.most_samples);

        let milling = advance
            .filter(|&it| it != Advance::Departure && !is_fighting)
            .and_then(|_| self.trouble.stall.milling_since(now.settings));
        milling.into_iter().for_each(|since| self.trouble.stall.rewind(since));
        let input =
            self.input(advance.filter(|_| milling.is_none()), is_fighting, has_just_begun, now.settings);
        if let Input::Finished(_) | Input::Freed(_) = input
            && self.newest().is_some_and(|sample| !sample.excused || sample.chain.is_none())
        {
            self.queued_seconds = 0.0;
        }
        if let Input::Finished(_) = input {
            self.progress.forget();
        }
        self.trouble.step(input, self.appeared, now, seen);
    }

    fn input(
        &mut self,
        advance: Option<Advance>,
        is_fighting: bool,
        has_just_begun: bool,
        settings: &Settings,
    ) -> Input {
        let Some(sample) = self.trouble.stall.newest() else { return Input::Stalled };
        let is_excused = self.excused_seconds >= FLICKER_SECONDS;
        // A bot may stand at its goal and still hold or fight for ever.
        let has_arrived =
            sample.since.arrived.filter(|_| sample.wait != Some(Wait::Fight) || advance.is_some());

        if let Some(reached) = has_arrived {
            return Input::Finished(endings::at_goal(self.open(), reached, sample));
        }
        if is_fighting {
            return Input::Finished(Ending::Fought);
        }
        if self.has_paid_a_visit(sample) {
            return Input::Finished(endings::by_progress(self.trouble.stuck(), sample));
        }
        if advance == Some(Advance::Departure) {
            return Input::Finished(Ending::MovedOn);
        }
        if let Some(Wait::Hold(hold)) = sample.wait.as_ref().filter(|_| is_excused) {
            // A short hold between two tries only stops the clock.
            let is_breather = self.trouble.stall.tally.seconds_of_trying() >= HINDERED_SECONDS.into()
                && self.excused_seconds < settings.stuck_seconds;
            return if is_breather { Input::Stalled } else { Input::Finished(Ending::Held(hold.clone())) };
        }
        if advance == Some(Advance::Progress) {
            return Input::Freed(endings::by_progress(self.trouble.stuck(), sample));
        }
        if let Some(wait) = self.trouble.stuck().and_then(|episode| endings::ended_wait(episode, sample)) {
            return Input::Finished(Ending::Waited(wait));
        }
        if sample.excused && !matches!(sample.wait, Some(Wait::Hold(_))) {
            self.queued_seconds += sample.dt;
            return match (is_excused, self.open()) {
                (true, Some(_)) => Input::Freed(Ending::MovedOn),
                (true, None) => Input::Undecided,
                (false, _) => Input::Stalled,
            };
        }
        match advance {
            _ if has_just_begun => Input::Began,
            Some(Advance::Drift) => Input::Undecided,
            _ => Input::Stalled,
        }
    }

    /// Whether it has stood for a while at the edge of a goal, and now turns to another.
    fn has_paid_a_visit(&self, sample: &Sample) -> bool {
        let has_another_goal = sample.since.new_goal.is_some() || sample.since.goal_returns > 0;
        let has_lasted = |wait| self.trouble.stall.tally.seconds_of(wait) >= FLICKER_SECONDS.into();
        has_another_goal && [Wait::Visit, Wait::DeadEnd].iter().any(has_lasted)
    }
}

/// Whether it is falling with nothing known to be below it, which no claim excuses.
fn is_lost(sample: &Sample, now: &Now) -> bool {
    sample.is_falling() && (now.level.is_void(&sample.bot) || now.level.lowest_floor.is_none())
}
