use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{bail, ensure};
use botscope_clip::{Anywhere, Clip, Error};
use botscope_edit::{
    ByteSize, Camera, EditList, Format, Music, Overlay, Part, Resolution, Span, Tracks, Transition,
    format_time, parse_time,
};

use crate::{open, progress};

const STEPS: u64 = 1000;

/// Cut a clip, or an incident's bug report, from a recording or a video
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope clip match-1 --incident 2 -o bug.mp4
  botscope clip match-1 --keep 10-20,1:30-1:45.5 --overlay path,behaviour -o best.mp4
  botscope clip obs.mkv --cut 0-5 --title \"Patch 1.2\" --max-size 10MB -o short.mp4
  botscope clip --edits trailer.toml -o trailer.mp4")]
pub struct Args {
    /// A recording's folder, a file of trace lines or CSV, a session's URL or a video file
    #[arg(value_name = "REC-or-VIDEO", required_unless_present = "edits")]
    source: Option<String>,
    /// A .mp4, .gif or .png file, or a folder [default: a folder named for the incident]
    #[arg(short, long, required_unless_present_any = ["incident", "save_edits"])]
    out: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// Write the edit list: .toml, .json, or LosslessCut's .csv or .tsv
    #[arg(long, value_name = "FILE")]
    save_edits: Option<PathBuf>,
    #[command(flatten, next_help_heading = "What to keep")]
    choice: Choice,
    #[command(flatten, next_help_heading = "How to show it")]
    style: Style,
    #[command(flatten, next_help_heading = "The file")]
    output: Output,
}

#[derive(clap::Args)]
struct Choice {
    /// Ranges to keep, in order, timed from the first frame: 10-20,1:30-1:45.5 or 90-
    #[arg(long, value_name = "RANGES", value_delimiter = ',', allow_hyphen_values = true)]
    keep: Vec<Span>,
    /// Ranges to leave out
    #[arg(long, value_name = "RANGES", value_delimiter = ',', allow_hyphen_values = true)]
    cut: Vec<Span>,
    /// An incident's number or id from `botscope why`. A bug report goes beside the clip
    #[arg(long, value_name = "N-or-ID", value_delimiter = ',', allow_hyphen_values = true)]
    incident: Vec<String>,
    /// The moment that a PNG shows
    #[arg(long, value_name = "TIME", value_parser = parse_time, conflicts_with_all = ["keep", "edits"])]
    at: Option<f64>,
    /// An edit list or LosslessCut's CSV. Other options change what it says
    #[arg(long, value_name = "FILE", conflicts_with_all = ["keep", "incident"])]
    edits: Option<PathBuf>,
    /// Leave out what the game marks as menu, loading or paused
    #[arg(long)]
    play_only: bool,
}

#[derive(clap::Args)]
struct Style {
    /// Any of path, trail, behaviour, incident, velocity, forces, contacts, vision, cover, navmesh,
    /// layers, shapes, hotspots
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    overlay: Vec<Overlay>,
    /// recorded, follow:BOT, eyes:BOT, top, top:BOT, around:X,Y,Z or fixed:X,Y,Z:X,Y,Z
    #[arg(long)]
    camera: Option<Camera>,
    /// Another run of the same level and seed, to show in the right half of the picture
    #[arg(long, value_name = "REC")]
    beside: Option<String>,
    /// 0.5 is slow motion at half speed
    #[arg(long)]
    speed: Option<f64>,
    /// A title card before the first range. Repeat it for the next ranges
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Vec<String>,
    /// Words at the foot of every picture
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    caption: Option<String>,
    /// Between ranges: cut, fade or crossfade, with :SECONDS unless 0.5
    #[arg(long, value_name = "KIND")]
    transition: Option<Transition>,
    /// Come up from black and go down again, each in this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_time)]
    fade: Option<f64>,
    /// Background music, which loops or fades to fit
    #[arg(long, value_name = "FILE")]
    music: Option<String>,
}

#[derive(clap::Args)]
struct Output {
    /// A file for each range
    #[arg(long)]
    separate: bool,
    /// 1280x720 or 720p [default: the video's]
    #[arg(long)]
    size: Option<Resolution>,
    /// Pictures a second [default: the video's]
    #[arg(long)]
    rate: Option<f64>,
    /// The most that each file may take, such as 10MB
    #[arg(long, value_name = "SIZE")]
    max_size: Option<ByteSize>,
    /// Sound tracks: keep them all, mix them into one, or mix only some, such as 2 or 1,3 [default: keep]
    #[arg(long, value_name = "keep|mix|N,N")]
    tracks: Option<Tracks>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let incidents = args.choice.incident.join("-");
    let named_for_incident = || format!("incident-{}", incidents.replace(['/', '\\', '.'], "_")).into();
    let out = args.out.or_else(|| args.save_edits.is_none().then(named_for_incident));
    ensure!(
        [&out, &args.save_edits].into_iter().flatten().all(|path| path != Path::new("-")),
        "clip does not write to standard output: name a file"
    );
    let is_png = out.as_deref().and_then(Format::of_path) == Some(Format::Png);
    ensure!(args.choice.at.is_none() || is_png, "--at picks one picture, so it needs -o NAME.png");

