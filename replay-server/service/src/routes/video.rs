use axum::{
    Json,
    extract::{Query, Request, State},
    response::Response,
};
use botscope_api::VideoInfo;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::types::{Binary, Routes};
use crate::{
    app::App,
    error::Result,
    http::{SessionId, serve_file},
    remux,
    store::Stored,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_video)).routes(routes!(get_video_info))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Version {
    /// From the `url` of the video's info. It keeps a live session's video from changing between two requests.
    version: Option<i64>,
}

/// Get the video as one MP4, or a `Range` of it
#[utoipa::path(get, path = "/sessions/{id}/video", tag = "Video and clips", params(SessionId, Version), responses(
    (status = OK, body = Binary, content_type = "video/mp4"),
    (status = PARTIAL_CONTENT, body = Binary, content_type = "video/mp4"),
))]
async fn get_video(
    State(app): State<App>,
    stored: Stored,
    Query(Version { version }): Query<Version>,
    request: Request,
) -> Result<Response> {
    serve_file(&remux::get(&app, stored, version).await?.0, request).await
}

/// Learn where the video lies among the frames
#[utoipa::path(get, path = "/sessions/{id}/video/info", tag = "Video and clips", params(SessionId),
    responses((status = OK, body = VideoInfo)))]
async fn get_video_info(State(app): State<App>, stored: Stored) -> Result<Json<VideoInfo>> {
    Ok(Json(remux::get(&app, stored, None).await?.1))
}
