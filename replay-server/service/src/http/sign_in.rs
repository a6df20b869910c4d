//! A browser's sign-in: a random cookie, which counts only while the server remembers it.

use axum::http::{HeaderMap, Uri, header};
use botscope_api::ROOT;
use rand::{TryRng, rngs::SysRng};
use sha2::{Digest, Sha256};

use crate::{
    app::App,
    error::{HttpError, Result},
    limits,
};

/// Browsers share a host's cookies among its ports, so the port follows this in the name.
const COOKIE: &str = "botscope-";
/// Of the servers on one host. More would let one request cost many queries.
const MOST_COOKIES: usize = 32;

struct SignIn<'a> {
    cookie_name: &'a str,
    token: &'a str,
    digest: Vec<u8>,
}

/// Returns the `Set-Cookie` value. `token` must be one of the server's.
pub async fn begin(app: &App, headers: &HeaderMap, token: &str) -> Result<String> {
    end(app, headers).await?;
    let mut secret = [0; 32];
    SysRng.try_fill_bytes(&mut secret).map_err(HttpError::internal)?;
    let secret: String = secret.iter().map(|byte| format!("{byte:02x}")).collect();
    app.store.sign_in(&digest(&secret, token.trim())).await?;

    // Behind a proxy, only `Origin` has the address that the browser knows the server by.
    let address = [header::ORIGIN, header::HOST]
        .iter()
        .find_map(|name| headers.get(name)?.to_str().ok()?.parse::<Uri>().ok())
        .unwrap_or_default();
    let (usual_port, secure) =
        if address.scheme_str() == Some("https") { (443, "; Secure") } else { (80, "") };
    let name = format!("{COOKIE}{}", address.port_u16().unwrap_or(usual_port));
    Ok(cookie(&name, &secret, limits::SIGN_IN.as_secs()) + secure)
}

/// Returns the `Set-Cookie` value that removes the cookie, if there was a sign-in.
pub async fn end(app: &App, headers: &HeaderMap) -> Result<Option<String>> {
    let Some(sign_in) = find(app, headers).await? else { return Ok(None) };
    app.store.sign_out(&sign_in.digest).await?;
    Ok(Some(cookie(sign_in.cookie_name, "", 0)))
}

/// The token that the browser signed in with, if the server still has that.
pub(super) async fn token_of<'a>(app: &'a App, headers: &'a HeaderMap) -> Result<Option<&'a str>> {
    Ok(find(app, headers).await?.map(|sign_in| sign_in.token))
}

async fn find<'a>(app: &'a App, headers: &'a HeaderMap) -> Result<Option<SignIn<'a>>> {
    for (cookie_name, secret) in cookies(headers) {
        for token in app.config.tokens.iter().chain(&app.config.read_tokens) {
            let digest = digest(secret, token);
            if app.store.is_signed_in(&digest).await? {
                return Ok(Some(SignIn { cookie_name, token, digest }));
            }
        }
    }
    Ok(None)
}

/// The name and value of each that may be this server's.
fn cookies(headers: &HeaderMap) -> Vec<(&str, &str)> {
    let lines = headers.get_all(header::COOKIE).iter().filter_map(|value| value.to_str().ok());
    let cookies = lines.flat_map(|line| line.split(';')).filter_map(|cookie| cookie.trim().split_once('='));
    cookies.filter(|(name, _)| name.starts_with(COOKIE)).take(MOST_COOKIES).collect()
}

fn digest(secret: &str, token: &str) -> Vec<u8> {
    Sha256::digest(format!("{secret} {token}")).to_vec()
}

fn cookie(name: &str, value: &str, seconds: u64) -> String {
    format!("{name}={value}; Max-Age={seconds}; Path={ROOT}; HttpOnly; SameSite=Strict")
}
