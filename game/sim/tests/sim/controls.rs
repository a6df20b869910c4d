//! A person's part in a match.

use botscope_sim::{Input, Match, Setup};
use botscope_trace::Draft;
use glam::{Vec2, Vec3};

use crate::{LEVELS, frames};

#[test]
fn a_person_moves_by_the_rules_that_bots_do() {
    let setup = Setup { human: true, team_size: 1, seconds: Some(0.5), ..Setup::default() };
    let mut game = Match::new(LEVELS[0].clone(), setup).unwrap();
    assert!(game.header().bots[0].human);
    game.control(Input { velocity: Vec2::X * 100.0, ..Input::default() });
    game.control(Input { yaw: f32::NAN, ..Input::default() });
    let last = frames(&mut game).last().unwrap();
    let velocity = Vec3::from(*last.bots[0].vel.get().unwrap());
    assert!(velocity.with_y(0.0).distance(Vec3::X * 5.0) < 0.01, "{velocity}");
}

#[test]
fn a_pause_takes_frames_and_changes_nothing_in_the_match() {
    let play = |paused_frames: u64| {
        let setup = Setup { seconds: Some(30.0), ..Setup::default() };
        let (mut game, mut draft) = (Match::new(LEVELS[0].clone(), setup).unwrap(), Draft::new());
        (0..600).for_each(|_| game.step(&mut draft));
        (0..paused_frames).for_each(|_| game.pause("paused", &mut draft));
        let last = frames(&mut game).last().unwrap();
        assert!(last.is_play());
        (last.number.0 - paused_frames, Vec::from_iter(last.bots.iter().map(|bot| bot.pos)))
    };
    assert_eq!(play(0), play(97));
}
