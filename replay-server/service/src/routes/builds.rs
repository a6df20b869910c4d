use axum::{
    Json,
    extract::{Query, State},
};
use botscope_api::{Build, Page, Paging, Scope};
use utoipa_axum::routes;

use super::types::Routes;
use crate::{app::App, error::Result, store::Window};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_builds))
}

/// List builds, with their play time and their incidents by cause
///
/// The newest comes first, by the date of its first session. Sessions that name no build are left out.
#[utoipa::path(get, path = "/builds", tag = "Incidents", params(Scope, Paging),
    responses((status = OK, body = Page<Build>)))]
async fn list_builds(
    State(app): State<App>,
    Query(scope): Query<Scope>,
    window: Window,
) -> Result<Json<Page<Build>>> {
    Ok(Json(window.of(app.store.builds(&scope).await?)))
}
