mod check;
mod follow;

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use botscope_convert::{Axes, Import, Options};
use botscope_trace::{Header, Reader, Writer};
use botscope_video::Pair;

use crate::{
    labels::Labels,
    progress,
    staging::{self, Staged},
    uploading::{Following, Uploading},
    words,
};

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
    /// Keep reading a file that a running game is writing, until Ctrl-C
    #[arg(long, conflicts_with = "check")]
    follow: bool,
    /// Stop following once the file has not grown for this long
    #[arg(long, value_name = "SECONDS", requires = "follow", value_parser = botscope_edit::parse_time)]
    idle: Option<f64>,
    /// Frames in a second, for CSV without times
    #[arg(long, value_name = "HZ")]
    tick_hz: Option<f64>,
    /// Use this engine's axes and units
    #[arg(long)]
    engine: Option<Engine>,
    /// The axis that points up
    #[arg(long, value_parser = ["y", "z"], ignore_case = true)]
    up: Option<String>,
    /// The handedness of the axes
    #[arg(long, value_parser = ["right", "left"], ignore_case = true)]
    handedness: Option<String>,
    /// 100 for centimetres
    #[arg(long, value_name = "N")]
    units_per_metre: Option<f32>,
    /// What bodies collide with: OBJ in the trace's axes and units, or glTF
    #[arg(long, value_name = "FILE")]
    geometry: Option<PathBuf>,
    /// Where bots plan to walk: OBJ in the trace's axes and units, or glTF
    #[arg(long, value_name = "FILE")]
    navmesh: Option<PathBuf>,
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
    uploading: Uploading,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    /// Left-handed centimetres with z up
    Unreal,
    /// Left-handed metres with y up
    Unity,
}

pub fn run(args: Args) -> Result<ExitCode> {
    args.out.as_deref().map(staging::refuse_recording).transpose()?;
    args.video.as_deref().map(botscope_video::Video::of_file).transpose()?;
    let is_stdin = args.file.as_os_str() == "-";
    let name = if is_stdin { "standard input".to_owned() } else { args.file.display().to_string() };
    ensure!(!args.file.is_dir(), "{name} is a folder; import takes a file of trace lines or CSV");

    let (input, length): (Box<dyn Read + Send>, _) = if is_stdin {
        (Box::new(io::stdin()), file_length(Path::new("/dev/stdin")))
    } else {
        (
            Box::new(File::open(&args.file).with_context(|| format!("cannot read {name}"))?),
            file_length(&args.file),
        )
    };
    let options = args.options(!args.check && (args.follow || length.is_none()))?;
    let mut following = Following::default();
    if let Some(out) = args.out.as_deref().filter(|_| options.is_followed) {
        let input = if length.is_some() { Box::new(follow::Growing::new(input, args.idle)) } else { input };
        let recorded = follow::record(Import::open(&name, input, &options)?, out, &args, &mut following);
        if let Err(fault) = recorded.and_then(|()| args.finish(out)) {
            // The frames before the fault go to the server too.
            following.finish().map_or_else(|error| warn(vec![error.to_string()]), drop);
            return Err(fault);
        }
    } else {
        let bar = progress::bar(length.unwrap_or(0), "importing");
        convert(Import::open(&name, bar.wrap_read(input), &options)?, &args)?;
        following = args.out.as_deref().map_or(Ok(following), |out| args.uploading.follow(out))?;
    }
    if let Some(out) = &args.out {
        let frames = Reader::open(out)?.extent().map_or(0, |extent| extent.frames);
        println!("Imported {} into {}", words::count(frames as usize, "frame"), out.display());
    }
    following.finish()?.inspect(|session| println!("{session}"));
    Ok(ExitCode::SUCCESS)
}

/// `None` for a pipe.
fn file_length(path: &Path) -> Option<u64> {
    path.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
}

/// Imports a finished file: all of it, or nothing.
fn convert(mut import: Import, args: &Args) -> Result<()> {
    let staged = args.out.as_deref().map(Staged::recording).transpose()?;
    let mut writer =
        staged.as_ref().map(|staged| Writer::create(staged.path(), args.header(&import))).transpose()?;
    let mut check = args.check.then(|| check::Check::new(import.header()));
    for frame in &mut import {
        let frame = frame?;
        ensure!(!progress::interrupted(), "interrupted; nothing was imported");
        check.iter_mut().for_each(|check| check.add(&frame));
        writer.as_mut().map(|writer| writer.write(frame)).transpose()?;
    }
    warn(import.take_warnings());
    if let Some((writer, staged)) = writer.zip(staged) {
        import.finish(writer)?;
        args.finish(&staged.path())?;
        staged.finish_recording()?;
    }
    check.map_or(Ok(()), |check| Ok(check.print(import.header())?))
}

fn warn(warnings: Vec<String>) {
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
}

impl Args {
    fn options(&self, is_followed: bool) -> Result<Options> {
        ensure!(
            self.units_per_metre.is_none_or(|it| it.is_normal() && it > 0.0),
            "--units-per-metre must be above 0"
        );
        let axes = Axes {
            z_up: self.up.as_ref().map(|up| up.eq_ignore_ascii_case("z")),
            left_handed: self.handedness.as_ref().map(|hand| hand.eq_ignore_ascii_case("left")),
            units_per_metre: self.units_per_metre,
        };
        let engine = match self.engine {
            Some(Engine::Unreal) => Axes::UNREAL,
            Some(Engine::Unity) => Axes::UNITY,
            None => Axes::default(),
        };
        let (geometry, navmesh) = (self.geometry.clone(), self.navmesh.clone());
        Ok(Options { tick_hz: self.tick_hz, axes: axes.or(engine), geometry, navmesh, is_followed })
    }

    fn header(&self, import: &Import) -> Header {
        let mut header = Header::clone(import.header());
        header.level = self.level.as_deref().map(Into::into).or(header.level);
        self.labels.apply(&mut header);
        header
    }

    /// Adds what comes after the trace.
    fn finish(&self, recording: &Path) -> Result<()> {
        let Some(video) = &self.video else { return Ok(()) };
        let reader = Reader::open(recording)?;
        let extent = reader.extent().context("the trace has no frames to line the video up with")?;
        let together =
            [Pair { picture: botscope_video::PicturePlace::Number(0), frame: extent.first_frame.0 }];
        let time_of = |number: u64| {
            // A trace that skips frames still says when each was.
            let frame = reader.frame(number).ok()?.filter(|_| number <= extent.last_frame.0)?;
            Some(frame.time + (number - frame.number.0) as f64 / reader.header().tick_hz)
        };
        botscope_video::attach(
            recording,
            video,
            if self.align.is_empty() { &together } else { &self.align },
            time_of,
        )?;
        Ok(())
    }
}
