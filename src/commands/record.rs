use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use botscope_edit::Resolution;
use botscope_sim::{Match, Metronome, Outcome, Setup, TICK_HZ};
use botscope_store::{refuse_recording, settings};
use botscope_trace::{Assembler, Draft, Pace};
use botscope_video::{CaptureSettings, Size};

use crate::{
    hosting::Hosting,
    labels::Labels,
    levels,
    match_options::{self, MatchOptions},
    match_recorder::MatchRecorder,
    print, progress,
    settings::SettingsArg,
    uploading::{BackgroundUpload, Uploading},
};

/// Play a match with no window, and record it
#[derive(Default, clap::Args)]
#[command(after_help = "Examples:
  botscope record --out match-1 --seed 7 --seconds 60
  botscope record --out jammed --level harbour --fault jam --no-video")]
pub struct Args {
    /// The new recording's folder
    #[arg(short, long, value_name = "DIR")]
    pub out: PathBuf,
    /// quarry, harbour or citadel, or a level, OBJ, glTF or .map file
    #[arg(long, default_value = levels::USUAL_LEVEL)]
    pub level: String,
    /// The same seed plays the same match
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub options: MatchOptions,
    /// Record the trace alone, which is far faster. Clips can still be drawn from it
    #[arg(long)]
    pub no_video: bool,
    /// The video's size [default: 1280x720]
    #[arg(long, value_name = "WxH", conflicts_with = "no_video")]
    pub size: Option<Resolution>,
    /// The video's pictures in a second [default: 30]
    #[arg(long, value_name = "N", conflicts_with = "no_video")]
    pub rate: Option<f64>,
    #[command(flatten)]
    pub hosting: Hosting,
    #[command(flatten)]
    pub labels: Labels,
    #[command(flatten)]
    pub settings: SettingsArg,
    #[command(flatten)]
    pub uploading: Uploading,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (frames, outcome, upload) = record(&args)?;
    let result = match outcome {
        Some(Outcome { score: [red, blue], .. }) => format!("red {red}, blue {blue}"),
        None => "stopped early".to_owned(),
    };
    print::line(format!(
        "Recorded {:.1} s into {}: {result}",
        frames as f64 / f64::from(TICK_HZ),
        args.out.display()
    ))?;
    upload.finish()?.map(print::line).transpose()?;
    Ok(ExitCode::SUCCESS)
}

/// Plays to the end or to Ctrl-C, and returns the number of frames, the outcome if there was one, and the upload.
pub fn record(args: &Args) -> Result<(u64, Option<Outcome>, BackgroundUpload)> {
    refuse_recording(&args.out)?;
    let given = args.settings.load()?;
    let host = args.hosting.listen()?;
    let setup = Setup { threads: host.is_some(), ..args.options.setup(args.seed) };
    let mut game = Match::new(levels::open_level(&args.level)?, setup)?;
    let header = match_options::header(&game, &args.level, &setup, &args.labels);
    let pace = if host.is_some() { Pace::RealTime } else { Pace::Headless };
    let mut recorder = MatchRecorder::start(&args.out, header, args.video(), pace)?;
    settings::keep_in(&args.out, given.as_ref())?;
    let upload = args.uploading.follow(&args.out)?;
    let mut broadcast = host.map(|host| {
        host.begin(recorder.header().clone());
        (host, Metronome::start())
    });
    // The trace alone needs no whole frames, and is far faster without them.
    let mut assembler =
        (!args.no_video || broadcast.is_some()).then(|| Assembler::new(recorder.header().clone()));

    let (bar, mut draft) = (progress::bar(game.ticks(), "recording"), Draft::new());
    let mut frames = 0;
    while game.outcome().is_none() && !progress::interrupted() {
        game.step(&mut draft);
        let frame = assembler.as_mut().map(|assembler| assembler.apply(draft.to_update())).transpose()?;
        recorder.add(&draft, frame.as_ref())?;
        if let Some(((host, metronome), frame)) = broadcast.as_mut().zip(frame) {
            host.send(frame);
            metronome.wait();
        }
        frames += 1;
        bar.set_position(frames);
    }
    recorder.finish()?;
    Ok((frames, game.outcome(), upload))
}

impl Args {
    fn video(&self) -> Option<CaptureSettings> {
        let usual = CaptureSettings::default();
        let size = self.size.map_or(usual.size, |size| Size::new(size.width, size.height));
        (!self.no_video).then_some(CaptureSettings { size, rate: self.rate.unwrap_or(usual.rate), ..usual })
    }
}
