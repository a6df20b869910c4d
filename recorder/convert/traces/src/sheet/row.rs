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
use crate::{ids::Ids, non_finite};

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

impl Row<'_> {
    /// A column that the file lacks is unknown, and an empty cell is known to be none.
    pub fn text(&self, column: Column) -> Field<&str> {
        let Some(heading) = self.columns.get(column) else { return Field::Unknown };
        self.record.get(heading.index).map(str::trim).filter(|cell| !cell.is_empty()).map(cells::text).into()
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

    fn number(&self, column: Column) -> Result<Field<f32>, String> {
        let in_degrees = self.columns.get(column).is_some_and(|heading| heading.unit.starts_with("deg"));
        let convert = |number: f64| if in_degrees { number.to_radians() as f32 } else { number as f32 };
        self.parsed(column, |cell| {
            let number = cells::number(cell, self.commas_separate).map(convert);
            number.or_else(|cause| non_finite::parse(cell).ok_or(cause))
        })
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
        Ok(match [self.number(columns[0])?, self.number(columns[1])?, self.number(columns[2])?] {
            [Field::Set(x), Field::Set(y), Field::Set(z)] => Field::Set([x, y, z]),
            axes if axes.iter().any(Field::is_unknown) => Field::Unknown,
            _ => Field::Empty,
        })
    }

    pub fn owned(&self, column: Column) -> Field<Text> {
        map(self.text(column), Text::from)
    }

    pub fn stamp(&self) -> Result<Stamp, String> {
        let per_second =
            if self.columns.get(Column::Time).is_some_and(|it| it.unit == "ms") { 1000.0 } else { 1.0 };
        let time =
            self.parsed(Column::Time, |cell| Ok(cells::seconds(cell, self.commas_separate)? / per_second))?;
        Ok(Stamp {
            frame: self.required(Column::Frame, self.whole(Column::Frame)?)?,
            time: self.required(Column::Time, time)?,
        })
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
        let mut bot =
            BotUpdate::new(id, [self.axis(Column::X)?, self.axis(Column::Y)?, self.axis(Column::Z)?]);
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
