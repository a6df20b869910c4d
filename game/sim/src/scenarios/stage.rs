//! A flat yard in which red-1 thinks and the blue team are dummies.

use std::path::Path;
use std::sync::Arc;

use botscope_trace::{Assembler, Bot, Decision, Draft, Frame, Header};
use botscope_world::{Body, Level, Stance, source::LevelSource};
use glam::Vec3;

use crate::clock::TICK_HZ;
use crate::rules::{Character, Input, Point, RULES, Slot, Team, World};
use crate::{Ai, Match, Setup};

pub const HERO: Slot = Slot(0);
pub const MATE: Slot = Slot(1);
pub const ENEMY: Slot = Slot(4);
pub const SECOND_ENEMY: Slot = Slot(5);

/// One point, 30 m east of red's spawn.
pub const OPEN: &str = r#"point = [{ name = "A", at = [0, 0, 0] }]"#;
/// Another, 40 m south of the first.
pub const TWO_POINTS: &str = r#"point = [{ name = "A", at = [0, 0, 0] }, { name = "B", at = [0, 0, 40] }]"#;
/// The only point is on a tower with no stairs.
pub const TOWER: &str = r#"point = [{ name = "A", at = [0, 4, 0] }]
    structure = [{ shape = "box", at = [0, 0, 0], size = [4, 4, 4] }]"#;
pub const DEPOT: Vec3 = Vec3::new(-30.0, 0.0, -30.0);

