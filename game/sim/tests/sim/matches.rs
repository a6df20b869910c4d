//! What holds throughout ordinary play.

use std::collections::BTreeSet;
use std::sync::Arc;

use botscope_sim::{Ai, Match, Setup, TICK_HZ, Team};
use botscope_trace::Frame;
use glam::{Vec3, Vec3Swizzles};

use crate::{LEVELS, frames};

fn assert_nobody_jumps(before: &Frame, frame: &Frame) {
    for (was, bot) in before.bots.iter().zip(&frame.bots) {
        let speed = Vec3::from(was.pos).xz().distance(Vec3::from(bot.pos).xz()) * TICK_HZ as f32;
        assert!(
            speed < 5.1 || !was.state.is_alive(),
            "{} made {speed} m/s in {:?}",
            bot.info.name,
            frame.number
        );
    }
}

#[test]
fn bots_explain_themselves_use_their_whole_graph_and_neither_stick_nor_teleport() {
    let (mut offered, mut used) = (BTreeSet::new(), BTreeSet::new());
    for level in LEVELS.iter() {
        let mut game = Match::new(level.clone(), Setup::default()).unwrap();
        offered
            .extend(game.header().graphs.iter().flat_map(|graph| &graph.nodes).map(|node| node.to_string()));
        let mut before = Arc::<Frame>::default();
        for frame in frames(&mut game) {
            assert_nobody_jumps(&before, &frame);
            before = frame.clone();
            for decision in frame.bots.iter().flat_map(|bot| &bot.decisions) {
                assert!(decision.reason.is_some(), "{decision:?}");
                used.extend(decision.node.rsplit('/').next().map(str::to_owned));
            }
        }
        let tally = game.tally();
        assert!(tally.captures >= 3 && tally.hold_ticks < tally.alive_ticks / 2, "{tally:?}");
        assert_eq!(game.episodes(), []);
    }
    assert_eq!(offered.difference(&used).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn both_ais_beat_the_baseline_from_either_side() {
    for ai in [Ai::Tree, Ai::Fsm] {
        let sides = [(Team::Red, ai, Ai::Baseline), (Team::Blue, Ai::Baseline, ai)];
        let wins = LEVELS.iter().flat_map(|level| sides.map(|side| (level, side))).filter(|(level, side)| {
            let (team, red, blue) = *side;
            let mut game = Match::new((*level).clone(), Setup { red, blue, ..Setup::default() }).unwrap();
            game.play_out().winner == Some(team)
        });
        assert!(wins.count() >= 5, "{ai}");
    }
}

#[test]
fn a_match_of_set_length_plays_past_the_score_limit() {
    let setup = Setup { blue: Ai::Baseline, team_size: 1, seconds: Some(400.0), ..Setup::default() };
    let mut game = Match::new(LEVELS[0].clone(), setup).unwrap();
    assert_eq!(frames(&mut game).count(), 400 * 60);
    assert!(game.outcome().unwrap().score.into_iter().any(|score| score > 300));
}

#[test]
fn a_setup_that_cannot_be_played_says_why() {
    let refusal = |setup| Match::new(LEVELS[0].clone(), setup).map(drop).unwrap_err().to_string();
    assert_eq!(refusal(Setup { team_size: 0, ..Setup::default() }), "a team has from 1 to 250 bots, not 0");
    let instant = Setup { seconds: Some(0.0), ..Setup::default() };
    assert_eq!(refusal(instant), "a match must last more than 0 seconds, not 0");
}

#[test]
fn a_crowd_shares_a_lift() {
    let setup = Setup { seed: 3, red: Ai::Baseline, team_size: 16, seconds: Some(150.0), ..Setup::default() };
    let mut game = Match::new(LEVELS[0].clone(), setup).unwrap();
    let riders = |frame: Arc<Frame>| {
        let lifts = frame.props.iter().filter(|prop| &*prop.info.kind == "lift" && prop.pos[1] > 1.0);
        lifts.map(|lift| frame.bots.iter().filter(|bot| lift.distance(bot.pos) == 0.0).count()).max()
    };
    assert!(frames(&mut game).filter_map(riders).max() >= Some(2));
    for episode in game.episodes() {
        assert!(LEVELS[0].lifts().iter().all(|lift| lift.at.distance(episode.position) > 6.0), "{episode:?}");
    }
}
