//! Tells the trace what there is and what happens.

mod camera;
mod header;
mod held;
mod props;
mod sample;

use botscope_trace::Draft;

use crate::arena::Arena;
use crate::bot::Bot;
use crate::clock::{TICK_HZ, Tick};
use crate::rules::{Point, Team, World};
use camera::Director;
pub use header::describe_level;
pub(crate) use header::header;
use held::has_changed;
use props::HeldProp;
pub use props::at_rest;
use sample::Held;

/// Held fields are written again this often, in ticks, for readers that join late or lose frames.
const REFRESH: u32 = 2 * TICK_HZ;

/// Writes frames, and remembers the held fields so that it writes them only when they change.
pub(crate) struct Reporter {
    director: Director,
    players: Vec<Held>,
    points: Vec<Option<Point>>,
    props: Vec<HeldProp>,
    score: Option<[u32; 2]>,
}

impl Reporter {
    pub fn new(world: &World) -> Self {
        Self {
            director: Director::default(),
            players: vec![Held::default(); world.characters.len()],
            points: vec![None; world.points.len()],
            props: vec![None; world.fixtures.doors.len() + world.fixtures.lifts.len()],
            score: None,
        }
    }

    pub fn write(
        &mut self,
        world: &World,
        bots: &[Option<Bot>],
        arena: &Arena,
        frame: u64,
        draft: &mut Draft,
    ) {
        if world.now.is_every(REFRESH) {
            self.players.iter_mut().for_each(Held::forget);
            self.points.fill(None);
            self.props.fill(None);
            self.score = None;
        }
        if self.score.is_none() {
            draft.phase("play");
            props::write_crate(arena, draft);
        }
        props::write_fixtures(&mut self.props, &arena.level, &world.fixtures, draft);
        draft.clock(world.now.since(Tick::default()));
        self.director.film(world, bots, &arena.level, draft);
        if has_changed(&mut self.score, world.score) {
            for team in Team::BOTH {
                draft.score(team.name(), world.score[team.index()] as f32);
            }
        }
        for ((held, point), place) in
            self.points.iter_mut().zip(&world.points).zip(&arena.level.locations().points)
        {
            // A step of 2% is as fine as a progress ring shows.
            let point = Point { progress: (point.progress * 50.0).floor() / 50.0, ..*point };
            if has_changed(held, point) {
                let taker = point.taker.map(|team| (team.name(), point.progress));
                draft.objective(&place.name, point.owner.map(Team::name), taker, point.contested);
            }
        }
        for ((held, me), bot) in self.players.iter_mut().zip(&world.characters).zip(bots) {
            held.write(me, bot.as_ref(), arena, frame, draft);
        }
    }
}
