//! Playing a recorded match again, on the level as it is now.

use botscope_sim::{Match, Setup};
use botscope_trace::{Draft, Header, Pace, Reader, Recorder};
use botscope_world::{Body, Level, source::Source};
use tempfile::TempDir;

/// What was played, if the bots of Botscope's own game played it.
pub fn setup_of(header: &Header) -> Option<Setup> {
    if header.game.as_deref() != Some("botscope") || header.bots.iter().any(|bot| bot.human) {
        return None;
    }
    let ai_of = |team: &str| {
        header.bots.iter().find(|bot| bot.team.as_deref() == Some(team))?.graph.as_deref()?.parse().ok()
    };
    // A trace never names a planted fault or a set length, but the command that made it does.
    let option = |name: &str| header.command.as_deref()?.rsplit_once(name)?.1.split(' ').next();
    Some(Setup {
        seed: header.seed?,
        red: ai_of("red")?,
        blue: ai_of("blue")?,
        team_size: header.bots.len() / 2,
        seconds: option(" --seconds ").and_then(|seconds| seconds.parse().ok()),
        fault: option(" --fault ").and_then(|fault| fault.parse().ok()),
        ..Setup::default()
    })
}

/// Records a match in a folder that lasts as long as the result. `go_on` hears the share that has
/// been played, and stops the match by returning false.
pub fn play(source: &Source, setup: Setup, go_on: impl Fn(f32) -> bool) -> anyhow::Result<(Reader, TempDir)> {
    let mut game = Match::new(Level::bake(source, &Body::default())?, setup)?;
    let (folder, mut draft) = (tempfile::tempdir()?, Draft::new());
    let recording = folder.path().join("match");
    let mut recorder = Recorder::create_paced(&recording, game.header(), Pace::Headless)?;
    let mut ticks = 0;
    while game.outcome().is_none() && go_on(ticks as f32 / game.ticks() as f32) {
        game.step(&mut draft);
        recorder.record(&draft)?;
        ticks += 1;
    }
    recorder.finish()?;
    Ok((Reader::open(recording)?, folder))
}
