//! An edit list with its sources open and every picture chosen. All that can be refused is
//! refused here, before anything is drawn or written.

use std::ops::Range;
use std::path::PathBuf;

use botscope_diagnose::mismatches;
use botscope_edit::{Camera, EditList, Format, Part, Span, format_time};
use botscope_store::Recording;
use botscope_video::{Sound, Video};

use crate::beside::Beside;
use crate::error::refuse;
use crate::look::Look;
use crate::painter::Painter;
use crate::part::{PlannedPart, Stretch};
use crate::timeline::Timeline;
use crate::{Error, Result, Source, Sources, incidents, stretches};

/// A video that misses less than this of a stretch holds its nearest picture instead.
const UNCOVERED_SECONDS: f64 = 0.5;
/// Every picture is chosen in advance, so a longer clip could use up the memory.
const LONGEST_HOURS: f64 = 24.0;

/// A clip that is ready to [export](Self::export) or [preview](Self::preview).
pub struct Clip {
    pub(crate) list: EditList,
    pub(crate) parts: Vec<PlannedPart>,
    pub(crate) music: Option<(PathBuf, Sound)>,
    pub(crate) painter: Painter,
    pub(crate) warnings: Vec<String>,
}

impl Clip {
    pub fn plan(list: &EditList, sources: &dyn Sources) -> Result<Self> {
        list.check()?;
        let mut clip = Self {
            list: list.clone(),
            parts: Vec::new(),
            music: None,
            painter: Painter::default(),
            warnings: Vec::new(),
        };
        if let Some(music) = &list.music {
            let path = sources.music(&music.file).map_err(Error::Source)?;
            let sound = Sound::of_file(&path)?;
            clip.music = Some((path, sound));
        }
        let whole = [Part::default()];
        let parts = if list.parts.is_empty() { &whole[..] } else { &list.parts };
        for (index, part) in parts.iter().enumerate() {
            clip.add(part, sources).map_err(|error| match error {
                Error::Invalid(cause) if parts.len() > 1 => {
                    Error::Invalid(format!("part {}: {cause}", index + 1))
                }
                other => other,
            })?;
        }
        clip.check_tracks()?;
        let hours = clip.parts.iter().map(PlannedPart::seconds).sum::<f64>() / 3600.0;
        if hours > LONGEST_HOURS {
            refuse!("this clip would last {hours:.1} hours, and the limit is {LONGEST_HOURS}: keep less");
        }
        Ok(clip)
    }

    /// The list as bare ranges, each with both its ends: cuts, incidents and menus are worked out.
    pub fn ranges(&self) -> EditList {
        let parts = self.parts.iter().flat_map(|PlannedPart { part, kept, .. }| {
            kept.iter().map(|span| Part {
                name: part.name.clone(),
                source: part.source.clone(),
                ..Part::keeping(*span)
            })
        });
        EditList { source: self.list.source.clone(), parts: parts.collect(), ..EditList::default() }
    }

    /// How long it plays for, with its titles and transitions.
    pub fn seconds(&self) -> f64 {
        let length = |parts| self.timeline(parts, self.usual_format()).length();
        match self.list.output.separate {
            true => (0..self.parts.len()).map(|index| length(index..index + 1)).sum(),
            false => length(0..self.parts.len()),
        }
    }

    /// What the user should know of its sources. An export tells these too.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Lays out the parts with these indices as one file.
    pub(crate) fn timeline(&self, parts: Range<usize>, format: Format) -> Timeline {
        Timeline::new(&self.list, &self.parts, &self.painter.sources, parts, format)
    }

    /// What the list asks for, unless the output's name says otherwise.
    pub(crate) fn usual_format(&self) -> Format {
        self.list.output.format.unwrap_or_default()
    }

