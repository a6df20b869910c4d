//! What every request goes through, whatever its route.

mod access;
mod body;
mod document;
mod extract;
mod origin;
mod pages;
mod ranges;
pub mod sign_in;

use std::sync::Arc;

pub use access::{Right, right_of_request, right_of_token};
use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderValue, Method, Uri, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::get,
};
pub use body::{Incoming, Object};
use botscope_api::ROOT;
use document::Document;
pub use extract::SessionId;
pub use ranges::{attachment, ranged, serve_file};
use tower_http::trace::TraceLayer;

use crate::{
    app::App,
    error::{HttpError, PROBLEM, http_error},
    limits, routes,
};

/// Nothing runs or loads but the server's own files, and no other site can frame a page. Nothing is cached,
/// since Back would show it to one who has signed out.
const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub fn router(app: &App) -> Router {
    let (api, openapi) = routes::all().split_for_parts();
    let document = Arc::new(Document::new(openapi));
    let api = api
        .route_layer(middleware::from_fn_with_state(document.clone(), document::check_parameters))
        .route("/openapi.json", get(async move || document.reply()));
    Router::new()
        .nest(ROOT, api)
        .merge(pages::router())
        .fallback(async |uri: Uri| {
            http_error!(NOT_FOUND, "there is nothing at {}; /reference lists the routes", uri.path())
        })
        .layer(middleware::from_fn_with_state(app.clone(), admit))
        .layer(middleware::map_response(finish))
        .layer(TraceLayer::new_for_http().on_failure(()))
        .with_state(app.clone())
}

async fn admit(State(app): State<App>, request: Request, next: Next) -> Response {
    let checked = origin::check(&app.config, &request);
    if let Some(page) = pages::redirect(&request).filter(|_| checked.is_ok()) {
        return page.into_response();
    }
    let checked = match checked {
        Ok(()) => access::check(&app, request.method(), request.uri().path(), request.headers()).await,
        refusal => refusal,
    };
    if let Err(error) = checked {
        body::discard(request.into_body()).await;
        return error.into_response();
    }
    // An upload is timed by its silences, and a long video takes as long as the disk does.
    if request.method() != Method::GET || request.uri().path().contains("/video") {
        return next.run(request).await;
    }
    let answer = tokio::time::timeout(limits::ANSWER, next.run(request)).await;
    answer.unwrap_or_else(|_| {
        http_error!(SERVICE_UNAVAILABLE, "there was no answer in {:?}; ask for less", limits::ANSWER)
            .into_response()
    })
}

async fn finish(mut response: Response) -> Response {
    let is_problem = response.headers().get(header::CONTENT_TYPE).is_some_and(|it| it == PROBLEM);
    if response.status().as_u16() >= 400 && !is_problem {
        response = as_problem(response).await;
    }
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The libraries' own refusals are plain text, or empty.
async fn as_problem(response: Response) -> Response {
    let (mut parts, body) = response.into_parts();
    let text = axum::body::to_bytes(body, 1 << 16).await.unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    let detail = match text.trim_start_matches("Failed to deserialize query string: ") {
        "" => parts.status.canonical_reason().unwrap_or_default().to_lowercase(),
        detail => detail.to_owned(),
    };
    let (problem, body) = HttpError::new(parts.status, detail).into_response().into_parts();
    parts.headers.remove(header::CONTENT_LENGTH);
    parts.headers.extend(problem.headers);
    Response::from_parts(parts, body)
}
