//! The scene's camera, and how it answers the user.

use botscope_render::{Camera, Follow, History, Lens, Scene};
use botscope_trace::Bot;
use glam::{Vec2, Vec3};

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
    /// Takes the place of the camera that follows the bot.
    pub staged: Option<Camera>,
    /// As it was last shown in perspective, so that changing mode does not jump.
    free: Camera,
    top: Option<Camera>,
    follow: Follow,
    /// An orbit or a view from above moves along with the selected bot.
    tracks: bool,
}

impl Director {
    pub fn new(scene: &Scene) -> Self {
        let free = scene.slanted_view();
        let mode = if scene.is_flat() { Mode::Top } else { Mode::Orbit };
        Self {
            mode,
            cuts_away: true,
            staged: None,
            free,
            top: None,
            follow: Follow::default(),
            tracks: false,
        }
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
        let fresh = Self::new(scene);
        let mode = if self.mode == Mode::Top { Mode::Top } else { fresh.mode };
        *self = Self { mode, cuts_away: self.cuts_away, ..fresh };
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

    /// Takes over a view from above that something else chose.
    pub fn look_down(&mut self, camera: Camera) {
        self.set_mode(Mode::Top);
        (self.top, self.tracks) = (Some(camera), false);
        self.free.centre_on(camera.target);
    }

    /// Touching a camera that moves by itself turns it into an orbit around its bot, or into a view from
    /// above if it was one.
    fn take_over(&mut self) {
        if self.mode.needs_bot() {
            let top = self.top;
            self.set_mode(if top.is_some() { Mode::Top } else { Mode::Orbit });
            self.top = top;
        }
    }

    pub fn camera(&mut self, scene: &Scene, history: &History, bot: Option<&Bot>, aspect: f32) -> Camera {
        let tracked = bot.filter(|_| self.tracks);
        let camera = match (self.mode, bot) {
            (Mode::Eyes, Some(bot)) => return Camera::eyes(bot, history),
            (Mode::Follow, Some(bot)) => {
                let camera = self.staged.unwrap_or_else(|| self.follow.camera(scene, history, bot));
                match camera.lens {
                    Lens::TopDown { .. } => self.top = Some(camera),
                    Lens::Perspective { .. } => {
                        (self.free, self.top) = (Camera::looking(camera.eye, camera.target), None)
                    }
                }
                return camera;
            }
            (Mode::Top, _) => self.top.get_or_insert_with(|| match tracked {
                Some(bot) => scene.top_down_on(bot, history),
                None => scene.top_down(aspect),
            }),
            _ => &mut self.free,
        };
        if let Some(bot) = tracked {
            camera.centre_on(history.feet_of(bot) + Vec3::Y * bot.info.height() * 0.6);
        }
        let cutaway = camera.cutaway.or_else(|| scene.cutaway_over(bot?, history)).filter(|_| self.cuts_away);
        Camera { cutaway, ..*camera }
    }
}
