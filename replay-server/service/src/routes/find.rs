use std::time::Instant;

use axum::{
    Json,
    extract::{Query, State},
};
use botscope_find::{Condition, Error, Found};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::types::Routes;
use crate::{
    app::App,
    clips::Sessions,
    error::{HttpError, Result, http_error, require},
    http::SessionId,
    limits,
    store::Stored,
    threads::blocking,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(find))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Question {
    /// What is true of a bot in a frame, as for `botscope find --where`.
    #[serde(rename = "where")]
    #[param(example = "speed < 0.5", max_length = 1000)]
    condition: String,
    /// Only spans that last at least this many seconds.
    #[serde(rename = "for")]
    #[param(minimum = 0)]
    least_seconds: Option<f64>,
}

/// Find the spans in which a condition held for a bot
///
/// It reads the whole trace, and so answers with every span at once.
#[utoipa::path(get, path = "/sessions/{id}/find", tag = "Inside a session", params(SessionId, Question),
    responses((status = OK, body = Found)))]
async fn find(
    State(app): State<App>,
    stored: Stored,
    Query(question): Query<Question>,
) -> Result<Json<Found>> {
    let least_seconds = question.least_seconds.unwrap_or(0.0);
    require!(least_seconds.is_finite() && least_seconds >= 0.0, BAD_REQUEST, "for: it must be 0 or more");
    let condition: Condition = question.condition.parse().map_err(refusal)?;
    let (sessions, deadline) = (Sessions::new(&app), Instant::now() + limits::ANSWER);
    blocking(move || {
        let recording = sessions.recording(stored.key, stored.id()).map_err(HttpError::unusable)?;
        let mut goes_on = |_| Instant::now() < deadline && !app.is_stopping();
        let mut found = botscope_find::find(recording.reader(), &condition, least_seconds, &mut goes_on)
            .map_err(refusal)?;
        found.warnings.extend(recording.warnings());
        Ok(Json(found))
    })
    .await
}

fn refusal(error: Error) -> HttpError {
    match error {
        Error::Trace(error) => HttpError::unusable(error),
        Error::Stopped => http_error!(SERVICE_UNAVAILABLE, "{error}; `botscope find` has no time limit"),
        _ => http_error!(BAD_REQUEST, "where: {error}"),
    }
}
