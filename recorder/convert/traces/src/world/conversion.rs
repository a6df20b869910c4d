//! Every length, direction and angle of a trace, from the game's coordinates to Botscope's or back.

use std::{
    collections::HashMap,
    f32::consts::{PI, TAU},
    sync::Arc,
};

use botscope_trace::{
    BotId, BotInfo, BotUpdate, Coordinates, Field, Geometry, Header, Navmesh, PropInfo, PropShape,
    PropUpdate, Shape, Update, Vec3,
};

pub(crate) struct Conversion {
    game: Coordinates,
    is_to_game: bool,
    /// How far each bot's position is above its feet, in metres.
    origin_heights: HashMap<BotId, f32>,
}

impl Conversion {
    pub fn from_game(game: Coordinates) -> Self {
        Self { game, is_to_game: false, origin_heights: HashMap::new() }
    }

    pub fn to_game(game: Coordinates) -> Self {
        Self { is_to_game: true, ..Self::from_game(game) }
    }

    pub fn header(&mut self, header: &mut Header) {
        header.bots.iter_mut().for_each(|info| self.bot_info(info));
        header.props.iter_mut().for_each(|info| self.prop_info(info));
        header.geometry.iter_mut().for_each(|geometry| self.geometry(geometry));
        header.navmesh.iter_mut().for_each(|navmesh| self.navmesh(navmesh));
        header.floor_picture.iter_mut().for_each(|picture| self.corners(&mut picture.min, &mut picture.max));
        header.regions.iter_mut().for_each(|region| self.corners(&mut region.min, &mut region.max));
        for cover in &mut header.cover {
            self.points([&mut cover.pos]);
            self.lengths(&mut cover.height);
            cover.facing.iter_mut().for_each(|facing| self.direction(facing));
        }
        for objective in &mut header.objectives {
            self.points([&mut objective.pos]);
            self.lengths(&mut objective.radius);
        }
        header.layers.iter_mut().flat_map(|layer| &mut layer.shapes).for_each(|shape| self.shape(shape));
    }

    pub fn update(&mut self, update: &mut Update) {
        update.joined.iter_mut().for_each(|info| self.bot_info(info));
        if let Some(camera) = update.camera.get_mut() {
            self.points([&mut camera.pos, &mut camera.target]);
            self.field_of_view(&mut camera.fov, PI);
        }
        if self.game == Coordinates::default() {
            return;
        }
        update.joined_props.iter_mut().for_each(|info| self.prop_info(info));
        update.bots.iter_mut().for_each(|bot| self.bot(bot));
        update.props.iter_mut().for_each(|prop| self.prop(prop));
        update.shapes.iter_mut().for_each(|shape| self.shape(shape));
        self.points(update.events.iter_mut().flat_map(|event| event.pos.iter_mut().chain(&mut event.to)));
    }

