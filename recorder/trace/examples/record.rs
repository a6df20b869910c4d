//! A whole integration: one bot walks into a wall that its path ignores.
//!
//! `cargo run --example record -- my-recording`, then `botscope why my-recording`.

use botscope_trace::{BotInfo, Draft, Header, Recorder};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args().nth(1).ok_or("name a folder to record into")?;
    let (goal, wall_x) = ([20.0, 0.0, 0.0], 8.0);

    let header = Header::new(60.0).with_game("my-game").with_bot(BotInfo::new(1, "walker"));
    let mut recorder = Recorder::create(folder, header)?;
    let mut draft = Draft::new();
    for tick in 0..900 {
        let x = f32::min(tick as f32 * 3.0 / 60.0, wall_x);

        let mut bot = draft.begin(tick).bot(1, [x, 0.0, 0.0]);
        bot.want([3.0, 0.0, 0.0]).goal(Some(goal)).behaviour("Patrol/Walk");
        bot.path("complete", [[0.0; 3], goal]).planned_frame(0);
        if x == wall_x {
            bot.contact("wall").normal([-1.0, 0.0, 0.0]);
        }
        recorder.record(&draft)?;
    }
    Ok(recorder.finish()?)
}
