//! One life of a bot: the state machine that cuts out the episodes in which it gets nowhere.
//!
//! ```text
//!            out of patience           progress
//!   Going ───────────────────▶ Stuck ────────────▶ Recovering ──▶ Going, after `relapse_seconds`
//!     ▲                          │ ◀────────────────────┘
//!     └──── arrives, or the ─────┘   stalls at the same place
//!           wait is over
//! ```

use std::sync::Arc;

use botscope_trace::{Bot, Frame, Prop};
use glam::Vec3;

use super::{
    blockers::{Chain, End},
    body::Body,
    episode::{Ending, Episode, Kind},
    fight::Fight,
    intent::{Going, Intent},
    now::Now,
    progress::{self, Advance, Progress},
    props,
    sample::{Bounds, Sample, Since, Touch, Wait},
    seen::{Seen, Stop},
    stall::Stall,
    waiting::{self, Circumstances},
};
use crate::{
    Settings,
    route::{self, Route},
    tuning::{body::OTHER_GOAL_RADII, watch::*},
};

#[derive(Debug, Default)]
enum State {
    #[default]
    Going,
    Stuck(Episode),
    /// It has got going, and the episode stays open in case it relapses.
    Recovering(Episode),
}

/// What a sample means for the state machine.
#[derive(Debug)]
enum Input {
    /// The errand or the wait is over, so trouble after this is other trouble.
    Finished(Ending),
    /// It is getting on, or has a lasting excuse.
    Freed(Ending),
    /// It has a new errand or excuse, which the time before does not count against.
    Began,
    /// It is too early to tell. Should it prove stuck, that began at its last progress.
    Undecided,
    Stalled,
}

