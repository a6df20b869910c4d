use axum::{
    Json,
    extract::{Query, State},
};
use botscope_api::{EventFilter, EventKind, Page, Paging, Scope, SessionEvent};
use botscope_diagnose::EventHotspot;
use utoipa_axum::routes;

use super::types::{Binary, Routes};
use crate::{
    app::App,
    error::Result,
    map::{self, Map},
    store::Window,
    threads::blocking,
};

const USUAL_KIND: &str = "death";

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_all_events))
        .routes(routes!(list_event_kinds))
        .routes(routes!(list_event_hotspots))
        .routes(routes!(get_event_map))
}

/// List events across sessions, with their places
///
/// Those of the session that was received last come first, in order of frame.
#[utoipa::path(get, path = "/events", tag = "Events", params(Scope, EventFilter, Paging),
    responses((status = OK, body = Page<SessionEvent>)))]
async fn list_all_events(
    State(app): State<App>,
    Query(scope): Query<Scope>,
    Query(filter): Query<EventFilter>,
    window: Window,
) -> Result<Json<Page<SessionEvent>>> {
    app.store.events(&scope, &filter, window).await.map(Json)
}

/// List the kinds of event, with the commonest first
#[utoipa::path(get, path = "/events/kinds", tag = "Events", params(Scope, Paging),
    responses((status = OK, body = Page<EventKind>)))]
async fn list_event_kinds(
    State(app): State<App>,
    Query(scope): Query<Scope>,
    window: Window,
) -> Result<Json<Page<EventKind>>> {
    Ok(Json(window.of(app.store.event_kinds(&scope).await?)))
}

/// List the places that have the most events of one kind
///
/// `kind` is `death` unless given. A death in a fall counts where the bot last had footing.
#[utoipa::path(get, path = "/events/hotspots", tag = "Events", params(Scope, EventFilter, Paging),
    responses((status = OK, body = Page<EventHotspot>)))]
async fn list_event_hotspots(
    State(app): State<App>,
    Query(scope): Query<Scope>,
    Query(mut filter): Query<EventFilter>,
    window: Window,
) -> Result<Json<Page<EventHotspot>>> {
    let kind = filter.kind.get_or_insert(USUAL_KIND.into()).clone();
    let tally = app.store.tally_events(&scope, &filter).await?;
    let page = blocking(move || Ok(window.of(tally.gatherings()))).await?;
    app.store.describe_hotspots(&kind, page).await.map(Json)
}

/// Draw the events of one kind over a `level`
///
/// They are placed as for `/events/hotspots`, and drawn as for `/hotspots/map`.
#[utoipa::path(get, path = "/events/map", tag = "Events", params(Scope, EventFilter),
    responses((status = OK, body = Binary, content_type = "image/png")))]
async fn get_event_map(
    State(app): State<App>,
    Query(scope): Query<Scope>,
    Query(mut filter): Query<EventFilter>,
) -> Result<Map> {
    filter.kind.get_or_insert(USUAL_KIND.into());
    let newest = map::newest_on_level(&app, &scope).await?;
    map::draw(&app, &newest, app.store.tally_events(&scope, &filter).await?.heat()).await
}
