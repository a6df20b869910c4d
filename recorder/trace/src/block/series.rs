//! Gathering the numbers that change on every tick, and writing each as the column that suits it best.

use std::{collections::HashMap, ops::Range};

use super::{
    columns::{ColumnWriter, Plan},
    predict::{Predictor, Related},
    rows::{FORCE_PREFIX, Layout},
};
use crate::{Bot, Field, Frame, Text, Vec3};

/// How a column may follow from that of an earlier channel.
const ALIKE: &[Predictor] = &[Predictor::Related, Predictor::Alongside];
const EASED: &[Predictor] = &[Predictor::Related, Predictor::Easing];
const SUMMED: &[Predictor] = &[Predictor::Integral];
const DERIVED: &[Predictor] = &[Predictor::Derivative];

/// The values of one field, in the rows of the block that have it.
#[derive(Default)]
struct Series {
    runs: Vec<Range<u32>>,
    /// A field of one number has the first alone.
    columns: [Vec<f32>; 3],
}

impl Series {
    #[inline]
    fn push<const N: usize>(&mut self, row: Row, values: Option<[f32; N]>) {
        let Some(values) = values else { return };
        match self.runs.last_mut() {
            Some(run) if run.end == row.index => run.end += 1,
            _ => self.start_run(row, N),
        }
        self.columns.iter_mut().zip(values).for_each(|(column, value)| column.push(value));
    }

    #[cold]
    fn start_run(&mut self, row: Row, width: usize) {
        self.runs.push(row.index..row.index + 1);
        self.columns[..width].iter_mut().for_each(|column| column.reserve(row.to_come));
    }

    fn columns(&self) -> impl Iterator<Item = &[f32]> {
        self.columns.iter().map(Vec::as_slice).take_while(|column| !column.is_empty())
    }
}

/// A frame's place in its block.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub index: u32,
    /// About how many rows are still to come, with this one.
    pub to_come: usize,
}

/// Writes the channels of one bot, or of the camera and clock.
pub(super) struct TrackWriter<'a, 'w> {
    out: &'w mut ColumnWriter,
    step: f32,
    written: Vec<(&'a str, &'a Series)>,
}

/// A series that another may follow from, and the ways in which it may.
type Lead<'a> = (&'a Series, &'static [Predictor]);

/// For each column, its plan and the series that it leans on.
type Plans<'a> = [Option<(Plan, Option<&'a Series>)>; 3];

impl<'a, 'w> TrackWriter<'a, 'w> {
    pub fn new(out: &'w mut ColumnWriter, step: f32) -> Self {
        Self { out, step, written: Vec::new() }
    }

    fn plan(&mut self, series: &'a Series, leads: &[Lead<'a>]) -> Plans<'a> {
        let mut alone = [None; 3];
        for (plan, values) in alone.iter_mut().zip(series.columns()) {
            *plan = Some((self.out.plan_alone(values), None));
        }
        leads.iter().fold(alone, |plans, &lead| self.improve(plans, series, lead))
    }

    fn improve(&mut self, mut plans: Plans<'a>, series: &'a Series, (lead, ways): Lead<'a>) -> Plans<'a> {
        let columns = series.columns().zip(lead.columns()).filter(|_| lead.runs == series.runs);
        for (best, (values, other)) in plans.iter_mut().flatten().zip(columns) {
            let related = Some(Related { values: other, step: self.step });
            if let Some(plan) = self.out.better_plan(best.0, ways, values, related) {
                *best = (plan, Some(lead));
            }
        }
        plans
    }

    fn write(&mut self, name: &'a str, series: &'a Series, leads: &[Lead<'a>]) {
        let plans = self.plan(series, leads);
        self.write_planned(name, series, plans);
    }

    /// The series that it leans on must be among the last 255 that were written.
    fn write_planned(&mut self, name: &'a str, series: &'a Series, plans: Plans<'a>) {
        for (axis, (values, (plan, lead))) in series.columns().zip(plans.into_iter().flatten()).enumerate() {
            let place = |lead: &Series| self.written.iter().rev().position(|&(_, it)| std::ptr::eq(it, lead));
            self.out.choice(lead.and_then(place).map_or(0, |place| place as u8 + 1));
            self.out.column(
                values,
                lead.map(|lead| Related { values: &lead.columns[axis], step: self.step }),
                plan,
            );
        }
        self.written.extend((!series.runs.is_empty()).then_some((name, series)));
    }

    fn finish(self) -> Vec<Layout<'a>> {
        let layout = |(name, series): (&'a str, &Series)| {
            let ends = [0].into_iter().chain(series.runs.iter().map(|run| run.end));
            let runs =
                series.runs.iter().zip(ends).flat_map(|(run, end)| [run.start - end, run.len() as u32]);
            Layout(name, series.columns().count() as u8, runs.collect())
        };
        self.written.into_iter().map(layout).collect()
    }
}

