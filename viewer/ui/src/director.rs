//! The scene's camera, and how it answers the user.

use botscope_render::{Camera, Follow, History, Scene};
use botscope_trace::Bot;
use glam::{Vec2, Vec3};

/// How much a view from above shows around a bot, in that bot's heights.
const TOP_VIEW_HEIGHTS: f32 = 12.0;
/// For a drag from the bottom of the view to its top.
const TURN_RADIANS: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Orbit,
    Fly,
    Follow,
    Eyes,
    Top,
}

impl Mode {
    pub const ALL: [(Self, &str, &str); 5] = [
        (Self::Orbit, "Orbit", "Drag to turn, right-drag to pan, scroll to zoom"),
        (Self::Fly, "Fly", "Drag to look, W A S D to move, Q and E to sink and rise"),
        (Self::Follow, "Follow", "Keep a clear view of the selected bot"),
        (Self::Eyes, "Eyes", "See what the selected bot sees"),
        (Self::Top, "Top", "From straight above. Drag to pan, scroll to zoom"),
    ];

    pub fn needs_bot(self) -> bool {
        matches!(self, Self::Follow | Self::Eyes)
    }
}

pub struct Director {
    pub mode: Mode,
    /// Opens the floors over the selected bot.
    pub cuts_away: bool,
    /// As it was last shown in perspective, so that changing mode does not jump.
    free: Camera,
    top: Option<Camera>,
    follow: Follow,
    /// An orbit or a view from above moves along with the selected bot.
    tracks: bool,
}

impl Director {
    pub fn new(scene: &Scene) -> Self {
        let free = scene.overview();
        Self { mode: Mode::Orbit, cuts_away: true, free, top: None, follow: Follow::default(), tracks: false }
    }

    /// The view that the scene last had in perspective.
    pub fn perspective(&self) -> Camera {
        self.free
    }

    /// Orbits from a view that something else chose.
    pub fn start_from(&mut self, camera: Camera) {
        self.set_mode(Mode::Orbit);
        (self.free, self.tracks) = (Camera::looking(camera.eye, camera.target), false);
    }

    pub fn set_mode(&mut self, mode: Mode) {
        self.tracks = (self.tracks || self.mode.needs_bot()) && mode != Mode::Fly;
        (self.mode, self.top, self.follow) = (mode, None, Follow::default());
    }

    /// Goes to the selected bot, and stays with it.
    pub fn frame_bot(&mut self) {
        self.set_mode(if self.mode == Mode::Top { Mode::Top } else { Mode::Follow });
        self.tracks = true;
    }

    pub fn show_level(&mut self, scene: &Scene) {
        let mode = if self.mode == Mode::Top { Mode::Top } else { Mode::Orbit };
        *self = Self { mode, cuts_away: self.cuts_away, ..Self::new(scene) };
    }

    /// `drag` is in shares of the view's height.
    pub fn drag(&mut self, drag: Vec2) {
        self.take_over();
        let turn = -drag * TURN_RADIANS;
        match self.mode {
            Mode::Top => self.pan(drag),
            Mode::Fly => self.free.turn(turn.x / 2.0, turn.y / 2.0),
            _ => self.free.orbit(turn.x, turn.y),
        }
    }

    pub fn pan(&mut self, drag: Vec2) {
        self.take_over();
        self.tracks = false;
        self.top.as_mut().unwrap_or(&mut self.free).pan(drag);
    }

    pub fn zoom(&mut self, factor: f32) {
        self.take_over();
        self.top.as_mut().unwrap_or(&mut self.free).zoom(factor);
    }

    /// By metres to the right, upwards and forwards.
    pub fn fly(&mut self, metres: Vec3) {
        self.free.fly(metres);
    }

    /// Turns the view around a point from now on.
    pub fn look_at(&mut self, point: Vec3) {
        self.take_over();
        self.tracks = false;
        self.top.as_mut().unwrap_or(&mut self.free).centre_on(point);
    }

    /// Touching a camera that moves by itself turns it into an orbit around its bot.
    fn take_over(&mut self) {
        if self.mode.needs_bot() {
            self.set_mode(Mode::Orbit);
        }
    }

    pub fn camera(&mut self, scene: &Scene, history: &History, bot: Option<&Bot>, aspect: f32) -> Camera {
        let tracked = bot.filter(|_| self.tracks);
        let camera = match (self.mode, bot) {
            (Mode::Eyes, Some(bot)) => return Camera::eyes(bot, history),
            (Mode::Follow, Some(bot)) => {
                let camera = self.follow.camera(scene, history, bot);
                self.free = Camera::looking(camera.eye, camera.target);
                return camera;
            }
            (Mode::Top, _) => self.top.get_or_insert_with(|| match tracked {
                Some(bot) => {
                    Camera::top_down(history.feet_of(bot), bot.info.height().max(0.5) * TOP_VIEW_HEIGHTS)
                }
                None => scene.top_down(aspect),
            }),
            _ => &mut self.free,
        };
        if let Some(bot) = tracked {
            camera.centre_on(history.feet_of(bot) + Vec3::Y * bot.info.height() * 0.6);
        }
        let cutaway = bot.filter(|_| self.cuts_away).and_then(|bot| scene.cutaway_over(bot, history));
        Camera { cutaway, ..*camera }
    }
}
