use axum::{Json, extract::State};
use botscope_trace::{Coordinates, PropInfo};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::types::Routes;
use crate::{app::App, error::Result, http::SessionId, store::Stored};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_world))
}

#[derive(Serialize, ToSchema)]
struct World {
    /// The axes and units that the game has. Positions in other answers are metres with y up.
    #[schema(value_type = Object)]
    coordinates: Coordinates,
    /// What follows a length in those units, such as `m` or `px`.
    unit: &'static str,
    /// The props known at the start, with their shapes in metres. A frame's `joined_props` has any others.
    #[schema(value_type = Vec<Object>)]
    props: Vec<PropInfo>,
}

/// Get a session's coordinates and props
#[utoipa::path(get, path = "/sessions/{id}/world", tag = "Inside a session", params(SessionId),
    responses((status = OK, body = World)))]
async fn get_world(State(app): State<App>, stored: Stored) -> Result<Json<World>> {
    let header = app.store.header(stored.key, false).await?;
    let coordinates = header.coordinates();
    Ok(Json(World { coordinates, unit: coordinates.unit.symbol(), props: header.props }))
}
