//! One open recording or video, with all that the user has done to it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context as _;
use botscope_clip::incidents::worth_watching;
use botscope_diagnose::{Incident, NearMiss, find_incident};
use botscope_edit::{Camera, EditList, Part, Span};
use botscope_render::Overlays;
use botscope_store::Location;
use egui::Context;

use super::edits::Edits;
use super::fallible_worker::FallibleWorker;
use super::filmstrip::Filmstrip;
use super::finder;
use super::layout::{Layout, Stage};
use super::messages::Messages;
use super::other_run::OtherRun;
use super::playback::Playback;
use super::preview::Preview;
use super::recording::RecordingState;
use super::running_time::RunningTime;
use super::scanned::Listed;
use super::sound::Player;
use super::video::VideoState;
use super::video_sync::VideoSync;
use super::zoom::Zoom;
use crate::load::export::ExportRequest;
use crate::load::open::Opened;
use crate::load::saved::Saved;

/// A server's session opens on this much, because only what is in view is fetched.
const FIRST_REMOTE_SECONDS: f64 = 59.0;

pub struct Document {
    pub location: Location,
    pub playback: Playback,
    pub zoom: Zoom,
    /// A bare video has none.
    pub recording: Option<RecordingState>,
    /// The run that it is compared with.
    pub other: Option<OtherRun>,
    /// The user has asked for the two runs to change places.
    pub wants_swap: bool,
    pub video: VideoState,
    /// Only a bare video has one.
    pub filmstrip: Option<Filmstrip>,
    pub edits: Edits,
    /// While it is there, it takes the place of the scene and the video.
    pub preview: Option<Preview>,
    pub running_time: RunningTime,
    pub player: Player,
    /// Where exports go, as the user typed it.
    pub export_folder: String,
    /// Exports that have been asked for, and where each is to go.
    pub requests: Vec<(ExportRequest, PathBuf)>,
    /// The note that has just been made, and that takes the keyboard.
    pub fresh_note: Option<usize>,
    /// An incident to open as soon as it has been found: its id, or its number from 1.
    pub awaited_incident: Option<String>,
    /// Frames a second, or for a bare video pictures.
    pub rate: f64,
    /// Frames still to step, each of which waits to learn where the next one is.
    steps: i32,
    /// Where the cursor starts.
    first_cursor: f64,
    last_cursor: f64,
    /// Whether the window has had its first frame to draw.
    has_been_shown: bool,
    saver: FallibleWorker<Saved, ()>,
}

impl Document {
    pub fn new(window: &Context, opened: Opened) -> Self {
        let Opened { location, trace, video, attached, mut saver, saved, .. } = opened;
        let stored = trace.as_ref().map(|trace| trace.recording.clone());
        let rate = stored.as_ref().map(|stored| stored.reader().header().tick_hz);
        let rate = rate.or(video.as_ref().map(|video| video.rate())).unwrap_or(30.0);
        let first_cursor = trace.as_ref().map_or(0.0, |trace| trace.first_in_play);
        let recording = trace.map(|trace| RecordingState::new(window, &location, trace));
        let end = match (&recording, &video) {
            (Some(recording), _) => recording.origin_and_end().1,
            (None, video) => video.as_ref().map_or(0.0, |video| (video.span().end - 1.0 / rate).max(0.0)),
        };
        let folder = stored.as_ref().and_then(|stored| stored.folder());
        let sync = attached.zip(folder).map(|(at, folder)| VideoSync::new(window, folder.to_owned(), at));
        let bare = video.as_ref().zip(location.path()).filter(|_| recording.is_none());
        let filmstrip = bare.map(|(video, file)| Filmstrip::new(window, file.to_owned(), video));
        let mut zoom = Zoom::default();
        if location.is_remote() {
            zoom.show(0.0..FIRST_REMOTE_SECONDS, end);
        }
        Self {
            video: VideoState::new(window, &location, stored, video, sync),
            export_folder: saver.exports.display().to_string(),
            saver: FallibleWorker::new(window, &location, move |saved| {
                saver.save(saved).context("Your edits are not saved")
            }),
            playback: Playback { cursor: first_cursor, ..Playback::new(end) },
            running_time: RunningTime::new(window),
            player: Player::new(),
            edits: Edits::new(saved),
            other: None,
            wants_swap: false,
            preview: None,
            requests: Vec::new(),
            fresh_note: None,
            awaited_incident: None,
            steps: 0,
            first_cursor,
            last_cursor: 0.0,
            // A server takes none of the cores, and may be slow with its video.
            has_been_shown: location.is_remote(),
            location,
            filmstrip,
            zoom,
            recording,
            rate,
        }
    }

