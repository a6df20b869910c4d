use axum::{
    Json,
    extract::State,
    http::{
        HeaderMap, StatusCode,
        header::{ORIGIN, SET_COOKIE},
    },
    response::IntoResponse,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::types::Routes;
use crate::{
    app::App,
    error::{Result, require},
    http::{Object, Right, cookie_for, right_of_request, right_of_token},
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
async fn access(State(app): State<App>, headers: HeaderMap) -> Json<Access> {
    Json(Access { right: right_of_request(&app.config, &headers), needs_token: app.config.has_tokens() })
}

/// Sign a browser in
///
/// It sets a cookie, which works for as long as the token does and at most 90 days.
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
    let is_encrypted = headers.get(ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let cookie = cookie_for(Some(&token)) + if is_encrypted { "; Secure" } else { "" };
    Ok((StatusCode::NO_CONTENT, [(SET_COOKIE, cookie)]))
}

/// Sign a browser out
#[utoipa::path(delete, path = "/access", tag = "Server", responses((status = NO_CONTENT)))]
async fn sign_out() -> impl IntoResponse {
    (StatusCode::NO_CONTENT, [(SET_COOKIE, cookie_for(None))])
}
