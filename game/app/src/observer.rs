//! The camera of someone who only watches.

use botscope_render::{Camera, Projector, Scene};
use botscope_trace::BotId;
use botscope_ui::widgets::as_button;
use botscope_ui::{Director, Mode, steer};
use egui::{Align2, Id, Key, Rect, Sense, Ui};

use crate::live::Sight;
use crate::look;

const KEYS: [Key; 5] = [Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];

pub struct Observer {
    director: Director,
    /// The game's own camera, which cuts to the action, until the user takes over.
    is_broadcast: bool,
}

impl Observer {
    pub fn new(scene: &Scene) -> Self {
        Self { director: Director::new(scene), is_broadcast: true }
    }

    /// Shows the choice of cameras and takes the gestures in `rect`. A click selects a bot.
    pub fn camera(&mut self, ui: &mut Ui, rect: Rect, sight: &Sight, selected: &mut Option<BotId>) -> Camera {
        self.choose(ui, sight, selected);
        let response = as_button(ui.interact(rect, Id::unique("scene"), Sense::click_and_drag()), "3D scene");
        let is_zoomed = response.hovered()
            && ui.input(|input| input.smooth_scroll_delta.y != 0.0 || input.zoom_delta() != 1.0);
        let broadcast = Camera::recorded(sight.frame()).filter(|_| self.is_broadcast);
        if response.dragged() || is_zoomed {
            // While a match loads, its frames have no camera to start from.
            if let Some(camera) = broadcast {
                self.director.start_from(camera);
            }
            self.is_broadcast = false;
        }
        steer(ui, &response, &mut self.director);

        let bot = selected.and_then(|id| sight.frame().bot(id));
        let camera = broadcast
            .unwrap_or_else(|| self.director.camera(&sight.scene, &sight.history, bot, rect.aspect_ratio()));
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            *selected = sight.scene.pick_bot(&Projector::new(&camera, rect), &sight.history, pointer);
        }
        camera
    }

    fn choose(&mut self, ui: &Ui, sight: &Sight, selected: &mut Option<BotId>) {
        look::plate(ui, "cameras", Align2::CENTER_BOTTOM, [0.0, -34.0], |ui| {
            ui.horizontal(|ui| {
                let is_chosen = |ui: &mut Ui, is_on: bool, key: Key, name: &str, tip: &str| {
                    let button =
                        ui.selectable_label(is_on, format!("{}  {name}", key.name())).on_hover_text(tip);
                    button.clicked() || ui.input(|input| input.key_pressed(key))
                };
                self.is_broadcast |=
                    is_chosen(ui, self.is_broadcast, Key::Num1, "Broadcast", "Cuts to the action");
                for ((mode, name, tip), key) in Mode::ALL.into_iter().zip(KEYS) {
                    if is_chosen(ui, !self.is_broadcast && self.director.mode == mode, key, name, tip) {
                        self.director.set_mode(mode);
                        self.is_broadcast = false;
                        *selected = selected.or(sight
                            .frame()
                            .bots
                            .first()
                            .map(|bot| bot.id)
                            .filter(|_| mode.needs_bot()));
                    }
                }
            });
        });
    }
}
