//! A match that another machine hosts.

use std::sync::Arc;

use botscope_spectate::{Error, News, Spectator};
use botscope_trace::{Frame, Header};
use egui::{Key, Ui};

use crate::live::{Live, Sight};
use crate::observer::Observer;
use crate::thoughts::{self, Thoughts};
use crate::{hud, look};

pub struct Watch {
    address: String,
    live: Live,
    /// With the match that it was set up for.
    observer: Option<(Arc<Header>, Observer)>,
    thoughts: Thoughts,
    _spectator: Spectator,
}

impl Watch {
    /// Waits for the host's answer.
    pub fn join(address: &str) -> Result<Self, Error> {
        let live = Live::default();
        let shown = live.clone();
        let spectator = Spectator::join(address, move |news| match news {
            News::Match(header) => shown.begin(header),
            News::Frame(frame) => shown.push(frame),
            // The first loss says more than the failures to get back.
            News::Lost(Error::Connect { .. }) => {}
            News::Lost(error) => {
                shown.set_trouble(Some(format!("{}. Trying again…", look::capitalised(&error.to_string()))))
            }
            News::Rejoined => shown.set_trouble(None),
        })?;
        Ok(Self {
            address: address.into(),
            live,
            observer: None,
            thoughts: Thoughts::default(),
            _spectator: spectator,
        })
    }

    /// Returns whether the user asks to leave.
    pub(crate) fn show(&mut self, ui: &mut Ui) -> bool {
        let (sight, trouble) = (self.live.sight(), self.live.trouble());
        let is_under_way = |frame: &Frame| frame.is_play() && frame.state.result.get().is_none();
        let is_moving = trouble.is_none() && sight.as_ref().map(Sight::frame).is_some_and(is_under_way);
        ui.ctx().request_repaint_after_secs(if is_moving { 0.0 } else { 0.25 });
        match sight {
            Some(sight) => self.show_match(ui, &sight),
            None => drop(ui.centered_and_justified(|ui| {
                ui.heading(format!("Waiting for {} to start a match", self.address))
            })),
        }
        if let Some(trouble) = trouble {
            look::trouble(ui, &trouble);
        }
        look::key_hints(ui, thoughts::KEYS.into_iter().chain([("Esc", "leave")]));
        look::is_pressed(ui, Key::Escape)
    }

    fn show_match(&mut self, ui: &mut Ui, sight: &Sight) {
        let (rect, header) = (ui.max_rect(), sight.scene.header());
        // The camera outlasts a lost link, and a new match on the same level.
        self.observer.take_if(|(known, _)| known.level != header.level);
        let (_, observer) =
            self.observer.get_or_insert_with(|| (header.clone(), Observer::new(&sight.scene)));
        ui.input(|input| self.thoughts.take_keys(input, sight));
        let camera = observer.camera(ui, rect, sight, &mut self.thoughts.selected);
        self.thoughts.paint(ui, rect, sight, camera);
        hud::feed::show(ui, sight);
    }
}
