use std::{
    collections::BTreeMap,
    io::{self, Write},
    process::ExitCode,
};

use botscope_diagnose::SettingsFile;
use botscope_store::{Location, Recording};
use botscope_trace::{Coordinates, PropId, PropInfo, Summary, Text, Unit, weigh_fields};
use serde::Serialize;

use crate::{open, words::count};

/// Say what a recording holds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  botscope info match-1 --json")]
pub struct Args {
    /// A recording's folder, a file of trace lines or CSV, or a session's URL
    #[arg(value_name = "REC")]
    recording: Location,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Info {
    #[serde(flatten)]
    summary: Summary,
    coordinates: Coordinates,
    props: Vec<PropFacts>,
    floor_picture: bool,
    video: Option<VideoFacts>,
    geometry: Option<GeometryFacts>,
    navmesh: Option<NavmeshFacts>,
    /// What the user has set for its diagnosis.
    settings: Option<SettingsFile>,
}

#[derive(Serialize)]
struct PropFacts {
    id: PropId,
    name: Text,
    kind: Text,
}

weigh_fields! { PropFacts { name, kind } }

#[derive(Serialize)]
struct VideoFacts {
    width: u32,
    height: u32,
    rate: f64,
    seconds: f64,
}

#[derive(Serialize)]
struct GeometryFacts {
    triangles: usize,
    /// How many runs of them have names.
    parts: usize,
}

#[derive(Serialize)]
struct NavmeshFacts {
    polygons: usize,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let info = Info::of(&open::recording(&args.recording)?)?;
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&info)?)?;
    } else {
        for (label, value) in rows(&info).into_iter().filter(|(_, value)| !value.is_empty()) {
            writeln!(out, "{label:<10}{}", value.replace(char::is_control, " "))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

impl Info {
    fn of(recording: &Recording) -> anyhow::Result<Self> {
        let video = recording.video().unwrap_or_else(|error| {
            open::warn(format!("the video of {} cannot be read: {error}", recording.name()));
            None
        });
        let reader = recording.reader();
        let header = reader.header();
        let (mut summary, mut budget) = (Summary::new(header), Summary::budget());
        let mut props = BTreeMap::from_iter(header.props.iter().map(|info| (info.id, PropFacts::of(info))));
        for frame in reader.frames(..) {
            let frame = frame?;
            summary.add(&frame);
            for prop in &frame.props {
                props.entry(prop.id).or_insert_with(|| PropFacts::of(&prop.info));
            }
            budget.check(&frame, &(&summary, &props))?;
        }
        (summary.complete, summary.gaps) = (reader.is_complete(), reader.gaps());
        Ok(Self {
            summary,
            coordinates: header.coordinates(),
            props: props.into_values().collect(),
            floor_picture: header.floor_picture.is_some(),
            video: video.map(|video| VideoFacts {
                width: video.size().width,
                height: video.size().height,
                rate: video.rate(),
                seconds: video.span().end - video.span().start,
            }),
            geometry: header
                .geometry
                .as_ref()
                .map(|it| GeometryFacts { triangles: it.triangles.len(), parts: it.parts.len() }),
            navmesh: header.navmesh.as_ref().map(|it| NavmeshFacts { polygons: it.polygons.len() }),
            settings: recording.settings_file()?,
        })
    }
}

impl PropFacts {
    fn of(info: &PropInfo) -> Self {
        Self { id: info.id, name: info.name.clone(), kind: info.kind.clone() }
    }
}

fn describe(game: &Coordinates) -> String {
    let axes = match (game.is_flat(), game.left_handed, if game.z_up { "z" } else { "y" }) {
        (true, true, _) => "flat with y down the screen".to_owned(),
        (true, false, _) => "flat with y up the screen".to_owned(),
        (false, true, up) => format!("left-handed with {up} up"),
        (false, false, up) => format!("right-handed with {up} up"),
    };
    let scale = match game.unit {
        Unit::Metres => "metres".to_owned(),
        unit => format!("{} {} to the metre", game.units_per_metre, unit.symbol()),
    };
    let origin = match game.origin_height {
        _ if game.centred => ", positions at the body's centre".to_owned(),
        0.0 => String::new(),
        height => format!(", positions {} above the feet", game.length(height)),
    };
    format!("{axes}, {scale}, {}{origin}", if game.degrees { "degrees" } else { "radians" })
}

fn rows(info: &Info) -> Vec<(&'static str, String)> {
    fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
        items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
    }
    let Info { summary, coordinates, props, floor_picture, video, geometry, navmesh, settings } = info;
    let or_none = |text: Option<String>| text.unwrap_or_else(|| "none".to_owned());
    let video = video.as_ref().map(|VideoFacts { width, height, rate, seconds }| {
        format!("{width}x{height}, {seconds:.1} s at {} pictures a second", (rate * 100.0).round() / 100.0)
    });
    let geometry = geometry.as_ref().map(|it| match it.parts {
        0 => count(it.triangles, "triangle"),
        parts => format!("{}, {}", count(it.triangles, "triangle"), count(parts, "named part")),
    });
    let frames = match summary.first_frame.zip(summary.last_frame) {
        Some((first, last)) => {
            format!("{} at {} Hz, from {first} to {last}", summary.frames, summary.tick_hz)
        }
        None => "none".to_owned(),
    };
    let state = if summary.complete { "complete" } else { "incomplete: still growing, or cut short" };
    let gaps = summary.gaps.iter().map(|gap| format!("{} to {} ({})", gap.from, gap.to, gap.reason));
    vec![
        ("id", summary.id.to_string()),
        ("game", list(&summary.game)),
        ("level", list(&summary.level)),
        ("build", list(&summary.build)),
        ("seed", list(summary.seed)),
        ("date", list(&summary.date)),
        ("tags", list(&summary.tags)),
        ("length", format!("{:.1} s", summary.seconds)),
        ("frames", frames),
        ("bots", list(summary.bots.iter().map(|bot| &bot.name))),
        ("props", list(props.iter().map(|prop| &prop.name))),
        ("axes", describe(coordinates)),
        ("score", list(summary.score.iter().map(|(team, score)| format!("{team} {score}")))),
        ("result", list(&summary.result)),
        ("video", or_none(video)),
        ("geometry", or_none(geometry)),
        ("floor", list(floor_picture.then_some("a picture"))),
        ("navmesh", or_none(navmesh.as_ref().map(|it| count(it.polygons, "polygon")))),
        ("settings", list(settings.iter().flat_map(SettingsFile::lines))),
        ("state", state.to_owned()),
        ("gaps", list(gaps)),
    ]
}
