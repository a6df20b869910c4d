//! The trace of what is open: its frame under the cursor, its incidents, and how it is looked at.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use botscope_clip::{Shot, incidents};
use botscope_diagnose::{Incident, Settings};
use botscope_edit::GamePlace;
use botscope_render::{Camera, Hotspot, Overlay, Overlays, Scene, View};
use botscope_store::{Location, Recording};
use botscope_trace::{Bot, BotId, Coordinates, Reader, Text};
use botscope_ui::Director;
use egui::Context;

use super::fallible_worker::FallibleWorker;
use super::finder::Finder;
use super::lane_order::LaneOrder;
use super::messages::{Messages, Trouble};
use super::problems::Problems;
use super::reading::Reading;
use super::scanned::Scanned;
use super::search::Search;
use crate::load::diagnosis::Diagnosis;
use crate::load::frames::CursorFrame;
use crate::load::open::Trace;
use crate::load::scan::{News, tile_count};
use crate::load::series::{self, Series};

/// The inspector looks this far back for why a behaviour began.
pub const RECALL_SECONDS: f64 = 120.0;

pub struct RecordingState {
    pub stored: Recording,
    pub reader: Reader,
    pub scene: Scene,
    pub at_cursor: CursorFrame,
    pub scanned: Scanned,
    /// The selected bot's numbers.
    pub series: Series,
    pub incidents: Arc<[Incident]>,
    /// How much has been searched for incidents, from 0 to 1.
    pub diagnosed: f32,
    /// It has grown since it was opened.
    pub has_grown: bool,

    pub bot: Option<BotId>,
    /// The id of the incident that is open in the list.
    pub incident: Option<String>,
    pub problems: Problems,
    pub search: Search,
    pub finder: Finder,
    /// What is in the field that goes to a place, and why it was refused.
    pub typed_place: String,
    pub place_refusal: Option<String>,
    pub director: Director,
    pub overlays: Overlays,
    pub hidden_layers: BTreeSet<Text>,
    pub lane_order: LaneOrder,
    /// The bots whose lanes show each parallel branch.
    pub opened_lanes: BTreeSet<BotId>,

    settings: Settings,
    hotspots: Vec<Hotspot>,
    frames: FallibleWorker<f64, CursorFrame>,
    numbers: FallibleWorker<series::Wanted, Series>,
    shots: FallibleWorker<(Incident, f64), (String, Shot)>,
    /// With the id of its incident.
    shot: Option<(String, Shot)>,
    reading: Option<Reading>,
    /// Why the scan has stopped.
    outage: Trouble,
}

impl RecordingState {
    pub fn new(window: &Context, location: &Location, trace: Trace) -> Self {
        let Trace { recording, settings, scene, .. } = trace;
        let reader = recording.reader().clone();
        let (for_frames, for_numbers) = (reader.clone(), reader.clone());
        let (for_shots, level) = (reader.clone(), scene.clone());
        let mut at_cursor = CursorFrame::default();
        Self {
            frames: FallibleWorker::new(window, location, move |seconds: &f64| {
                at_cursor.move_to(&for_frames, *seconds)?;
                Ok(at_cursor.clone())
            }),
            numbers: FallibleWorker::new(window, location, move |wanted| {
                Ok(series::read(&for_numbers, wanted)?)
            }),
            shots: FallibleWorker::new(window, location, move |(incident, length): &(Incident, f64)| {
                let shown = incidents::worth_watching(incident, *length);
                Ok((incident.id.clone(), Shot::of(incident, &level, &for_shots, shown)?))
            }),
            shot: None,
            reading: None,
            scanned: Scanned::new(reader.header()),
            director: Director::new(&scene),
            overlays: [Overlay::Behaviour, Overlay::Incident, Overlay::Path].into_iter().collect(),
            stored: recording,
            reader,
            settings,
            scene,
            at_cursor: CursorFrame::default(),
            series: Series::new(),
            incidents: Arc::default(),
            diagnosed: 0.0,
            has_grown: false,
            bot: None,
            incident: None,
            problems: Problems::default(),
            search: Search::default(),
            finder: Finder::default(),
            typed_place: String::new(),
            place_refusal: None,
            hidden_layers: BTreeSet::new(),
            lane_order: LaneOrder::default(),
            opened_lanes: BTreeSet::new(),
            hotspots: Vec::new(),
            outage: Trouble::default(),
        }
    }

    /// The first frame's time on the recording's clock, and the last one's seconds after it.
    pub fn origin_and_end(&self) -> (f64, f64) {
        self.reader
            .extent()
            .map_or((0.0, 0.0), |extent| (extent.first_time, extent.last_time - extent.first_time))
    }