#[derive(Debug, Default)]
pub(super) struct Life {
    pub body: Body,
    pub since: Since,
    intent: Intent,
    fight: Fight,
    progress: Progress,
    stall: Stall,
    state: State,
    /// When it came into the game or was last put somewhere else, in seconds from the first frame.
    pub appeared: f64,
    /// For how many seconds it has had an excuse without a break.
    excused_seconds: f32,
    /// For how many seconds it has queued since its last progress.
    queued_seconds: f32,
}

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
        matches!(self.state, State::Stuck(_))
    }

    /// Takes in a frame, and says whether a sample is due.
    pub fn observe(&mut self, bot: &Bot, now: &Now) -> bool {
        self.body.follow(bot, now.played, now.level.header.tick_hz, &mut self.since);
        let is_unhindered = self.open().is_none() && self.stall.seconds() < FLICKER_SECONDS;
        let going = Going { goals: &mut self.progress.goals, drift: self.body.drift, is_unhindered };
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
        self.stall.newest()
    }

    /// The samples of its last few seconds.
    pub fn recent(&self) -> impl Iterator<Item = &Sample> {
        let now = self.newest().map_or(0.0, |newest| newest.played);
        self.stall
            .lead()
            .chain(self.stall.samples())
            .filter(move |sample| now - sample.played <= LEAD_SECONDS)
    }

    /// Whether it is worth finding out who is in its way.
    pub fn is_stalling(&self) -> bool {
        self.stall.seconds() > STALLING_SECONDS || self.excused_seconds > 0.0 || self.open().is_some()
    }

    /// Being jostled in a queue does not count, or the bots of a crowd would excuse each other.
    pub fn is_getting_somewhere(&self) -> bool {
        (self.stall.seconds() + self.queued_seconds).max(self.progress.still_seconds) < FLICKER_SECONDS
    }

    pub fn open(&self) -> Option<&Episode> {
        match &self.state {
            State::Going => None,
            State::Stuck(episode) | State::Recovering(episode) => Some(episode),
        }
    }

    /// Closes the open episode, if there is one. It keeps the ending that it has.
    pub fn close(&mut self, ending: Ending, seen: &mut Seen) {
        if let State::Stuck(mut episode) | State::Recovering(mut episode) = std::mem::take(&mut self.state) {
            episode.ending.get_or_insert(ending);
            self.stall.settled = self.stall.settled.max(episode.last.played);
            seen.episodes.push(episode);
        }
    }

    /// What the bot is like now, with all that was counted since the last look.
    pub fn look(&mut self, bot: &Bot, chain: Option<Chain>, now: &Now) -> Sample {
        let since = std::mem::take(&mut self.since);
        let before = self.stall.newest();
        let dt = before.map_or(0.0, |before| now.played - before.played) as f32;
        let moved = self.body.moved(bot, now, before, &since, dt);
        let has_props_to_blame = self.is_stalling() && !now.frame.props.is_empty();
        let look_for = |find: for<'a> fn(&'a Frame, &Bot) -> Option<&'a Prop>| {
            has_props_to_blame.then(|| find(now.frame, bot)).flatten().cloned().map(Arc::new)
        };
        let mut sample = Sample {
            when: now.when,
            played: now.played,
            dt: dt.min(LONGEST_SILENCE_SECONDS as f32),
            bot: bot.clone(),
            spot: Vec3::from(bot.pos) - self.body.drift,
            step: moved.step,
            is_carried: moved.is_carried,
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
        let has_just_begun = (sample.excused && self.stall.seconds() == 0.0)
            || (self.open().is_none() && route::destination(&sample.bot).is_some() && self.stall.is_idle());
        self.stall.push(sample);

        let milling = advance
            .filter(|&it| it != Advance::Departure && !is_fighting)
            .and_then(|_| self.stall.milling_since(now.settings));
        milling.into_iter().for_each(|since| self.stall.rewind(since));
        let input =
            self.input(advance.filter(|_| milling.is_none()), is_fighting, has_just_begun, now.settings);
        self.apply(input, now, seen);
        self.settle(now, seen);
    }

    fn input(
        &mut self,
        advance: Option<Advance>,
        is_fighting: bool,
        has_just_begun: bool,
        settings: &Settings,
    ) -> Input {
        let Some(sample) = self.stall.newest() else { return Input::Stalled };
        let is_excused = self.excused_seconds >= FLICKER_SECONDS;
        // A bot may stand at its goal and still hold or fight for ever.
        let has_arrived =
            sample.since.arrived.filter(|_| sample.wait != Some(Wait::Fight) || advance.is_some());

        if let Some(reached) = has_arrived {
            return Input::Finished(self.ending_at(reached, sample));
        }
        if is_fighting {
            return Input::Finished(Ending::Fought);
        }
        if self.has_paid_a_visit(sample) {
            return Input::Finished(self.ending_by_progress(sample));
        }
        if advance == Some(Advance::Departure) {
            return Input::Finished(Ending::MovedOn);
        }
        if let Some(Wait::Hold(hold)) = sample.wait.as_ref().filter(|_| is_excused) {
            // A short hold between two tries only stops the clock.
            let is_breather = self.stall.tally.seconds_of_trying() >= HINDERED_SECONDS.into()
                && self.excused_seconds < settings.stuck_seconds;
            return if is_breather { Input::Stalled } else { Input::Finished(Ending::Held(hold.clone())) };
        }
        if advance == Some(Advance::Progress) {
            return Input::Freed(self.ending_by_progress(sample));
        }
        if let Some(wait) = self.wait_ended_by(sample) {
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

    fn apply(&mut self, input: Input, now: &Now, seen: &mut Seen) {
        if let Input::Finished(ending) | Input::Freed(ending) = &input {
            self.note_stop(ending, seen);
            if self.stall.newest().is_some_and(|sample| !sample.excused || sample.chain.is_none()) {
                self.queued_seconds = 0.0;
            }
        }
        match input {
            Input::Finished(ending) => {
                self.close(ending, seen);
                self.progress.forget();
                self.stall.restart();
                self.stall.settled = now.played;
            }
            Input::Freed(ending) => {
                self.stall.restart();
                self.state = match std::mem::take(&mut self.state) {
                    State::Stuck(episode) => State::Recovering(Episode { ending: Some(ending), ..episode }),
                    other => other,
                };
            }
            Input::Began => {
                self.note_stop(&Ending::MovedOn, seen);
                self.stall.restart();
            }
            Input::Undecided => self.stall.relax(),
            Input::Stalled => {}
        }
    }

    /// Opens, extends or closes the episode, now that the stall is up to date.
    fn settle(&mut self, now: &Now, seen: &mut Seen) {
        let Some(newest) = self.stall.newest() else { return };
        let (mut is_over, mut is_riding) = (false, false);
        self.state = match std::mem::take(&mut self.state) {
            State::Going => self.begin_episode(now).map_or(State::Going, State::Stuck),
            State::Stuck(mut episode) => {
                if self.stall.seconds() > 0.0 && !newest.excused {
                    episode.extend(self.stall.samples());
                }
                State::Stuck(episode)
            }
            State::Recovering(mut episode) if self.is_relapse(&episode, newest, now) => {
                episode.extend(self.stall.samples());
                State::Stuck(episode)
            }
            State::Recovering(mut episode) => {
                if is_across(&episode, newest) {
                    episode.ending = Some(Ending::Crossed);
                }
                is_over = episode.ending == Some(Ending::Crossed) || !can_relapse(&episode);
                // A ride may take any time, and only its end shows whether the bot got across.
                is_riding =
                    matches!(newest.wait, Some(Wait::Link(_))) && self.stall.seconds() < FLICKER_SECONDS;
                State::Recovering(episode)
            }
        };
        let relapse_seconds = f64::from(now.settings.relapse_seconds);
        let is_long_ago =
            self.open().is_some_and(|episode| now.played - episode.last.played > relapse_seconds);
        if is_over || (is_long_ago && !is_riding) {
            self.close(Ending::MovedOn, seen);
        }
    }

    fn begin_episode(&self, now: &Now) -> Option<Episode> {
        if !self.stall.is_stuck(now.settings) {
            return None;
        }
        // A stall that outlasts an episode must not report the same time again.
        let is_reported = |sample: &&Sample| sample.played < self.stall.settled;
        let mut samples = self.stall.samples().skip_while(is_reported);
        let mut episode = Episode::new(Kind::Stall, samples.next()?.clone(), self.appeared);
        episode.lead =
            self.stall.lead().chain(self.stall.samples().take_while(is_reported)).cloned().collect();
        episode.extend(self.stall.samples());
        episode.backdate(self.stall.settled);
        (episode.seconds() >= FLICKER_SECONDS || now.level.is_void(&episode.last.bot)).then_some(episode)
    }

    fn is_relapse(&self, episode: &Episode, newest: &Sample, now: &Now) -> bool {
        let is_same_wait = match episode.tally.one_wait() {
            Some(wait @ (Wait::Errand | Wait::Path)) => newest.wait.as_ref() == Some(wait),
            _ => true,
        };
        self.stall.seconds() >= FLICKER_SECONDS
            && !newest.excused
            && is_same_wait
            && episode.passes_within(progress::confines(newest, now.settings) / 2.0, newest.spot)
    }

    /// Whether it has stood for a while at the edge of a goal, and now turns to another.
    fn has_paid_a_visit(&self, sample: &Sample) -> bool {
        let has_another_goal = sample.since.new_goal.is_some() || sample.since.goal_returns > 0;
        let has_lasted = |wait| self.stall.tally.seconds_of(wait) >= FLICKER_SECONDS.into();
        has_another_goal && [Wait::Visit, Wait::DeadEnd].iter().any(has_lasted)
    }

    /// The wait for an errand or a path that the episode was, if it lasted until this sample.
    fn wait_ended_by(&self, sample: &Sample) -> Option<Wait> {
        let State::Stuck(episode) = &self.state else { return None };
        let wait = episode.tally.one_wait().filter(|_| !sample.excused)?;
        let has_ended = match wait {
            Wait::Errand | Wait::Post | Wait::Unexplained => route::destination(&sample.bot).is_some(),
            // A request that times out and is made again is one wait.
            Wait::Path => !route::has_no_path(&sample.bot),
            _ => false,
        };
        has_ended.then(|| wait.clone())
    }

    /// Reaching another goal than the one that it was stuck on the way to is no arrival.
    fn ending_at(&self, reached: Vec3, sample: &Sample) -> Ending {
        match self.open().map(|episode| route::goal(&episode.last.bot).zip(route::goal(&episode.first().bot)))
        {
            Some(Some((last, first)))
                if is_elsewhere(reached, first, sample) && is_elsewhere(reached, last, sample) =>
            {
                Ending::GaveUp(sample.bot.state.branches().first().cloned())
            }
            _ => Ending::Arrived,
        }
    }

    fn ending_by_progress(&self, sample: &Sample) -> Ending {
        let State::Stuck(episode) = &self.state else { return Ending::MovedOn };
        match episode.goal().zip(route::goal(&sample.bot)) {
            Some((old, new)) if is_elsewhere(old, new, sample) => {
                Ending::GaveUp(sample.bot.state.branches().first().cloned())
            }
            _ => Ending::MovedOn,
        }
    }

    /// Keeps the gist of a stall that ends before it is an episode.
    fn note_stop(&self, ending: &Ending, seen: &mut Seen) {
        if self.open().is_some() || self.stall.seconds() < FLICKER_SECONDS {
            return;
        }
        let mut samples = self.stall.samples();
        let Some((first, last)) = samples.next().zip(samples.nth_back(1)) else { return };
        let wait = self.stall.tally.one_wait().cloned();
        let has_crossed = matches!(wait, Some(Wait::Link(_))) && last.wait == wait;
        let ending = if has_crossed { Ending::Crossed } else { ending.clone() };
        seen.stops.push(Stop {
            is_moving: Bounds::of(samples).extent() > DEPARTURE_RADII * last.radius(),
            strain: self.stall.strain,
            ..Stop::between(first, last, wait, Some(ending))
        });
    }
}

/// Whether it is falling with nothing known to be below it, which no claim excuses.
fn is_lost(sample: &Sample, now: &Now) -> bool {
    sample.is_falling() && (now.level.is_void(&sample.bot) || now.level.lowest_floor.is_none())
}

fn is_elsewhere(goal: Vec3, other: Vec3, sample: &Sample) -> bool {
    goal.distance(other) > OTHER_GOAL_RADII * sample.radius()
}

/// A stop that may be routine is over once the bot moves on. Joined to the next, it would outlast all others.
fn can_relapse(episode: &Episode) -> bool {
    let may_be_routine =
        matches!(episode.tally.one_wait(), Some(Wait::Turn | Wait::Visit | Wait::DeadEnd | Wait::Post));
    !may_be_routine
}

/// Whether a bot that was held up at a link is on the far side of it, or well on its way there.
fn is_across(episode: &Episode, sample: &Sample) -> bool {
    let is_link = |wait: Option<&Wait>| matches!(wait, Some(Wait::Link(_)));
    let has_same_goal = match (episode.goal(), route::goal(&sample.bot)) {
        (Some(then), Some(now)) => !is_elsewhere(then, now, sample),
        (then, now) => then == now,
    };
    if !is_link(episode.tally.one_wait()) || !has_same_goal || sample.is_dropping() {
        return false;
    }
    // Falling off it, away from a goal upstairs, is no way across.
    let climb = sample.spot.y - episode.last.spot.y;
    let is_wrong_way = Route::of(&sample.bot).is_none()
        && route::goal(&sample.bot).is_some_and(|goal| (goal.y - episode.last.pos().y) * climb < 0.0);
    let rise = if is_wrong_way { 0.0 } else { climb.abs() };
    if is_link(sample.wait.as_ref()) {
        // A jump or two is no ride.
        return rise > Bounds::of(episode.stuck()).height() + RIDE_HEIGHTS * sample.bot.info.height();
    }
    // As the crow flies, a bot that walks off beneath a goal upstairs gains too.
    let is_measurable = Route::of(&sample.bot).is_some()
        || route::goal(&sample.bot).is_none_or(|goal| route::is_level(&sample.bot, sample.pos(), goal));
    let gain = route::remaining(&episode.last.bot).zip(route::remaining(&sample.bot)).map(|(a, b)| a - b);
    rise > sample.bot.info.height()
        || (is_measurable && gain.is_none_or(|gain| gain > ACROSS_RADII * sample.radius()))
}
