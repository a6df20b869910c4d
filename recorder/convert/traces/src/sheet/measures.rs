//! Bringing each column from its own unit to the one that the table is taken to be in.

use super::columns::{Column, Columns, Dimension};
use crate::{Axes, units};

/// The table's unit of length is that of its `x`, and its unit of angle that of its `yaw`. Where
/// those name none, `told` and its engine decide, and then what the table has `declared`.
pub(super) fn settle(columns: &mut Columns, told: Axes, declared: Axes) -> Result<Axes, String> {
    let unit_of = |column| columns.get(column).map(|heading| heading.unit.as_str());
    let own = unit_of(Column::X).and_then(units::length);
    let named = Axes {
        flat: Some(!columns.has(Column::Z)),
        units_per_metre: own.and_then(|length| length.per_metre),
        unit: own.map(|length| length.unit),
        degrees: unit_of(Column::Yaw).and_then(units::is_degrees),
        ..Axes::default()
    };
    let axes = told.or(named).with_preset().or(declared);
    let per_metre = named.units_per_metre.or(axes.scale()).or((!axes.lacks_scale()).then_some(1.0));

    let length_factor = |length: units::Length| match (length.per_metre, per_metre) {
        (Some(its), Some(tables)) => Ok(f64::from(tables) / f64::from(its)),
        (None, _) if own.is_none_or(|own| own == length) => Ok(1.0),
        _ => Err("has a unit that cannot be converted to that of x"),
    };
    for (dimension, heading) in columns.with_units() {
        let unit = heading.unit.as_str();
        let factor = match dimension {
            Dimension::Length => units::length(unit).map(length_factor),
            Dimension::Speed => units::speed(unit).map(length_factor),
            Dimension::Time if units::is_clock(unit) => continue,
            Dimension::Time => units::time(unit).map(|per_second| Ok(1.0 / per_second)),
            Dimension::Angle => {
                units::is_degrees(unit).map(|its| Ok(angle_factor(its, axes.degrees == Some(true))))
            }
        };
        let known = dimension.examples();
        let fault = |cause: &str| format!("the column {:?} {cause}", heading.written);
        heading.factor = Some(
            factor
                .ok_or_else(|| fault(&format!("has an unknown unit; use one such as {known}")))?
                .map_err(fault)?,
        );
    }
    Ok(axes)
}

fn angle_factor(from_degrees: bool, to_degrees: bool) -> f64 {
    match (from_degrees, to_degrees) {
        (true, false) => 1_f64.to_radians(),
        (false, true) => 1_f64.to_degrees(),
        _ => 1.0,
    }
}
