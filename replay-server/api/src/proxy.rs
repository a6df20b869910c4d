//! Which proxy leads to a server, by the variables that curl reads.
//!
//! ureq would take any of them for any scheme, and so send a token over plain HTTP to a proxy that
//! was named only for HTTPS.

use std::net::IpAddr;

use ureq::{Proxy, ProxyProtocol};

/// `variable` reads the environment. A proxy that is no HTTP proxy is passed over.
pub(crate) fn choose(scheme: &str, host: &str, variable: impl Fn(&str) -> Option<String>) -> Option<Proxy> {
    let set = |name: &str| {
        [name.to_owned(), name.to_uppercase()]
            .iter()
            .filter_map(|name| variable(name))
            .find(|it| !it.is_empty())
    };
    let host = host.trim_matches(['[', ']']).to_lowercase();
    let is_local = host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback());
    if is_local || set("no_proxy").is_some_and(|list| list.split(',').any(|entry| covers(entry, &host))) {
        return None;
    }
    let proxy = Proxy::new(&set(&format!("{scheme}_proxy")).or_else(|| set("all_proxy"))?).ok()?;
    matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https).then_some(proxy)
}

/// An entry of `no_proxy` is a host with all that are under it, or how addresses start, as `10.0.*`.
fn covers(entry: &str, host: &str) -> bool {
    let entry = entry.trim().to_lowercase();
    if entry.ends_with(['*', '.']) {
        return host.starts_with(entry.trim_end_matches('*'));
    }
    let domain = entry.trim_start_matches(['*', '.']);
    host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_proxy_serves_only_its_own_scheme_and_no_host_that_is_excepted() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = format!("http://{}", listener.local_addr().unwrap());
        for (scheme, host, named_in, excepted, is_used) in [
            ("http", "replays.test", "http_proxy", "", true),
            ("http", "replays.test", "HTTPS_PROXY", "", false),
            ("https", "replays.test", "HTTPS_PROXY", "", true),
            ("https", "replays.test", "http_proxy", "", false),
            ("https", "replays.test", "ALL_PROXY", "", true),
            ("http", "localhost", "http_proxy", "", false),
            ("http", "[::1]", "all_proxy", "", false),
            ("http", "Replays.test", "http_proxy", "other.test, replays.TEST", false),
            ("http", "a.replays.test", "http_proxy", "replays.test", false),
            ("http", "a.replays.test", "http_proxy", "*.replays.test", false),
            ("http", "replays.test", "http_proxy", "plays.test,", true),
            ("http", "replays.test", "http_proxy", "replays.*", false),
            ("http", "replays.test", "http_proxy", "*", false),
        ] {
            let variable = |name: &str| match name {
                "NO_PROXY" => Some(excepted.to_owned()),
                name => (name == named_in).then(|| proxy.clone()),
            };
            let case = format!("{scheme}://{host} with {named_in}, except {excepted:?}");
            assert_eq!(choose(scheme, host, variable).is_some(), is_used, "{case}");
        }
    }
}
