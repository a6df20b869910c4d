use botscope_trace::Text;
use glam::Vec3;

use super::{Case, Verdict, orbit};
use crate::{route, watch::Sample, words};

/// How far a bot may rock to and fro about the point where its terms balance, in radii.
const ROCKING_RADII: f32 = 6.0;

pub(super) fn test(case: &Case) -> Option<Verdict> {
    let episode = case.episode;
    let has_errand =
        |sample: &Sample| route::next_point(&sample.bot).is_some() || route::heading(&sample.bot).is_some();
    let share = episode.share(|sample| has_errand(sample) && Tug::of(sample).is_some());
    let (least_share, did) = match episode.is_moving() {
        false => (0.6, "hardly moved"),
        true if orbit::circles(episode) => return None,
        true if episode.extent() > ROCKING_RADII * route::radius(&episode.last.bot) => return None,
        // For half of each swing, the pull has the upper hand.
        true => (0.4, "rocked on the spot"),
    };
    if share < least_share {
        return None;
    }
    let (sample, Tug { pull: (pull, pull_size), pushes, net }) =
        episode.stuck().filter_map(|sample| Some((sample, Tug::of(sample)?))).take(20).last()?;
    let names = || pushes.iter().map(|(name, _)| name);
    let sizes = words::list(pushes.iter().map(|(name, size)| format!("{name} {size:.1}")));
    Some(Verdict {
        cause: "forces-cancel",
        summary: format!(
            "{} {did} {}, because its steering terms {} cancel",
            case.name(),
            case.span(),
            words::list([&pull].into_iter().chain(names()))
        ),
        evidence: vec![sample.when.shows(format!(
            "{pull} {pull_size:.1} against {sizes} leaves {net:.1}, and it makes {:.1} m/s",
            sample.speed()
        ))],
        suggestion: format!(
            "Weigh {} less, or keep only the part across the path, which turns the bot and cannot stop it.",
            words::list(names())
        ),
        ..Verdict::default()
    })
}

/// Steering terms that work against each other, with their sizes.
struct Tug {
    /// The term that most takes the bot where it is going.
    pull: (Text, f32),
    /// Those that oppose it, the strongest first.
    pushes: Vec<(Text, f32)>,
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
        let (size, net) = (pull.1.length(), terms().map(|term| term.1).sum::<Vec3>());
        let against = |force: Vec3| -force.dot(pull.1) / (size * size);
        let mut pushes = Vec::from_iter(terms().filter(|term| against(term.1) > 0.1));
        pushes.sort_by(|a, b| against(b.1).total_cmp(&against(a.1)));
        // What is left may shake the bot sideways, but not take it forward.
        let cancels = size > 1e-3 && against(net) > -0.4 && !pushes.is_empty();
        cancels.then(|| Self {
            pull: (pull.0.clone(), size),
            pushes: pushes.into_iter().map(|(name, force)| (name.clone(), force.length())).collect(),
            net: net.length(),
        })
    }
}
