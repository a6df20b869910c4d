//! What a planted fault does to its victim, as the trace shows it.

use std::sync::Arc;

use botscope_sim::{Fault, Match, Setup, TICK_HZ};
use botscope_trace::{Bot, BotId, Event, Frame};
use glam::Vec3;

use crate::{LEVELS, frames};

/// The frames of the longest episode of a fault.
struct Victim {
    id: BotId,
    frames: Vec<Arc<Frame>>,
}

impl Victim {
    /// One for each built-in level, each stuck for at least `seconds`.
    fn of(fault: Fault, seconds: u64) -> impl Iterator<Item = Self> {
        Self::with_seed(fault, 1, seconds)
    }

    fn with_seed(fault: Fault, seed: u64, seconds: u64) -> impl Iterator<Item = Self> {
        LEVELS.iter().map(move |level| {
            let setup = Setup {
                seed,
                fault: Some(fault),
                seconds: Some(fault.seconds_to_show()),
                ..Setup::default()
            };
            let mut game = Match::new(level.clone(), setup).unwrap();
            let played = Vec::from_iter(frames(&mut game));
            let episodes = game.episodes().into_iter().filter(|it| it.planted && it.cause == Some(fault));
            let episode = episodes.max_by_key(|it| it.frames.end - it.frames.start).unwrap();
            let (start, end) = (episode.frames.start, episode.frames.end);
            assert!(end - start >= seconds * u64::from(TICK_HZ), "{}: {episode:?}", level.name());
            Self { id: episode.bot, frames: played[start as usize..end as usize].to_vec() }
        })
    }

    /// Its samples, without a second at each end in which it stops and gets going again.
    fn samples(&self) -> Vec<&Bot> {
        let second = TICK_HZ as usize;
        let middle = &self.frames[second..self.frames.len() - second];
        middle.iter().map(|frame| frame.bot(self.id).unwrap()).collect()
    }

    fn events(&self, kind: &str) -> Vec<&Event> {
        let events = self.frames.iter().skip(1).flat_map(|frame| &frame.events);
        events.filter(|it| &*it.kind == kind && [it.bot, it.other].contains(&Some(self.id))).collect()
    }
}

fn speed(velocity: botscope_trace::Field<[f32; 3]>) -> f32 {
    Vec3::from(velocity.value().unwrap()).with_y(0.0).length()
}

fn share(samples: &[&Bot], is_so: impl Fn(&Bot) -> bool) -> f32 {
    samples.iter().filter(|bot| is_so(bot)).count() as f32 / samples.len() as f32
}

#[test]
fn what_blocks_a_bot_is_a_dynamic_contact_with_a_prop() {
    for victim in Victim::of(Fault::BlockedByObject, 12) {
        let frame = &victim.frames[victim.frames.len() / 2];
        let feet = frame.bot(victim.id).unwrap().pos;
        let prop = frame.props.iter().min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet))).unwrap();
        let is_on_it = |bot: &Bot| {
            let mut contacts = bot.contacts.get().into_iter().flatten();
            contacts.any(|it| &*it.kind == "dynamic" && it.object.as_ref() == Some(&prop.info.name))
        };
        assert!(share(&victim.samples(), is_on_it) > 0.5);
        assert!(victim.frames.iter().all(|frame| frame.prop(prop.id) == Some(prop)));
        assert_eq!((&*prop.info.kind, prop.state.get()), ("crate", None));
    }
}

#[test]
fn a_bot_waits_on_its_link_for_a_lift_that_stays_up() {
    let victim = Victim::with_seed(Fault::StuckOnLink, 2, 20).next().unwrap();
    assert_eq!(
        share(&victim.samples(), |bot| bot.state.link.get().is_some_and(|link| &**link == "lift")),
        1.0
    );
    let feet = victim.samples()[0].pos;
    let lift = victim.frames[0].props.iter().find(|prop| prop.distance(feet) < 3.0).unwrap();
    assert_eq!(lift.state.get().map(|state| &**state), Some("up"));
    assert!(victim.frames.iter().all(|frame| frame.prop(lift.id) == Some(lift)));

    let elsewhere =
        Match::new(LEVELS[1].clone(), Setup { fault: Some(Fault::StuckOnLink), ..Setup::default() });
    assert!(elsewhere.map(drop).unwrap_err().to_string().contains("has no lift"));
}

