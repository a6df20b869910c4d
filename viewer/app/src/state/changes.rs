//! Going to what differs between the open recording and the other run.

use botscope_clip::incidents::above;
use botscope_diagnose::{Difference, Incident, Overview};
use botscope_render::Overlay;

use super::document::Document;
use super::other_run::OtherRun;

/// This long into an incident, the stuck bot and its twin have drawn apart.
const SECONDS_IN: f64 = 3.0;

impl Document {
    /// Shows a new incident or a fixed one at a moment when the runs differ. It may be of either.
    pub fn open_change(&mut self, incident: &Incident, is_own: bool) {
        let telling = (incident.start_seconds + SECONDS_IN).min(incident.end_seconds);
        if is_own {
            self.open_incident(incident);
            return self.playback.stop_at(telling);
        }
        let (Some(recording), Some(other)) = (&mut self.recording, &self.other) else { return };
        let twin = recording.at_cursor.history.frame().and_then(|frame| OtherRun::twin_in(incident, frame));
        recording.select(twin);
        recording.incident = None;
        recording.director.look_down(above(incident.position.into()));
        self.playback.stop_at(telling - other.lag);
        (self.playback.looped, self.preview) = (None, None);
    }

    pub fn open_difference(&mut self, difference: &Difference) {
        let (Some(recording), Some(other)) = (&mut self.recording, &self.other) else { return };
        let bot =
            Incident { bot: difference.bot.to_string(), bot_id: difference.bot_id, ..Incident::default() };
        let twin = recording.at_cursor.history.frame().and_then(|frame| OtherRun::twin_in(&bot, frame));
        recording.select(twin.or(Some(difference.bot_id)));
        recording.overlays = recording.overlays.iter().chain([Overlay::Behaviour, Overlay::Path]).collect();
        recording.director.frame_bot();
        self.playback.stop_at(other.on_timeline(difference.seconds));
        (self.playback.looped, self.preview) = (None, None);
    }

    /// The costliest problem that is new, or else fixed, or else the place where the runs part ways.
    pub(super) fn open_first_change(&mut self) {
        let Some(OtherRun { diff: Some(diff), is_earlier, .. }) = &self.other else { return };
        let (diff, is_earlier) = (diff.clone(), *is_earlier);
        for (incidents, is_own) in [(&diff.new, is_earlier), (&diff.fixed, !is_earlier)] {
            let worst = Overview::new(incidents, None).problems.into_iter().next();
            if let Some(lead) = worst.and_then(|worst| incidents.iter().find(|it| it.id == worst.incident)) {
                return self.open_change(lead, is_own);
            }
        }
        diff.diverges.iter().for_each(|parting| self.open_difference(&parting.first));
    }
}
