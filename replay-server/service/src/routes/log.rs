use axum::{
    Json,
    extract::{Query, State},
};
use botscope_api::{BehaviourTime, DecisionEntry, EventEntry, LogFilter, Page, Paging, SpanEntry};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::types::Routes;
use crate::{
    app::App,
    error::Result,
    http::SessionId,
    store::{Stored, Window},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_events))
        .routes(routes!(list_decisions))
        .routes(routes!(list_spans))
        .routes(routes!(list_behaviours))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct OfBot {
    /// A bot's name or id.
    bot: Option<String>,
}

/// List events
#[utoipa::path(get, path = "/sessions/{id}/events", tag = "Inside a session", params(SessionId, LogFilter, Paging),
    responses((status = OK, body = Page<EventEntry>)))]
async fn list_events(
    State(app): State<App>,
    stored: Stored,
    Query(filter): Query<LogFilter>,
    window: Window,
) -> Result<Json<Page<EventEntry>>> {
    app.store.events_of(&stored, &filter, window).await.map(Json)
}

/// List decisions, with their reasons and the options that lost
#[utoipa::path(get, path = "/sessions/{id}/decisions", tag = "Inside a session", params(SessionId, LogFilter, Paging),
    responses((status = OK, body = Page<DecisionEntry>)))]
async fn list_decisions(
    State(app): State<App>,
    stored: Stored,
    Query(filter): Query<LogFilter>,
    window: Window,
) -> Result<Json<Page<DecisionEntry>>> {
    app.store.decisions(&stored, &filter, window).await.map(Json)
}

/// List the spans of behaviour that overlap a range
#[utoipa::path(get, path = "/sessions/{id}/spans", tag = "Inside a session", params(SessionId, LogFilter, Paging),
    responses((status = OK, body = Page<SpanEntry>)))]
async fn list_spans(
    State(app): State<App>,
    stored: Stored,
    Query(filter): Query<LogFilter>,
    window: Window,
) -> Result<Json<Page<SpanEntry>>> {
    app.store.spans(&stored, &filter, window).await.map(Json)
}

/// List each bot's time in each behaviour
#[utoipa::path(get, path = "/sessions/{id}/behaviours", tag = "Inside a session", params(SessionId, OfBot, Paging),
    responses((status = OK, body = Page<BehaviourTime>)))]
async fn list_behaviours(
    State(app): State<App>,
    stored: Stored,
    Query(OfBot { bot }): Query<OfBot>,
    window: Window,
) -> Result<Json<Page<BehaviourTime>>> {
    Ok(Json(window.of(app.store.behaviour_times(&stored, bot).await?)))
}
