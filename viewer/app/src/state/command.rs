//! What a key or a button does to the open recording.

use botscope_clip::incidents::worth_watching;
use botscope_ui::Mode;

use super::document::Document;
use super::layout::{Layout, Tab};
use super::playback::Direction::{self, Backwards, Forwards};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    PlayOrPause,
    Shuttle(Direction),
    Pause,
    Step(Direction),
    Skip(Direction),
    ToEnd(Direction),
    ToIncident(Direction),
    ToDecision(Direction),
    Find,
    ToMatch(Direction),
    Loop,
    Zoom(f64),
    ZoomToAll,
    Camera(Mode),
    FrameBot,
    ShowLevel,
    Deselect,
    MarkIn,
    MarkOut,
    Split,
    Remove,
    Note,
    Undo,
    Redo,
    Export,
}

impl Command {
    pub fn run(self, document: &mut Document, layout: &mut Layout) {
        let (at, length) = (document.snapped(document.playback.cursor), document.length());
        let playback = document.active_playback();
        match self {
            Self::PlayOrPause => playback.toggle(playback.playing.unwrap_or(Forwards)),
            Self::Shuttle(direction) => playback.shuttle(direction),
            Self::Pause => playback.stop_at(playback.cursor),
            Self::Skip(direction) => playback.seek(playback.cursor + direction.sign()),
            Self::ToEnd(direction) => playback.seek(playback.end * direction.sign()),
            Self::Step(direction) => document.step(direction.sign() as i32),
            Self::ToIncident(direction) => to_incident(document, direction),
            Self::ToDecision(direction) => to_decision(document, direction),
            Self::Find => document.recording.iter_mut().for_each(|it| it.finder.wants_focus = true),
            Self::ToMatch(direction) => to_match(document, direction),
            Self::Loop => toggle_loop(document),
            Self::Zoom(factor) => document.zoom.scale(factor, at, length),
            Self::ZoomToAll => document.zoom.show_all(),
            Self::Camera(_) | Self::FrameBot | Self::ShowLevel => self.move_camera(document),
            Self::Deselect if document.preview.is_some() => document.preview = None,
            Self::Deselect => {
                document.edits.selected = None;
                document.recording.iter_mut().for_each(|recording| recording.select(None));
            }
            Self::MarkIn => document.edits.mark_in(at, length),
            // At the last frame, the range is to hold that frame too.
            Self::MarkOut if document.playback.cursor >= document.playback.end => {
                document.edits.mark_out(document.snapped(length), length);
            }
            Self::MarkOut => document.edits.mark_out(at, length),
            Self::Split => document.edits.split(at, length),
            Self::Remove => {
                document.edits.selected.into_iter().for_each(|index| document.edits.remove(index))
            }
            Self::Note => document.fresh_note = Some(document.edits.add_note(at)),
            Self::Undo => document.edits.undo(),
            Self::Redo => document.edits.redo(),
            Self::Export => document.export_clip(),
        }
        match self {
            Self::MarkIn | Self::MarkOut | Self::Split => layout.tab = Tab::Clips,
            Self::ToIncident(_) => layout.tab = Tab::Incidents,
            Self::Find => layout.show_tab(Tab::Find),
            Self::Note => layout.show_tab(Tab::Notes),
            _ => {}
        }
    }

    fn move_camera(self, document: &mut Document) {
        let Some(recording) = &mut document.recording else { return };
        let needs_bot = self == Self::FrameBot || matches!(self, Self::Camera(mode) if mode.needs_bot());
        if needs_bot && recording.bot.is_none() {
            recording.select(recording.scanned.bots.first().map(|bot| bot.info.id));
        }
        match self {
            Self::Camera(mode) => recording.director.set_mode(mode),
            Self::FrameBot => recording.director.frame_bot(),
            _ => recording.director.show_level(&recording.scene),
        }
    }
}

/// The neighbour of the open incident in the list as it is filtered, or else of the cursor.
fn to_incident(document: &mut Document, direction: Direction) {
    let Some(recording) = &document.recording else { return };
    let (cursor, length) = (document.playback.cursor, document.length());
    let listed =
        Vec::from_iter(recording.incidents.iter().filter(|each| recording.problems.filter().passes(each)));
    let open = listed.iter().position(|incident| {
        let is_watched =
            (worth_watching(incident, length).start - 1e-6..=incident.end_seconds).contains(&cursor);
        is_watched && recording.incident.as_deref() == Some(&*incident.id)
    });
    let after = listed.partition_point(|incident| incident.start_seconds < cursor);
    let index = match direction {
        Forwards => Some(open.map_or(after, |open| open + 1)),
        Backwards => open.unwrap_or(after).checked_sub(1),
    };
    if let Some(incident) = index.and_then(|index| listed.get(index)).map(|incident| (*incident).clone()) {
        document.open_incident(&incident);
    }
}

/// Of the selected bot, or else of any. A trace with no decisions still tells when behaviour changes.
fn to_decision(document: &mut Document, direction: Direction) {
    let Some(recording) = &document.recording else { return };
    let (scanned, cursor, all) = (&recording.scanned, document.playback.cursor, 0.0..document.length());
    let bots =
        || scanned.bots.iter().map(|bot| bot.info.id).filter(|id| recording.bot.is_none_or(|bot| bot == *id));
    let decisions = bots().flat_map(|bot| scanned.decisions_in(bot, all.clone())).map(|entry| entry.seconds);
    let changes = bots().flat_map(|bot| {
        let pairs = scanned.runs_in(bot, 0, &all).array_windows();
        pairs.filter(|[before, run]| before.name != run.name).map(|[_, run]| run.seconds.start)
    });
    if let Some(seconds) = direction.nearest(cursor, decisions.chain(changes)) {
        document.playback.stop_at(seconds);
    }
}

fn to_match(document: &mut Document, direction: Direction) {
    let Some(recording) = &document.recording else { return };
    if let Some(index) = recording.finder.neighbour(document.playback.cursor, direction) {
        document.open_match(index);
    }
}

fn toggle_loop(document: &mut Document) {
    let length = document.length();
    let incident = document.recording.as_ref().and_then(|recording| {
        let open =
            recording.incidents.iter().find(|each| recording.incident.as_deref() == Some(&*each.id))?;
        Some(worth_watching(open, length))
    });
    let range = document.edits.selected_range(length).or(incident).unwrap_or(document.in_view());
    let range = range.start..range.end.min(document.playback.end);
    let looped = &mut document.playback.looped;
    *looped = (looped.is_none() && !range.is_empty()).then_some(range);
}
