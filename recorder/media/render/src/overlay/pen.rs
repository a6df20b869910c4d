//! Drawing in the level's space with lines that keep their width on the screen.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, vec2};
use glam::Vec3;

use super::labels::{Label, Labels, Rank};
use crate::level::Level;
use crate::pose::arc;
use crate::{Lens, Projector};

/// A dark edge keeps a line readable on any ground.
const EDGE: Color32 = Color32::from_black_alpha(120);

/// Paints over a scene. Its notes appear when it is [finished](Self::finish).
pub struct Pen<'a> {
    painter: &'a Painter,
    pub projector: &'a Projector,
    pub(super) labels: Labels,
    pub opacity: f32,
}

impl<'a> Pen<'a> {
    pub fn new(painter: &'a Painter, projector: &'a Projector) -> Self {
        Self { painter, projector, labels: Labels::default(), opacity: 1.0 }
    }

    pub fn line(&self, points: impl IntoIterator<Item = Vec3>, width: f32, colour: Color32) {
        for run in self.runs(points) {
            self.stroke(run, width, colour);
        }
    }

    /// With no dark edge, for what should stay in the background.
    pub fn hairline(&self, points: impl IntoIterator<Item = Vec3>, colour: Color32) {
        for run in self.runs(points) {
            self.painter.line(run, Stroke::new(1.2, self.faded(colour)));
        }
    }

    pub fn dashed(&self, points: impl IntoIterator<Item = Vec3>, width: f32, colour: Color32) {
        for run in self.runs(points) {
            for (width, colour) in [(width + 2.0, EDGE), (width, colour)] {
                self.painter.extend(Shape::dashed_line(
                    &run,
                    Stroke::new(width, self.faded(colour)),
                    7.0,
                    5.0,
                ));
            }
        }
    }

    pub fn arrow(&self, from: Vec3, to: Vec3, width: f32, colour: Color32) {
        let Some([tail, tip]) = self.projector.segment(from, to).filter(|[a, b]| a.distance(*b) > 2.0) else {
            return;
        };
        let back = (tail - tip).normalized() * (width * 2.0 + 6.0).min(tail.distance(tip));
        self.stroke(vec![tail, tip + back * 0.8], width, colour);
        let head = vec![tip, tip + back + back.rot90() * 0.5, tip + back - back.rot90() * 0.5];
        self.painter.add(Shape::convex_polygon(head, self.faded(colour), Stroke::new(1.0, self.faded(EDGE))));
    }

    pub fn ring(&self, centre: Vec3, radius: f32, width: f32, colour: Color32) {
        self.line(arc(centre, radius, 0.0, TAU), width, colour);
    }

    /// Fills a convex polygon.
    pub fn face(&self, corners: impl IntoIterator<Item = Vec3>, colour: Color32) {
        // A plain mesh, because egui's smoothed edges shoot out of a sliver as spikes.
        let mut mesh = Mesh::default();
        for (index, corner) in (0..).zip(self.projector.polygon(corners)) {
            mesh.colored_vertex(corner, self.faded(colour));
            if index >= 2 {
                mesh.add_triangle(0, index - 1, index);
            }
        }
        self.painter.add(mesh);
    }

    /// `radius` is in screen points.
    pub fn dot(&self, at: Vec3, radius: f32, colour: Color32) {
        if let Some(at) = self.projector.project(at) {
            self.painter.circle(at, radius, self.faded(colour), Stroke::new(1.0, self.faded(EDGE)));
        }
    }

    /// As [`dot`](Self::dot), for hundreds: plain octagons in one mesh.
    pub(super) fn specks(&self, specks: impl Iterator<Item = (Vec3, f32, Color32)>) {
        let rim: [_; 8] = std::array::from_fn(|corner| egui::Vec2::angled(corner as f32 * TAU / 8.0));
        let mut mesh = Mesh::default();
        for (at, radius, colour) in specks {
            let (Some(middle), first) = (self.projector.project(at), mesh.vertices.len() as u32) else {
                continue;
            };
            rim.iter().for_each(|&out| mesh.colored_vertex(middle + out * radius, colour));
            (2..8).for_each(|corner| mesh.add_triangle(first, first + corner - 1, first + corner));
        }
        self.painter.add(mesh);
    }

    pub fn cross(&self, at: Vec3, colour: Color32) {
        if let Some(at) = self.projector.project(at) {
            for arm in [vec2(5.0, 5.0), vec2(5.0, -5.0)] {
                self.stroke(vec![at - arm, at + arm], 2.5, colour);
            }
        }
    }

    /// A few words that give way to more important ones.
    pub fn note(&mut self, at: Vec3, text: String, colour: Color32) {
        self.label(at, Label::new(Rank::Note, text, colour));
    }

    pub(super) fn label(&mut self, at: Vec3, label: Label) {
        if let Some(anchor) = self.projector.project(at) {
            self.labels.add(anchor, label);
        }
    }

    /// Whether the level stands between the camera and a point. From straight above, nothing does.
    pub(super) fn is_hidden(&self, level: &Level, point: Vec3) -> bool {
        let camera = self.projector.camera;
        matches!(camera.lens, Lens::Perspective { .. })
            && level.cast(point, camera.eye, camera.cutaway).is_some()
    }

    pub fn finish(self) {
        self.labels.paint(self.painter, self.projector.rect);
    }

    fn faded(&self, colour: Color32) -> Color32 {
        colour.gamma_multiply(self.opacity)
    }

    fn stroke(&self, points: Vec<Pos2>, width: f32, colour: Color32) {
        let edge = EDGE.gamma_multiply_u8(colour.a());
        self.painter.line(points.clone(), Stroke::new(width + 2.0, self.faded(edge)));
        self.painter.line(points, Stroke::new(width, self.faded(colour)));
    }

    /// The stretches of a line that are in view. Each ends at a hairpin, where a mitre would spike.
    fn runs(&self, points: impl IntoIterator<Item = Vec3>) -> Vec<Vec<Pos2>> {
        let points = Vec::from_iter(points);
        let mut runs: Vec<Vec<Pos2>> = Vec::new();
        for [from, to] in points.array_windows().filter_map(|[from, to]| self.projector.segment(*from, *to)) {
            let continues = |run: &&mut Vec<Pos2>| match run.as_slice() {
                [.., before, last] => last.distance(from) < 1.5 && (*last - *before).dot(to - *last) >= 0.0,
                _ => false,
            };
            match runs.last_mut().filter(continues) {
                Some(run) if run[run.len() - 1].distance(to) < 1.0 => {}
                Some(run) => run.push(to),
                None if from.distance(to) < 0.05 => {}
                None => runs.push(vec![from, to]),
            }
        }
        runs
    }
}
