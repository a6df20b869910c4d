use axum::{
    Json,
    extract::{Query, State},
    http::StatusCode,
};
use botscope_api::{Geometry, Level, Page, Paging, Scope, Session, SessionChange, SessionFilter};
use utoipa_axum::routes;

use super::types::Routes;
use crate::{
    app::App,
    error::{Result, require},
    http::{Object, SessionId},
    ingest, limits,
    store::{Stored, Window},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_sessions))
        .routes(routes!(get_session, change_session, delete_session))
        .routes(routes!(diagnose_session))
        .routes(routes!(list_levels))
        .routes(routes!(list_geometries))
}

/// List sessions
#[utoipa::path(get, path = "/sessions", tag = "Sessions", params(Scope, SessionFilter, Paging),
    responses((status = OK, body = Page<Session>)))]
async fn list_sessions(
    State(app): State<App>,
    Query(scope): Query<Scope>,
    Query(filter): Query<SessionFilter>,
    window: Window,
) -> Result<Json<Page<Session>>> {
    app.store.sessions(&scope, &filter, window).await.map(Json)
}

/// Get a session
///
/// Commands take this URL in place of a recording, and a browser is sent from it to the session's page.
#[utoipa::path(get, path = "/sessions/{id}", tag = "Sessions", params(SessionId),
    responses((status = OK, body = Session)))]
async fn get_session(stored: Stored) -> Json<Session> {
    Json(stored.session)
}

/// Change a session's title or tags
///
/// A session with the tag `keep` is never pruned.
#[utoipa::path(patch, path = "/sessions/{id}", tag = "Sessions", params(SessionId), request_body = SessionChange,
    responses((status = OK, body = Session)))]
async fn change_session(
    State(app): State<App>,
    stored: Stored,
    Object(change): Object<SessionChange>,
) -> Result<Json<Session>> {
    let (most, tags) = (limits::TITLE_CHARACTERS, change.tags.as_deref().unwrap_or_default());
    let fits = |text: &String| text.chars().count() <= most;
    require!(change.title.iter().all(fits), UNPROCESSABLE_ENTITY, "title: the limit is {most} characters");
    require!(tags.len() <= limits::TAGS, UNPROCESSABLE_ENTITY, "tags: the limit is {} of them", limits::TAGS);
    let is_sound = |tag: &String| fits(tag) && !tag.trim().is_empty();
    require!(tags.iter().all(is_sound), UNPROCESSABLE_ENTITY, "tags: each has from 1 to {most} characters");
    let are_sound = change.add_tags.iter().all(is_sound);
    require!(are_sound, UNPROCESSABLE_ENTITY, "add_tags: each has from 1 to {most} characters");
    app.store.change(stored.key, &change).await?;
    app.changed(stored.key);
    Ok(Json(app.store.get(stored.id()).await?.session))
}

/// Delete a session, with its video, notes and clips
#[utoipa::path(delete, path = "/sessions/{id}", tag = "Sessions", params(SessionId), responses((status = NO_CONTENT)))]
async fn delete_session(State(app): State<App>, stored: Stored) -> Result<StatusCode> {
    app.delete(stored.key, stored.id()).await.map(|()| StatusCode::NO_CONTENT)
}

/// Diagnose a session again
///
/// A server with a newer diagnosis does this by itself for every session, in the background.
#[utoipa::path(post, path = "/sessions/{id}/diagnose", tag = "Incidents", params(SessionId),
    responses((status = OK, body = Session)))]
async fn diagnose_session(State(app): State<App>, stored: Stored) -> Result<Json<Session>> {
    ingest::diagnose_again(&app, stored.id()).await?;
    Ok(Json(app.store.get(stored.id()).await?.session))
}

/// List levels, with the one that was played last first
#[utoipa::path(get, path = "/levels", tag = "Sessions", params(Paging), responses((status = OK, body = Page<Level>)))]
async fn list_levels(State(app): State<App>, window: Window) -> Result<Json<Page<Level>>> {
    Ok(Json(window.of(app.store.levels().await?)))
}

/// List the shapes that a `level` has had, with the newest first
///
/// Sessions are grouped by their level's name. If it was rebuilt, `geometry` picks those of one shape.
#[utoipa::path(get, path = "/geometries", tag = "Sessions", params(Scope, Paging),
    responses((status = OK, body = Page<Geometry>)))]
async fn list_geometries(
    State(app): State<App>,
    Query(scope): Query<Scope>,
    window: Window,
) -> Result<Json<Page<Geometry>>> {
    Ok(Json(window.of(app.store.geometries(&scope).await?)))
}
