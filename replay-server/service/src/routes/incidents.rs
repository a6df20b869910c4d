use axum::{
    Json,
    extract::{Query, State},
};
use botscope_api::{IncidentFilter, Page, Paging, Scope, SessionIncident};
use botscope_diagnose::Incident;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::{
    app::App,
    fault::Result,
    http::SessionId,
    store::{Stored, Window},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_incidents)).routes(routes!(list_session_incidents))
}

/// A page like any other, which also reads as the output of `botscope why --json`.
#[derive(Serialize, ToSchema)]
struct Diagnosis {
    #[serde(flatten)]
    page: Page<Incident>,
    /// The same as `items`.
    incidents: Vec<Incident>,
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
#[utoipa::path(get, path = "/sessions/{id}/incidents", tag = "Incidents", params(SessionId, IncidentFilter, Paging),
    responses((status = OK, body = Diagnosis)))]
async fn list_session_incidents(
    State(app): State<App>,
    stored: Stored,
    Query(filter): Query<IncidentFilter>,
    window: Window,
) -> Result<Json<Diagnosis>> {
    stored.bot(filter.bot.as_deref())?;
    let page = app.store.incidents_of(stored.key, &filter, window).await?;
    Ok(Json(Diagnosis { incidents: page.items.clone(), page }))
}
