//! Icons, drawn from a few lines and triangles so that they need no font or image.

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use crate::state::playback::Direction;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Play(Direction),
    Pause,
    Step(Direction),
    Incident(Direction),
    Decision(Direction),
    Loop,
    Speaker { is_heard: bool },
    History(Direction),
    Close,
    Sort,
    Up,
    Down,
    Right,
    Sidebar(Direction),
    Folder,
    RecordingState,
    Video,
    Table,
}

impl Icon {
    /// About twelve points across.
    pub fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let flip = match self {
            Self::Play(way) | Self::Step(way) | Self::Incident(way) | Self::Decision(way) => way.sign(),
            Self::History(way) | Self::Sidebar(way) => way.sign(),
            _ => 1.0,
        };
        let place = |points: &[(f32, f32)]| {
            Vec::from_iter(points.iter().map(|(x, y)| centre + vec2(x * flip as f32, *y)))
        };
        let solid = |points: &[(f32, f32)]| {
            let mut points = place(points);
            if flip < 0.0 {
                points.reverse();
            }
            painter.add(Shape::convex_polygon(points, colour, Stroke::NONE));
        };
        let line = |points: &[(f32, f32)]| {
            painter.line(place(points), Stroke::new(1.4, colour));
        };
        let frame = || line(&[(0.0, -5.0), (6.5, -5.0), (6.5, 5.0), (-6.5, 5.0), (-6.5, -5.0), (0.0, -5.0)]);
        let bar = |from: f32, to: f32| solid(&[(from, -5.0), (to, -5.0), (to, 5.0), (from, 5.0)]);
        match self {
            Self::Play(_) => solid(&[(-4.0, -6.0), (6.0, 0.0), (-4.0, 6.0)]),
            Self::Pause => [(-4.5, -1.5), (1.5, 4.5)].into_iter().for_each(|(from, to)| bar(from, to)),
            Self::Step(_) => {
                solid(&[(-1.0, -4.5), (5.5, 0.0), (-1.0, 4.5)]);
                bar(-5.0, -3.0);
            }
            Self::Incident(_) => {
                solid(&[(-3.0, -5.0), (2.0, 4.5), (-8.0, 4.5)]);
                line(&[(3.5, -4.0), (7.0, 0.0), (3.5, 4.0)]);
            }
            Self::Decision(_) => {
                solid(&[(-3.0, -4.5), (1.5, 0.0), (-3.0, 4.5), (-7.5, 0.0)]);
                line(&[(3.5, -4.0), (7.0, 0.0), (3.5, 4.0)]);
            }
            Self::Loop => {
                line(&[(-6.0, 1.0), (-6.0, -3.5), (3.0, -3.5)]);
                solid(&[(2.5, -6.5), (6.5, -3.5), (2.5, -0.5)]);
                line(&[(6.0, 0.0), (6.0, 3.5), (-3.0, 3.5)]);
                solid(&[(-2.5, 6.5), (-6.5, 3.5), (-2.5, 0.5)]);
            }
            Self::Speaker { is_heard } => {
                solid(&[(-7.0, -2.0), (-3.0, -2.0), (-3.0, 2.0), (-7.0, 2.0)]);
                solid(&[(-4.0, -2.0), (0.0, -5.5), (0.0, 5.5), (-4.0, 2.0)]);
                if is_heard {
                    line(&[(2.0, -2.5), (3.2, 0.0), (2.0, 2.5)]);
                    line(&[(4.5, -5.0), (6.5, -1.7), (6.5, 1.7), (4.5, 5.0)]);
                } else {
                    [2.5, -2.5].into_iter().for_each(|y| line(&[(2.0, y), (7.0, -y)]));
                }
            }
            Self::History(_) => {
                line(&[
                    (3.0, -2.5),
                    (-3.0, -2.5),
                    (-5.0, -1.0),
                    (-5.5, 1.0),
                    (-5.0, 3.0),
                    (-3.0, 4.5),
                    (2.0, 4.5),
                ]);
                solid(&[(2.0, -6.0), (6.5, -2.5), (2.0, 1.0)]);
            }
            Self::Close => [4.0, -4.0].into_iter().for_each(|y| line(&[(-4.0, y), (4.0, -y)])),
            Self::Sort => {
                for (y, end) in [(-4.0, 5.5), (0.0, 2.0), (4.0, -1.5)] {
                    line(&[(-5.5, y), (end, y)]);
                }
            }
            Self::Up => line(&[(-4.0, 2.0), (0.0, -2.0), (4.0, 2.0)]),
            Self::Down => line(&[(-4.0, -2.0), (0.0, 2.0), (4.0, -2.0)]),
            Self::Right => line(&[(-2.0, -4.0), (2.0, 0.0), (-2.0, 4.0)]),
            Self::Sidebar(_) => {
                frame();
                bar(2.0, 6.5);
            }
            Self::Folder => {
                line(&[
                    (-6.5, 0.0),
                    (-6.5, -5.0),
                    (-2.0, -5.0),
                    (0.0, -3.0),
                    (6.5, -3.0),
                    (6.5, 5.0),
                    (-6.5, 5.0),
                    (-6.5, 0.0),
                ]);
            }
            Self::RecordingState => {
                painter.circle_filled(centre, 3.0, colour);
                painter.circle_stroke(centre, 6.0, Stroke::new(1.2, colour));
            }
            Self::Table => {
                frame();
                line(&[(-6.5, -1.5), (6.5, -1.5)]);
                line(&[(-2.0, -5.0), (-2.0, 5.0)]);
            }
            Self::Video => {
                frame();
                solid(&[(-2.0, -2.8), (3.0, 0.0), (-2.0, 2.8)]);
            }
        }
    }
}