    pub fn receive(&mut self, messages: &mut Messages) {
        if let Some(at_cursor) = self.frames.receive(messages) {
            // No frame is better than another time's.
            self.at_cursor = at_cursor.unwrap_or_default();
        }
        if let Some(series) = self.numbers.receive(messages) {
            self.series = series.unwrap_or_default();
        }
        if let Some(shot) = self.shots.receive(messages) {
            self.shot = shot;
        }
        self.finder.receive();
        let Some(reading) = &self.reading else { return };
        if let Some(Diagnosis { incidents, overview, done }) = reading.diagnosis.news().pop() {
            self.hotspots = incidents::hotspots(&incidents);
            (self.incidents, self.diagnosed) = (incidents.into(), done);
            self.problems.update(self.incidents.clone(), overview);
        }
        for news in reading.scanner.news() {
            match news {
                News::Tile(index, tile) => self.scanned.add(index, *tile),
                News::Grew => {
                    self.has_grown = true;
                    self.frames.forget();
                    self.numbers.forget();
                }
                News::Failed(cause) => _ = self.outage.check(Err::<(), _>(cause), messages),
                News::Recovered => _ = self.outage.check(anyhow::Ok(()), messages),
            }
        }
    }

    /// Asks for what the window is about to show.
    pub fn request(&mut self, cursor: f64, in_view: &Range<f64>) {
        self.frames.ask(cursor);
        if let Some(incident) = self.watched().cloned() {
            let end = incidents::worth_watching(&incident, self.origin_and_end().1).end;
            self.shots.ask((incident, end));
        }
        self.reading.iter_mut().for_each(|reading| reading.look_at(in_view));
    }

    /// Starts on the lanes and the incidents, unless it has already.
    pub fn read_through(&mut self, window: &Context) {
        self.reading.get_or_insert_with(|| Reading::start(window, &self.stored, self.settings.clone()));
    }

    pub fn request_numbers(&mut self, cursor: f64) {
        if let Some(bot) = self.bot {
            let wanted = series::Wanted::around(bot, cursor, self.origin_and_end().1);
            self.numbers.ask(wanted);
        }
    }

    pub fn has_the_cursors_frame(&self) -> bool {
        !self.frames.is_busy()
    }

    /// Whether all that is in view has been read.
    pub fn is_settled(&self) -> bool {
        let Some(Reading { in_view, .. }) = &self.reading else { return false };
        let mut tiles = in_view.start..in_view.end.min(tile_count(&self.reader));
        let is_scanned = tiles.all(|index| self.scanned.tiles.contains_key(&index));
        let is_busy = self.frames.is_busy() || self.numbers.is_busy() || self.shots.is_busy();
        is_scanned && self.diagnosed >= 1.0 && !is_busy && self.finder.progress().is_none()
    }

    pub fn select(&mut self, bot: Option<BotId>) {
        if self.bot != bot {
            (self.bot, self.series) = (bot, Series::new());
            self.numbers.forget();
        }
    }

    /// The game's own axes and units, for the places of one bot.
    pub fn coordinates_of(&self, bot: BotId) -> Coordinates {
        let game = self.reader.header().coordinates();
        self.scanned.info(bot).map_or(game, |info| game.for_bot(info))
    }

    /// Looks at a place that the user has typed in the game's own numbers.
    pub fn go_to(&mut self, typed: &str) -> botscope_edit::Result<()> {
        let place = typed.parse::<GamePlace>()?.locate(&self.reader.header().coordinates())?;
        self.director.look_down(incidents::above(place.into()));
        Ok(())
    }

    /// Its bot, told apart from any of the same name.
    pub fn name_in<'a>(&'a self, incident: &'a Incident) -> &'a str {
        self.scanned.bot(incident.bot_id).map_or(&incident.bot, |bot| &bot.label)
    }

    /// The selected bot, if it is in the frame under the cursor.
    pub fn selected(&self) -> Option<&Bot> {
        self.at_cursor.history.frame()?.bot(self.bot?)
    }

    /// The open incident, while its bot is the selected one.
    fn watched(&self) -> Option<&Incident> {
        let id = self.incident.as_ref()?;
        self.problems
            .incident(id)
            .map(|(_, incident)| incident)
            .filter(|incident| Some(incident.bot_id) == self.bot)
    }

    /// The view that a bug report has of that incident.
    pub fn shot(&self) -> Option<&Shot> {
        let (id, shot) = self.shot.as_ref()?;
        (self.watched()?.id == *id).then_some(shot)
    }

    /// What to draw of the frame `seconds` after the first.
    pub fn view(&self, camera: Camera, seconds: f64) -> View {
        View {
            overlays: self.overlays,
            focus: self.bot,
            marks: incidents::marks(&self.incidents, seconds),
            culprit: self.shot().and_then(|shot| shot.culprit_at(seconds)),
            hotspots: self.hotspots.clone(),
            hidden_layers: self.hidden_layers.clone(),
            ..View::new(camera)
        }
    }
}
