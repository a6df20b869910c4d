use std::{
    collections::HashSet,
    env,
    ffi::OsString,
    io::{self, Write},
    path::{Path, PathBuf},
    process::{Command, ExitCode, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use botscope_diagnose::{Diagnoser, Overview, Run, Settings, clock};
use botscope_store::Loss;
use botscope_trace::{Frames, Reader};

use crate::{
    capturing::Capturing,
    data_folder,
    game::{Exit, Game},
    gate::{Gate, GateArgs},
    labels::Labels,
    open, print,
    uploading::{BackgroundUpload, Uploading},
    words,
};

/// How often new incidents are looked for.
const TELL_EVERY: Duration = Duration::from_secs(1);

/// What a shell gives a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

/// Run your own game, record it, and tell of stuck bots as it plays
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope run --view -- godot --path my-game
  botscope run --out nightly --timeout 10:00 --fail-on stuck -- ./my-game --bots 12")]
pub struct Args {
    /// The new recording's folder; further levels go to DIR-2 and so on [default: in your data folder]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Show it in the viewer while it plays
    #[arg(long)]
    view: bool,
    /// Film the game's window into the recording, with its sound
    #[arg(long)]
    capture: bool,
    /// Stop the game after this long, and fail
    #[arg(long, value_name = "SECONDS", value_parser = words::duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    labels: Labels,
    #[command(flatten)]
    uploading: Uploading,
    #[command(flatten)]
    gate: GateArgs,
    #[command(flatten, next_help_heading = "With --capture")]
    capturing: Capturing,
    /// The game and its arguments. It writes its trace to the path in BOTSCOPE_OUT
    #[arg(last = true, required = true, help_heading = "Arguments")]
    game: Vec<OsString>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let films_as_usual = args.capturing == Capturing::default();
    ensure!(args.capture || films_as_usual, "--rate, --no-sound and --microphone go with --capture");
    let gate = args.gate.load()?;
    let settings = gate.settings().cloned().unwrap_or_default();
    gate.warn_if_unlike(&[&settings]);
    let out = args.out.clone().map_or_else(|| data_folder::dated("run"), Ok)?;
    let (command, labels) = (args.game.clone(), args.labels.clone());
    let screen = args.capture.then(|| args.capturing.settings());
    let game =
        Game { command, timeout: args.timeout, seed: None, labels, settings: gate.given.clone(), screen };

    let mut levels: Vec<Level> = Vec::new();
    let played = game.play(&out, None, &mut |recordings| {
        for folder in recordings {
            if levels.iter().all(|level| level.folder != *folder) {
                say!("botscope: recording into {}", folder.display());
                levels.push(Level::open(folder, &settings, &args.uploading)?);
                if args.view && levels.len() == 1 {
                    view(folder)?;
                }
            }
        }
        levels.iter_mut().try_for_each(Level::catch_up)
    })?;

    let (mut runs, mut uploads, mut printed) = (Vec::new(), Vec::new(), Ok(()));
    for Level { folder, reader, diagnoser, upload, .. } in levels {
        let report = diagnoser.with_context(|| format!("cannot diagnose {}", folder.display()))?.finish();
        let run = Run::new(folder.display().to_string(), reader.header(), &report);
        let run = Run { flaw: Loss::flaw_of(&reader), ..run };
        printed = printed.and(tell(&run, &Overview::new(&report.incidents, Some(&report.coverage))));
        runs.push(run);
        uploads.push(upload);
    }
    for upload in uploads {
        upload.finish()?.map(print::line).transpose()?;
    }
    played.mark(&mut runs, &out);
    let verdict = gate.verdict(&runs, printed.and(compare(&gate, &runs)))?;
    match played.failure {
        Some(failure) => Err(failure),
        None if played.exit == Exit::Interrupted => Ok(ExitCode::from(INTERRUPTED)),
        None => Ok(verdict),
    }
}

/// A recording that is diagnosed as it grows.
struct Level {
    folder: PathBuf,
    reader: Reader,
    frames: Frames,
    /// Once the diagnosis has met a limit, the game is only recorded.
    diagnoser: Result<Diagnoser, botscope_trace::Error>,
    /// The ids of the incidents that have been told.
    told: HashSet<String>,
    last_told: Instant,
    upload: BackgroundUpload,
}

impl Level {
    fn open(folder: &Path, settings: &Settings, uploading: &Uploading) -> Result<Self> {
        let reader = Reader::open(folder)?;
        Ok(Self {
            folder: folder.to_owned(),
            frames: reader.frames(..),
            diagnoser: Ok(Diagnoser::new(reader.header().clone(), settings.clone())),
            reader,
            told: HashSet::new(),
            last_told: Instant::now(),
            upload: uploading.follow(folder)?,
        })
    }

    fn catch_up(&mut self) -> Result<()> {
        let Ok(diagnoser) = &mut self.diagnoser else { return Ok(()) };
        self.reader.refresh()?;
        for frame in &mut self.frames {
            if let Err(refusal) = diagnoser.push_within_limits(&*frame?) {
                open::warn(format!("{refusal}; the game is recorded, and no longer diagnosed"));
                self.diagnoser = Err(refusal);
                return Ok(());
            }
        }
        if self.last_told.elapsed() >= TELL_EVERY && !self.reader.is_complete() {
            self.last_told = Instant::now();
            for incident in diagnoser.incidents() {
                if self.told.insert(incident.id) {
                    let (when, summary) = (clock(incident.start_seconds), print::plain(&incident.summary));
                    say!("botscope: {when} {}: {summary}", incident.cause);
                }
            }
        }
        Ok(())
    }
}

/// The viewer is a process of its own, so it stays open for as long as the user likes.
fn view(folder: &Path) -> Result<()> {
    let mut viewer = Command::new(env::current_exe()?);
    viewer.args(["view", "--"]).arg(folder).stdin(Stdio::null()).stdout(Stdio::null());
    viewer.spawn().map(drop).context("cannot start the viewer")
}

fn tell(run: &Run, overview: &Overview) -> io::Result<()> {
    let mut out = io::stdout().lock();
    write!(out, "\n{}: ", print::plain(&run.recording))?;
    print::overview(&mut out, overview, &run.incidents, &run.recording)
}

fn compare(gate: &Gate, runs: &[Run]) -> io::Result<()> {
    gate.compare(runs).map_or(Ok(()), |compared| print::comparison(&mut io::stdout().lock(), &compared))
}
