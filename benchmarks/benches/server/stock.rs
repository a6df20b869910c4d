//! A database of 10,000 sessions, all taken in through the API.

use std::{path::Path, time::Duration};

use botscope_api::{Client, Scope, Session, Upload};
use botscope_sim::{Fault, Match, Setup};
use botscope_trace::{BotInfo, Draft, Header, Pace, Recorder};
use botscope_world::Level;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::serving::Serving;

const SESSIONS: u64 = 10_000;
const MATCHES: u64 = 300;
pub const BUILDS: u64 = 40;
pub const LEVELS: [&str; 3] = ["quarry", "harbour", "citadel"];

/// Adds the sessions that the folder lacks, and returns the real matches.
pub fn fill(data: &Path) -> Vec<Session> {
    let server = Serving::start(data);
    let all = || server.client.all::<Session>("/sessions", Scope::default()).unwrap();
    let mut lacking = std::collections::BTreeSet::from_iter(0..SESSIONS);
    for Session { summary, .. } in all() {
        // The rest is what an interrupted run left.
        if !(summary.complete && summary.seed.is_some_and(|seed| lacking.remove(&seed))) {
            server.client.session(&summary.id).unwrap().delete().unwrap();
        }
    }
    if !lacking.is_empty() {
        eprintln!("Adding {} sessions, which takes some minutes", lacking.len());
    }
    lacking.into_par_iter().for_each(|seed| add(&server.client, seed));

    let sessions = all();
    let incidents: u32 = sessions.iter().map(|session| session.incidents).sum();
    let bytes = data.join("botscope.sqlite").metadata().unwrap().len();
    print!("{} sessions with {incidents} incidents in {:.2} GB; ", sessions.len(), bytes as f64 / 1e9);
    let matches = Vec::from_iter(sessions.into_iter().filter(|session| session.summary.seed < Some(MATCHES)));
    let hours = matches.iter().map(|session| session.summary.seconds).sum::<f64>() / 3600.0;
    println!("{} are whole matches, {hours:.1} hours in all", matches.len());
    matches
}

fn add(client: &Client, seed: u64) {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, mut random) = (scratch.path().join("recording"), ChaCha8Rng::seed_from_u64(seed));
    let level = LEVELS[seed as usize % LEVELS.len()];
    let mut labelled = |mut header: Header| {
        (header.seed, header.level) = (Some(seed), Some(level.into()));
        header.build = Some(format!("build-{}", random.random_range(0..BUILDS)).into());
        header.tags = vec![["nightly", "playtest", "ci"][random.random_range(0..3)].into()];
        let [month, day, hour] = [1..13, 1..29, 0..24].map(|range| random.random_range::<u32, _>(range));
        header.date = Some(format!("2025-{month:02}-{day:02}T{hour:02}:00:00Z").into());
        Recorder::create_paced(&folder, header, Pace::Headless).unwrap()
    };
    if seed < MATCHES {
        let fault = seed.is_multiple_of(4).then(|| Fault::ALL[seed as usize / 4 % Fault::ALL.len()]);
        let level = Level::open(level).unwrap();
        let fault = fault.filter(|fault| fault.suits(&level));
        let game = Match::new(level, Setup { seed, fault, ..Setup::default() }).unwrap();
        play(labelled(game.header()), game);
    } else {
        let header = Header::new(10.0).with_game("sketch");
        sketch(
            labelled((0..4).fold(header, |it, id| it.with_bot(BotInfo::new(id, &format!("bot-{id}"))))),
            seed,
        );
    }
    Upload::new(client, &folder).unwrap().finish(Duration::ZERO, &mut |_| {}).unwrap();
}

fn play(mut recorder: Recorder, mut game: Match) {
    let mut draft = Draft::new();
    while game.outcome().is_none() {
        game.step(&mut draft);
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();
}

/// About ten seconds of four bots, of which half stand against a wall or a step.
fn sketch(mut recorder: Recorder, seed: u64) {
    let (mut random, mut draft) = (ChaCha8Rng::seed_from_u64(!seed), Draft::new());
    let bots = [(); 4].map(|()| {
        let place = [random.random_range(-40.0..40.0), 0.0, random.random_range(-40.0..40.0)];
        (place, [None, None, Some("wall"), Some("step")][random.random_range(0..4)])
    });
    for frame in 0..random.random_range(60..140) {
        draft.begin(frame);
        for (id, ([x, y, z], obstacle)) in (0..).zip(bots) {
            let walked = if obstacle.is_some() { 0.0 } else { frame as f32 * 0.3 };
            let mut bot = draft.bot(id, [x + walked, y, z]);
            bot.want([3.0, 0.0, 0.0]).behaviour("Attack").goal(Some([x + 50.0, y, z]));
            if frame == 0 {
                bot.path("complete", [[x, y, z], [x + 50.0, y, z]]);
            }
            if let Some(kind) = obstacle {
                bot.contact(kind);
            }
        }
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();
}
