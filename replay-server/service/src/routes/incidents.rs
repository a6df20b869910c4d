use axum::{
    Json,
    extract::{Path, Query, State},
};
use botscope_api::{IncidentFilter, Page, Paging, Scope, SessionIncident};
use botscope_diagnose::{CAUSES, Incident, Overview, find_incident};
use botscope_edit::GamePlace;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::types::Routes;
use crate::{
    app::App,
    error::{Result, http_error, require},
    http::SessionId,
    store::{Stored, Window},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_incidents))
        .routes(routes!(list_session_incidents))
        .routes(routes!(get_incident))
        .routes(routes!(get_overview))
        .routes(routes!(list_causes))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct IncidentName {
    /// Its id, or its number counted from 1.
    #[param(example = "1")]
    incident: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Around {
    /// As `near`, in the game's own coordinates: `X,Y,Z`, or in a flat world `X,Y`.
    #[param(example = "12,0,-4.5")]
    around: Option<String>,
}

/// A page like any other, which also reads as the output of `botscope why --json`.
#[derive(Serialize, ToSchema)]
struct Diagnosis {
    #[serde(flatten)]
    page: Page<Incident>,
    /// The same as `items`.
    incidents: Vec<Incident>,
}

/// Why a bot can be stuck.
#[derive(Serialize, ToSchema)]
struct Cause {
    cause: &'static str,
    /// The fields that a trace must have to reveal it.
    #[schema(value_type = Vec<String>)]
    needs: &'static [&'static str],
}

/// List the causes that this server's diagnosis knows
#[utoipa::path(get, path = "/causes", tag = "Incidents", params(Paging), responses((status = OK, body = Page<Cause>)))]
async fn list_causes(window: Window) -> Json<Page<Cause>> {
    Json(window.of(CAUSES.map(|(cause, needs)| Cause { cause, needs }).into()))
}

/// List incidents across sessions
#[utoipa::path(get, path = "/incidents", tag = "Incidents", params(Scope, IncidentFilter, Paging),
    responses((status = OK, body = Page<SessionIncident>)))]
async fn list_incidents(
    State(app): State<App>,
    Query(scope): Query<Scope>,
    Query(filter): Query<IncidentFilter>,
    window: Window,
) -> Result<Json<Page<SessionIncident>>> {
    app.store.incidents(&scope, &filter, window).await.map(Json)
}

/// List a session's incidents
#[utoipa::path(get, path = "/sessions/{id}/incidents", tag = "Incidents", params(SessionId, IncidentFilter, Around, Paging),
    responses((status = OK, body = Diagnosis)))]
async fn list_session_incidents(
    State(app): State<App>,
    stored: Stored,
    Query(mut filter): Query<IncidentFilter>,
    Query(Around { around }): Query<Around>,
    window: Window,
) -> Result<Json<Diagnosis>> {
    if let Some(typed) = around {
        require!(filter.near.is_none(), BAD_REQUEST, "around: give either it or \"near\"");
        let game = app.store.header(stored.key, false).await?.coordinates();
        let located = typed.parse::<GamePlace>().and_then(|place| place.locate(&game));
        let [x, y, z] = located.map_err(|refusal| http_error!(BAD_REQUEST, "around: {refusal}"))?;
        filter.near = Some(format!("{x},{y},{z}"));
    }
    stored.bot(filter.bot.as_deref())?;
    let page = app.store.incidents_of(stored.key, &filter, window).await?;
    Ok(Json(Diagnosis { incidents: page.items.clone(), page }))
}

/// Get an incident
///
/// An id from an earlier diagnosis gives the same episode, whose own id may since have changed.
#[utoipa::path(get, path = "/sessions/{id}/incidents/{incident}", tag = "Incidents", params(SessionId, IncidentName),
    responses((status = OK, body = Incident)))]
async fn get_incident(
    State(app): State<App>,
    stored: Stored,
    Path(IncidentName { incident }): Path<IncidentName>,
) -> Result<Json<Incident>> {
    let all = app.store.incidents_of(stored.key, &IncidentFilter::default(), Window::EVERYTHING).await?.items;
    let found = find_incident(&all, &incident, stored.session.summary.tick_hz);
    found.cloned().map(Json).map_err(|lack| http_error!(NOT_FOUND, "this session {lack}"))
}

/// Get a session's problems, each once
///
/// A summary, its incidents grouped into problems by time lost, and what was checked and excused.
#[utoipa::path(get, path = "/sessions/{id}/overview", tag = "Incidents", params(SessionId),
    responses((status = OK, body = Overview)))]
async fn get_overview(State(app): State<App>, stored: Stored) -> Result<Json<Overview>> {
    app.store.overview(stored.key).await.map(Json)
}
