//! A flat world's `[x, y]`, which the model holds as three numbers with z up.

use botscope_trace::{Coordinates, Vec3};
use serde_json::{Value, json};

use super::vectors::{VECTORS, visit};
use crate::{
    limits,
    world::{Conversion, WALL_HEIGHT, solid},
};

/// In metres. A view from here shows about as much as a flat game's screen does.
pub(super) const CAMERA_HEIGHT: f32 = 20.0;

/// Gives each vector of a line its third number.
pub(super) fn widen(line: &mut Value, game: &Coordinates) {
    let scale = game.units_per_metre;
    let mut raise = |place: &[&str], metres: f32| {
        visit_lists(line, place, &mut |vector| {
            if vector.len() == 2 {
                vector.push((metres * scale).into());
            }
        });
    };
    VECTORS.into_iter().for_each(|place| raise(place, 0.0));
    raise(&["geometry", "vertices"], 0.0);
    raise(&["regions", "min"], -WALL_HEIGHT);
    raise(&["regions", "max"], WALL_HEIGHT);
    raise(&["camera", "target"], 0.0);
    raise(&["camera", "pos"], CAMERA_HEIGHT);
}

/// The reverse, for each vector that lies on the floor.
pub(crate) fn narrow(line: &mut Value) {
    for place in VECTORS {
        visit_lists(line, place, &mut |vector| {
            if vector.len() == 3 && vector[2].as_f64() == Some(0.0) {
                vector.pop();
            }
        });
    }
}

fn visit_lists(value: &mut Value, place: &[&str], change: &mut impl FnMut(&mut Vec<Value>)) {
    visit(value, place, &mut |vector| vector.as_array_mut().into_iter().for_each(&mut *change));
}

/// Makes a prop's `box`, `circle` or `polygon` as high as a wall, and stands it on the floor.
/// `corners` counts those of the line's polygons.
pub(super) fn raise_prop(info: &mut Value, game: &Coordinates, corners: &mut usize) -> Result<(), String> {
    let height = WALL_HEIGHT * game.units_per_metre;
    let shape = &info["shape"];
    if let Some(outline) = shape.get("polygon") {
        let outline = points(outline, game).map_err(|cause| format!("a prop's \"polygon\" {cause}"))?;
        *corners += outline.len();
        if *corners > limits::PROP_CORNERS {
            return Err(format!(
                "its props' polygons have more than the limit of {} corners",
                limits::PROP_CORNERS
            ));
        }
        let mut mesh = solid(&outline);
        Conversion::to_game(*game).geometry(&mut mesh);
        info["shape"] = json!({"mesh": mesh});
        return Ok(());
    }
    info["shape"] = match (shape["box"].as_array().map(Vec::as_slice), shape.get("circle")) {
        (Some([width, depth]), _) => json!({"box": [width, depth, height]}),
        (_, Some(radius)) => {
            json!({"cylinder": {"radius": radius.get("radius").unwrap_or(radius), "height": height}})
        }
        _ => return Ok(()),
    };
    let offset = |axis: usize| info["offset"].get(axis).cloned().unwrap_or(json!(0));
    info["offset"] = json!([offset(0), offset(1), height / 2.0]);
    Ok(())
}

/// A list of the game's points as ours. It may also be one run of numbers: x, y, x, y.
pub(super) fn points(list: &Value, game: &Coordinates) -> Result<Vec<Vec3>, &'static str> {
    const WRONG: &str = "must be a list of [x, y]";
    let numbers = |list: &Value| -> Option<Vec<f32>> {
        list.as_array()?.iter().map(|number| Some(number.as_f64()? as f32)).collect()
    };
    let ours = |point: &[f32]| game.for_level().from_game(point);
    let points = match numbers(list) {
        Some(run) => run.chunks(2).map(ours).collect(),
        None => list.as_array().and_then(|it| it.iter().map(|point| ours(&numbers(point)?)).collect()),
    };
    points.ok_or(WRONG)
}
