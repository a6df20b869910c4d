//! A yard with a roofed shed, and two bots with something to show for every overlay.
//!
//! ```text
//!   z = -6   +--------+
//!            |  shed  |
//!   z = -2   +--+  +--+
//!                 red    blue
//!           x = -3    3
//! ```

use std::sync::Arc;

use botscope_render::{History, Scene};
use botscope_trace::{Assembler, BotInfo, Cover, Draft, Geometry, Header, Layer, Navmesh, Objective, Shape};
use glam::Vec3;

pub const RED_AT: Vec3 = Vec3::new(0.0, 0.0, -1.4);
pub const BLUE_AT: Vec3 = Vec3::new(5.0, 0.0, 2.0);
pub const IN_THE_SHED: Vec3 = Vec3::new(2.0, 0.0, -5.0);

fn block(geometry: &mut Geometry, min: [f32; 3], max: [f32; 3]) {
    let first = geometry.vertices.len() as u32;
    let corner =
        |bits: usize| [0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { min[axis] } else { max[axis] });
    geometry.vertices.extend((0..8).map(corner));
    for [a, b, c, d] in [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]] {
        geometry.triangles.extend([[a, b, c], [a, c, d]].map(|corners| corners.map(|index| first + index)));
    }
}

pub fn header() -> Header {
    let mut geometry = Geometry::new(Vec::new(), Vec::new());
    block(&mut geometry, [-15.0, -1.0, -15.0], [15.0, 0.0, 15.0]);
    block(&mut geometry, [-3.0, 0.0, -6.3], [3.0, 2.6, -6.0]);
    block(&mut geometry, [-3.0, 2.6, -6.3], [3.0, 2.9, -1.8]);
    block(&mut geometry, [-0.6, 1.4, -2.1], [0.6, 2.6, -1.8]);
    for side in [-1.0, 1.0] {
        block(&mut geometry, [2.7 * side, 0.0, -6.0], [3.0 * side, 2.6, -2.1]);
        block(&mut geometry, [0.6 * side, 0.0, -2.1], [3.0 * side, 2.6, -1.8]);
    }
    let mut red = BotInfo::new(1, "red-1").with_team("red");
    red.field_of_view = Some(2.0);
    let mut header = Header::new(10.0)
        .with_game("botscope")
        .with_bot(red)
        .with_bot(BotInfo::new(2, "blue-1").with_team("blue"));
    let room = vec![[-4.0, 0.0, -1.5], [-4.0, 0.0, 4.0], [6.0, 0.0, 4.0], [6.0, 0.0, -1.5]];
    header.geometry = Some(geometry);
    header.navmesh = Some(Navmesh::new(vec![room]));
    header.cover = vec![Cover::new("corner", [3.5, 0.0, -1.0]), Cover::new("low", [-3.0, 0.0, 1.0])];
    header.objectives = vec![Objective::new("A", "domination", [-6.0, 0.0, 0.0])];
    header.layers =
        vec![Layer::new("grid", vec![Shape::new("box", vec![[-2.0, 0.0, 2.0], [-1.0, 1.0, 3.0]])])];
    header
}

/// Two seconds in which the red bot walks up to `red_at`.
pub fn play(header: Header, red_at: Vec3) -> (Scene, History) {
    let header = Arc::new(header);
    let mut assembler = Assembler::new(header.clone());
    let (mut draft, mut history) = (Draft::new(), History::default());
    for number in 0..=20_u64 {
        draft.begin(number).score("red", 3.0).score("blue", 1.0).clock(61.0);
        let mut red = draft.bot(1, red_at + Vec3::new(-0.1, 0.0, 0.2) * (20 - number) as f32);
        red.yaw(1.57).vel([0.5, 0.0, 0.0]).want([0.0, 0.0, -3.0]).force("seek", [1.0, 0.0, -3.0]);
        red.behaviour("Capture/GoTo").goal(Some([0.0, 0.0, -4.0])).target(Some(2.into()));
        red.path("complete", [[-2.0, 0.0, 2.6], [0.0, 0.0, -1.0], [0.0, 0.0, -4.0]]).rooms([0]);
        red.contact("ceiling").measured(1.4, 1.8);
        red.decision("choice", "Hide").chosen("cover 0").rejected("cover 1", "too far");
        draft.bot(2, BLUE_AT).yaw(2.6).crouching(true).behaviour("Combat/Shoot");
        draft.shape("sphere", [[2.0, 1.0, 3.0]]).text("noise");
        if number == 20 {
            draft.event("shot").bot(2).other(1);
        }
        history.push(assembler.apply(draft.to_update()).unwrap());
    }
    (Scene::new(header, history.frame().map(Arc::as_ref)), history)
}
