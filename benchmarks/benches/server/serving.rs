//! The server in a process of its own, so that its time and memory are measured alone. Linux only.

use std::{
    env, fs,
    io::{self, BufRead, BufReader},
    path::Path,
    process::{Child, Command, ExitCode, Stdio},
};

use botscope_api::Client;
use botscope_service::{Config, Server};

/// The unit of the times in `/proc/PID/stat`.
const TICKS_PER_SECOND: f64 = 100.0;

/// Serves until standard input ends.
pub fn serve(data: &Path) -> ExitCode {
    let server = Server::start(Config::new(data)).unwrap();
    println!("{}", server.url());
    io::read_to_string(io::stdin()).unwrap();
    ExitCode::SUCCESS
}

pub struct Serving {
    process: Child,
    pub client: Client,
}

impl Serving {
    pub fn start(data: &Path) -> Self {
        let mut command = Command::new(env::current_exe().unwrap());
        let mut process =
            command.arg("serve").arg(data).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, client: Client::new(&url).unwrap() }
    }

    pub fn cpu_seconds(&self) -> f64 {
        let stat = self.fact("stat");
        let user_and_system = stat.rsplit(')').next().unwrap().split_whitespace().skip(11).take(2);
        user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_PER_SECOND
    }

    pub fn peak_megabytes(&self) -> f64 {
        botscope_benchmarks::peak_megabytes_in(&self.fact("status"))
    }

    fn fact(&self, name: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{name}", self.process.id())).unwrap()
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        // Waiting closes its standard input.
        self.process.wait().unwrap();
    }
}
