//! A file for each resource. The comment on a handler is its text in the OpenAPI document.

mod access;
mod builds;
mod events;
mod files;
mod find;
mod frames;
mod health;
mod hotspots;
mod import;
mod incidents;
mod jobs;
mod legend;
mod live;
mod log;
mod notes;
mod sessions;
mod settings;
mod types;
mod video;
mod world;

use types::Routes;

pub fn all() -> Routes {
    let resources = [
        access::routes(),
        builds::routes(),
        events::routes(),
        files::routes(),
        find::routes(),
        frames::routes(),
        health::routes(),
        hotspots::routes(),
        import::routes(),
        incidents::routes(),
        jobs::routes(),
        legend::routes(),
        live::routes(),
        log::routes(),
        notes::routes(),
        sessions::routes(),
        settings::routes(),
        video::routes(),
        world::routes(),
    ];
    resources.into_iter().fold(Routes::new(), Routes::merge)
}
