//! Debian's nginx in front of a server, with TLS from a private authority.

#![allow(dead_code, reason = "the tests of two crates each use a part")]

use std::{
    fs,
    net::{TcpListener, TcpStream},
    path::PathBuf,
    process::{Child, Command},
    thread,
    time::Duration,
};

use tempfile::TempDir;

const MANUAL: &str = include_str!("../../../../docs/server.md");

pub struct Nginx {
    /// Of the manual's configuration.
    pub manual_port: u16,
    /// Of one with nothing but `proxy_pass`, on plain HTTP.
    pub bare_port: u16,
    process: Child,
    folder: TempDir,
}

impl Nginx {
    pub fn start(server: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let new_key = "req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";
        for rest in [
            "-subj /CN=Studio -keyout authority.key -out authority.pem",
            "-subj /CN=replays -keyout key.pem -out cert.pem -CA authority.pem -CAkey authority.key \
             -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1",
        ] {
            let arguments = format!("{new_key} {rest}");
            let made =
                Command::new("openssl").args(arguments.split_whitespace()).current_dir(&folder).output();
            assert!(made.expect("this test needs openssl").status.success());
        }
        let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [manual_port, bare_port] = listeners.map(|listener| listener.local_addr().unwrap().port());
        let manual = MANUAL.split_once("```nginx").unwrap().1.split_once("```").unwrap().0;
        let manual = (manual.replace("443", &format!("127.0.0.1:{manual_port}")))
            .replace("/etc/botscope/", "")
            .replace("http://127.0.0.1:7878", server);
        let folders =
            ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|it| format!("{it}_temp_path {it};"));
        let configuration = format!(
            "daemon off; master_process off; pid pid; events {{}}
             http {{ access_log off; {} {manual}
                 server {{ listen 127.0.0.1:{bare_port}; location / {{ proxy_pass {server}; }} }} }}",
            folders.concat()
        );
        fs::write(folder.path().join("nginx.conf"), configuration).unwrap();
        let mut nginx = Command::new("/usr/sbin/nginx");
        nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path());
        let mut process = nginx.spawn().expect("this test needs nginx");
        while TcpStream::connect(("127.0.0.1", bare_port)).is_err() {
            assert!(process.try_wait().unwrap().is_none(), "nginx did not start");
            thread::sleep(Duration::from_millis(20));
        }
        Self { manual_port, bare_port, process, folder }
    }

    pub fn authority(&self) -> PathBuf {
        self.folder.path().join("authority.pem")
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        // This may run during a panic, and must not cause a second.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
