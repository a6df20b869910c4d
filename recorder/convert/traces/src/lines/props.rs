//! Props as games write them: introduced and placed in one object, and known by number or by name.

use botscope_trace::{Coordinates, PropUpdate};
use serde_json::{Value, json};

use super::{blame, flat, mend};
use crate::ids::Ids;

const POSE_FIELDS: [&str; 4] = ["pos", "yaw", "rotation", "state"];

#[derive(Default)]
pub(super) struct Props {
    pub ids: Ids,
    /// Where the header puts its props, which the first frame is to say.
    pub placed: Vec<PropUpdate>,
    /// Those of the polygons in the line that is being mended.
    corners: usize,
}

impl Props {
    pub fn mend_header(&mut self, header: &mut Value, game: &Coordinates) -> Result<(), String> {
        let numbered =
            header["props"].as_array().into_iter().flatten().filter_map(|prop| prop["id"].as_i64());
        numbered.for_each(|id| self.ids.reserve(id.into()));
        for prop in mend::each(header, "props") {
            self.mend(prop, game)?;
            if POSE_FIELDS.iter().any(|field| prop.get(field).is_some()) {
                self.placed.push(blame::object(prop, &format!("prop {}", prop["id"]))?);
            }
        }
        Ok(())
    }

    /// A prop that comes with a shape joins.
    pub fn mend_frame(&mut self, frame: &mut Value, game: &Coordinates) -> Result<(), String> {
        self.corners = 0;
        let mut joined = Vec::new();
        for prop in mend::each(frame, "joined_props") {
            self.mend(prop, game)?;
            joined.push(prop.clone());
        }
        for prop in mend::each(frame, "props") {
            self.mend(prop, game)?;
            if prop.get("shape").is_some() {
                joined.push(prop.clone());
            }
        }
        if !joined.is_empty() {
            frame["joined_props"] = joined.into();
        }
        Ok(())
    }

    fn mend(&mut self, prop: &mut Value, game: &Coordinates) -> Result<(), String> {
        mend::name(prop.get_mut("name"));
        match (prop.get("id").cloned(), prop.get("name").cloned()) {
            (None, Some(name)) => prop["id"] = name,
            (Some(id), None) if id.is_string() => prop["name"] = id,
            _ => {}
        }
        mend::id(prop.get_mut("id"), &mut self.ids)?;
        mend::numbers(prop, &["/pos", "/yaw", "/rotation"]);
        mend::whole_numbers(prop, &["/color", "/shape/mesh/triangles", "/shape/mesh/colors"]);
        if game.is_flat() && prop.get("shape").is_some() {
            flat::raise_prop(prop, game, &mut self.corners)?;
        }
        if prop["shape"] == json!({}) {
            return Err(format!(
                "the \"shape\" of prop {} needs a \"box\", a \"cylinder\" or a \"mesh\"",
                prop["id"]
            ));
        }
        Ok(())
    }
}
