//! How the level is looked at.

use botscope_render::{Camera, Cutaway, History, Lens, Projector, Scene};
use botscope_ui::{Director, Mode};
use glam::{Vec2, Vec3};

use super::baked::Layer;
use super::block::snapped;

/// A slice that uncovers a place is this many metres above it: over a bot's head, and under a ceiling.
const HEADROOM: f32 = 2.6;
/// A place is uncovered if there is a roof within this many metres of it.
const NEARBY: f32 = 2.0;
/// The stage is squarer than the pictures that a scene's overview is made for.
const OVERVIEW_ZOOM: f32 = 0.8;
/// A drag that turns the view by about 30°, and how many go once round.
const SWING: Vec2 = Vec2::new(-0.18, 0.0);
const SWINGS: usize = 12;

pub struct Viewport {
    pub director: Director,
    /// By [`Layer`].
    pub layers: [bool; Layer::ALL.len()],
    pub is_sliced: bool,
    /// Metres. While the level is sliced, nothing above this is drawn or clicked.
    pub slice: f32,
    /// As the scene was last drawn.
    pub projector: Option<Projector>,
    /// The point of the level under the pointer.
    pub pointed_at: Option<Vec3>,
    camera: Camera,
}

impl Viewport {
    pub fn new(scene: &Scene) -> Self {
        let mut viewport = Self {
            director: Director::new(scene),
            layers: Layer::ALL.map(|_| true),
            is_sliced: false,
            slice: HEADROOM,
            projector: None,
            pointed_at: None,
            camera: scene.overview(),
        };
        viewport.show_level(scene);
        viewport
    }

    pub fn show_level(&mut self, scene: &Scene) {
        self.director.show_level(scene);
        self.director.zoom(OVERVIEW_ZOOM);
        self.is_sliced = false;
    }

    pub fn cutaway(&self) -> Option<Cutaway> {
        // A floor at exactly that height would flicker.
        let above = Vec3::Y * (self.slice + 0.005);
        self.is_sliced.then_some(Cutaway { above, radius: f32::INFINITY })
    }

    pub fn camera(&mut self, scene: &Scene, aspect: f32) -> Camera {
        let camera = self.director.camera(scene, &History::default(), None, aspect);
        self.camera = Camera { cutaway: self.cutaway(), ..camera };
        self.camera
    }

    /// Changes between an orbit and a view from above, of the same part of the level.
    pub fn set_mode(&mut self, mode: Mode, scene: &Scene) {
        let (target, reach) = (self.camera.target, self.reach());
        self.director.set_mode(mode);
        self.camera(scene, 1.0);
        self.frame(target, reach);
    }

    /// Goes to something `metres` across, and slices off whatever is over it.
    pub fn show(&mut self, base: Vec3, metres: Vec3, scene: &Scene) {
        self.frame(base + Vec3::Y * metres.y / 2.0, 12.0 + 1.5 * metres.max_element());
        // Looking along an axis would show half of the walls edge on.
        let ahead = (self.camera.target - self.camera.eye).with_y(0.0).normalize_or_zero();
        if ahead.abs().max_element() > 0.97 {
            self.director.drag(SWING);
        }
        let top = base + Vec3::Y * (metres.y + 0.05).max(HEADROOM);
        let is_roofed =
            |at: Vec3| scene.cast(at, at.with_y(scene.bounds().1.y.max(at.y) + 1.0), None).is_some();
        let around = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
        self.is_sliced = around.into_iter().any(|way| is_roofed(top + way * NEARBY));
        if self.is_sliced {
            self.slice = snapped(top).y;
        }
    }

    /// Goes to a spot on a floor, from a side where no wall hides a bot that stands on it.
    pub fn show_spot(&mut self, spot: Vec3, scene: &Scene) {
        self.show(spot, Vec3::ZERO, scene);
        for _ in 0..SWINGS {
            let wall = scene.cast(spot + Vec3::Y * 0.5, self.director.perspective().eye, self.cutaway());
            if wall.is_some() && self.director.mode == Mode::Orbit {
                self.director.drag(SWING);
            }
        }
    }

    fn frame(&mut self, target: Vec3, reach: f32) {
        self.director.look_at(target);
        self.director.zoom(self.reach() / reach);
    }

    /// Roughly how many metres the view spans.
    fn reach(&self) -> f32 {
        match self.camera.lens {
            Lens::TopDown { metres } => metres,
            Lens::Perspective { .. } => self.camera.eye.distance(self.camera.target),
        }
    }

    /// The axis of the level that is nearest to pointing right on the screen.
    pub fn rightwards(&self) -> Vec3 {
        let right = (self.camera.target - self.camera.eye).cross(Vec3::Y).normalize_or(Vec3::X);
        if right.x.abs() >= right.z.abs() { Vec3::X * right.x.signum() } else { Vec3::Z * right.z.signum() }
    }
}