    pub(crate) fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    fn add(&mut self, part: &Part, sources: &dyn Sources) -> Result<()> {
        let Some(name) = part.source.clone().or_else(|| self.list.source.clone()) else {
            refuse!("no recording or video is named to cut from");
        };
        let index = self.open(&name, sources)?;
        let source = &mut self.painter.sources[index];
        let Some(whole) = source.span() else { refuse!("{name} has no frames yet") };

        let subject = part.incident.as_ref().map(|wanted| source.incident(wanted)).transpose()?;
        let usual =
            subject.as_ref().map(|incident| incidents::worth_watching(incident, whole.end - whole.start));
        let span = Span {
            from: part.from.or(usual.as_ref().map(|range| range.start)),
            to: part.to.or(usual.map(|range| range.end)),
        };
        let range = stretches::locate(span, &whole, &name)?;
        let mut look = Look::of(part, subject, source, range.start - whole.start..range.end - whole.start)?;

        let cuts = part.cut.iter().map(|cut| stretches::locate(*cut, &whole, &name));
        let mut cuts = cuts.collect::<Result<Vec<_>>>()?;
        if let Some(reader) = source.reader().filter(|_| self.list.play_only) {
            cuts.extend(stretches::out_of_play(reader, &range)?);
        }
        let kept = stretches::without(range.clone(), cuts);
        if kept.is_empty() {
            let [from, to] = [range.start, range.end].map(|time| format_time(time - whole.start));
            refuse!("nothing of {name} is left between {from} and {to}");
        }

        if let Some(incident) = look.subject.as_ref().filter(|_| part.camera.is_none())
            && look.camera == Camera::Recorded
            && source.looks_away_from(incident)?
        {
            self.warn(format!(
                "{name} is drawn from its trace, because its video does not show {}",
                incident.bot
            ));
            look = look.drawn();
        }

        let mut beside = None;
        if let Some(other) = &part.beside {
            let other = self.open(other, sources)?;
            beside = Some(Beside::new(&mut self.painter.sources, [index, other], &mut look, &range)?);
            let [own, other] =
                [index, other].map(|it| self.painter.sources[it].trace("a picture of two runs"));
            mismatches(own?, other?).into_iter().for_each(|warning| self.warn(warning));
        }

        let shows_video = beside.is_none() && self.shows_video(index, &look, range.start - whole.start)?;
        let is_moment = self.usual_format() == Format::Png && part.to.is_none();
        let mut stretches = Vec::new();
        for range in kept.iter().cloned() {
            match self.painter.sources[index].video.as_mut().filter(|_| shows_video) {
                Some(video) if is_moment && video.span().contains(&range.start) => {
                    let (on_show_since, _) = video.picture_at(range.start)?;
                    stretches.extend(filmed(video, on_show_since..range.end)?);
                }
                Some(video) => stretches.extend(filmed(video, range)?),
                None => stretches.push(Stretch { range, pictures: None, continues: false }),
            }
        }
        if stretches.is_empty() {
            refuse!("no picture of {name} starts inside {span}");
        }
        let seconds = |time: f64| ((time - whole.start) * 1e6).round() / 1e6;
        let kept = kept.iter().map(|range| Span::new(seconds(range.start), seconds(range.end))).collect();
        self.parts.push(PlannedPart {
            part: part.clone(),
            source: index,
            range,
            kept,
            look,
            beside,
            stretches,
        });
        Ok(())
    }

    fn open(&mut self, name: &str, sources: &dyn Sources) -> Result<usize> {
        if let Some(index) = self.painter.sources.iter().position(|source| source.name == name) {
            return Ok(index);
        }
        let mut source: Source = sources.open(name).map_err(Error::Source)?;
        source.name = name.to_owned();
        self.warnings.extend(source.recording.iter().flat_map(Recording::warnings));
        self.painter.sources.push(source);
        Ok(self.painter.sources.len() - 1)
    }

    /// Whether a part that starts `seconds` into a source uses its video, and is not drawn again.
    fn shows_video(&mut self, source: usize, look: &Look, seconds: f64) -> Result<bool> {
        let source = &self.painter.sources[source];
        let Source { video, video_fault, name, .. } = source;
        if look.camera != Camera::Recorded {
            return Ok(false);
        }
        let reason = match (video, source.reader(), video_fault) {
            (_, _, Some(fault)) => format!("its video cannot be read ({fault})"),
            (None, ..) => return Ok(false),
            (_, Some(_), _) if look.has_overlays() && !source.has_camera_at(seconds)? => {
                "it records no camera, which overlays need to line up with its video".to_owned()
            }
            _ => return Ok(true),
        };
        self.warn(format!("{name} is drawn from its trace, because {reason}"));
        Ok(false)
    }
}

/// The video's pictures in `range`, with drawn stretches where the video has not begun or is over.
fn filmed(video: &mut Video, range: Range<f64>) -> Result<Vec<Stretch>> {
    let span = video.span();
    let covered = range.start.max(span.start)..range.end.min(span.end);
    let drawn = |range| Stretch { range, pictures: None, continues: false };
    if covered.is_empty() {
        return Ok(vec![drawn(range)]);
    }
    let mut stretches = Vec::new();
    if covered.start - range.start > UNCOVERED_SECONDS {
        stretches.push(drawn(range.start..covered.start));
    }
    let (times, next) = video.picture_times(covered.clone())?;
    if let (Some(&first), Some(&last)) = (times.first(), times.last()) {
        // A screen recorder may hold one picture for minutes, which the range does not ask for.
        let end = next.min(covered.end.max(last + 1.0 / video.rate()) + 1e-3);
        stretches.push(Stretch {
            range: first..end,
            pictures: Some(times),
            continues: !stretches.is_empty(),
        });
    }
    if range.end - covered.end > UNCOVERED_SECONDS {
        stretches.push(Stretch { continues: !stretches.is_empty(), ..drawn(covered.end..range.end) });
    }
    Ok(stretches)
}