    /// To the end of the last frame.
    pub fn length(&self) -> f64 {
        self.playback.end + 1.0 / self.rate
    }

    /// The first frame's time, on the clock that the trace and the video share.
    pub fn origin(&self) -> f64 {
        self.recording.as_ref().map_or(0.0, |recording| recording.origin_and_end().0)
    }

    /// What the user chose, as far as there is such a thing to show.
    pub fn stage(&self, layout: &Layout) -> Stage {
        match (&self.recording, self.video.has_video) {
            (None, _) => Stage::Video,
            (_, false) => Stage::Scene,
            _ => layout.stage,
        }
    }

    pub fn in_view(&self) -> Range<f64> {
        self.zoom.seconds(self.length())
    }

    /// The start of the frame that holds a time, to the microsecond so that it reads well in a file.
    pub fn snapped(&self, seconds: f64) -> f64 {
        let frames = (seconds.clamp(0.0, self.length()) * self.rate + 1e-3).floor();
        (frames / self.rate * 1e6).round() / 1e6
    }

    /// Takes in what the workers have found, and moves the cursor on by `elapsed` seconds.
    pub fn receive(&mut self, window: &Context, elapsed: f64, messages: &mut Messages) {
        self.video.receive(window, messages);
        self.saver.receive(messages);
        self.running_time.receive();
        let is_untouched =
            self.playback == Playback { cursor: self.first_cursor, ..Playback::new(self.playback.end) };
        if let Some(recording) = &mut self.recording {
            let had_grown = recording.has_grown;
            recording.receive(messages);
            self.playback.end = recording.origin_and_end().1;
            if recording.reader.is_complete() {
                self.playback.is_live = false;
            } else if recording.has_grown && !had_grown && is_untouched {
                self.playback.go_live();
            }
        }
        let has_compared = self.other.as_mut().is_some_and(|other| other.receive(window, messages));
        if has_compared && self.awaited_incident.is_none() && is_untouched {
            self.open_first_change();
        }
        self.playback.advance(elapsed);
        self.open_awaited_incident(messages);
        if let Some(mut preview) = self.preview.take() {
            preview.update(window, self.export_request(self.edits.now.list.clone()), elapsed);
            self.preview = Some(preview);
        }
    }

    /// Asks the workers for what the window now needs. `is_editing` keeps a drag or a word that is
    /// being typed in one step of undo.
    pub fn request(&mut self, window: &Context, shows_video: bool, is_editing: bool) {
        self.take_step();
        let (cursor, length) = (self.playback.cursor, self.length());
        if std::mem::replace(&mut self.last_cursor, cursor) != cursor {
            self.zoom.reveal(cursor, length);
        }
        let in_view = self.in_view();
        if let Some(recording) = &mut self.recording {
            // Reading an hour takes two cores, which the first frame needs until it is drawn.
            if self.has_been_shown {
                recording.read_through(window);
            }
            recording.request(cursor, &in_view);
        }
        self.other.iter_mut().for_each(|other| other.request(cursor));
        if shows_video {
            self.video.request(self.origin() + cursor);
        }
        // Plots take many times the reading that a frame does, so after a seek they wait their turn.
        if self.shows_the_cursor() || self.playback.is_moving() {
            self.recording.iter_mut().for_each(|recording| recording.request_numbers(cursor));
            if !std::mem::replace(&mut self.has_been_shown, true) {
                window.request_repaint();
            }
        }
        if !is_editing {
            self.edits.settle();
            self.running_time.request(self.export_request(self.edits.now.list.clone()));
        }
        self.saver.ask(self.edits.now.clone());
    }

