//! Choosing how many of a flat world's units make a metre, when nothing says.

use botscope_trace::Unit;

use super::Axes;
use crate::text::Text;

/// A bot's usual speed in metres a second, and its radius in metres, which thresholds are made for.
const USUAL_SPEED: f64 = 4.0;
const USUAL_RADIUS: f64 = 0.4;

/// A world whose bots are no faster and no wider than this is in metres or tiles.
const TOP_SPEED: f64 = 20.0;
const TOP_RADIUS: f64 = 2.0;

const USUAL_PIXELS: f64 = 32.0;

/// One bot's move between two samples, in the game's units.
pub(crate) struct Step {
    pub length: f64,
    pub seconds: f64,
}

/// Fills in the scale and says so. `radius` is a bot's, and `tile` the side of a tile.
pub(crate) fn guess_scale(
    axes: &mut Axes,
    radius: Option<f64>,
    tile: Option<f64>,
    steps: &[Step],
    text: &mut Text,
) {
    let mut speeds: Vec<_> =
        steps.iter().map(|it| it.length / it.seconds).filter(|it| it.is_normal()).collect();
    speeds.sort_by(f64::total_cmp);
    let speed = speeds.get(speeds.len() * 3 / 4).copied();

    let is_pixels = axes.unit == Some(Unit::Pixels);
    let if_over = |value: f64, top: f64, usual: f64| match is_pixels || value > top {
        true => (value / usual).log2().round().exp2(),
        false => 1.0,
    };
    let (scale, sign) = match (tile, radius, speed) {
        _ if axes.unit == Some(Unit::Tiles) => (1.0, ""),
        (Some(tile), ..) => (tile, ", the side of a tile"),
        (_, Some(radius), _) => (if_over(radius, TOP_RADIUS, USUAL_RADIUS), ", by the bots' size"),
        (_, _, Some(speed)) => (if_over(speed, TOP_SPEED, USUAL_SPEED), ", by the bots' speed"),
        _ => (if is_pixels { USUAL_PIXELS } else { 1.0 }, ""),
    };
    let scale = scale.clamp(1e-3, 1e6) as f32;
    axes.units_per_metre = Some(scale);
    axes.unit = axes.unit.or((tile == Some(1.0)).then_some(Unit::Tiles));
    let taken = if scale == 1.0 { "its unit is".to_owned() } else { format!("{scale} of its units are") };
    text.warn(format!(
        "it gives no scale, so {taken} taken as a metre{sign}; \
         to choose, import with --units-per-metre, or write \"units_per_metre\" in the header"
    ));
}
