mod axes;
mod check;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::Result;
use axes::AxesArgs;
use botscope_convert::Options;
use botscope_store::{AttachedVideo, Following, Importer, Input, is_locked, refuse_recording, wait_for_file};
use botscope_trace::{Frame, Reader};
use botscope_video::Pair;
use check::Check;

use crate::{
    labels::Labels,
    open::warn,
    print, progress,
    settings::SettingsArg,
    uploading::{BackgroundUpload, Uploading},
    words,
};

const STEPS: u64 = 1000;

/// Make a recording from another game's trace lines or CSV
#[derive(clap::Args)]
#[command(mut_arg("upload", |upload| upload.requires("out")), after_help = "Examples:
  botscope import trace.jsonl.gz --out match-1 --geometry level.obj
  botscope import bots.csv --engine unreal --tick-hz 30 --check
  botscope import trace.jsonl --out match-1 --video obs.mkv --align 4.5s=3600
  my-game | botscope import - --out live-1")]
pub struct Args {
    /// Trace lines or CSV, gzipped or not; - is standard input. A pipe is followed as it is written
    file: PathBuf,
    /// The new recording's folder
    #[arg(short, long, value_name = "DIR", required_unless_present = "check")]
    out: Option<PathBuf>,
    /// Say which causes this trace could reveal and which fields it lacks
    #[arg(long)]
    check: bool,
    /// Keep reading a file that a running game is writing or has yet to make, until Ctrl-C
    #[arg(long, conflicts_with = "check")]
    follow: bool,
    /// Stop following once the file has not grown for this long
    #[arg(long, value_name = "SECONDS", requires = "follow", value_parser = botscope_edit::parse_time)]
    idle: Option<f64>,
    /// Frames in a second, for CSV without times
    #[arg(long, value_name = "HZ")]
    tick_hz: Option<f64>,
    #[command(flatten)]
    axes: AxesArgs,
    /// What bodies collide with: OBJ in the trace's axes and units, or glTF
    #[arg(long, value_name = "FILE")]
    geometry: Option<PathBuf>,
    /// Where bots plan to walk: OBJ in the trace's axes and units, or glTF
    #[arg(long, value_name = "FILE")]
    navmesh: Option<PathBuf>,
    /// A PNG or JPEG to draw on the floor, such as a flat game's map
    #[arg(long, value_name = "FILE")]
    floor_picture: Option<PathBuf>,
    /// The level's name, by which hotspots are grouped
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Another recorder's video of the match
    #[arg(long, value_name = "FILE")]
    video: Option<PathBuf>,
    /// A picture (120, or 4.5s) and the frame that it shows; a second pair corrects drift [default: both start together]
    #[arg(long, value_name = "PICTURE=FRAME", requires = "video")]
    align: Vec<Pair>,
    #[command(flatten)]
    labels: Labels,
    #[command(flatten)]
    settings: SettingsArg,
    #[command(flatten)]
    uploading: Uploading,
}

pub fn run(args: Args) -> Result<ExitCode> {
    // Every mistake on the command line is told before the game is waited for.
    args.out.as_deref().map(refuse_recording).transpose()?;
    let video = args.video.as_deref().map(|file| AttachedVideo::open(file, &args.align)).transpose()?;
    let settings = args.settings.load()?;
    let options = args.options()?;

    let input = args.input()?;
    let is_followed = !args.check && input.is_stream();
    let mut importer = Importer::new(input, &Options { is_followed, ..options })?;
    (importer.video, importer.settings) = (video, settings);
    if let Some(level) = &args.level {
        importer.header.level = Some(level.as_str().into());
    }
    args.labels.apply(&mut importer.header);

    let imported = match args.out.as_deref() {
        Some(out) if is_followed => Some(follow(importer, out, &args.uploading)?),
        _ => convert(importer, &args)?,
    };
    if let Some(((reader, upload), out)) = imported.zip(args.out) {
        let frames = reader.extent().map_or(0, |extent| extent.frames);
        print::line(format!("Imported {} into {}", words::count(frames as usize, "frame"), out.display()))?;
        upload.finish()?.map(print::line).transpose()?;
    }
    Ok(ExitCode::SUCCESS)
}

fn follow(importer: Importer, out: &Path, uploading: &Uploading) -> Result<(Reader, BackgroundUpload)> {
    let mut upload = BackgroundUpload::default();
    let mut created = || {
        upload = uploading.follow(out)?;
        Ok(())
    };
    let following =
        Following { is_stopped: progress::interrupted, is_cut_short: &|| false, warn, created: &mut created };
    match importer.follow(out, following) {
        Ok(reader) => Ok((reader, upload)),
        Err(error) => {
            // The frames before the fault go to the server too.
            if let Err(unsent) = upload.finish() {
                warn(unsent.to_string());
            }
            Err(error.into())
        }
    }
}

/// Reads a finished trace to check it, to import it, or both.
fn convert(importer: Importer, args: &Args) -> Result<Option<(Reader, BackgroundUpload)>> {
    let header = importer.header.clone();
    let mut check = args.check.then(|| Check::new(&header));
    let bar = progress::bar(STEPS, "importing");
    let mut checked = Ok(());
    let mut watch = |frame: &Frame, done: f64| {
        bar.set_position((done * STEPS as f64) as u64);
        if let Some(check) = &mut check {
            checked = check.add(frame);
        }
        checked.is_ok() && !progress::interrupted()
    };
    let read = match &args.out {
        Some(out) => importer.write_whole(out, &mut watch).map(|it| (Some(it.reader), it.warnings)),
        None => importer.check(&mut watch).map(|warnings| (None, warnings)),
    };
    checked?;
    let (reader, warnings) = read?;
    drop(bar);
    warnings.into_iter().for_each(warn);
    if let Some(check) = check {
        check.print(&header)?;
    }
    let Some((reader, out)) = reader.zip(args.out.as_deref()) else { return Ok(None) };
    Ok(Some((reader, args.uploading.follow(out)?)))
}

impl Args {
    fn input(&self) -> Result<Input> {
        let idle = self.idle.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let is_stdin = self.file.as_os_str() == "-";
        let is_awaited = |file| !botscope_platform::is_stream(file) && (!file.exists() || is_locked(file));
        if self.follow && !is_stdin && is_awaited(&self.file) {
            say!("Waiting for {}", self.file.display());
            wait_for_file(&self.file, idle, progress::interrupted)?;
        }
        let input = if is_stdin { Input::stdin() } else { Input::open(&self.file)? };
        Ok(if self.follow { input.growing(idle, progress::interrupted) } else { input })
    }

    fn options(&self) -> Result<Options> {
        Ok(Options {
            tick_hz: self.tick_hz,
            axes: self.axes.axes()?,
            geometry: self.geometry.clone(),
            navmesh: self.navmesh.clone(),
            floor_picture: self.floor_picture.clone(),
            ..Options::default()
        })
    }
}
