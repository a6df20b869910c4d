//! Finding where a link is from how a bot used it, since a trace gives only its kind.

use std::ops::Range;

use botscope_diagnose::Incident;
use botscope_render::{Link, LinkShape, Scene};
use botscope_trace::{Bot, Error, Reader};
use glam::Vec3;

use crate::heading::{aim_of, way_on, way_to};

/// The frames that are looked at, spread over what is shown of the incident.
const SAMPLES: u32 = 200;

/// The link that an incident's bot is stuck on, within `seconds`.
pub(crate) fn locate(
    incident: &Incident,
    scene: &Scene,
    reader: &Reader,
    seconds: Range<f64>,
) -> Result<Option<Link>, Error> {
    let mut samples = Vec::new();
    for step in 0..=SAMPLES {
        let at = seconds.start + (seconds.end - seconds.start) * f64::from(step) / f64::from(SAMPLES);
        let bot = reader.frame_at(at)?.and_then(|frame| frame.bot(incident.bot_id).cloned());
        samples.extend(bot.filter(|bot| bot.state.is_alive() && Vec3::from(bot.pos).is_finite()));
    }
    Ok(from_samples(&samples, scene))
}

fn from_samples(samples: &[Bot], scene: &Scene) -> Option<Link> {
    let uses = samples.chunk_by(|a, b| a.state.link.get() == b.state.link.get());
    let taking_up = most_central(uses.map(|run| &run[0]).filter(|bot| bot.state.link.get().is_some()))?;
    let kind = taking_up.state.link.get()?.clone();
    let end = taking_up.state.waypoint.value().and(aim_of(taking_up));
    let mut link =
        Link { start: taking_up.pos.into(), ahead: way_on(taking_up), end, shape: LinkShape::Platform, kind };
    if matches!(&*link.kind, "door" | "ladder") {
        link.shape = LinkShape::Door;
        // Where the bot runs into a door says more than where it sets out for it.
        let bump = |bot: &Bot| {
            let contacts = bot.contacts.get()?.iter().filter(|it| &*it.kind == "dynamic");
            contacts.filter_map(|contact| way_to(contact, bot)).find(|way| way.dot(link.ahead) > 0.0)
        };
        if let Some(bot) = most_central(samples.iter().filter(|bot| bump(bot).is_some())) {
            (link.start, link.ahead) = (floor_under(bot, scene), bump(bot)?);
        }
    }
    Some(link)
}

fn most_central<'a>(bots: impl Iterator<Item = &'a Bot>) -> Option<&'a Bot> {
    let bots = Vec::from_iter(bots);
    let spread =
        |bot: &Bot| -> f32 { bots.iter().map(|other| Vec3::from(other.pos).distance(bot.pos.into())).sum() };
    bots.iter().map(|bot| (spread(bot), *bot)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, bot)| bot)
}

/// It may be in the middle of a jump.
fn floor_under(bot: &Bot, scene: &Scene) -> Vec3 {
    let (feet, up) = (Vec3::from(bot.pos), Vec3::Y * bot.info.height());
    scene.cast(feet + up * 0.2, feet - up, None).unwrap_or(feet)
}