/// The clock and the camera, in the frames in which they change.
#[derive(Default)]
pub(super) struct SharedSeries {
    clock: Series,
    target: Series,
    pos: Series,
    fov: Series,
}

impl SharedSeries {
    pub fn push(&mut self, row: Row, before: &Frame, frame: &Frame) {
        let camera = frame.camera.since(&before.camera).value();
        self.clock.push(row, frame.clock.since(&before.clock).value().map(|clock| [clock]));
        self.target.push(row, camera.map(|camera| camera.target));
        self.pos.push(row, camera.map(|camera| camera.pos));
        self.fov.push(row, camera.map(|camera| [camera.fov]));
    }

    pub fn write<'a>(&'a self, mut track: TrackWriter<'a, '_>) -> Vec<Layout<'a>> {
        track.write("clock", &self.clock, &[]);
        track.write("camera target", &self.target, &[]);
        track.write("camera pos", &self.pos, &[(&self.target, ALIKE)]);
        track.write("camera fov", &self.fov, &[]);
        track.finish()
    }
}

#[derive(Default)]
pub(super) struct BotSeries {
    want: Series,
    vel: Series,
    pos: Series,
    yaw: Series,
    pitch: Series,
    /// After their channels' names.
    forces: Vec<(String, Series)>,
    /// The places of the forces after the first few, which are quicker to look through.
    more_forces: HashMap<Text, usize>,
}

const FEW_FORCES: usize = 8;

impl BotSeries {
    pub fn push(&mut self, row: Row, pos: Option<Vec3>, bot: &Bot) {
        self.want.push(row, bot.want.value());
        self.vel.push(row, bot.vel.value());
        self.pos.push(row, pos);
        self.yaw.push(row, bot.yaw.value().map(|yaw| [yaw]));
        self.pitch.push(row, bot.pitch.value().map(|pitch| [pitch]));
        if let Field::Set(forces) = &bot.forces {
            for (name, &force) in forces {
                // A bot may name new forces in every frame, so none is expected to last.
                self.force(name).push(Row { to_come: 1, ..row }, Some(force));
            }
        }
    }

    fn force(&mut self, name: &Text) -> &mut Series {
        let count = self.forces.len();
        let place =
            match self.forces.iter().take(FEW_FORCES).position(|it| it.0[FORCE_PREFIX.len()..] == **name) {
                Some(place) => place,
                None if count < FEW_FORCES => count,
                None => *self.more_forces.entry(name.clone()).or_insert(count),
            };
        if place == count {
            self.forces.push(([FORCE_PREFIX, name].concat(), Series::default()));
        }
        &mut self.forces[place].1
    }

    /// The order is that of cause and effect, since a column is predicted from those before it.
    pub fn write<'a>(&'a self, mut track: TrackWriter<'a, '_>) -> Vec<Layout<'a>> {
        let Self { want, vel, pos, .. } = self;
        track.write("want", want, &[]);

        // Games either integrate velocity into position or derive it from position. Whichever is the
        // source goes first, and the other then costs almost nothing.
        let (vel_first, pos_first) = (track.plan(vel, &[(want, EASED)]), track.plan(pos, &[(want, SUMMED)]));
        let pos_second = track.improve(pos_first, pos, (vel, SUMMED));
        let vel_second = track.improve(vel_first, vel, (pos, DERIVED));
        let bits = |plans: [Plans; 2]| plans.into_iter().flatten().flatten().map(|it| it.0.bits).sum::<u32>();
        if bits([pos_first, vel_second]) < bits([vel_first, pos_second]) {
            track.write_planned("pos", pos, pos_first);
            track.write_planned("vel", vel, vel_second);
        } else {
            track.write_planned("vel", vel, vel_first);
            track.write_planned("pos", pos, pos_second);
        }

        for (place, (name, force)) in self.forces.iter().enumerate() {
            let leads = [(want, ALIKE)];
            track.write(name, force, if place < FEW_FORCES { &leads } else { &[] });
        }
        track.write("yaw", &self.yaw, &[]);
        track.write("pitch", &self.pitch, &[]);
        track.finish()
    }
}
