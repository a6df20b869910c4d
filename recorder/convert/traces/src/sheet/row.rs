//! One row of CSV as a bot's update.

use std::sync::Arc;

use botscope_trace::{BotId, BotUpdate, Contact, Field, Path, Text, Vec3};
use csv::StringRecord;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{
    cells,
    columns::{Column, Columns},
};
use crate::{ids::Ids, non_finite, vector_text};

pub(super) struct Row<'a> {
    pub columns: &'a Columns,
    pub record: &'a StringRecord,
    pub commas_separate: bool,
}

/// When a row was sampled. At least one of the two is given.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Stamp {
    pub frame: Option<u64>,
    pub time: Option<f64>,
}

impl Stamp {
    pub fn seconds(self, tick_hz: f64) -> f64 {
        self.time.unwrap_or_else(|| self.frame.unwrap_or_default() as f64 / tick_hz)
    }
}

impl Row<'_> {
    /// A column that the file lacks is unknown, and an empty cell is known to be none.
    pub fn text(&self, column: Column) -> Field<&str> {
        let Some(heading) = self.columns.get(column) else { return Field::Unknown };
        let cell = self.record.get(heading.index).map(str::trim).filter(|cell| !cell.is_empty());
        let axis = |cell| heading.axis.and_then(|axis| vector_text::split(cell)?.get(axis).copied());
        cell.map(cells::text).map(|cell| axis(cell).unwrap_or(cell)).into()
    }

    fn parsed<T>(
        &self,
        column: Column,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Field<T>, String> {
        match self.text(column) {
            Field::Set(cell) if !cells::is_missing(cell) => {
                parse(cell).map(Field::Set).map_err(|cause| self.fault(column, &cause))
            }
            Field::Unknown => Ok(Field::Unknown),
            _ => Ok(Field::Empty),
        }
    }

    fn fault(&self, column: Column, cause: &str) -> String {
        format!("in column {:?}, {cause}", self.columns.get(column).map_or("", |heading| &heading.written))
    }

    fn required<T: Copy>(&self, column: Column, value: Field<T>) -> Result<Option<T>, String> {
        if value.is_empty() { Err(self.fault(column, "a value is missing")) } else { Ok(value.value()) }
    }

    pub fn number(&self, column: Column) -> Result<Field<f32>, String> {
        let convert = |number: f64| (number * self.factor(column).unwrap_or(1.0)) as f32;
        self.parsed(column, |cell| {
            let number = cells::number(cell, self.commas_separate).map(convert);
            number.or_else(|cause| non_finite::parse(cell).ok_or(cause))
        })
    }

    /// A vector's cell must have as many numbers as the first row's position.
    fn check_vector(&self, x: Column) -> Result<(), String> {
        let Some(heading) = self.columns.get(x).filter(|it| it.axis.is_some()) else { return Ok(()) };
        let cell = self.record.get(heading.index).unwrap_or_default().trim();
        let count = if self.columns.has(Column::Z) { 3 } else { 2 };
        match cells::is_missing(cell) || vector_text::split(cell).is_some_and(|axes| axes.len() == count) {
            true => Ok(()),
            false => Err(self.fault(x, &format!("{cell:?} is not a vector of {count} numbers"))),
        }
    }

    fn factor(&self, column: Column) -> Option<f64> {
        self.columns.get(column)?.factor
    }

    /// `None` if every axis is missing, as data tools write a sample that was not taken. `null` and a
    /// NaN with a sign are what a game prints when its position has gone wrong.
    pub fn position(&self) -> Result<Option<Vec3>, String> {
        let is_blank = |&column: &Column| {
            self.text(column)
                .value()
                .is_none_or(|cell| cells::is_missing(cell) && !cell.eq_ignore_ascii_case("null"))
        };
        if [Column::X, Column::Y, Column::Z].iter().all(is_blank) {
            return Ok(None);
        }
        Ok(Some([self.axis(Column::X)?, self.axis(Column::Y)?, self.axis(Column::Z)?]))
    }

    /// Here `NaN` and `null` are what the game had, where in other columns they mean "none".
    fn axis(&self, column: Column) -> Result<f32, String> {
        let cell = self.text(column).value().unwrap_or_default();
        if cell.eq_ignore_ascii_case("nan") || cell.eq_ignore_ascii_case("null") {
            return Ok(f32::NAN);
        }
        Ok(self.required(column, self.number(column)?)?.unwrap_or_default())
    }

    fn whole(&self, column: Column) -> Result<Field<u64>, String> {
        self.parsed(column, |cell| {
            let whole =
                Some(cells::number(cell, self.commas_separate)?).filter(|it| it.fract() == 0.0 && *it >= 0.0);
            whole.map(|whole| whole as u64).ok_or_else(|| format!("{cell:?} is not a whole number from 0"))
        })
    }

    fn vector(&self, columns: [Column; 3]) -> Result<Field<Vec3>, String> {
        // An axis that the positions lack is 0.
        let axis = |column: Column, of_position: Column| match self.number(column) {
            Ok(Field::Unknown) if !self.columns.has(of_position) => Ok(Field::Set(0.0)),
            number => number,
        };
        Ok(match [self.number(columns[0])?, axis(columns[1], Column::Y)?, axis(columns[2], Column::Z)?] {
            [Field::Set(x), Field::Set(y), Field::Set(z)] => Field::Set([x, y, z]),
            axes if axes.iter().any(Field::is_unknown) => Field::Unknown,
            _ => Field::Empty,
        })
    }

    pub fn owned(&self, column: Column) -> Field<Text> {
        map(self.text(column), Text::from)
    }

    pub fn stamp(&self) -> Result<Stamp, String> {
        let time = self.parsed(Column::Time, |cell| {
            cells::time(cell, self.factor(Column::Time), self.commas_separate)
        })?;
        Ok(Stamp {
            frame: self.required(Column::Frame, self.whole(Column::Frame)?)?,
            time: self.required(Column::Time, time)?,
        })
    }

    /// What to call its bot. An id that is a plain number is no name.
    pub fn name(&self, id: BotId) -> &str {
        let name = self.text(Column::Name).value();
        if let Some(name) = name.filter(|_| self.columns.has(Column::Id)) {
            return name;
        }
        let written = name.or(self.text(Column::Id).value()).unwrap_or_default();
        if written.strip_suffix(".0").unwrap_or(written) == id.to_string() { "" } else { written }
    }

    fn id(&self, ids: &mut Ids) -> Result<BotId, String> {
        let column = if self.columns.has(Column::Id) { Column::Id } else { Column::Name };
        self.required(column, self.bot(column, ids)?)?.ok_or_else(|| "it names no bot".to_owned())
    }

    fn bot(&self, column: Column, ids: &mut Ids) -> Result<Field<BotId>, String> {
        match self.text(column) {
            // Data tools turn a column of ids into floats.
            Field::Set(id) => ids
                .number_for(id.strip_suffix(".0").filter(|it| it.parse::<i64>().is_ok()).unwrap_or(id))
                .map(Field::Set),
            other => Ok(map(other, |_| BotId::default())),
        }
    }

    fn contacts(&self, ids: &mut Ids) -> Result<Field<Vec<Contact>>, String> {
        let other = self.bot(Column::ContactBot, ids)?.value();
        let objects = self.text(Column::ContactObject).value().unwrap_or_default();
        Ok(map(self.text(Column::Contact), |kinds| {
            let mut objects = objects.splitn(kinds.split('|').count(), '|');
            let contact = |kind: &str| {
                let object = objects.next().filter(|name| !name.is_empty());
                model(json!({"kind": kind, "bot": other.filter(|_| kind == "bot"), "object": object}))
            };
            kinds.split('|').map(contact).collect()
        }))
    }

    pub fn update(&self, ids: &mut Ids) -> Result<BotUpdate, String> {
        let id = self.id(ids)?;
        for x in [Column::X, Column::VelX, Column::WantX, Column::GoalX] {
            self.check_vector(x)?;
        }
        let mut bot = BotUpdate::default();
        (bot.id, bot.pos) = (id, self.position()?);
        bot.left = self.parsed(Column::Left, cells::flag)? == Field::Set(true);
        if bot.pos.is_none() {
            // Its other empty cells do not say that there is none.
            bot.stale = true;
            bot.alive = self.parsed(Column::Alive, cells::flag)?.value().map_or(Field::Unknown, Field::Set);
            return Ok(bot);
        }
        bot.vel = self.vector([Column::VelX, Column::VelY, Column::VelZ])?;
        bot.want = self.vector([Column::WantX, Column::WantY, Column::WantZ])?;
        bot.goal = self.vector([Column::GoalX, Column::GoalY, Column::GoalZ])?;
        bot.goal_radius = self.number(Column::GoalRadius)?;
        (bot.yaw, bot.pitch) = (self.number(Column::Yaw)?, self.number(Column::Pitch)?);
        bot.alive = self.parsed(Column::Alive, cells::flag)?;
        bot.health = self.number(Column::Health)?;
        bot.on_navmesh = self.parsed(Column::OnNavmesh, cells::flag)?;
        bot.behaviour = map(self.text(Column::Behaviour), |cell| cell.split('|').map(Text::from).collect());
        (bot.hold, bot.link) = (self.owned(Column::Hold), self.owned(Column::Link));
        bot.target = self.bot(Column::Target, ids)?;
        bot.waypoint = map(self.whole(Column::Waypoint)?, |index| index as u32);
        bot.contact = self.contacts(ids)?;
        // A row cannot say when its path was planned, so every row has the same plan.
        let path = |status| Arc::new(model::<Path>(json!({"status": status, "planned_frame": 0})));
        bot.path = map(self.text(Column::PathStatus), path);
        Ok(bot)
    }
}

fn map<T, U>(field: Field<T>, convert: impl FnOnce(T) -> U) -> Field<U> {
    match field {
        Field::Unknown => Field::Unknown,
        Field::Empty => Field::Empty,
        Field::Set(value) => Field::Set(convert(value)),
    }
}

/// The model's types are made from their trace-line form.
fn model<T: DeserializeOwned>(json: serde_json::Value) -> T {
    serde_json::from_value(json).expect("the fields are those of the type")
}
