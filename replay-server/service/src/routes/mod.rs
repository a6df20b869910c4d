//! A file for each resource. The comment on a handler is its text in the OpenAPI document.

mod access;
mod files;
mod frames;
mod health;
mod hotspots;
mod import;
mod incidents;
mod jobs;
mod live;
mod log;
mod notes;
mod sessions;
mod settings;
mod video;

use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;

use crate::app::App;

type Routes = OpenApiRouter<App>;

pub fn all() -> Routes {
    let resources = [
        access::routes(),
        files::routes(),
        frames::routes(),
        health::routes(),
        hotspots::routes(),
        import::routes(),
        incidents::routes(),
        jobs::routes(),
        live::routes(),
        log::routes(),
        notes::routes(),
        sessions::routes(),
        settings::routes(),
        video::routes(),
    ];
    resources.into_iter().fold(Routes::new(), Routes::merge)
}

/// The bytes of a file.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes bodies")]
struct Binary(Vec<u8>);
