//! One output file as a row of takes: what is on screen at each moment.

use botscope_edit::{EditList, Format, Transition};
use botscope_video::{Shot, Size};

use crate::Source;
use crate::part::{PlannedPart, Stretch};

const USUAL_SIZE: Size = Size::new(1280, 720);
const USUAL_RATE: f64 = 30.0;
const GIF_WIDTH: u32 = 640;
const GIF_RATE: f64 = 15.0;
/// Browsers slow a GIF down whose pictures last less than two hundredths of a second.
const FASTEST_GIF_RATE: f64 = 50.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Content {
    Title(String),
    /// Of the part with this index, from its video or else drawn.
    Part {
        index: usize,
        from_video: bool,
    },
}

/// A title card or a stretch, placed in the output. Times are in seconds.
#[derive(Clone, Debug)]
pub(crate) struct Take {
    pub content: Content,
    pub start: f64,
    pub length: f64,
    /// Each `at` counts from `start`. Never empty.
    pub shots: Vec<Shot>,
    pub speed: f64,
    /// How long it shares the screen with the take before.
    pub overlap: f64,
    /// How long it takes to come up from black, and to go down again.
    pub fades: [f64; 2],
}

impl Take {
    /// The source's time of the picture that is on show `at` seconds into the take.
    pub fn source_at(&self, at: f64) -> f64 {
        let after = self.shots.partition_point(|shot| shot.at <= at + 1e-6);
        self.shots[after.saturating_sub(1)].source
    }

    /// From 0 for black to 1, `at` seconds into the take.
    pub fn brightness(&self, at: f64) -> f64 {
        let ramp = |elapsed: f64, fade: f64| if fade > 0.0 { (elapsed + 1e-6) / fade } else { 1.0 };
        ramp(at, self.fades[0]).min(ramp(self.length - at, self.fades[1])).clamp(0.0, 1.0)
    }
}

pub(crate) struct Timeline {
    pub size: Size,
    pub rate: f64,
    /// Never empty.
    pub takes: Vec<Take>,
    /// Whether a video's pictures keep their own times, instead of being sampled at `rate`.
    keeps_times: bool,
}

impl Timeline {
    /// Of the `planned` parts with the indices `parts`, of which there is at least one.
    pub fn new(
        list: &EditList,
        planned: &[PlannedPart],
        sources: &[Source],
        parts: std::ops::Range<usize>,
        format: Format,
    ) -> Self {
        let EditList { output, transition, title_seconds, closing_title, fade, .. } = list;
        let shows_video = |part: &&PlannedPart| part.stretches.iter().any(|each| each.pictures.is_some());
        let first = planned[parts.clone()].iter().find(shows_video);
        let video = first.and_then(|part| sources[part.source].video.as_ref());
        let mut size = video.map_or(USUAL_SIZE, |video| video.size());
        let mut rate = output.rate.or(video.map(|video| video.rate())).unwrap_or(USUAL_RATE);
        if format == Format::Gif {
            size = size.fitted_in(Size::new(size.width.min(GIF_WIDTH), size.height));
            rate = output.rate.unwrap_or(rate.min(GIF_RATE)).min(FASTEST_GIF_RATE);
        }
        size = output.size.map_or(size, |asked| Size::new(asked.width, asked.height));
        let keeps_times = output.rate.is_none() && format != Format::Gif;
        let mut timeline = Self { size, rate, takes: Vec::new(), keeps_times };

        for index in parts {
            let PlannedPart { part, stretches, .. } = &planned[index];
            let transition = part.transition.unwrap_or(*transition);
            timeline.add_title(&part.title, *title_seconds, transition);
            for stretch in stretches {
                let transition = if stretch.continues { Transition::Cut } else { transition };
                timeline.add_stretch(index, stretch, part.speed.unwrap_or(1.0), transition);
            }
        }
        timeline.add_title(closing_title, *title_seconds, *transition);
        for (end, take) in [0, timeline.takes.len() - 1].into_iter().enumerate() {
            let take = &mut timeline.takes[take];
            take.fades[end] = fade.min(take.length);
        }
        timeline
    }

    pub fn length(&self) -> f64 {
        self.takes.last().map_or(0.0, |take| take.start + take.length)
    }

    /// The index of the take that is on top `seconds` into the output.
    pub fn take_at(&self, seconds: f64) -> usize {
        self.takes.partition_point(|take| take.start <= seconds + 1e-6).saturating_sub(1)
    }

    /// The shots of a take that come before the next one begins.
    pub fn own_shots(&self, index: usize) -> &[Shot] {
        let take = &self.takes[index];
        let end =
            self.takes.get(index + 1).map_or(f64::MAX, |next| next.start - take.start - 0.25 / self.rate);
        &take.shots[..take.shots.partition_point(|shot| shot.at < end)]
    }

    fn add_title(&mut self, text: &Option<String>, seconds: f64, transition: Transition) {
        if let Some(text) = text.as_ref().filter(|text| !text.trim().is_empty()) {
            let (shots, length) = self.sampled(0.0, seconds, 1.0);
            self.add(Content::Title(text.clone()), shots, length, 1.0, transition);
        }
    }

    fn add_stretch(&mut self, index: usize, stretch: &Stretch, speed: f64, transition: Transition) {
        let Stretch { range, pictures, .. } = stretch;
        let (shots, length) = match pictures {
            Some(times) if self.keeps_times && speed == 1.0 => {
                let shot = |&source: &f64| Shot { source, at: source - range.start };
                (times.iter().map(shot).collect(), range.end - range.start)
            }
            _ => self.sampled(range.start, range.end - range.start, speed),
        };
        self.add(Content::Part { index, from_video: pictures.is_some() }, shots, length, speed, transition);
    }

    /// Shots at the output's rate over `seconds` of a source, and how long they last.
    fn sampled(&self, from: f64, seconds: f64, speed: f64) -> (Vec<Shot>, f64) {
        let count = (seconds / speed * self.rate - 0.1).ceil().max(1.0);
        let shot = |index: u64| {
            let at = index as f64 / self.rate;
            Shot { source: from + at * speed, at }
        };
        ((0..count as u64).map(shot).collect(), count / self.rate)
    }

    fn add(&mut self, content: Content, shots: Vec<Shot>, length: f64, speed: f64, transition: Transition) {
        let mut take =
            Take { content, start: self.length(), length, shots, speed, overlap: 0.0, fades: [0.0; 2] };
        if let Some(before) = self.takes.last_mut() {
            // Half of each take is left for the transition at its other end.
            let room = before.length.min(length) / 2.0;
            match transition {
                Transition::Cut => {}
                Transition::Fade(seconds) => {
                    take.fades[0] = room.min(seconds / 2.0);
                    before.fades[1] = take.fades[0];
                }
                Transition::Crossfade(seconds) => {
                    take.overlap = (room.min(seconds) * self.rate + 1e-6).floor() / self.rate;
                    take.start -= take.overlap;
                }
            }
        }
        self.takes.push(take);
    }
}
