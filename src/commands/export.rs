use std::{io, ops::RangeInclusive, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, bail, ensure};
use botscope_edit::{format_time, parse_time};
use botscope_store::{Location, NewRecording, whole::NewFile};
use botscope_trace::{FrameNumber, Reader};
use clap::ValueEnum;

use crate::{open, progress};

/// Write a recording, or part of it, as trace lines, CSV, Parquet or a smaller recording
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope export match-1 --format parquet -o match-1.parquet
  botscope export match-1 --coordinates game -o for-the-editor.csv
  botscope export match-1 --from 1:20 --to 1:45 --format recording -o the-jam")]
pub struct Args {
    /// A recording's folder, a file of trace lines or CSV, or a session's URL
    #[arg(value_name = "REC")]
    recording: Location,
    /// What to write [default: by the extension of OUT, or else jsonl]
    #[arg(long)]
    format: Option<Format>,
    /// Where to write it; - is standard output
    #[arg(short, long)]
    out: PathBuf,
    /// Start at this time, such as 80 or 1:20
    #[arg(long, value_name = "TIME", value_parser = parse_time, conflicts_with = "frames")]
    from: Option<f64>,
    /// End at this time
    #[arg(long, value_name = "TIME", value_parser = parse_time, conflicts_with = "frames")]
    to: Option<f64>,
    /// Only these frames, with both ends included
    #[arg(long, value_name = "FIRST-LAST", value_parser = parse_frames)]
    frames: Option<RangeInclusive<FrameNumber>>,
    /// The axes and units to write
    #[arg(long, default_value = "botscope")]
    coordinates: Coordinates,
    /// Replace OUT if it is an existing file
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Trace lines, which hold everything
    Jsonl,
    /// A row for each bot in each frame
    Csv,
    /// The same rows, typed and compressed
    Parquet,
    /// A recording whose first frame has the full state, without video
    Recording,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Coordinates {
    /// Right-handed metres with y up, and radians
    Botscope,
    /// Those that the recording came in
    Game,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let recording = open::recording(&args.recording)?;
    let reader = recording.reader();
    let range = args.range(reader)?;
    let is_stdout = args.out.as_os_str() == "-";
    let by_extension = || Format::from_str(args.out.extension()?.to_str()?, true).ok();
    let format = match args.format.or_else(by_extension).unwrap_or(Format::Jsonl) {
        Format::Jsonl => botscope_convert::Format::Lines,
        Format::Csv => botscope_convert::Format::Csv,
        Format::Parquet => botscope_convert::Format::Parquet,
        Format::Recording => {
            ensure!(
                args.coordinates == Coordinates::Botscope,
                "a recording keeps its game's coordinates anyway; --coordinates is for the other formats"
            );
            ensure!(!is_stdout, "a recording is a folder, and cannot go to standard output");
            go_on()?;
            let staged = NewRecording::create(&args.out)?;
            recording.save_range(range, staged.path())?;
            go_on()?;
            staged.finish()?;
            return Ok(ExitCode::SUCCESS);
        }
    };
    ensure!(
        args.out.file_name().is_none_or(|name| name != botscope_trace::TRACE_FILE),
        "that name is a recording's own"
    );
    let is_out =
        |source: &PathBuf| source.canonicalize().is_ok_and(|it| args.out.canonicalize().ok() == Some(it));
    ensure!(
        !recording.paths().iter().any(is_out),
        "{} is what is being exported: choose another name",
        args.out.display()
    );

    let (first, last) = (range.start().0, range.end().0);
    let bar = progress::bar(last - first, "exporting");
    let mut frames = reader.frames(range).take_while(|_| !progress::interrupted()).inspect(|frame| {
        frame.iter().for_each(|frame| bar.set_position(frame.number.0 - first));
    });
    let mut write = |out: &mut (dyn io::Write + Send)| match args.coordinates {
        Coordinates::Botscope => botscope_convert::export(reader.header(), &mut frames, format, out),
        Coordinates::Game => {
            botscope_convert::export_in_game_coordinates(reader.header(), &mut frames, format, out)
        }
    };
    let mut export = |out: &mut (dyn io::Write + Send)| match write(out) {
        Err(botscope_convert::Error::Write(cause)) => {
            Err(cause).with_context(|| format!("cannot write {}", args.out.display()))
        }
        other => other.map_err(Into::into).and_then(|()| go_on()),
    };
    if is_stdout {
        export(&mut io::stdout())?;
    } else {
        go_on()?;
        let unwritable = || format!("cannot write {}", args.out.display());
        ensure!(
            args.force || !args.out.is_file(),
            "{} exists; add --force to replace it",
            args.out.display()
        );
        let mut file = NewFile::create(&args.out).with_context(unwritable)?;
        export(&mut file)?;
        file.finish().with_context(unwritable)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// An error, unlike a signal that ends the process, removes what has been staged.
fn go_on() -> Result<()> {
    ensure!(!progress::interrupted(), "interrupted; the export is not finished");
    Ok(())
}

impl Args {
    fn range(&self, reader: &Reader) -> Result<RangeInclusive<FrameNumber>> {
        let Some(extent) = reader.extent() else { return Ok(FrameNumber(0)..=FrameNumber(0)) };
        let (first, last) = (extent.first_frame, extent.last_frame);
        if let Some(frames) = &self.frames {
            let (from, to) = (first.max(*frames.start()), last.min(*frames.end()));
            ensure!(
                from <= to,
                "{} has frames {first} to {last}, and none of those asked for",
                self.recording
            );
            return Ok(from..=to);
        }
        let length = extent.last_time - extent.first_time;
        match (self.from.unwrap_or(0.0), self.to.unwrap_or(f64::MAX)) {
            (from, to) if from > to => bail!("--from is later than --to"),
            (from, _) if from > length => {
                bail!("--from is past the end of {}, at {}", self.recording, format_time(length))
            }
            (from, to) => {
                let frame_at =
                    |seconds| anyhow::Ok(reader.frame_at(seconds)?.map_or(first, |frame| frame.number));
                Ok(frame_at(from)?..=frame_at(to)?)
            }
        }
    }
}

fn parse_frames(text: &str) -> Result<RangeInclusive<FrameNumber>> {
    let ends = text.split_once('-').and_then(|(first, last)| first.parse().ok().zip(last.parse().ok()));
    let (first, last) = ends.context("write two frame numbers, such as 600-1260")?;
    ensure!(first <= last, "it ends before it starts");
    Ok(FrameNumber(first)..=FrameNumber(last))
}