/// [`OPEN`] with blocks in it, each given as x and z, then its size.
pub fn with_blocks(blocks: &[([f32; 2], [f32; 3])]) -> String {
    let block = |([x, z], size): &([f32; 2], [f32; 3])| {
        format!(r#"{{ shape = "box", at = [{x}, 0, {z}], size = {size:?} }},"#)
    };
    format!("{OPEN}\nstructure = [{}]", String::from_iter(blocks.iter().map(block)))
}

pub fn yard(source: &str) -> Level {
    let source = format!(
        r#"version = 1
        name = "yard"
        terrain.size = [96, 96]
        spawns = {{ red = [-30, 0, 0], blue = [44, 0, 0] }}
        resupply = [{{ name = "depot", at = {DEPOT} }}]
        {source}"#
    );
    Level::bake(&LevelSource::parse(&source, Path::new("yard.toml")).unwrap(), &Body::default()).unwrap()
}

pub struct Stage {
    pub game: Match,
    pub frame: Arc<Frame>,
    /// Otherwise a dummy's wounds heal at once, so that a fight lasts.
    pub dummies_die: bool,
    /// Red-1's decisions so far, a line each.
    pub story: Vec<String>,
    /// How many of those lines [`Self::expect`] has passed.
    read: usize,
    header: Arc<Header>,
    assembler: Assembler,
    draft: Draft,
}

impl Stage {
    pub fn new(ai: Ai, source: &str) -> Self {
        Self::with_cast(ai, 1, yard(source))
    }

    /// The first `thinkers` of the red team have the AI, and the rest stand in a far corner.
    pub fn with_cast(ai: Ai, thinkers: usize, level: Level) -> Self {
        let game = Match::new(level, Setup { red: ai, team_size: ENEMY.0, ..Setup::default() }).unwrap();
        let header = Arc::new(game.header());
        let mut stage = Self {
            game,
            frame: Arc::default(),
            dummies_die: false,
            story: Vec::new(),
            read: 0,
            assembler: Assembler::new(header.clone()),
            header,
            draft: Draft::new(),
        };
        stage.game.minds.wait().bots[thinkers..].fill_with(|| None);
        (thinkers..ENEMY.0).for_each(|index| stage.put(Slot(index), -44.0, 40.0 + index as f32));
        stage
    }

    pub fn world(&mut self) -> &mut World {
        &mut self.game.referee.world
    }

    pub fn body(&mut self, slot: Slot) -> &mut Character {
        &mut self.world().characters[slot.0]
    }

    /// What a dummy does from now on.
    pub fn controls(&mut self, slot: Slot) -> &mut Input {
        &mut self.game.minds.wait().inputs[slot.0]
    }

    pub fn put(&mut self, slot: Slot, x: f32, z: f32) {
        self.body(slot).stance = Stance::standing_at(Vec3::new(x, 0.0, z));
    }

    /// Puts a dummy this many metres east of red-1, who starts by facing that way.
    pub fn put_ahead(&mut self, slot: Slot, metres: f32) {
        let here = self.here();
        self.put(slot, here.x + metres, here.z);
    }

    pub fn wound(&mut self, slot: Slot, health_left: f32) {
        let now = self.world().now;
        (self.body(slot).health, self.body(slot).hurt_at) = (health_left, now);
    }

    pub fn kill(&mut self, slot: Slot) {
        self.wound(slot, 0.0);
    }

    pub fn give_points_to(&mut self, team: Team) {
        self.world().points.fill(Point { owner: Some(team), ..Point::default() });
    }

    pub fn here(&self) -> Vec3 {
        self.game.referee.world.characters[HERO.0].position()
    }

    /// Red-1 in the latest frame.
    pub fn hero(&self) -> &Bot {
        self.frame.bot(HERO.id()).unwrap()
    }

    pub fn holds(&self, why: &str) -> bool {
        self.hero().state.hold.get().is_some_and(|hold| &**hold == why)
    }

    /// What red-1 is running, below a tree's root.
    pub fn running(&self) -> Vec<&str> {
        self.hero().state.branches().iter().map(|branch| below_root(branch)).collect()
    }

    /// Whether the latest frame has such an event.
    pub fn has(&self, kind: &str) -> bool {
        self.frame.events.iter().any(|event| &*event.kind == kind)
    }

    pub fn tick(&mut self) {
        let dummies = self.game.referee.world.characters[ENEMY.0..].iter_mut();
        for dummy in dummies.filter(|dummy| dummy.is_alive() && !self.dummies_die) {
            dummy.health = RULES.health;
        }
        self.game.step(&mut self.draft);
        self.frame = self.assembler.apply(self.draft.to_update()).unwrap();
        let lines = Vec::from_iter(self.hero().decisions.iter().map(|decision| self.line(decision)));
        self.story.extend(lines);
    }

    pub fn play(&mut self, seconds: f32) {
        self.count(seconds, |_| false);
    }

    /// Plays, and counts the frames in which something is so.
    pub fn count(&mut self, seconds: f32, mut is_so: impl FnMut(&mut Self) -> bool) -> usize {
        let ticks = 0..(seconds * TICK_HZ as f32).round() as u32;
        ticks
            .filter(|_| {
                self.tick();
                is_so(self)
            })
            .count()
    }

    /// Plays until something is so, which must be within `seconds`. Returns the seconds that it took.
    #[track_caller]
    pub fn until(&mut self, seconds: f32, mut is_so: impl FnMut(&mut Self) -> bool) -> f32 {
        for tick in 1..=(seconds * TICK_HZ as f32) as u32 {
            self.tick();
            if is_so(self) {
                return tick as f32 / TICK_HZ as f32;
            }
        }
        panic!("not so within {seconds} s; red-1 is at {}, after:\n{}", self.here(), self.story.join("\n"));
    }

    /// Plays until red-1 has made a further decision whose line starts with `text`, and returns the line.
    #[track_caller]
    pub fn expect(&mut self, seconds: f32, text: &str) -> String {
        let find = |stage: &Self| stage.story[stage.read..].iter().position(|line| line.starts_with(text));
        if find(self).is_none() {
            self.until(seconds, |stage| find(stage).is_some());
        }
        self.read += find(self).unwrap() + 1;
        self.story[self.read - 1].clone()
    }

    fn line(&self, decision: &Decision) -> String {
        let say = |phrase| self.frame.say(phrase, &self.header);
        let node = below_root(&decision.node);
        let what = match (&decision.from, &decision.chosen, &decision.result) {
            (Some(from), ..) => format!("{from} -> {node}"),
            (_, Some(chosen), _) => format!("{node} chooses {}", say(chosen)),
            (.., Some(result)) => format!("{result} {node}"),
            _ => format!("start {node}"),
        };
        let losers = decision
            .rejected
            .iter()
            .map(|lost| format!("; not {}: {}", say(&lost.option), say(&lost.reason)));
        format!("{what}: {}{}", say(decision.reason.as_ref().unwrap()), String::from_iter(losers))
    }
}

fn below_root(branch: &str) -> &str {
    branch.strip_prefix("Find Something To Do/").unwrap_or(branch)
}
