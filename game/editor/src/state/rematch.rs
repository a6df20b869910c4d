//! Playing a recorded match again, on the level as it is now.

use botscope_sim::{Match, Setup};
use botscope_trace::{Draft, Header, Pace, Reader, Recorder, Text};
use botscope_world::{Body, Level, source::LevelSource};
use tempfile::TempDir;

/// What was played, if the bots of Botscope's own game played it.
pub fn setup_of(header: &Header) -> Option<Setup> {
    if header.game.as_deref() != Some("botscope") || header.bots.iter().any(|bot| bot.human) {
        return None;
    }
    let ai_of = |team: &str| {
        header.bots.iter().find(|bot| bot.team.as_deref() == Some(team))?.graph.as_deref()?.parse().ok()
    };
    let option = |name: &str| {
        header.replay_options.get(name).map(Text::to_string).or_else(|| old_option(header, name))
    };
    Some(Setup {
        seed: header.seed?,
        red: ai_of("red")?,
        blue: ai_of("blue")?,
        team_size: header.bots.len() / 2,
        seconds: option("seconds").and_then(|seconds| seconds.parse().ok()),
        fault: option("fault").and_then(|fault| fault.parse().ok()),
        ..Setup::default()
    })
}

/// A recording from before headers had `replay_options` has them only in its command.
fn old_option(header: &Header, name: &str) -> Option<String> {
    let command = header.command.as_deref().filter(|_| header.replay_options.is_empty())?;
    let flag = format!("--{name}");
    shlex::split(command)?.into_iter().skip_while(|word| *word != flag).nth(1)
}

/// Records a match in a folder that lasts as long as the result. `go_on` hears the share that has
/// been played, and stops the match by returning false.
pub fn play(
    source: &LevelSource,
    setup: Setup,
    go_on: impl Fn(f32) -> bool,
) -> anyhow::Result<(Reader, TempDir)> {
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
