use axum::{
    Json,
    body::Body,
    extract::State,
    http::{StatusCode, header::LOCATION},
    response::IntoResponse,
};
use botscope_api::{ROOT, Session};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::types::{Binary, Routes};
use crate::{app::App, error::Result, http::Incoming, ingest, limits};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(import_session))
}

#[derive(Serialize, ToSchema)]
struct ImportedSession {
    #[serde(flatten)]
    session: Session,
    /// What was left out or guessed.
    warnings: Vec<String>,
}

/// Make a session from trace lines
///
/// The body may be gzipped. It is stored whole or not at all, and the same bytes make one session.
#[utoipa::path(post, path = "/sessions/import", tag = "Uploading",
    request_body(content = Binary, content_type = "application/octet-stream"),
    responses(
        (status = CREATED, body = ImportedSession),
        (status = OK, body = ImportedSession, description = "These bytes were imported before"),
    ))]
async fn import_session(State(app): State<App>, body: Body) -> Result<impl IntoResponse> {
    let imported = ingest::import(&app, Incoming::new(body, limits::UPLOAD_BYTES)).await?;
    let session = app.store.get(&imported.id).await?.session;
    Ok((
        if imported.is_new { StatusCode::CREATED } else { StatusCode::OK },
        [(LOCATION, format!("{ROOT}/sessions/{}", imported.id))],
        Json(ImportedSession { session, warnings: imported.warnings }),
    ))
}