    /// Keeps what is heard in step with the cursor that moves.
    pub fn play_sound(&mut self, is_muted: bool) {
        let (cues, playback, origin) = match &self.preview {
            Some(preview) => (preview.cues.clone(), &preview.playback, 0.0),
            None => (self.video.cues(), &self.playback, self.origin()),
        };
        self.player.follow(if is_muted { Arc::default() } else { cues }, playback, origin);
    }

    /// Whether playing would make any.
    pub fn has_sound(&self) -> bool {
        self.preview.as_ref().map_or(self.video.sound.is_some(), |preview| !preview.cues.is_empty())
    }

    /// Whether the scene and the video both show the cursor's frame.
    pub fn shows_the_cursor(&self) -> bool {
        self.steps == 0
            && !self.video.is_busy()
            && self.recording.as_ref().is_none_or(RecordingState::has_the_cursors_frame)
    }

    /// Whether no worker has anything left to do.
    pub fn is_settled(&self) -> bool {
        self.shows_the_cursor()
            && !self.saver.is_busy()
            && !self.running_time.is_busy()
            && !self.video.waveform.is_busy()
            && !self.filmstrip.as_ref().is_some_and(Filmstrip::is_busy)
            && self.awaited_incident.is_none()
            && !self.other.as_ref().is_some_and(OtherRun::is_busy)
            && self.recording.as_ref().is_none_or(RecordingState::is_settled)
            && self.preview.as_ref().is_none_or(|preview| !preview.is_busy())
    }

    /// The cursor that the keys move: the preview's while that is open.
    pub fn active_playback(&mut self) -> &mut Playback {
        self.preview.as_mut().map_or(&mut self.playback, |preview| &mut preview.playback)
    }

    pub fn step(&mut self, frames: i32) {
        if let Some(Preview { playback, .. }) = &mut self.preview {
            return playback.stop_at(playback.cursor + f64::from(frames) / self.rate);
        }
        self.playback.stop_at(self.playback.cursor);
        self.steps += frames;
    }

    fn take_step(&mut self) {
        let way = self.steps.signum();
        let next = match &self.recording {
            _ if way == 0 => return,
            Some(recording) if !recording.has_the_cursors_frame() => return,
            Some(RecordingState { at_cursor, .. }) => {
                if way > 0 {
                    at_cursor.after
                } else {
                    at_cursor.before
                }
            }
            None => Some(self.snapped(self.playback.cursor) + f64::from(way) / self.rate),
        };
        self.steps = if next.is_some() { self.steps - way } else { 0 };
        self.playback.stop_at(next.unwrap_or(self.playback.cursor));
    }

    /// Seeks to the lead-up, frames the bot and switches on the overlays that explain the cause.
    pub fn open_incident(&mut self, incident: &Incident) {
        let length = self.length();
        let Some(recording) = &mut self.recording else { return };
        let watched = worth_watching(incident, length);
        recording.incident = Some(incident.id.to_string());
        recording.select(Some(incident.bot_id));
        recording.overlays = Overlays::explaining(&incident.cause);
        recording.director.frame_bot();
        if incident.cause == "flip-flop" {
            // What alternates is often below the top of the branch, which alone colours a closed lane.
            recording.opened_lanes.insert(incident.bot_id);
        }
        self.playback.stop_at(watched.start);
        (self.playback.looped, self.preview) = (None, None);
        let margin = watched.end - watched.start;
        self.zoom.show(watched.start - margin / 2.0..watched.end + margin / 2.0, length);
    }

    /// Seeks to its start, and frames the bot.
    pub fn open_near_miss(&mut self, miss: &NearMiss) {
        let Some(recording) = &mut self.recording else { return };
        recording.select(Some(miss.bot_id));
        recording.director.frame_bot();
        self.playback.stop_at(miss.start_seconds);
        (self.playback.looped, self.preview) = (None, None);
    }

