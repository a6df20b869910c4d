//! Plain grid A*, over one-metre squares.
//!
//! A square that several rooms share is one node for each, so that no narrow doorway is missed and
//! no floor is confused with the one above.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Path;
use super::queue::{Queue, Scratch};
use crate::coord::{Coord, cells_in};
use crate::groups::Groups;
use crate::{Room, RoomGraph, RoomId, Spot};

/// Keeps a rim that lies on a whole metre out of the next square.
const RIM: f32 = 1e-2;
/// Open ground has countless equally short grid paths. This follows one instead of trying them all.
const TIE_BREAK: f32 = 1.001;

#[derive(Clone, Copy, Debug, Default)]
struct Move {
    to: u32,
    length: f32,
    /// The point of the doorway to pass through, when the straight line would miss it.
    by: Option<Vec2>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    /// The middle of each room's share of each square.
    nodes: Vec<Spot>,
    /// Each room's first node.
    firsts: Vec<u32>,
    moves: Groups<Move>,
}

/// The first and last square that a room reaches into.
fn squares(room: &Room) -> (Coord, Coord) {
    (Coord::floor(room.min + RIM), Coord::floor(room.max - RIM))
}

impl Tiles {
    pub fn new(graph: &RoomGraph) -> Self {
        let mut tiles =
            Self { nodes: Vec::new(), firsts: Vec::new(), moves: Groups::new(0, std::iter::empty()) };
        let mut moves = Vec::new();
        for id in graph.room_ids() {
            let room = graph.room(id);
            let (first, last) = squares(room);
            tiles.firsts.push(tiles.nodes.len() as u32);
            tiles.nodes.extend(cells_in(first, last).map(|square| {
                let (min, max) = (square.as_vec2().max(room.min), (square + 1).as_vec2().min(room.max));
                Spot { room: id, position: room.floor_at(min.midpoint(max)) }
            }));
            for square in cells_in(first, last) {
                let from = tiles.node(graph, id, square);
                let around =
                    cells_in((square - 1).max(first), (square + 1).min(last)).filter(|&next| next != square);
                moves.extend(around.map(|next| tiles.join(from, tiles.node(graph, id, next), None)));
            }
        }
        for doorway in graph.doorways() {
            let [low, high] = doorway.ends.map(|end| end.xz());
            let along = (high - low).normalize_or_zero() * RIM;
            for square in cells_in(Coord::floor(low + along), Coord::floor(high - along)) {
                let (min, max) = (square.as_vec2().clamp(low, high), (square + 1).as_vec2().clamp(low, high));
                let [a, b] = doorway.rooms.map(|room| tiles.node_at(graph, room, min.midpoint(max)));
                let is_opposite = |node: u32| {
                    let offset = (tiles.at(node) - min.midpoint(max)).dot(along / RIM).abs();
                    offset < min.distance(max) / 2.0 - graph.margin()
                };
                let by = (!is_opposite(a) || !is_opposite(b)).then(|| min.midpoint(max));
                moves.extend([tiles.join(a, b, by), tiles.join(b, a, by)]);
            }
        }
        tiles.moves = Groups::new(tiles.nodes.len(), moves.into_iter());
        tiles
    }

    /// A room's node in a square, or its nearest.
    fn node(&self, graph: &RoomGraph, room: RoomId, square: Coord) -> u32 {
        let (first, last) = squares(graph.room(room));
        let offset = square.min(last).max(first) - first;
        self.firsts[room.0 as usize] + (last - first + 1).index_of(offset) as u32
    }

    fn node_at(&self, graph: &RoomGraph, room: RoomId, at: Vec2) -> u32 {
        self.node(graph, room, Coord::floor(at))
    }

    #[inline]
    fn at(&self, node: u32) -> Vec2 {
        self.nodes[node as usize].position.xz()
    }

    fn join(&self, from: u32, to: u32, by: Option<Vec2>) -> (usize, Move) {
        let middle = by.unwrap_or(self.at(from));
        (
            from as usize,
            Move { to, length: self.at(from).distance(middle) + middle.distance(self.at(to)), by },
        )
    }
}

/// The best way found to a node.
#[derive(Clone, Copy, Debug)]
struct Way {
    walked: f32,
    previous: u32,
    by: Option<Vec2>,
    expanded: bool,
}

impl Default for Way {
    fn default() -> Self {
        Self { walked: f32::INFINITY, previous: 0, by: None, expanded: false }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct TileSearch {
    start: u32,
    goal: u32,
    ways: Scratch<Way>,
    queue: Queue,
}

impl TileSearch {
    pub fn begin(&mut self, graph: &RoomGraph, tiles: &Tiles, start: Spot, goal: Spot) {
        [self.start, self.goal] =
            [start, goal].map(|spot| tiles.node_at(graph, spot.room, spot.position.xz()));
        self.ways.reset(tiles.nodes.len());
        self.queue.reset(tiles.nodes.len());
        self.ways.get_mut(self.start).walked = 0.0;
        self.queue.push(0.0, self.start);
    }

    pub fn advance(&mut self, tiles: &Tiles, budget: &mut u32) -> bool {
        while !self.ways.get(self.goal).expanded && *budget > 0 {
            let Some((_, node)) = self.queue.pop() else {
                unreachable!("the goal is on the start's island");
            };
            let here = self.ways.get_mut(node);
            if std::mem::replace(&mut here.expanded, true) {
                continue;
            }
            *budget -= 1;
            let so_far = here.walked;
            for step in tiles.moves.get(node as usize) {
                let (walked, there) = (so_far + step.length, self.ways.get_mut(step.to));
                if walked < there.walked && !there.expanded {
                    *there = Way { walked, previous: node, by: step.by, expanded: false };
                    let left = (tiles.at(self.goal) - tiles.at(step.to)).abs();
                    let octile = left.max_element() + (std::f32::consts::SQRT_2 - 1.0) * left.min_element();
                    self.queue.push(walked + octile * TIE_BREAK, step.to);
                }
            }
        }
        self.ways.get(self.goal).expanded
    }

    /// Leaves out the first and last node: the true start and goal stand in for them.
    pub fn write_turns(&self, graph: &RoomGraph, tiles: &Tiles, path: &mut Path) {
        let first = path.points.len();
        let mut node = self.goal;
        loop {
            let Spot { room, position } = tiles.nodes[node as usize];
            if path.rooms.last() != Some(&room) {
                path.rooms.push(room);
            }
            if node == self.start {
                break;
            }
            let way = self.ways.get(node);
            let changes_room = tiles.nodes[way.previous as usize].room != room;
            if node != self.goal || changes_room {
                push_turn(&mut path.points, first, position);
            }
            if let Some(by) = way.by {
                push_turn(&mut path.points, first, graph.room(room).floor_at(by));
            }
            if way.previous == self.start && changes_room {
                push_turn(&mut path.points, first, tiles.nodes[self.start as usize].position);
            }
            node = way.previous;
        }
        path.points[first..].reverse();
        path.rooms.reverse();
    }
}

/// Adds a point, replacing the one before if that lies on the straight line to it.
fn push_turn(points: &mut Vec<Vec3>, first: usize, point: Vec3) {
    if let [.., before, last] = points[first..] {
        let (into, out) = ((last - before).xz(), (point - last).xz());
        if into.perp_dot(out) == 0.0 && into.dot(out) > 0.0 {
            points.pop();
        }
    }
    points.push(point);
}