#[test]
fn an_overshooting_bot_runs_to_and_fro_over_one_waypoint() {
    for victim in Victim::of(Fault::Overshoot, 12) {
        let samples = &victim.samples()[..8 * TICK_HZ as usize];
        let plan = |bot: &Bot| (bot.state.path.clone(), bot.state.waypoint);
        assert!(samples.iter().all(|bot| plan(bot) == plan(samples[0])));
        let want = |bot: &Bot| Vec3::from(bot.want.value().unwrap());
        let turns = samples.windows(2).filter(|pair| want(pair[0]).dot(want(pair[1])) < 0.0).count();
        assert!(turns >= 8, "{turns}");
    }
}

#[test]
fn locked_and_slowed_legs_fall_short_of_what_is_wanted_with_nothing_in_the_way() {
    for (fault, speeds) in [(Fault::MoveNotApplied, 0.0..=0.0), (Fault::Creeping, 0.15..=0.25)] {
        for victim in Victim::of(fault, 12) {
            let is_so = |bot: &Bot| {
                speed(bot.want) > 4.0 && speeds.contains(&speed(bot.vel)) && bot.contacts.is_unknown()
            };
            assert!(share(&victim.samples(), is_so) > 0.9, "{fault}");
        }
    }
}

#[test]
fn a_futile_fight_is_with_an_enemy_that_has_died_and_has_no_hits() {
    for mut victim in Victim::of(Fault::FutileFight, 15) {
        let target = victim.samples()[0].state.target.value().unwrap();
        assert!(!victim.frames[TICK_HZ as usize].bot(target).unwrap().state.is_alive());
        assert_eq!(share(&victim.samples(), |bot| bot.state.target.value() == Some(target)), 1.0);
        victim.frames.truncate(15 * TICK_HZ as usize);
        assert_eq!(victim.events("hit").len(), 0);
    }
}

#[test]
fn an_endless_hold_goes_on_capturing_a_point_that_is_taken() {
    for victim in Victim::with_seed(Fault::EndlessHold, 2, 30) {
        let is_capturing = |bot: &Bot| bot.state.hold.get().is_some_and(|hold| &**hold == "capture");
        assert_eq!(share(&victim.samples(), is_capturing), 1.0);
        let team = victim.samples()[0].info.team.clone();
        assert!(victim.frames[TICK_HZ as usize].state.objectives.values().any(|point| point.owner == team));
    }
}

#[test]
fn a_death_loop_is_deaths_with_no_killer_at_one_place() {
    for victim in Victim::of(Fault::DeathLoop, 12) {
        let first = Vec3::from(victim.frames[0].bot(victim.id).unwrap().pos);
        let later = Vec::from_iter(victim.events("death").into_iter().filter(|it| it.bot == Some(victim.id)));
        assert!(later.len() >= 2);
        for death in later {
            assert!(death.other.is_none() && first.distance(death.pos.unwrap().into()) < 5.0, "{death:?}");
        }
    }
}

#[test]
fn an_invalid_position_stays_with_its_bot() {
    for victim in Victim::of(Fault::InvalidPosition, 12) {
        assert_eq!(share(&victim.samples(), |bot| bot.sampled && bot.pos[0].is_nan()), 1.0);
        let mut complaints = victim.frames.iter().flat_map(|frame| &frame.events);
        assert!(complaints.all(|event| &*event.kind != "non-finite" || event.bot == Some(victim.id)));
    }
}
