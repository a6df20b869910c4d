use botscope_trace::Text;
use glam::Vec3;

use super::{Case, Verdict};
use crate::{route, watch::Sample};

pub(super) fn test(case: &Case) -> Option<Verdict> {
    let episode = case.episode;
    let has_errand =
        |sample: &Sample| route::next_point(&sample.bot).is_some() || route::heading(&sample.bot).is_some();
    episode
        .mostly(|sample| has_errand(sample) && Tug::of(sample).is_some())
        .filter(|_| !episode.is_moving())?;
    let (sample, tug) =
        episode.stuck().filter_map(|sample| Some((sample, Tug::of(sample)?))).take(20).last()?;
    let Tug { pull: (pull, pull_size), push: (push, push_size), net } = tug;
    Some(Verdict {
        cause: "forces-cancel",
        summary: format!(
            "{} hardly moved {}, because its steering terms {pull} and {push} cancel",
            case.name(),
            case.span()
        ),
        evidence: vec![sample.when.shows(format!(
            "{pull} {pull_size:.1} against {push} {push_size:.1} leaves {net:.1}, and it makes {:.1} m/s",
            sample.speed()
        ))],
        suggestion: format!(
            "Weigh {push} less, or keep only its part across the path, so that it turns the bot and cannot stop it."
        ),
        ..Verdict::default()
    })
}

/// Two steering terms that work against each other, with their sizes.
struct Tug {
    /// The term that most takes the bot where it is going.
    pull: (Text, f32),
    push: (Text, f32),
    /// The size of the sum of all terms.
    net: f32,
}

impl Tug {
    fn of(sample: &Sample) -> Option<Self> {
        let terms =
            || sample.bot.forces.get().into_iter().flatten().map(|(name, &force)| (name, Vec3::from(force)));
        let way = route::next_point(&sample.bot).map(|point| point - sample.pos()).or(sample
            .bot
            .want
            .value()
            .map(Vec3::from))?;
        let pull = terms().max_by(|a, b| a.1.dot(way).total_cmp(&b.1.dot(way)))?;
        let push = terms().min_by(|a, b| a.1.dot(pull.1).total_cmp(&b.1.dot(pull.1)))?;
        let (size, net) = (pull.1.length(), terms().map(|term| term.1).sum::<Vec3>());
        // What is left may shake the bot sideways, but not take it forward.
        let cancels =
            size > 1e-3 && net.dot(pull.1) < 0.4 * size * size && push.1.dot(pull.1) < -0.25 * size * size;
        cancels.then(|| Self {
            pull: (pull.0.clone(), size),
            push: (push.0.clone(), push.1.length()),
            net: net.length(),
        })
    }
}
