//! Between points in the level and points on the screen.

use egui::{Pos2, Rect, vec2};
use glam::camera::rh::{proj::directx, view};
use glam::{Mat4, Vec3, Vec4};

use crate::{Camera, Lens};

const NEAR: f32 = 0.1;
/// A field of view under this stands for an orthographic camera, from so far off that `NEAR` would blur all depths.
const DISTANT_FOV: f32 = 0.015;
/// How far above and below its target a top-down camera sees.
const TOP_DOWN_DEPTH: f32 = 500.0;
/// Shapes are cut off this far out, in half-widths of the view, so that their edges stay unseen.
const GUARD: f32 = 1.1;

/// A camera looking through a rectangle of the screen.
#[derive(Clone, Copy, Debug)]
pub struct Projector {
    pub(crate) camera: Camera,
    pub(crate) rect: Rect,
    pub(crate) matrix: Mat4,
}

impl Projector {
    pub fn new(camera: &Camera, rect: Rect) -> Self {
        let aspect = rect.width().max(1.0) / rect.height().max(1.0);
        let mut camera = *camera;
        let projection = match &mut camera.lens {
            Lens::Perspective { fov } => {
                *fov = fov.clamp(0.01, 3.0);
                let near = if *fov < DISTANT_FOV { camera.eye.distance(camera.target) / 2.0 } else { 0.0 };
                directx::perspective_infinite(*fov, aspect, near.max(NEAR))
            }
            Lens::TopDown { metres } => {
                camera.eye = camera.target + Vec3::Y * TOP_DOWN_DEPTH;
                let (x, y) = (*metres * aspect / 2.0, *metres / 2.0);
                directx::orthographic(-x, x, -y, y, 0.0, 2.0 * TOP_DOWN_DEPTH)
            }
        };
        let matrix = projection * view::look_to_mat4(camera.eye, camera.forward(), camera.up());
        Self { camera, rect, matrix }
    }

    /// Where a point appears; `None` if it is out of view.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let clip = self.clip_space(point);
        PLANES.iter().all(|plane| plane.dot(clip) >= 0.0).then(|| self.on_screen(clip))
    }

    /// The start and direction of the ray under a point of the screen.
    pub fn ray(&self, position: Pos2) -> (Vec3, Vec3) {
        let offset = (position - self.rect.center()) / self.rect.height();
        let across = self.camera.right() * offset.x - self.camera.up() * offset.y;
        let (eye, forward) = (self.camera.eye, self.camera.forward());
        match self.camera.lens {
            Lens::Perspective { fov } => (eye, (forward + across * 2.0 * (fov / 2.0).tan()).normalize()),
            Lens::TopDown { metres } => (eye + across * metres, forward),
        }
    }

    /// How many screen points a metre covers at this place.
    pub(crate) fn scale_at(&self, point: Vec3) -> f32 {
        let metres = match self.camera.lens {
            Lens::Perspective { fov } => 2.0 * (fov / 2.0).tan() * self.clip_space(point).w.max(NEAR),
            Lens::TopDown { metres } => metres,
        };
        self.rect.height() / metres
    }

    /// Where the ray that shows a point starts.
    pub(crate) fn eye_for(&self, point: Vec3) -> Vec3 {
        match self.camera.lens {
            Lens::Perspective { .. } => self.camera.eye,
            Lens::TopDown { .. } => point.with_y(self.camera.eye.y),
        }
    }

    /// The part of a line that is in view.
    pub(crate) fn segment(&self, from: Vec3, to: Vec3) -> Option<[Pos2; 2]> {
        let (mut from, mut to) = (self.clip_space(from), self.clip_space(to));
        for plane in PLANES {
            match (plane.dot(from) >= 0.0, plane.dot(to) >= 0.0) {
                (true, true) => {}
                (true, false) => to = crossing(plane, from, to),
                (false, true) => from = crossing(plane, from, to),
                (false, false) => return None,
            }
        }
        Some([from, to].map(|end| self.on_screen(end))).filter(|ends| ends.iter().all(|end| end.is_finite()))
    }

    /// The part of a convex polygon that is in view.
    pub(crate) fn polygon(&self, corners: impl IntoIterator<Item = Vec3>) -> Vec<Pos2> {
        let mut corners: Vec<_> = corners.into_iter().map(|corner| self.clip_space(corner)).collect();
        for plane in PLANES {
            let mut kept = Vec::with_capacity(corners.len() + 1);
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let inside = [from, to].map(|end| plane.dot(end) >= 0.0);
                kept.extend(inside[0].then_some(from));
                kept.extend((inside[0] != inside[1]).then(|| crossing(plane, from, to)));
            }
            corners = kept;
        }
        corners.into_iter().map(|corner| self.on_screen(corner)).filter(|corner| corner.is_finite()).collect()
    }

    /// False only if all of the box is out of view.
    pub(crate) fn may_see(&self, min: Vec3, max: Vec3) -> bool {
        let to_level = self.matrix.transpose();
        PLANES.iter().map(|plane| to_level * *plane).all(|plane| {
            let deepest = Vec3::select(plane.truncate().cmpge(Vec3::ZERO), max, min);
            plane.dot(deepest.extend(1.0)) >= 0.0
        })
    }

    fn clip_space(&self, point: Vec3) -> Vec4 {
        self.matrix * point.extend(1.0)
    }

    fn on_screen(&self, clip: Vec4) -> Pos2 {
        self.rect.center() + vec2(clip.x, -clip.y) / clip.w * self.rect.size() / 2.0
    }
}

/// The near plane and the four sides, in clip space. Inside is positive.
const PLANES: [Vec4; 5] = [
    Vec4::Z,
    Vec4::new(1.0, 0.0, 0.0, GUARD),
    Vec4::new(-1.0, 0.0, 0.0, GUARD),
    Vec4::new(0.0, 1.0, 0.0, GUARD),
    Vec4::new(0.0, -1.0, 0.0, GUARD),
];

fn crossing(plane: Vec4, from: Vec4, to: Vec4) -> Vec4 {
    from.lerp(to, plane.dot(from) / plane.dot(from - to))
}
