//! The flags that say what a trace's numbers mean.

use anyhow::{Result, ensure};
use botscope_convert::{Axes, Engine, Origin, parse_unit};
use botscope_trace::Unit;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct AxesArgs {
    /// Use this engine's axes, units and angles, and the axes of its mesh exporters
    #[arg(long, value_parser = engines(), ignore_case = true)]
    engine: Option<Engine>,
    /// The axis that points up; in a flat world, y means up the screen
    #[arg(long, value_parser = ["y", "z"], ignore_case = true)]
    up: Option<String>,
    /// The handedness of the axes
    #[arg(long, value_parser = ["right", "left"], ignore_case = true)]
    handedness: Option<String>,
    /// 100 for centimetres
    #[arg(long, value_name = "N")]
    units_per_metre: Option<f32>,
    /// What the game calls its unit: m, cm, mm, ft, px, tiles or units
    #[arg(long, value_name = "NAME", value_parser = parse_unit)]
    unit: Option<Unit>,
    /// The unit of yaw, pitch and slopes
    #[arg(long, value_parser = ["radians", "degrees"], ignore_case = true)]
    angles: Option<String>,
    /// Which point of a bot its position is: feet, centre, or this many units above its feet
    #[arg(long, value_name = "WHERE", allow_negative_numbers = true)]
    origin: Option<Origin>,
}

fn engines() -> impl TypedValueParser<Value = Engine> {
    let values = Engine::ALL.map(|engine| PossibleValue::new(engine.name()).help(engine.description()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Engine>())
}

impl AxesArgs {
    pub fn axes(&self) -> Result<Axes> {
        ensure!(
            self.units_per_metre.is_none_or(|it| it.is_normal() && it > 0.0),
            "--units-per-metre must be above 0"
        );
        let is =
            |flag: &Option<String>, word: &str| flag.as_ref().map(|flag| flag.eq_ignore_ascii_case(word));
        Ok(Axes {
            engine: self.engine,
            z_up: is(&self.up, "z"),
            left_handed: is(&self.handedness, "left"),
            flat: None,
            units_per_metre: self.units_per_metre,
            unit: self.unit,
            degrees: is(&self.angles, "degrees"),
            origin: self.origin,
        })
    }
}
