//! Certificates, and the proxies that the environment names.

use std::{
    io::{BufRead, BufReader},
    net::TcpListener,
    sync::mpsc::{self, Receiver},
    thread,
};

use botscope_service::{Config, Server};

use crate::{
    clip::record_a_stuck_bot,
    marked::{self, SIZE},
    nginx::Nginx,
    run::Desk,
};

const TOKEN: &str = "a-token-that-must-not-leak";

/// A proxy that only tells the first line of each request.
fn listening_proxy() -> (String, Receiver<String>) {
    let (listener, (sender, heard)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        let mut first_lines =
            listener.incoming().flatten().filter_map(|it| BufReader::new(it).lines().next()?.ok());
        first_lines.try_for_each(|line| sender.send(line))
    });
    (url, heard)
}

#[test]
fn a_private_authority_is_trusted_when_told_and_no_proxy_sees_the_token() {
    let desk = Desk::new();
    record_a_stuck_bot(&desk.path("match"));
    let server =
        Server::start(Config { tokens: vec![TOKEN.into()], ..Config::new(desk.path("data")) }).unwrap();
    let (nginx, (proxy, heard)) = (Nginx::start(&server.url()), listening_proxy());
    let run = |args: &[&str], is_trusted: bool| {
        let mut command = desk.command(args);
        command.envs(["http_proxy", "https_proxy", "ALL_PROXY"].map(|name| (name, &proxy)));
        command.env_remove("no_proxy").env_remove("NO_PROXY").env("BOTSCOPE_TOKEN", TOKEN);
        let output = command.envs(is_trusted.then(|| ("SSL_CERT_FILE", nginx.authority()))).output().unwrap();
        let said = if is_trusted { &output.stdout } else { &output.stderr };
        assert_eq!(output.status.success(), is_trusted, "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(said).trim().to_owned()
    };

    let encrypted = format!("https://127.0.0.1:{}", nginx.manual_port);
    assert!(run(&["upload", "match", "--server", &encrypted], false).contains("SSL_CERT_FILE"));
    for server in [encrypted, server.url()] {
        let session = run(&["upload", "match", "--server", &server], true);
        run(&["clip", &session, "--keep", "0.5-1", "--force", "-o", "out.mp4"], true);
        assert_eq!(marked::numbers(&desk.path("out.mp4"), SIZE), Vec::from_iter((30..60).step_by(2)));
    }
    assert_eq!(heard.try_recv().ok(), None);
}

#[test]
fn plain_http_to_another_host_goes_through_no_proxy_but_its_own() {
    let desk = Desk::new();
    let config = Config { tokens: vec![TOKEN.into()], ..Config::new(desk.path("data")) };
    let server = Server::start(config).unwrap();
    let (nginx, (proxy, heard)) = (Nginx::start(&server.url()), listening_proxy());
    // It is not loopback by its name, and still leads to our nginx.
    let host = format!("0.0.0.0:{}", nginx.bare_port);
    let lists_with = |variable: &str| {
        let mut command = desk.command(&["sessions", "--server", &format!("http://{host}")]);
        for name in ["http_proxy", "https_proxy", "all_proxy", "no_proxy"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        command.env(variable, &proxy).env("BOTSCOPE_TOKEN", TOKEN).output().unwrap().status.success()
    };
    assert!(lists_with("HTTPS_PROXY"));
    assert_eq!(heard.try_recv().ok(), None);
    assert!(!lists_with("http_proxy"));
    assert!(heard.recv().unwrap().contains(&host));
}
