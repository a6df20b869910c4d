use axum::{
    Json,
    extract::{Query, State},
};
use botscope_api::{Page, Paging, Scope};
use botscope_diagnose::{Comparison, Hotspot, compare, hotspots};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::types::{Binary, Routes};
use crate::{
    app::App,
    error::{Result, require},
    http::SessionId,
    map::{self, Map},
    store::{Stored, Window},
    threads::blocking,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_hotspots))
        .routes(routes!(compare_builds))
        .routes(routes!(get_heat_map))
        .routes(routes!(get_map))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct OfCause {
    /// Count only incidents of this cause.
    cause: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Against {
    /// The earlier build.
    against: String,
}

/// List the places where bots get stuck, with the one that cost the most time first
#[utoipa::path(get, path = "/hotspots", tag = "Incidents", params(Scope, OfCause, Paging),
    responses((status = OK, body = Page<Hotspot>)))]
async fn list_hotspots(
    State(app): State<App>,
    Query(scope): Query<Scope>,
    Query(OfCause { cause }): Query<OfCause>,
    window: Window,
) -> Result<Json<Page<Hotspot>>> {
    let runs = app.store.runs(&scope, cause).await?;
    blocking(move || Ok(Json(window.of(hotspots(&runs))))).await
}

/// Compare the hotspots of `build` with those of an earlier one
///
/// The bad news comes first. Sessions that share a level and a seed are compared as pairs, and the rest by a
/// test. `too_few` marks a `same` that the sessions are too few to bear out.
#[utoipa::path(get, path = "/hotspots/comparison", tag = "Incidents", params(Scope, Against, OfCause, Paging),
    responses((status = OK, body = Page<Comparison>)))]
async fn compare_builds(
    State(app): State<App>,
    Query(scope): Query<Scope>,
    Query(Against { against }): Query<Against>,
    Query(OfCause { cause }): Query<OfCause>,
    window: Window,
) -> Result<Json<Page<Comparison>>> {
    require!(scope.build.is_some(), BAD_REQUEST, "build: name the build to compare with {against:?}");
    let after = app.store.runs(&scope, cause.clone()).await?;
    require!(!after.is_empty(), NOT_FOUND, "build: none of these sessions is of that build");
    let before = app.store.runs(&Scope { build: Some(against), ..scope }, cause).await?;
    require!(!before.is_empty(), NOT_FOUND, "against: none of these sessions is of that build");
    blocking(move || Ok(Json(window.of(compare(&before, &after))))).await
}

/// Draw the time lost to incidents over a `level`
///
/// The level is that of the newest of these sessions. The header `Map-Bounds` is as for a session's map.
#[utoipa::path(get, path = "/hotspots/map", tag = "Incidents", params(Scope, OfCause),
    responses((status = OK, body = Binary, content_type = "image/png")))]
async fn get_heat_map(
    State(app): State<App>,
    Query(scope): Query<Scope>,
    Query(OfCause { cause }): Query<OfCause>,
) -> Result<Map> {
    let newest = map::newest_on_level(&app, &scope).await?;
    let incidents = app.store.runs(&scope, cause).await?.into_iter().flat_map(|run| run.incidents);
    let heat = incidents.map(|incident| (incident.position, incident.seconds_lost)).collect();
    map::draw(&app, &newest, heat).await
}

/// Draw a session's level from above
///
/// x runs to the right and z downwards. The header `Map-Bounds` holds the x and z of the top left corner, then
/// the width and the height, in metres.
#[utoipa::path(get, path = "/sessions/{id}/map", tag = "Inside a session", params(SessionId),
    responses((status = OK, body = Binary, content_type = "image/png")))]
async fn get_map(State(app): State<App>, stored: Stored) -> Result<Map> {
    map::draw(&app, &stored, Vec::new()).await
}
