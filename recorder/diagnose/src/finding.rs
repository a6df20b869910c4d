//! One episode through the stages: measure, judge, word.

use botscope_trace::{BotId, weigh_fields};
use glam::Vec3;

use crate::{
    Fields, Incident, Settings,
    cause::Cause,
    judge,
    level::Level,
    measure::{Features, measure},
    names::Names,
    terms::Terms,
    tuning::judge::WINDOW_SAMPLES,
    watch::{Episode, Stop, Wait},
    word::{self, Account, Case},
};

/// An incident, with what it takes to weigh it against the rest of the trace.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub incident: Incident,
    pub cause: Cause,
    pub stop: Stop,
    /// The seconds of it that went to each wait.
    pub waits: Vec<(Wait, f64)>,
    /// The bots in its way, nearest first.
    pub blockers: Vec<BotId>,
    pub is_jostled: bool,
    pub goal: Option<Vec3>,
    /// It fell through a floor that the navmesh has.
    pub is_through_navmesh: bool,
}

weigh_fields! { Finding { incident, stop, waits, blockers } }

/// What is known of the trace as a whole.
#[derive(Debug)]
pub(crate) struct Examiner {
    pub level: Level,
    pub fields: Fields,
    pub names: Names,
    pub settings: Settings,
}

weigh_fields! { Examiner { names } }

impl Examiner {
    pub fn examine(&self, episode: &Episode) -> Finding {
        let whole = self.measure(episode);
        let (cause, account) = self.account(episode, &whole, episode.seconds());
        let part = judge::may_hide_more(cause).then(|| self.own_trouble(episode, cause)).flatten();
        let Some(part) = part else { return self.finding(episode, episode, &whole, cause, &account) };

        let features = self.measure(&part);
        let (cause, mut account) = self.account(&part, &features, episode.seconds());
        account.evidence.extend(word::crowd::is_in_the_way_too(&whole));
        self.finding(episode, &part, &features, cause, &account)
    }

    fn measure<'a>(&'a self, episode: &'a Episode) -> Features<'a> {
        measure(episode, &self.level, &self.fields, &self.settings)
    }

    fn case<'a>(&'a self, episode: &'a Episode, features: &'a Features<'a>, seconds: f32) -> Case<'a> {
        let terms = Terms::new(&self.level.header, Some(&episode.last.bot.info));
        Case { episode, features, terms, level: &self.level, names: &self.names, seconds }
    }

    fn account(&self, episode: &Episode, features: &Features, seconds: f32) -> (Cause, Account) {
        let case = self.case(episode, features, seconds);
        let mut rules = judge::rules_that_hold(features);
        rules
            .find_map(|rule| Some((rule.cause, (rule.wording)(&case)?)))
            .unwrap_or((Cause::Unknown, Account::default()))
    }

    /// The longest part of an episode in which the bot had a trouble of its own,
    /// judged in windows that overlap.
    fn own_trouble(&self, episode: &Episode, whole: Cause) -> Option<Episode> {
        let trouble = |part: &Episode| judge::own_trouble(&self.measure(part), whole);
        let starts = (0..episode.samples.len().saturating_sub(WINDOW_SAMPLES)).step_by(WINDOW_SAMPLES / 2);
        let windows = Vec::from_iter(
            starts.map(|start| (start, trouble(&episode.part(start..start + WINDOW_SAMPLES)))),
        );
        let runs = windows.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1.is_some() && run.len() > 1);
        let run = runs.max_by_key(|run| run.len())?;
        let part = episode.part(run[0].0..run[run.len() - 1].0 + WINDOW_SAMPLES);
        trouble(&part).is_some().then_some(part)
    }

    fn finding(
        &self,
        whole: &Episode,
        part: &Episode,
        features: &Features,
        cause: Cause,
        account: &Account,
    ) -> Finding {
        let stop = Stop::of(whole);
        let waits = match &stop.wait {
            Some(hold @ Wait::Hold(_)) => vec![(hold.clone(), stop.seconds.into())],
            _ => whole.tally.waits().to_vec(),
        };
        Finding {
            incident: word::frame::incident(
                whole,
                &self.case(part, features, whole.seconds()),
                cause,
                account,
            )
            .shortened(),
            cause,
            stop,
            waits,
            blockers: account.blockers.clone(),
            is_jostled: features.crowd.bumped_share > 0.0 || features.crowd.blocked.first.is_some(),
            goal: features.plan.goal,
            is_through_navmesh: features.footing.fall.as_ref().is_some_and(|fall| fall.is_through_navmesh),
        }
    }
}
