use std::{
    fs,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::ExitCode,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use botscope_diagnose::clock;
use botscope_video::{Area, Piece, Region, ScreenFile, ScreenRecorder};
use indicatif::DecimalBytes;

use crate::{
    capturing::{self, Capturing},
    open, print, progress, words,
};

/// How often a log, which has no line to write over, is told how it goes.
const LOG_EVERY: Duration = Duration::from_secs(10);

/// Record the screen, a region or a window, with its sound
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope capture -o play.mp4 --window \"My Game\" --microphone
  botscope capture -o corner.mkv --region 1280x720+0+0 --rate 60 --seconds 1:30")]
pub struct Args {
    /// A .mp4 or .mkv file. It plays even if the capture is killed
    #[arg(short, long, value_name = "VIDEO")]
    out: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// Only this part of the screen, in pixels from its top left
    #[arg(long, value_name = "WxH+X+Y", conflicts_with = "window")]
    region: Option<Region>,
    /// Only the window with this title, or with these words in its title, until it closes
    #[arg(long, value_name = "TITLE")]
    window: Option<String>,
    /// Stop after this long [default: at Ctrl-C]
    #[arg(long, value_name = "S", value_parser = words::duration)]
    seconds: Option<Duration>,
    #[command(flatten)]
    capturing: Capturing,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (out, name) = (args.out.as_path(), args.out.display());
    let is_video = |extension| out.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    ensure!(is_video("mp4") || is_video("mkv"), "{name} cannot be a capture's name: end it in .mp4 or .mkv");
    ensure!(args.force || !out.exists(), "{name} already exists: add --force to replace it");
    ensure!(args.seconds != Some(Duration::ZERO), "--seconds must be more than 0");
    ensure!(args.window.as_ref().is_none_or(|title| !title.trim().is_empty()), "--window needs a title");
    let area = args.region.map(Area::Region).or(args.window.map(Area::Window)).unwrap_or(Area::Screen);

    // From here on Ctrl-C asks the capture to stop, which lets it finish its file.
    progress::interrupted();
    let mut recorder = ScreenRecorder::open(&args.capturing.settings())?;
    recorder.film(&area)?;
    let described = recorder.describe().context("the window closed before its first picture")?;
    recorder.take_warnings().into_iter().for_each(open::warn);
    say!("Recording {described}. Ctrl-C stops it");

    let mut film = Film { out, limit: args.seconds, begun: None, length: Duration::ZERO };
    let line = progress::line(None);
    let mut logged = Instant::now();
    while recorder.is_filming() && !film.is_full() && !progress::interrupted() {
        film.write(recorder.pieces()?, &recorder)?;
        for warning in recorder.take_warnings() {
            line.suspend(|| open::warn(warning));
        }
        line.set_message(film.status(&recorder));
        if !io::stderr().is_terminal() && logged.elapsed() >= LOG_EVERY {
            logged = Instant::now();
            say!("{}", film.status(&recorder));
        }
    }
    drop(line);
    if !recorder.is_filming() {
        say!("The window has closed");
    }
    recorder.stop();
    film.write(recorder.pieces()?, &recorder)?;
    film.begun.take().context("it was stopped before its first picture")?.0.finish()?;
    say!("{}", film.status(&recorder));
    print::line(name)?;
    Ok(ExitCode::SUCCESS)
}

/// A video whose clock starts with its first picture.
struct Film<'a> {
    out: &'a Path,
    limit: Option<Duration>,
    begun: Option<(ScreenFile, Instant)>,
    /// As far as any piece has reached.
    length: Duration,
}

impl Film<'_> {
    fn write(&mut self, pieces: Vec<Piece>, recorder: &ScreenRecorder) -> Result<()> {
        if let Some(first) = pieces.iter().find(|piece| self.begun.is_none() && piece.is_picture()) {
            self.begun = Some((self.create(recorder)?, first.at));
        }
        let Some((file, start)) = &mut self.begun else { return Ok(()) };
        // A picture is taken a little before or after its turn, which must not decide whether it is in.
        let margin = Duration::from_secs_f64(0.5 / recorder.rate());
        for piece in pieces {
            let Some(time) = piece.at.checked_duration_since(*start) else { continue };
            let is_in = self.limit.is_none_or(|limit| time.is_zero() || time + margin < limit);
            if is_in {
                file.write(piece, time.as_secs_f64())?;
            }
        }
        self.length = start.elapsed();
        Ok(())
    }

    /// Only now is an older file given up, when there is something to put in its place.
    fn create(&self, recorder: &ScreenRecorder) -> Result<ScreenFile> {
        let cannot = || format!("cannot write {}", self.out.display());
        fs::create_dir_all(self.out.with_file_name("")).with_context(cannot)?;
        if self.out.exists() {
            fs::remove_file(self.out).with_context(cannot)?;
        }
        Ok(ScreenFile::create(self.out, recorder, 0.0)?)
    }

    fn is_full(&self) -> bool {
        self.limit.is_some_and(|limit| self.length >= limit)
    }

    fn status(&self, recorder: &ScreenRecorder) -> String {
        let time = clock(self.length.min(self.limit.unwrap_or(Duration::MAX)).as_secs_f64());
        let bytes = DecimalBytes(self.out.metadata().map_or(0, |file| file.len()));
        format!("{time}, {bytes}, {}", capturing::dropped(recorder.counts()))
    }
}
