use axum::{Json, extract::State};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::types::Routes;
use crate::{app::App, error::Result};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(health))
}

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
    version: &'static str,
}

/// Check that the server and its database answer
#[utoipa::path(get, path = "/health", tag = "Server", responses((status = OK, body = Health)))]
async fn health(State(app): State<App>) -> Result<Json<Health>> {
    app.store.check().await?;
    Ok(Json(Health { status: "ok", version: env!("CARGO_PKG_VERSION") }))
}
