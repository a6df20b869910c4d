//! A camera that keeps a clear view of one bot.

use std::f32::consts::{PI, TAU};

use botscope_trace::Bot;
use glam::Vec3;

use crate::pose::{Pose, direction, yaw_of};
use crate::rays::Tree;
use crate::{Camera, Cutaway, History, Scene, prop};

/// Distance in bot heights and angle above the bot, best first.
const PERCHES: [(f32, f32); 5] = [(3.6, 0.42), (3.2, 0.2), (3.6, 0.8), (2.3, 0.25), (1.7, 0.3)];
/// For when the roof has to come off.
const PERCH_ABOVE: (f32, f32) = (4.0, 1.15);
/// A bot is boxed in if there is no way out within this many of its heights.
const BOX_HEIGHTS: f32 = 3.0;
const TURNS: i32 = 16;
/// To one side of straight behind, so that the bot does not hide what stops it.
const SHOULDER: f32 = 0.5;
/// The camera comes round to face what a bot has pressed against for most of this long.
const PRESSING_SECONDS: f32 = 1.5;
/// A longer step in time than this is a seek, after which the camera starts afresh.
const LONGEST_STEP_SECONDS: f64 = 0.75;

#[derive(Clone, Copy, Debug)]
struct Perch {
    /// The way that the camera looks.
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl Perch {
    fn eye(self, target: Vec3) -> Vec3 {
        target - direction(self.yaw, -self.pitch) * self.distance
    }

    fn towards(self, goal: Self, share: f32) -> Self {
        Self {
            yaw: self.yaw + turn_between(self.yaw, goal.yaw) * share,
            pitch: self.pitch + (goal.pitch - self.pitch) * share,
            distance: self.distance + (goal.distance - self.distance) * share,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct State {
    time: f64,
    target: Vec3,
    perch: Perch,
    /// Its mean velocity lately. A bot that dithers has none, and so leaves the camera still.
    drift: Vec3,
}

/// It moves smoothly while frames come in order, and jumps only rather than lose sight of the bot.
#[derive(Clone, Debug, Default)]
pub struct Follow {
    state: Option<State>,
}

impl Follow {
    /// `bot` is from the frame that `history` ends with.
    pub fn camera(&mut self, scene: &Scene, history: &History, bot: &Bot) -> Camera {
        let pose = Pose::of(bot, history);
        let time = history.frame().map_or(0.0, |frame| frame.time);
        let centre = pose.feet + Vec3::Y * bot.info.height().min(pose.height * 1.3) * 0.6;
        let before = self.state.filter(|state| {
            (time - state.time).abs() < LONGEST_STEP_SECONDS
                && state.target.distance(centre) < pose.height * 4.0
        });
        let elapsed = before.map_or(0.0, |state| (time - state.time).abs() as f32);
        let eased = |seconds: f32| 1.0 - (-elapsed / seconds).exp();
        let target = before.map_or(centre, |state| state.target.lerp(centre, eased(0.18)));
        let drift = before.map_or(Vec3::ZERO, |state| state.drift.lerp(pose.velocity, eased(1.5)));
        let is_lingering = drift.with_y(0.0).length() < pose.height;
        let wanted_yaw = match before {
            _ if is_lingering && let Some(way) = towards_obstacle(bot, history) => yaw_of(way) + SHOULDER,
            Some(state) if is_lingering => state.perch.yaw,
            Some(_) => yaw_of(drift) + SHOULDER,
            None => pose.yaw + SHOULDER,
        };

        if scene.is_flat() {
            let mut camera = scene.top_down_on(bot, history);
            camera.centre_on(target);
            let perch = Perch { yaw: wanted_yaw, pitch: PI / 2.0, distance: camera.eye.distance(target) };
            self.state = Some(State { time, target, perch, drift });
            return camera;
        }

        let size = bot.info.height().max(0.1);
        let sight =
            Sight { scene, props: props_around(history, pose, size * PERCH_ABOVE.0), pose, target, size };
        let (goal, cutaway) = match sight.best_perch(wanted_yaw) {
            Some(perch) => (perch, None),
            None => (sight.perch(PERCH_ABOVE, wanted_yaw), Some(Cutaway::over(bot, history))),
        };
        // Hurry only as much as it takes to keep all of the bot in sight, or failing that its chest.
        let perch = before.and_then(|state| {
            let steps = [0.9, 0.3, 0.1, 0.03].map(|seconds| state.perch.towards(goal, eased(seconds)));
            let showing =
                |shares| steps.into_iter().find(|perch| sight.sees(perch.eye(target), cutaway, shares));
            showing(&[0.25, 0.7]).or_else(|| showing(&[0.7]))
        });
        let perch = perch.unwrap_or(goal);
        self.state = Some(State { time, target, perch, drift });
        Camera { cutaway, ..Camera::looking(perch.eye(target), target) }
    }
}

/// The way to what a bot has been pressing against, if that has been much the same way throughout.
fn towards_obstacle(bot: &Bot, history: &History) -> Option<Vec3> {
    let (mut sum, mut frames) = (Vec3::ZERO, 0.0);
    for (_, frame) in history.recent(PRESSING_SECONDS) {
        let contacts = frame.bot(bot.id).and_then(|bot| bot.contacts.get()).into_iter().flatten();
        // A door matters more than the doorpost that the bot also touches.
        let obstacle = contacts.filter(|it| it.bot.is_none()).max_by_key(|it| &*it.kind == "dynamic");
        sum -= obstacle.and_then(|it| it.normal).map_or(Vec3::ZERO, Vec3::from).with_y(0.0);
        frames += 1.0;
    }
    (sum.length() > frames / 2.0).then_some(sum)
}

/// The props that could hide a bot. One that it is inside hides it from everywhere, so it does not count.
fn props_around(history: &History, pose: Pose, reach: f32) -> Tree {
    let props = history.frame().into_iter().flat_map(|frame| &frame.props);
    let near = props.filter(|prop| (f32::MIN_POSITIVE..reach).contains(&prop.distance(pose.at(0.5).into())));
    Tree::new(near.filter(|prop| !prop::is_open(prop)).flat_map(prop::surface).collect())
}

struct Sight<'a> {
    scene: &'a Scene,
    props: Tree,
    pose: Pose,
    target: Vec3,
    size: f32,
}

impl Sight<'_> {
    fn perch(&self, (distance, pitch): (f32, f32), yaw: f32) -> Perch {
        Perch { yaw, pitch, distance: distance * self.size }
    }

    /// The clear perch that is the least of a compromise, in its turn and in its rank.
    fn best_perch(&self, wanted_yaw: f32) -> Option<Perch> {
        if self.is_boxed_in() {
            return None;
        }
        let mut choices = Vec::new();
        for (rank, perch) in PERCHES.into_iter().enumerate() {
            for turn in -TURNS / 2..TURNS / 2 {
                let perch = self.perch(perch, wanted_yaw + turn as f32 * TAU / TURNS as f32);
                choices.push((rank as i32 * 2 + turn.abs(), perch));
            }
        }
        choices.sort_by_key(|(cost, _)| *cost);
        choices.into_iter().map(|(_, perch)| perch).find(|perch| {
            // Looking from either side too keeps the eye out of narrow gaps and off walls.
            let aside = direction(perch.yaw + PI / 2.0, 0.0) * self.size * 0.25;
            let eye = perch.eye(self.target);
            [eye, eye + aside, eye - aside].into_iter().all(|eye| self.sees(eye, None, &[0.25, 0.7, 0.9]))
        })
    }

    /// Inside a rock or a closet the bot is in clear sight, and nothing shows where it is.
    fn is_boxed_in(&self) -> bool {
        let around = (0..TURNS).map(|turn| direction(turn as f32 * TAU / TURNS as f32, 0.0));
        let is_closed = |way: Vec3| {
            self.scene.cast(self.target, self.target + way * self.size * BOX_HEIGHTS, None).is_some()
        };
        [Vec3::Y].into_iter().chain(around).all(is_closed)
    }

    /// Whether these shares of the bot's height are all in sight.
    fn sees(&self, eye: Vec3, cutaway: Option<Cutaway>, shares: &[f32]) -> bool {
        shares.iter().map(|share| self.pose.at(*share)).all(|point| {
            self.scene.cast(point, eye, cutaway).is_none() && self.props.cast(point, eye, |_| true).is_none()
        })
    }
}

/// The shorter way round.
fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}
