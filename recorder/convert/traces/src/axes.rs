//! Another engine's axes and units, turned into right-handed metres with y up.

use botscope_trace::{
    BotInfo, BotUpdate, Coordinates, Field, Geometry, Header, Navmesh, Shape, Unit, Update, Vec3,
};
use std::sync::Arc;

/// What is known of a trace's axes. Whatever is not said is as Botscope has it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Axes {
    pub z_up: Option<bool>,
    pub left_handed: Option<bool>,
    pub units_per_metre: Option<f32>,
}

impl Axes {
    pub const UNREAL: Self = Self { z_up: Some(true), left_handed: Some(true), units_per_metre: Some(100.0) };
    pub const UNITY: Self = Self { z_up: Some(false), left_handed: Some(true), units_per_metre: Some(1.0) };

    /// These, with the blanks filled in from others.
    pub fn or(self, others: Self) -> Self {
        Self {
            z_up: self.z_up.or(others.z_up),
            left_handed: self.left_handed.or(others.left_handed),
            units_per_metre: self.units_per_metre.or(others.units_per_metre),
        }
    }

    fn is_mirrored(self) -> bool {
        self.left_handed == Some(true)
    }

    fn is_ours(self) -> bool {
        self.z_up != Some(true)
            && !self.is_mirrored()
            && self.units_per_metre.is_none_or(|units| units == 1.0)
    }

    fn direction(self, vector: &mut Vec3) {
        let [x, y, z] = *vector;
        let (up, back) = if self.z_up == Some(true) { (z, 0.0 - y) } else { (y, z) };
        *vector = [x, up, if self.is_mirrored() { 0.0 - back } else { back }];
    }

    fn lengths<'a>(self, lengths: impl IntoIterator<Item = &'a mut f32>) {
        lengths.into_iter().for_each(|length| *length /= self.units_per_metre.unwrap_or(1.0));
    }

    fn points<'a>(self, points: impl IntoIterator<Item = &'a mut Vec3>) {
        for point in points {
            self.direction(point);
            self.lengths(point);
        }
    }

    pub(crate) fn geometry(self, geometry: &mut Geometry) {
        self.points(&mut geometry.vertices);
        if self.is_mirrored() {
            geometry.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
    }

    pub(crate) fn navmesh(self, navmesh: &mut Navmesh) {
        self.points(navmesh.polygons.iter_mut().flatten());
    }

    pub(crate) fn header(self, header: &mut Header) {
        if self.is_ours() {
            return;
        }
        let mut coordinates = Coordinates::default();
        coordinates.z_up = self.z_up == Some(true);
        coordinates.left_handed = self.is_mirrored();
        coordinates.units_per_metre = self.units_per_metre.unwrap_or(1.0);
        coordinates.unit = match coordinates.units_per_metre {
            1.0 => Unit::Metres,
            100.0 => Unit::Centimetres,
            _ => Unit::Units,
        };
        header.coordinates = Some(coordinates);
        header.bots.iter_mut().for_each(|info| self.info(info));
        header.geometry.iter_mut().for_each(|geometry| self.geometry(geometry));
        header.navmesh.iter_mut().for_each(|navmesh| self.navmesh(navmesh));
        for cover in &mut header.cover {
            self.points([&mut cover.pos]);
            self.lengths(&mut cover.height);
            cover.facing.iter_mut().for_each(|facing| self.direction(facing));
        }
        for objective in &mut header.objectives {
            self.points([&mut objective.pos]);
            self.lengths(&mut objective.radius);
        }
        for region in &mut header.regions {
            self.points([&mut region.min, &mut region.max]);
            (region.min[2], region.max[2]) =
                (region.min[2].min(region.max[2]), region.min[2].max(region.max[2]));
        }
        header.layers.iter_mut().flat_map(|layer| &mut layer.shapes).for_each(|shape| self.shape(shape));
    }

    pub(crate) fn update(self, update: &mut Update) {
        if self.is_ours() {
            return;
        }
        update.joined.iter_mut().for_each(|info| self.info(info));
        update.bots.iter_mut().for_each(|bot| self.bot(bot));
        update.shapes.iter_mut().for_each(|shape| self.shape(shape));
        self.points(update.events.iter_mut().flat_map(|event| event.pos.iter_mut().chain(&mut event.to)));
        self.points(
            update.camera.get_mut().into_iter().flat_map(|camera| [&mut camera.pos, &mut camera.target]),
        );
    }

    fn info(self, info: &mut BotInfo) {
        let BotInfo { radius, height, arrive_radius, speed, step_height, sight_range, .. } = info;
        self.lengths([radius, height, arrive_radius, speed, step_height, sight_range].into_iter().flatten());
    }

    fn shape(self, shape: &mut Shape) {
        self.points(&mut shape.points);
        self.lengths(&mut shape.radius);
    }

    fn bot(self, bot: &mut BotUpdate) {
        self.points(&mut bot.pos);
        self.points([&mut bot.vel, &mut bot.want, &mut bot.goal].into_iter().filter_map(Field::get_mut));
        self.lengths(bot.goal_radius.get_mut());
        self.points(bot.forces.get_mut().into_iter().flat_map(|forces| forces.values_mut()));
        self.points(bot.path.get_mut().into_iter().flat_map(|path| &mut Arc::make_mut(path).points));
        self.points(bot.perceived.get_mut().into_iter().flat_map(Arc::make_mut).flat_map(|it| &mut it.pos));
        if let Some(yaw) = bot.yaw.get_mut().filter(|_| self.is_mirrored()) {
            *yaw = 0.0 - *yaw;
        }
        for contact in bot.contact.get_mut().into_iter().flatten() {
            contact.normal.iter_mut().for_each(|normal| self.direction(normal));
            if &*contact.kind != "slope" {
                self.lengths(contact.measured.iter_mut().chain(&mut contact.limit));
            }
        }
    }
}
