//! Addresses as people type them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

/// Only this machine can reach it.
pub const USUAL_ADDRESS: &str = "127.0.0.1:7879";
const USUAL_PORT: u16 = 7879;

/// Takes `name:port`, a name alone, or a port alone, which is on this machine.
pub(crate) fn resolve(typed: &str) -> io::Result<Vec<SocketAddr>> {
    let typed = typed.trim();
    if let Ok(port) = typed.strip_prefix(':').unwrap_or(typed).parse::<u16>() {
        return Ok(vec![(Ipv4Addr::LOCALHOST, port).into()]);
    }
    let bare = typed.trim_start_matches('[').trim_end_matches(']');
    let found = match bare.parse::<IpAddr>() {
        Ok(ip) => return Ok(vec![(ip, USUAL_PORT).into()]),
        Err(_) if typed.contains(':') => typed.to_socket_addrs()?,
        Err(_) => (typed, USUAL_PORT).to_socket_addrs()?,
    };
    Ok(found.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_out_is_this_machine_and_the_usual_port() {
        for (typed, meant) in [
            ("9000", "127.0.0.1:9000"),
            (" :9000 ", "127.0.0.1:9000"),
            ("127.0.0.1", USUAL_ADDRESS),
            ("::1", "[::1]:7879"),
            ("[::1]:80", "[::1]:80"),
        ] {
            assert_eq!(resolve(typed).unwrap(), [meant.parse().unwrap()], "{typed}");
        }
        assert!(resolve("127.0.0.1:99999").is_err());
    }
}