    pub fn geometry(&self, geometry: &mut Geometry) {
        self.points(&mut geometry.vertices);
        if self.game.left_handed {
            geometry.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
    }

    pub fn navmesh(&self, navmesh: &mut Navmesh) {
        self.points(navmesh.polygons.iter_mut().flatten());
    }

    fn bot_info(&mut self, info: &mut BotInfo) {
        let before = self.game.for_bot(info).origin_height;
        let BotInfo { radius, height, arrive_radius, speed, step_height, sight_range, .. } = info;
        self.lengths([radius, height, arrive_radius, speed, step_height, sight_range].into_iter().flatten());
        info.field_of_view.iter_mut().for_each(|angle| self.field_of_view(angle, TAU));
        if self.game.centred {
            let metres = if self.is_to_game { before } else { self.game.for_bot(info).origin_height };
            self.origin_heights.insert(info.id, metres);
        }
    }

    fn bot(&self, bot: &mut BotUpdate) {
        // Only bodies have an origin. A path lies on the navmesh, and a goal is wherever the game put it.
        bot.pos.iter_mut().for_each(|feet| self.point(feet, self.origin_height(bot.id)));
        self.points(bot.goal.get_mut());
        self.points(bot.path.get_mut().into_iter().flat_map(|path| &mut Arc::make_mut(path).points));
        for percept in bot.perceived.get_mut().into_iter().flat_map(Arc::make_mut) {
            percept.pos.iter_mut().for_each(|feet| self.point(feet, self.origin_height(percept.bot)));
        }
        self.points([&mut bot.vel, &mut bot.want].into_iter().filter_map(Field::get_mut));
        self.points(bot.forces.get_mut().into_iter().flat_map(|forces| forces.values_mut()));
        self.lengths(bot.goal_radius.get_mut());
        if let Some(yaw) = bot.yaw.get_mut() {
            self.number(yaw, |it| self.game.yaw_from_game(it), |it| self.game.yaw_to_game(it));
        }
        if let Some(pitch) = bot.pitch.get_mut() {
            self.number(pitch, |it| self.game.pitch_from_game(it), |it| self.game.pitch_to_game(it));
        }
        for contact in bot.contact.get_mut().into_iter().flatten() {
            contact.normal.iter_mut().for_each(|normal| self.direction(normal));
            let measures = contact.measured.iter_mut().chain(&mut contact.limit);
            if &*contact.kind == "slope" {
                measures.for_each(|angle| self.angle(angle));
            } else {
                self.lengths(measures);
            }
        }
    }

    fn origin_height(&self, bot: BotId) -> f32 {
        let unlisted = || self.game.for_bot(&BotInfo::new(bot, "")).origin_height;
        match self.game.centred {
            true => self.origin_heights.get(&bot).copied().unwrap_or_else(unlisted),
            false => self.game.origin_height,
        }
    }

    fn prop_info(&self, info: &mut PropInfo) {
        self.points([&mut info.offset]);
        match &mut info.shape {
            PropShape::Box(size) => {
                self.lengths(&mut *size);
                if self.game.z_up {
                    size.swap(1, 2);
                }
            }
            PropShape::Cylinder { radius, height } => self.lengths([radius, height]),
            PropShape::Mesh(mesh) => self.geometry(Arc::make_mut(mesh)),
            _ => {}
        }
    }

    /// A prop's yaw turns its shape, so it has the sense of a bot's and no zero of its own.
    fn prop(&self, prop: &mut PropUpdate) {
        let sense = if self.game.left_handed { -1.0 } else { 1.0 };
        self.points(&mut prop.pos);
        if let Some(yaw) = &mut prop.yaw {
            self.angle(yaw);
            *yaw *= sense;
        }
        if let Some([x, y, z, w]) = prop.rotation {
            let mut axis = [x, y, z].map(|part| part * sense + 0.0);
            self.direction(&mut axis);
            prop.rotation = Some([axis[0], axis[1], axis[2], w]);
        }
    }

    fn shape(&self, shape: &mut Shape) {
        self.points(&mut shape.points);
        self.lengths(&mut shape.radius);
    }

    fn corners(&self, min: &mut Vec3, max: &mut Vec3) {
        self.points([&mut *min, &mut *max]);
        for (low, high) in min.iter_mut().zip(max) {
            (*low, *high) = (low.min(*high), low.max(*high));
        }
    }

    fn points<'a>(&self, points: impl IntoIterator<Item = &'a mut Vec3>) {
        points.into_iter().for_each(|point| self.point(point, 0.0));
    }

    /// The game's point is `raised` metres above ours.
    fn point(&self, point: &mut Vec3, raised: f32) {
        if !self.is_to_game {
            self.direction(point);
        }
        let scale = self.game.units_per_metre;
        for (axis, raised) in point.iter_mut().zip([0.0, raised, 0.0]) {
            self.number(axis, |it| it / scale - raised, |it| (it + raised) * scale);
        }
        if self.is_to_game {
            self.direction(point);
        }
    }

    fn direction(&self, vector: &mut Vec3) {
        *vector = match self.is_to_game {
            true => self.game.direction_to_game(*vector),
            false => self.game.direction_from_game(*vector),
        };
    }

    fn lengths<'a>(&self, lengths: impl IntoIterator<Item = &'a mut f32>) {
        let scale = self.game.units_per_metre;
        lengths.into_iter().for_each(|length| self.number(length, |it| it / scale, |it| it * scale));
    }

    fn angle(&self, angle: &mut f32) {
        if self.game.degrees {
            self.number(angle, f32::to_radians, f32::to_degrees);
        }
    }

    /// Whatever the game's other angles are, a view that is wider than radians allow is in degrees.
    fn field_of_view(&self, angle: &mut f32, widest: f32) {
        if self.is_to_game {
            self.angle(angle);
        } else if *angle > widest + 0.01 {
            *angle = angle.to_radians();
        }
    }

    /// On the way back it gives the shortest number that would come in as this one, so that the
    /// game's 30 is not 29.999998.
    fn number(&self, number: &mut f32, from_game: impl Fn(f32) -> f32, to_game: impl Fn(f32) -> f32) {
        if !self.is_to_game {
            *number = from_game(*number);
            return;
        }
        let near = to_game(*number);
        let rounded =
            [1e0, 1e1, 1e2, 1e3, 1e4].map(|scale| ((f64::from(near) * scale).round() / scale) as f32);
        *number = rounded.into_iter().find(|&short| from_game(short) == *number).unwrap_or(near) + 0.0;
    }
}
