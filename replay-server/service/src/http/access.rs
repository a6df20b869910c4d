//! What a request may do, by its token or by the cookie that stands for one in a browser.

use axum::http::{HeaderMap, Method, header};
use botscope_api::{ROOT, TOKEN_VARIABLE};
use serde::Serialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::sign_in;
use crate::{
    Config,
    app::App,
    error::{Result, http_error, require},
};

/// The routes that hold no data, and so need no token.
pub(super) const OPEN: [&str; 4] = ["/health", "/openapi.json", "/access", "/causes"];

#[derive(Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Right {
    None,
    Read,
    Write,
}

pub(super) async fn check(app: &App, method: &Method, path: &str, headers: &HeaderMap) -> Result<()> {
    if path.strip_prefix(ROOT).is_none_or(|route| OPEN.contains(&route)) {
        return Ok(());
    }
    match right_of_request(app, headers).await? {
        Right::None if headers.contains_key(header::AUTHORIZATION) => {
            Err(http_error!(UNAUTHORIZED, "that is not one of this server's tokens"))
        }
        Right::None => Err(http_error!(
            UNAUTHORIZED,
            "a token is needed: set {TOKEN_VARIABLE}, or send \"Authorization: Bearer TOKEN\""
        )),
        right => {
            require!(right == Right::Write || method.is_safe(), FORBIDDEN, "this token can only read");
            Ok(())
        }
    }
}

pub async fn right_of_request(app: &App, headers: &HeaderMap) -> Result<Right> {
    let values = headers.get_all(header::AUTHORIZATION).iter().filter_map(|value| value.to_str().ok());
    let bearer = values.filter_map(|it| it.split_once(' ')).find(|it| it.0.eq_ignore_ascii_case("bearer"));
    let token = match bearer {
        Some((_, token)) => token,
        None => sign_in::token_of(app, headers).await?.unwrap_or_default(),
    };
    Ok(right_of_token(&app.config, token))
}

pub fn right_of_token(config: &Config, token: &str) -> Right {
    // Digests are compared, so the time that it takes says nothing of how much of a guess was right.
    let is_among =
        |tokens: &[String]| tokens.iter().any(|it| Sha256::digest(it) == Sha256::digest(token.trim()));
    if !config.has_tokens() || is_among(&config.tokens) {
        Right::Write
    } else if is_among(&config.read_tokens) {
        Right::Read
    } else {
        Right::None
    }
}
