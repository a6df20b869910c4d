use axum::{Json, body::Body, extract::State, http::header::CONTENT_TYPE, response::IntoResponse};
use botscope_api::Session;
use botscope_diagnose::SettingsFile;
use utoipa_axum::routes;

use super::types::{Binary, Routes};
use crate::{
    app::App,
    error::{HttpError, Result, http_error},
    http::{Incoming, SessionId},
    ingest,
    store::Stored,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_settings, replace_settings))
}

/// Get the settings that a session is diagnosed with
///
/// They are TOML, as `botscope why --settings` takes them, and hold only what the user has set.
#[utoipa::path(get, path = "/sessions/{id}/settings", tag = "Incidents", params(SessionId),
    responses((status = OK, body = String, content_type = "application/toml")))]
async fn get_settings(State(app): State<App>, stored: Stored) -> Result<impl IntoResponse> {
    Ok(([(CONTENT_TYPE, "application/toml")], app.store.settings(stored.key).await?.to_toml()))
}

/// Replace a session's settings, and diagnose it again
///
/// The body is TOML in UTF-8. An empty one goes back to the defaults. An upload sends its recording's.
#[utoipa::path(put, path = "/sessions/{id}/settings", tag = "Incidents", params(SessionId),
    request_body(content = Option<Binary>, content_type = "application/octet-stream"),
    responses((status = OK, body = Session)))]
async fn replace_settings(State(app): State<App>, stored: Stored, body: Body) -> Result<Json<Session>> {
    let text = String::from_utf8(Incoming::read_small(body).await?);
    let text = text.map_err(|_| http_error!(UNPROCESSABLE_ENTITY, "the body is not UTF-8 text"))?;
    let settings = SettingsFile::parse(&text, "the body".as_ref()).map_err(HttpError::unusable)?;
    ingest::replace_settings(&app, stored.id(), settings).await?;
    Ok(Json(app.store.get(stored.id()).await?.session))
}
