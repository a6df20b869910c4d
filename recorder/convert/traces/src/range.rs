//! A number too large for `f32` becomes infinite as it is read, and could not be exported again.

use botscope_trace::{BotUpdate, Update};

pub fn check(update: &Update) -> Result<(), String> {
    if let Some((bot, field)) = update.bots.iter().find_map(|bot| Some((bot.id, in_bot(bot)?))) {
        return Err(format!("bot {bot} has a \"{field}\" that is too large"));
    }
    in_frame(update).map_or(Ok(()), |field| Err(format!("a number in \"{field}\" is too large")))
}

fn in_bot(bot: &BotUpdate) -> Option<&'static str> {
    let contacts = bot.contact.get().into_iter().flatten();
    let contacts = contacts.flat_map(|it| it.normal.iter().flatten().chain(&it.measured).chain(&it.limit));
    let perceived = bot.perceived.get().into_iter().flat_map(|all| all.iter()).flat_map(|it| &it.pos);
    infinite("pos", bot.pos.iter().flatten())
        .or(infinite("vel", bot.vel.get().into_iter().flatten()))
        .or(infinite("want", bot.want.get().into_iter().flatten()))
        .or(infinite("goal", bot.goal.get().into_iter().flatten()))
        .or(infinite("yaw", bot.yaw.get()))
        .or(infinite("pitch", bot.pitch.get()))
        .or(infinite("health", bot.health.get()))
        .or(infinite("path", bot.path.get().into_iter().flat_map(|path| path.points.as_flattened())))
        .or(infinite("forces", bot.forces.get().into_iter().flat_map(|forces| forces.values()).flatten()))
        .or(infinite("contact", contacts))
        .or(infinite("perceived", perceived.flatten()))
}

fn in_frame(update: &Update) -> Option<&'static str> {
    let camera =
        update.camera.get().into_iter().flat_map(|it| it.pos.iter().chain(&it.target).chain([&it.fov]));
    let events = update.events.iter().flat_map(|it| it.pos.iter().chain(&it.to)).flatten();
    let shapes = update.shapes.iter().flat_map(|it| it.points.as_flattened().iter().chain(&it.radius));
    infinite("clock", update.clock.get())
        .or(infinite("score", update.score.values()))
        .or(infinite("objectives", update.objectives.values().map(|it| &it.progress)))
        .or(infinite("camera", camera))
        .or(infinite("events", events))
        .or(infinite("shapes", shapes))
}

/// The field's name, if one of its numbers is.
fn infinite<'a>(field: &'static str, numbers: impl IntoIterator<Item = &'a f32>) -> Option<&'static str> {
    numbers.into_iter().any(|number| !number.is_finite()).then_some(field)
}
