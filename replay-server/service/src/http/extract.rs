//! What a handler can take as an argument: the session that its path names, and a page's window.

use axum::{
    extract::{FromRequestParts, Path, Query},
    http::request::Parts,
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::{
    app::App,
    store::{Stored, Window},
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct SessionId {
    /// The session's id, which is its recording's.
    pub id: String,
}

impl FromRequestParts<App> for Stored {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Response> {
        let path =
            Path::<SessionId>::from_request_parts(parts, app).await.map_err(IntoResponse::into_response)?;
        app.store.get(&path.id).await.map_err(IntoResponse::into_response)
    }
}

impl FromRequestParts<App> for Window {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Response> {
        let Query(paging) = Query::try_from_uri(&parts.uri).map_err(IntoResponse::into_response)?;
        Self::new(paging).map_err(IntoResponse::into_response)
    }
}
