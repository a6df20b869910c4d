//! The trace of what is open: its frame under the cursor, its incidents, and how it is looked at.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use botscope_clip::incidents;
use botscope_diagnose::Incident;
use botscope_render::{Camera, Hotspot, Overlay, Overlays, Scene, View};
use botscope_trace::{Bot, BotId, Reader, Text};
use botscope_window::{Director, Feed};
use egui::Context;

use super::errand::Errand;
use super::messages::{Messages, Trouble};
use super::search::Search;
use super::survey::Survey;
use crate::load::diagnosis::{self, Diagnosis};
use crate::load::frames::Moment;
use crate::load::place::Place;
use crate::load::series::{self, Series};
use crate::load::survey::{self, News, tiles_of};

/// The inspector looks this far back for why a behaviour began.
pub const RECALL_SECONDS: f64 = 120.0;

#[derive(Default)]
pub struct IncidentFilter {
    pub bot: Option<String>,
    pub cause: Option<String>,
}

impl IncidentFilter {
    pub fn passes(&self, incident: &Incident) -> bool {
        self.bot.as_ref().is_none_or(|bot| **bot == *incident.bot)
            && self.cause.as_ref().is_none_or(|cause| *cause == incident.cause)
    }
}

pub struct Recording {
    pub reader: Reader,
    pub scene: Scene,
    pub moment: Moment,
    pub survey: Survey,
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
    pub filter: IncidentFilter,
    pub search: Search,
    pub director: Director,
    pub overlays: Overlays,
    pub hidden_layers: BTreeSet<Text>,
    /// The bots whose lanes show each parallel branch.
    pub opened_lanes: BTreeSet<BotId>,

    hotspots: Vec<Hotspot>,
    frames: Errand<f64, Moment>,
    numbers: Errand<series::Wanted, Series>,
    surveyor: Feed<News>,
    in_view: (Range<usize>, Sender<Range<usize>>),
    diagnosis: Feed<Diagnosis>,
    /// Why the survey has stopped.
    outage: Trouble,
}

impl Recording {
    pub fn new(window: &Context, place: &Place, reader: Reader, scene: Scene) -> Self {
        let [for_frames, for_numbers, for_survey, for_diagnosis] = [(); 4].map(|()| reader.clone());
        let mut moment = Moment::default();
        let (wanted_tiles, in_view) = mpsc::channel();
        let is_local = place.folder().is_some();
        let diagnosed_place = place.clone();
        Self {
            frames: Errand::new(window, place, move |seconds: &f64| {
                moment.move_to(&for_frames, *seconds)?;
                Ok(moment.clone())
            }),
            numbers: Errand::new(window, place, move |wanted| Ok(series::read(&for_numbers, wanted)?)),
            surveyor: Feed::start(window, move |reporter| {
                survey::survey(&for_survey, is_local, &in_view, reporter)
            }),
            diagnosis: Feed::start(window, move |reporter| {
                diagnosis::follow(&diagnosed_place, &for_diagnosis, reporter)
            }),
            in_view: (0..0, wanted_tiles),
            survey: Survey::new(reader.header()),
            director: Director::new(&scene),
            overlays: [Overlay::Behaviour, Overlay::Incident, Overlay::Path].into_iter().collect(),
            reader,
            scene,
            moment: Moment::default(),
            series: Series::new(),
            incidents: Arc::default(),
            diagnosed: 0.0,
            has_grown: false,
            bot: None,
            incident: None,
            filter: IncidentFilter::default(),
            search: Search::default(),
            hidden_layers: BTreeSet::new(),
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
        if let Some(moment) = self.frames.receive(messages).flatten() {
            self.moment = moment;
        }
        if let Some(series) = self.numbers.receive(messages) {
            self.series = series.unwrap_or_default();
        }
        if let Some(Diagnosis { incidents, done }) = self.diagnosis.news().pop() {
            self.hotspots = incidents::hotspots(&incidents);
            (self.incidents, self.diagnosed) = (incidents.into(), done);
        }
        for news in self.surveyor.news() {
            match news {
                News::Tile(index, tile) => self.survey.add(index, *tile),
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
        let tiles = tiles_of(in_view);
        if self.in_view.0 != tiles && self.in_view.1.send(tiles.clone()).is_ok() {
            self.in_view.0 = tiles;
        }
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
        let there_are = self.reader.extent().map_or(0, |_| tiles_of(&(0.0..self.origin_and_end().1)).end);
        let mut tiles = self.in_view.0.start..self.in_view.0.end.min(there_are);
        let is_surveyed = tiles.all(|index| self.survey.tiles.contains_key(&index));
        is_surveyed && self.diagnosed >= 1.0 && !self.frames.is_busy() && !self.numbers.is_busy()
    }

    pub fn select(&mut self, bot: Option<BotId>) {
        if self.bot != bot {
            (self.bot, self.series) = (bot, Series::new());
            self.numbers.forget();
        }
    }

    /// The selected bot, if it is in the frame under the cursor.
    pub fn selected(&self) -> Option<&Bot> {
        self.moment.history.frame()?.bot(self.bot?)
    }

    /// What to draw of the frame `seconds` after the first.
    pub fn view(&self, camera: Camera, seconds: f64) -> View {
        View {
            overlays: self.overlays,
            focus: self.bot,
            marks: incidents::marks(&self.incidents, seconds),
            hotspots: self.hotspots.clone(),
            hidden_layers: self.hidden_layers.clone(),
            ..View::new(camera)
        }
    }
}
