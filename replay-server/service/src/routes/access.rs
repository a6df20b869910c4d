use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode, header::SET_COOKIE},
    response::IntoResponse,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::types::Routes;
use crate::{
    app::App,
    error::{Result, require},
    http::{self, Object, Right, right_of_request, right_of_token},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(access, sign_in, sign_out))
}

#[derive(Serialize, ToSchema)]
struct Access {
    right: Right,
    /// Whether this server asks for tokens.
    needs_token: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SignIn {
    token: String,
}

/// Learn what this request's token or cookie allows
#[utoipa::path(get, path = "/access", tag = "Server", responses((status = OK, body = Access)))]
async fn access(State(app): State<App>, headers: HeaderMap) -> Result<Json<Access>> {
    Ok(Json(Access { right: right_of_request(&app, &headers).await?, needs_token: app.config.has_tokens() }))
}

/// Sign a browser in
///
/// It sets a cookie, which works until it signs out or the token is dropped, and at most 90 days.
#[utoipa::path(post, path = "/access", tag = "Server", request_body = SignIn, responses((status = NO_CONTENT)))]
async fn sign_in(
    State(app): State<App>,
    headers: HeaderMap,
    Object(SignIn { token }): Object<SignIn>,
) -> Result<impl IntoResponse> {
    require!(
        right_of_token(&app.config, &token) != Right::None,
        UNAUTHORIZED,
        "that is not one of this server's tokens"
    );
    let cookie = match app.config.has_tokens() {
        true => Some([(SET_COOKIE, http::sign_in::begin(&app, &headers, &token).await?)]),
        false => None,
    };
    Ok((StatusCode::NO_CONTENT, cookie, ()))
}

/// Sign a browser out
///
/// Its cookie, and any copy of that, stops working.
#[utoipa::path(delete, path = "/access", tag = "Server", responses((status = NO_CONTENT)))]
async fn sign_out(State(app): State<App>, headers: HeaderMap) -> Result<impl IntoResponse> {
    let cookie = http::sign_in::end(&app, &headers).await?;
    Ok((StatusCode::NO_CONTENT, cookie.map(|cookie| [(SET_COOKIE, cookie)]), ()))
}
