//! Tokens, and the cookie that stands for one in a browser.

use axum::{
    extract::Request,
    http::{HeaderMap, header},
};
use botscope_api::{ROOT, TOKEN_VARIABLE};
use serde::Serialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use crate::{
    Config,
    error::{Result, http_error, require},
};

const COOKIE: &str = "botscope=";
const COOKIE_SECONDS: u32 = 90 * 24 * 3600;

/// The routes that hold no data, and so need no token.
pub(super) const OPEN: [&str; 3] = ["/health", "/openapi.json", "/access"];

#[derive(Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Right {
    None,
    Read,
    Write,
}

pub(super) fn check(config: &Config, request: &Request) -> Result<()> {
    if request.uri().path().strip_prefix(ROOT).is_none_or(|route| OPEN.contains(&route)) {
        return Ok(());
    }
    match right_of_request(config, request.headers()) {
        Right::None if request.headers().contains_key(header::AUTHORIZATION) => {
            Err(http_error!(UNAUTHORIZED, "that is not one of this server's tokens"))
        }
        Right::None => Err(http_error!(
            UNAUTHORIZED,
            "a token is needed: set {TOKEN_VARIABLE}, or send \"Authorization: Bearer TOKEN\""
        )),
        right => {
            require!(
                right == Right::Write || request.method().is_safe(),
                FORBIDDEN,
                "this token can only read"
            );
            Ok(())
        }
    }
}

pub fn right_of_request(config: &Config, headers: &HeaderMap) -> Right {
    let texts = |name| headers.get_all(name).iter().filter_map(|value| value.to_str().ok());
    let bearer = texts(header::AUTHORIZATION).filter_map(|value| value.split_once(' '));
    let mut tokens = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    if let Some((_, token)) = tokens.next() {
        return right_of_token(config, token);
    }
    let mut cookies = texts(header::COOKIE).flat_map(|value| value.split(';'));
    right_of_stamp(config, cookies.find_map(|cookie| cookie.trim().strip_prefix(COOKIE)).unwrap_or_default())
}

pub fn right_of_token(config: &Config, token: &str) -> Right {
    right_of_stamp(config, &stamp(token))
}

/// A `Set-Cookie` value that signs a browser in, or with no token, out.
pub fn cookie_for(token: Option<&str>) -> String {
    let (value, seconds) = token.map_or((String::new(), 0), |token| (stamp(token), COOKIE_SECONDS));
    format!("{COOKIE}{value}; Max-Age={seconds}; Path={ROOT}; HttpOnly; SameSite=Strict")
}

fn right_of_stamp(config: &Config, given: &str) -> Right {
    // Digests are compared, so the time that it takes says nothing of how much of a guess was right.
    let is_among =
        |tokens: &[String]| tokens.iter().any(|it| Sha256::digest(stamp(it)) == Sha256::digest(given));
    if !config.has_tokens() || is_among(&config.tokens) {
        Right::Write
    } else if is_among(&config.read_tokens) {
        Right::Read
    } else {
        Right::None
    }
}

/// What a cookie holds in place of the token.
fn stamp(token: &str) -> String {
    Sha256::digest(token.trim()).iter().map(|byte| format!("{byte:02x}")).collect()
}
