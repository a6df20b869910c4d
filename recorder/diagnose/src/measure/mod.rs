//! Plain numbers about an episode, each computed once. Nothing here names a cause.
//!
//! A share is of the episode's time without an excuse. Beside the numbers stand the samples that
//! show them, for the wording to quote.

mod claims;
mod crowd;
mod footing;
mod misfit;
mod motion;
mod obstacle;
mod plan;
mod props;
mod spell;
mod steering;
mod surfaces;

pub(crate) use claims::Claims;
pub(crate) use crowd::Crowd;
pub(crate) use footing::{Footing, Leaving};
pub(crate) use misfit::Misfit;
pub(crate) use motion::Motion;
pub(crate) use obstacle::{Fit, Meeting, Obstacle};
pub(crate) use plan::{Aim, Plan};
pub(crate) use props::{Part, Props};
pub(crate) use steering::Steering;
pub(crate) use surfaces::part_touched;

use crate::{
    Fields, Settings,
    level::Level,
    watch::{Episode, Kind},
};

/// All that judging knows of an episode.
pub(crate) struct Features<'a> {
    pub kind: Kind,
    pub radius: f32,
    pub motion: Motion<'a>,
    pub footing: Footing<'a>,
    pub obstacle: Obstacle<'a>,
    pub props: Props<'a>,
    pub crowd: Crowd<'a>,
    pub plan: Plan<'a>,
    pub steering: Steering<'a>,
    pub claims: Claims<'a>,
    pub fields: &'a Fields,
    pub settings: &'a Settings,
}

pub(crate) fn measure<'a>(
    episode: &'a Episode,
    level: &Level,
    fields: &'a Fields,
    settings: &'a Settings,
) -> Features<'a> {
    Features {
        kind: episode.kind,
        radius: episode.last.radius(),
        motion: Motion::of(episode, level.header.tick_hz as f32, fields.skips_ticks),
        footing: Footing::of(episode, level),
        obstacle: Obstacle::of(episode, level),
        props: Props::of(episode),
        crowd: Crowd::of(episode),
        plan: Plan::of(episode),
        steering: Steering::of(episode),
        claims: Claims::of(episode),
        fields,
        settings,
    }
}
