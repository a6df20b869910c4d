//! A baked level: everything that play needs.

use std::borrow::Cow;
use std::sync::OnceLock;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::rays::RayIndex;
use crate::scene::Scene;
use crate::source::LevelSource;
use crate::{
    Body, Cover, Door, HeightGrid, Hit, LevelError, Lift, LocationId, Locations, Navmesh, Path, Route,
    Stance, Status, Step, Stop, Triangle,
};
use crate::{cover, movement, placement};

/// The largest radius that can be baked, in metres.
const LARGEST_RADIUS: f32 = 8.0;

/// A level, baked for one size of body. It can be shared between threads.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Level {
    name: String,
    body: Body,
    triangles: Vec<Triangle>,
    grid: HeightGrid,
    navmesh: Navmesh,
    places: Locations,
    routes: Vec<Route>,
    cover: Vec<Cover>,
    /// Version 1 of the baked file ends before these three.
    #[serde(default)]
    part_names: Vec<String>,
    #[serde(default)]
    doors: Vec<Door>,
    #[serde(default)]
    lifts: Vec<Lift>,
    #[serde(skip)]
    rays: OnceLock<RayIndex>,
}

impl Level {
    /// Finds the floors, rooms, routes and cover of a source.
    pub fn bake(source: &LevelSource, body: &Body) -> Result<Self, LevelError> {
        Self::from_scene(&Scene::from_source(source)?, body)
    }

    pub(crate) fn from_scene(scene: &Scene, body: &Body) -> Result<Self, LevelError> {
        let refuse = |cause| Err(LevelError::Bake { level: scene.name.clone(), cause });
        if !(0.0..=LARGEST_RADIUS).contains(&body.radius) {
            return refuse(format!("the radius must be from 0 to {LARGEST_RADIUS} m, not {}", body.radius));
        }
        let grid = HeightGrid::build(scene);
        let mut walkable = Cow::Borrowed(&grid);
        for (min, max) in scene.lifts.iter().map(Lift::shaft) {
            walkable.to_mut().remove_floors(min - Vec3::Y * body.max_step, max);
        }
        let navmesh = Navmesh::bake(&walkable, body);
        if navmesh.rooms().is_empty() {
            let hint = if scene.mesh.is_empty() {
                ""
            } else {
                "; a mesh must be in metres, with y up and floors that face up"
            };
            return refuse(format!(
                "a body {} m in radius and {} m tall can stand nowhere{hint}",
                body.radius, body.height
            ));
        }
        let places = placement::place(scene, &navmesh);
        Ok(Self {
            name: scene.name.clone(),
            body: *body,
            triangles: scene.triangles(),
            routes: places.routes(&navmesh),
            cover: cover::find(&grid, &navmesh, body),
            part_names: scene.part_names.clone(),
            doors: scene.doors.clone(),
            lifts: scene.lifts.clone(),
            rays: OnceLock::new(),
            grid,
            navmesh,
            places,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The body that the navmesh was baked for.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// The terrain and the structures, as they are drawn and as rays meet them.
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// The names that structures were given.
    pub fn part_names(&self) -> &[String] {
        &self.part_names
    }

    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    pub fn lifts(&self) -> &[Lift] {
        &self.lifts
    }

    pub fn grid(&self) -> &HeightGrid {
        &self.grid
    }

    pub fn navmesh(&self) -> &Navmesh {
        &self.navmesh
    }

    pub fn locations(&self) -> &Locations {
        &self.places
    }

    pub fn cover(&self) -> &[Cover] {
        &self.cover
    }

    /// One for each ordered pair of places.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    pub fn route(&self, from: LocationId, to: LocationId) -> Option<&Path> {
        self.routes.iter().find(|route| route.from == from && route.to == to).map(|route| &route.path)
    }

    /// A sentence for each place that would spoil a match, and for each lift that bots cannot use.
    pub fn problems(&self) -> Vec<String> {
        let places = self.places.all().filter_map(|(place, at)| self.problem_with(place, at));
        places.chain(self.lifts.iter().filter_map(|lift| self.problem_with_lift(lift))).collect()
    }

    /// A lift is a shortcut: bots use it only between two landings that a walk also joins.
    pub fn problem_with_lift(&self, lift: &Lift) -> Option<String> {
        let [bottom, top] = Stop::BOTH.map(|stop| {
            let (deck, landing) = (lift.deck(stop), lift.landing(stop));
            let edge = landing.move_towards(deck, Lift::LANDING - self.grid.cell_size() / 2.0);
            let floor = self.grid.floor_below(edge + Vec3::Y * self.body.max_step);
            let is_flush = floor.is_some_and(|floor| floor >= edge.y - self.body.max_step);
            self.navmesh.locate(landing).filter(|_| is_flush)
        });
        let flaw = match (bottom, top) {
            (None, _) => "has no floor beside it at the bottom, opposite its exit",
            (_, None) => "has no floor against its exit at the top",
            (Some(bottom), Some(top)) if self.navmesh.connects(bottom.room, top.room) => return None,
            _ => "is the only way between its floors, and bots need stairs or a ramp as well",
        };
        Some(format!("lift {:?} {flaw}", lift.name))
    }

    /// The sentence for one of [`Locations::all`], if a team cannot walk to it or a recording could not tell
    /// it from another.
    pub fn problem_with(&self, place: LocationId, at: Vec3) -> Option<String> {
        let name = format!("{} at ({:.1}, {:.1}, {:.1})", self.places.describe(place), at.x, at.y, at.z);
        if self.navmesh.locate(at).is_none() {
            return Some(format!("{name} is not where a bot can stand"));
        }
        let points = &self.places.points;
        if let LocationId::Point(index) = place
            && points[..index].iter().any(|other| other.name == points[index].name)
        {
            return Some(format!("{name} has the name of another point"));
        }
        let is_cut_off =
            |spawn: &LocationId| self.route(*spawn, place).is_some_and(|path| path.status == Status::Partial);
        let spawns = [0, 1].map(LocationId::Spawn).into_iter().filter(is_cut_off);
        let spawns: Vec<_> = spawns.map(|spawn| self.places.describe(spawn)).collect();
        (!spawns.is_empty()).then(|| format!("{name} cannot be reached from {}", spawns.join(" or ")))
    }

    /// Moves a character for `seconds` at a `velocity` along x and z, crouching if asked to or if
    /// there is no room to stand. Other characters are not obstacles here.
    pub fn step(&self, body: &Body, stance: Stance, velocity: Vec2, crouch: bool, seconds: f32) -> Step {
        movement::step(&self.grid, body, stance, velocity, crouch, seconds)
    }

    /// Whether nothing lies between two points.
    pub fn sees(&self, from: Vec3, to: Vec3) -> bool {
        self.rays().is_clear(from, to)
    }

    /// The first thing between two points.
    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.rays().cast(from, to)
    }

    /// Built for the first ray: baking and path finding cast none.
    fn rays(&self) -> &RayIndex {
        self.rays.get_or_init(|| RayIndex::new(&self.triangles))
    }

    pub(crate) fn geometry_mut(&mut self) -> (&mut HeightGrid, &mut Vec<Triangle>) {
        self.rays.take();
        (&mut self.grid, &mut self.triangles)
    }
}
