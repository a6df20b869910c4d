//! One client that asks without a pause longer than a few milliseconds.

use std::{
    collections::BTreeMap,
    io, thread,
    time::{Duration, Instant},
};

use botscope_api::{Client, ROOT, Session};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use crate::stock::{BUILDS, LEVELS};

const PAUSE: Duration = Duration::from_millis(10);

/// The time of each answer to its last byte, by the kind of question. Pages hold up to 100 items.
pub fn ask(client: &Client, matches: &[Session], until: Instant) -> BTreeMap<&'static str, Vec<Duration>> {
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let (mut random, mut times) = (ChaCha8Rng::seed_from_u64(1), BTreeMap::<_, Vec<_>>::new());
    while Instant::now() < until {
        let (kind, route) = question(&mut random, matches);
        let asked = Instant::now();
        let answer = agent.get(format!("{}{ROOT}{route}", client.server())).call().unwrap();
        io::copy(&mut answer.into_body().into_reader(), &mut io::sink()).unwrap();
        times.entry(kind).or_default().push(asked.elapsed());
        thread::sleep(PAUSE);
    }
    times
}

fn question(random: &mut ChaCha8Rng, matches: &[Session]) -> (&'static str, String) {
    let summary = &matches.choose(random).unwrap().summary;
    let (id, frame) = (&summary.id, random.random_range(0..summary.frames - 100));
    let (level, build) = (LEVELS.choose(random).unwrap(), random.random_range(0..BUILDS));
    let (bot, cause) =
        (&summary.bots.choose(random).unwrap().name, ["snagged", "jam"].choose(random).unwrap());
    let (month, x) = (random.random_range(1..13), random.random_range(-40..40));
    let lists = [
        "/sessions".to_owned(),
        format!("/sessions?level={level}&build=build-{build}"),
        format!("/sessions?tag=nightly&until=2025-{month:02}-01"),
        format!("/sessions?cause={cause}&sort=worst"),
        format!("/sessions?text={level}+playtest"),
        format!("/sessions?seed={}", summary.seed.unwrap()),
    ];
    let incidents = [
        "/incidents".to_owned(),
        format!("/incidents?cause={cause}&level={level}"),
        format!("/incidents?build=build-{build}&min_seconds=8&sort=longest"),
        format!("/incidents?level={level}&near={x},0"),
        format!("/sessions/{id}/incidents"),
    ];
    let frames = [
        format!("/sessions/{id}/frames?from={frame}"),
        format!("/sessions/{id}/frames?from={frame}&to={}", frame + 1),
        format!("/sessions/{id}/frames?from={frame}&bot={bot}"),
    ];
    let (kind, routes) = *[("session lists", &lists[..]), ("incidents", &incidents), ("frames", &frames)]
        .choose(random)
        .unwrap();
    (kind, routes.choose(random).unwrap().clone())
}
