use axum::{
    Json,
    extract::{Path, Request, State},
    http::{StatusCode, header::LOCATION},
    response::IntoResponse,
};
use botscope_api::{Job, Page, Paging};
use botscope_edit::EditList;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::types::{Binary, Routes};
use crate::{
    app::App,
    clips,
    error::{Result, http_error},
    http::{Object, SessionId, attachment, serve_file},
    store::{Stored, Window},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_clips, start_clip))
        .routes(routes!(get_job, cancel_job))
        .routes(routes!(get_job_file))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct JobId {
    job: i64,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct FileNumber {
    /// Its place among the job's `files`, from 0.
    file: usize,
}

/// List a session's clips, with the newest first
#[utoipa::path(get, path = "/sessions/{id}/clips", tag = "Video and clips", params(SessionId, Paging),
    responses((status = OK, body = Page<Job>)))]
async fn list_clips(State(app): State<App>, stored: Stored, window: Window) -> Result<Json<Page<Job>>> {
    clips::jobs_of(&app, &stored, window).await.map(Json)
}

/// Queue a clip
///
/// A `source` can only be the id of a session here, and is this session unless given. There is no `music`.
#[utoipa::path(post, path = "/sessions/{id}/clips", tag = "Video and clips", params(SessionId),
    request_body(content = EditList, example = json!({"parts": [{"incident": "1"}]})),
    responses((status = ACCEPTED, body = Job)))]
async fn start_clip(
    State(app): State<App>,
    stored: Stored,
    Object(list): Object<EditList>,
) -> Result<impl IntoResponse> {
    let job = clips::submit(&app, &stored, list).await?;
    Ok((StatusCode::ACCEPTED, [(LOCATION, job.url.clone())], Json(job)))
}

/// Poll a job
#[utoipa::path(get, path = "/jobs/{job}", tag = "Video and clips", params(JobId), responses((status = OK, body = Job)))]
async fn get_job(State(app): State<App>, Path(JobId { job }): Path<JobId>) -> Result<Json<Job>> {
    clips::job(&app, job).await.map(Json)
}

/// Cancel a job
///
/// One that has ended stays as it is.
#[utoipa::path(delete, path = "/jobs/{job}", tag = "Video and clips", params(JobId),
    responses((status = OK, body = Job)))]
async fn cancel_job(State(app): State<App>, Path(JobId { job }): Path<JobId>) -> Result<Json<Job>> {
    clips::cancel(&app, job).await.map(Json)
}

/// Download a file that a job made
#[utoipa::path(get, path = "/jobs/{job}/files/{file}", tag = "Video and clips", params(JobId, FileNumber), responses(
    (status = OK, body = Binary, content_type = "*/*"),
    (status = PARTIAL_CONTENT, body = Binary, content_type = "*/*"),
))]
async fn get_job_file(
    State(app): State<App>,
    Path(JobId { job: id }): Path<JobId>,
    Path(FileNumber { file }): Path<FileNumber>,
    request: Request,
) -> Result<impl IntoResponse> {
    let (session, job) = app.store.job(id).await?;
    let file = job.files.get(file).ok_or_else(|| http_error!(NOT_FOUND, "job {id} has no file {file}"))?;
    let path = app.store.job_folder(session, id).join(&file.name);
    Ok((attachment(&file.saved_as), serve_file(&path, request).await?))
}
