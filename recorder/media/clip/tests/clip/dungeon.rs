//! Twelve seconds of a flat game, with 32 pixels to the metre and y growing down the screen.
//!
//! ```text
//!   y =  32   ------------------------     a wall with no thickness
//!   y = 128   rat . . . . . . >D . . x     meets Door_North, which is shut, at 0:03.8
//! ```

use std::path::Path;

use botscope_trace::{
    BotInfo, Coordinates, Draft, Geometry, Header, Pace, PropInfo, PropShape, Recorder, Unit,
};

pub fn header() -> Header {
    let mut game = Coordinates::default();
    (game.flat, game.z_up, game.left_handed) = (true, true, true);
    (game.units_per_metre, game.unit) = (32.0, Unit::Pixels);

    let mut header =
        Header::new(10.0).with_level("dungeon").with_bot(BotInfo::new(1, "rat").with_team("red"));
    header.coordinates = Some(game);
    let mut door = PropInfo::new(1, "Door_North", "door", PropShape::Box([2.0, 2.0, 0.4]));
    door.color = Some([0, 200, 0]);
    header.props.push(door);
    let wall = vec![[0.0, 0.0, 1.0], [12.0, 0.0, 1.0], [12.0, 2.0, 1.0], [0.0, 2.0, 1.0]];
    header.geometry = Some(Geometry::new(wall, vec![[0, 1, 2], [0, 2, 3]]));
    header
}

/// The game marks the goal with a blue debug shape. The door is placed only if the header lists it.
pub fn record(folder: &Path, header: Header) {
    let has_door = !header.props.is_empty();
    let mut recorder = Recorder::create_paced(folder, header, Pace::Headless).unwrap();
    let (mut draft, goal) = (Draft::new(), [11.0, 0.0, 4.0]);
    for frame in 0..120 {
        draft.begin(frame);
        if has_door {
            draft.prop(1, [8.2, 1.0, 4.0]).yaw(std::f32::consts::FRAC_PI_2).state(Some("shut"));
        }
        draft.shape("polygon", [[10.0, 0.0, 5.0], [12.0, 0.0, 5.0], [12.0, 0.0, 7.0]]).color([0, 0, 255]);
        let mut bot = draft.bot(1, [(frame as f32 / 5.0).min(7.6), 0.0, 4.0]);
        bot.want([2.0, 0.0, 0.0]).goal(Some(goal)).waypoint(Some(1));
        bot.path("complete", [[0.0, 0.0, 4.0], [9.0, 0.0, 4.0], goal]).planned_frame(0);
        if frame >= 38 {
            bot.contact("dynamic").normal([-1.0, 0.0, 0.0]);
        }
        recorder.record(&draft).unwrap();
    }
    recorder.finish().unwrap();
}