    let mut list = args.choice.into_list(args.source)?;
    args.style.apply_to(&mut list)?;
    args.output.apply_to(&mut list);
    let mut clip = Clip::plan(&list, &Anywhere(botscope_api::connect))?;

    let mut stdout = io::stdout().lock();
    if let Some(path) = args.save_edits {
        ensure!(args.force || !path.exists(), "{} already exists: add --force to replace it", path.display());
        ensure!(!clip.reads(&path), "{} is a source of this clip: choose another name", path.display());
        if botscope_edit::holds_only_ranges(&path) { clip.ranges() } else { list }.save(&path)?;
        writeln!(stdout, "{}", path.display())?;
    }
    if let Some(out) = out {
        for file in export(&mut clip, &out, args.force)? {
            writeln!(stdout, "{}", file.display())?;
        }
    } else {
        clip.warnings().iter().cloned().for_each(open::warn);
    }
    Ok(ExitCode::SUCCESS)
}

/// Exports with a progress bar, and returns the files that it made.
pub fn export(clip: &mut Clip, out: &Path, force: bool) -> anyhow::Result<Vec<PathBuf>> {
    // From here on Ctrl-C asks the export to stop, which lets it clear up.
    progress::interrupted();
    let bar = progress::bar(STEPS, "exporting");
    let exported = clip.export(out, force, &mut |done| {
        bar.set_position((done * STEPS as f64) as u64);
        !progress::interrupted()
    });
    drop(bar);
    let exported = match exported {
        Err(error @ Error::Exists(_)) => bail!("{error}: add --force to replace it"),
        Err(Error::Cancelled) => bail!("cancelled; nothing was written"),
        other => other?,
    };
    exported.warnings.iter().cloned().for_each(open::warn);
    if exported.copied + exported.encoded > 1 {
        let length = format_time((exported.seconds * 10.0).round() / 10.0);
        say!("{length} of video: {} pictures copied, {} encoded", exported.copied, exported.encoded);
    }
    Ok(exported.files)
}

impl Choice {
    fn into_list(self, source: Option<String>) -> anyhow::Result<EditList> {
        let (mut list, warnings) =
            self.edits.as_deref().map(EditList::load_with_warnings).transpose()?.unwrap_or_default();
        warnings.into_iter().for_each(open::warn);
        list.source = source.or(list.source);
        list.play_only |= self.play_only;
        list.output.format = self.at.map(|_| Format::Png).or(list.output.format);
        let spans = self.keep.into_iter().chain(self.at.map(|at| Span { from: Some(at), to: None }));
        match &self.incident[..] {
            [] => list.parts.extend(spans.map(Part::keeping)),
            [one] => list
                .parts
                .extend(spans.map(|span| Part { incident: Some(one.clone()), ..Part::keeping(span) })),
            _ => ensure!(spans.count() == 0, "--keep and --at go with one --incident, not several"),
        }
        if list.parts.is_empty() {
            list.parts.extend(self.incident.into_iter().map(Part::of_incident));
        }
        if list.parts.is_empty() {
            list.parts.push(Part::default());
        }
        list.parts.iter_mut().for_each(|part| part.cut.extend(&self.cut));
        Ok(list)
    }
}

impl Style {
    fn apply_to(self, list: &mut EditList) -> anyhow::Result<()> {
        let (titles, parts) = (self.title.len(), list.parts.len());
        ensure!(
            titles <= parts,
            "there are {titles} titles, and only {parts} of them have a range to go before"
        );
        let mut titles = self.title.into_iter();
        for part in &mut list.parts {
            part.title = titles.next().or(part.title.take());
            part.caption = self.caption.clone().or(part.caption.take());
            part.camera = self.camera.clone().or(part.camera.take());
            part.beside = self.beside.clone().or(part.beside.take());
            part.speed = self.speed.or(part.speed);
            part.overlays.extend(&self.overlay);
        }
        list.transition = self.transition.unwrap_or(list.transition);
        list.fade = self.fade.unwrap_or(list.fade);
        list.music = self.music.map(|file| Music { file, volume: None }).or(list.music.take());
        Ok(())
    }
}

impl Output {
    fn apply_to(self, EditList { output, .. }: &mut EditList) {
        output.separate |= self.separate;
        output.size = self.size.or(output.size);
        output.rate = self.rate.or(output.rate);
        output.max_size = self.max_size.or(output.max_size);
        output.tracks = self.tracks.unwrap_or(output.tracks.clone());
    }
}