    /// Seeks to the start of one of the finder's spans, and frames the bot.
    pub fn open_match(&mut self, index: usize) {
        let Some(recording) = &mut self.recording else { return };
        let Some(span) = recording.finder.spans().get(index).cloned() else { return };
        recording.finder.current = Some(index);
        recording.select(Some(span.bot_id));
        recording.director.frame_bot();
        self.playback.stop_at(span.start_seconds);
        (self.playback.looped, self.preview) = (None, None);
    }

    /// Adds some of the finder's spans to the edit list. Without a video, each range follows its bot.
    pub fn keep_matches(&mut self, indices: Range<usize>) {
        let Some(recording) = &self.recording else { return };
        for (bot, range) in finder::ranges(recording.finder.spans().get(indices).unwrap_or_default()) {
            let name = recording.scanned.bot(bot).map_or_else(|| bot.to_string(), Listed::name_or_id);
            let camera = (!self.video.has_video).then_some(Camera::Follow(name));
            let span = Span::new(self.snapped(range.start), self.snapped(range.end));
            self.edits.add(Part { camera, ..Part::keeping(span) });
        }
    }

    fn open_awaited_incident(&mut self, messages: &mut Messages) {
        let Some(recording) = self.recording.as_ref().filter(|recording| recording.diagnosed >= 1.0) else {
            self.awaited_incident.take_if(|_| self.recording.is_none());
            return;
        };
        let Some(wanted) = self.awaited_incident.take() else { return };
        match find_incident(&recording.incidents, &wanted, self.rate).cloned() {
            Ok(incident) => self.open_incident(&incident),
            Err(lack) => messages.problem(format!("This recording {lack}.")),
        }
    }

    pub fn export_bug_report(&mut self, incident: &Incident) {
        let mut list = EditList::of_incident(self.location.to_string(), incident.id.to_string());
        list.output.size = self.edits.now.list.output.size;
        list.output.rate = self.edits.now.list.output.rate;
        let name = format!("{}-{}-{}", incident.bot, incident.cause, incident.start_frame);
        let name = name.replace(|c: char| !c.is_alphanumeric(), "-");
        self.requests.push((self.export_request(list), Path::new(&self.export_folder).join(name)));
    }

    pub fn export_clip(&mut self) {
        self.export_as("clip", self.edits.now.list.output.format.unwrap_or_default().extension());
    }

    pub fn export_ranges(&mut self) {
        self.export_as("ranges", "csv");
    }

    fn export_as(&mut self, kind: &str, extension: &str) {
        let list = self.edits.now.list.clone();
        if !list.parts.is_empty() {
            let source = self.location.short_name();
            let stem = Path::new(&source).file_stem().unwrap_or_default().to_string_lossy();
            let name = format!("{stem}-{kind}.{extension}");
            self.requests.push((self.export_request(list), Path::new(&self.export_folder).join(name)));
        }
    }

    /// Adds an incident to the edit list, as a range like any other.
    pub fn keep_incident(&mut self, incident: &Incident) {
        let range = worth_watching(incident, self.length());
        self.edits.add(Part {
            name: Some(format!("{} {}", incident.bot, incident.cause)),
            from: Some(self.snapped(range.start).max(incident.appeared_seconds.min(range.start))),
            to: Some(self.snapped(range.end)),
            ..Part::of_incident(incident.id.to_string())
        });
    }

    fn export_request(&self, list: EditList) -> ExportRequest {
        let incidents = self.recording.as_ref().map(|recording| recording.incidents.clone());
        let recording = self.recording.as_ref().map(|recording| recording.stored.clone());
        ExportRequest { list, recording, incidents: incidents.unwrap_or_default() }
    }
}

/// Waits until the last edit is saved.
impl Drop for Document {
    fn drop(&mut self) {
        self.saver.finish();
    }
}
