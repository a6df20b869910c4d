//! Refusing what another site's page asks for through a teammate's browser.

use std::net::IpAddr;

use axum::{
    extract::Request,
    http::{Method, uri::Authority},
};
use botscope_api::ROOT;

use crate::{
    Config,
    error::{Result, require},
};

/// The pages send this. Another site's cannot, because a browser first asks for leave, which is never given.
const PAGE_HEADER: &str = "botscope-page";

pub fn check(config: &Config, request: &Request) -> Result<()> {
    let header = |name: &str| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
    let host = header("host");
    // A site that points its own name at this machine would count as the same origin.
    require!(
        config.has_tokens() || host.is_none_or(is_loopback),
        FORBIDDEN,
        "Host: a server with no token answers only as localhost or 127.0.0.1"
    );

    let is_own = match (header("sec-fetch-site"), header("origin")) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        // Browsers send no Sec-Fetch-Site to a plain HTTP address on the network, and a proxy may send a
        // Host of its own. The pages' own files hold no data.
        (None, Some(_)) if header(PAGE_HEADER).is_some() || !request.uri().path().starts_with(ROOT) => true,
        (None, Some(origin)) => origin.split_once("://").map(|(_, authority)| authority) == host,
        (None, None) => true,
    };
    let follows_link = request.method() == Method::GET && header("sec-fetch-dest") == Some("document");
    require!(is_own || follows_link, FORBIDDEN, "another site's page may not use this server");
    Ok(())
}

fn is_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
    })
}
