//! Finding what is near a point without looking at everything.

use glam::{Vec3, Vec3Swizzles};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

/// The bounds of some things, seen from above. It answers with their indices.
#[derive(Debug)]
pub(crate) struct Footprints(RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>);

impl Footprints {
    /// Each thing is given by its corners. One that is nowhere is never found.
    pub fn new<C: IntoIterator<Item = Vec3>>(things: impl Iterator<Item = C>) -> Self {
        let bounded = things.enumerate().filter_map(|(index, corners)| {
            let grow = |(low, high): (Vec3, Vec3), corner| (low.min(corner), high.max(corner));
            let (low, high) = corners.into_iter().fold((Vec3::INFINITY, Vec3::NEG_INFINITY), grow);
            Some(GeomWithData::new(Rectangle::from_corners(from_above(low)?, from_above(high)?), index))
        });
        Self(RTree::bulk_load(bounded.collect()))
    }

    /// All that are within `reach` of a point, and some that are a little further, in order.
    pub fn around(&self, point: Vec3, reach: f32) -> Vec<usize> {
        let Some(middle) = from_above(point) else { return Vec::new() };
        let reach = f64::from(reach);
        let square = AABB::from_corners(middle.map(|it| it - reach), middle.map(|it| it + reach));
        let mut found = Vec::from_iter(self.0.locate_in_envelope_intersecting(square).map(|it| it.data));
        found.sort_unstable();
        found
    }

    /// Each with the least that its distance can be, the nearest first.
    pub fn outwards_from(&self, point: Vec3) -> impl Iterator<Item = (usize, f32)> {
        let found = from_above(point).map(|point| self.0.nearest_neighbor_iter_with_distance_2(point));
        found.into_iter().flatten().map(|(it, squared)| (it.data, squared.sqrt() as f32))
    }
}

/// Numbered points that are added one by one.
#[derive(Debug, Default)]
pub(crate) struct Pins(RTree<GeomWithData<[f64; 2], (usize, Vec3)>>);

impl Pins {
    pub fn add(&mut self, number: usize, point: Vec3) {
        from_above(point).into_iter().for_each(|at| self.0.insert(GeomWithData::new(at, (number, point))));
    }

    /// The lowest number among those that are within `reach` of a point from above, and are wanted.
    pub fn first(&self, point: Vec3, reach: f32, is_wanted: impl Fn(Vec3) -> bool) -> Option<usize> {
        let near = self.0.locate_within_distance(from_above(point)?, f64::from(reach).powi(2));
        near.map(|pin| pin.data).filter(|&(_, point)| is_wanted(point)).map(|(number, _)| number).min()
    }
}

fn from_above(point: Vec3) -> Option<[f64; 2]> {
    point.xz().is_finite().then(|| [point.x.into(), point.z.into()])
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_finds_all_that_looking_at_everything_does() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let mut anywhere = || Vec3::from([(); 3].map(|()| random.random_range(-30.0..30.0)));
        let mut points = Vec::from_iter((0..500).map(|_| anywhere()));
        points.extend([Vec3::NAN, Vec3::INFINITY, Vec3::MAX]);
        let footprints = Footprints::new(points.iter().map(|&point| [point]));
        let mut pins = Pins::default();
        points.iter().enumerate().for_each(|(index, &point)| pins.add(index, point));

        for middle in (0..100).map(|_| anywhere()) {
            let away = |index: usize| points[index].xz().distance(middle.xz());
            let near = Vec::from_iter((0..points.len()).filter(|&index| away(index) <= 4.0));
            let mut found = footprints.around(middle, 4.0);
            found.retain(|&index| away(index) <= 4.0);
            assert_eq!(found, near);
            assert_eq!(pins.first(middle, 4.0, |_| true), near.first().copied());
            assert!(footprints.outwards_from(middle).take(20).map(|(index, _)| away(index)).is_sorted());
        }
    }
}
