use std::{
    io::{self, IsTerminal},
    net::{SocketAddr, ToSocketAddrs},
    path::PathBuf,
    process::ExitCode,
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use botscope_edit::ByteSize;
use botscope_service::{Config, Server};
use tracing_subscriber::EnvFilter;

use crate::{data_folder, print, progress};

/// Run the replay server, which keeps a team's sessions and serves them to commands and browsers
///
/// It logs to standard error; RUST_LOG=tower_http=debug adds each request.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  botscope serve
  BOTSCOPE_TOKEN=$(cat token) botscope serve --data /srv/botscope --listen 0.0.0.0:7878 --keep-for 30days")]
pub struct Args {
    #[command(flatten)]
    data: Data,
    /// Port 0 picks a free one. Any address but loopback needs a token
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7878", value_parser = address)]
    listen: SocketAddr,
    /// Require this token, which allows everything; may be repeated
    #[arg(long = "token", value_name = "TOKEN", env = "BOTSCOPE_TOKEN", hide_env_values = true)]
    tokens: Vec<String>,
    /// A token that can only read; may be repeated
    #[arg(long = "read-token", value_name = "TOKEN", env = "BOTSCOPE_READ_TOKEN", hide_env_values = true)]
    read_tokens: Vec<String>,
    /// Delete sessions that were received longer ago, such as 30days, unless they have the tag `keep`
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    keep_for: Option<Duration>,
    /// Delete the oldest sessions until traces and video fit in this, such as 500GB
    #[arg(long, value_name = "SIZE")]
    keep_size: Option<ByteSize>,
    /// Mark a live session as incomplete once nothing has come for this long
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = humantime::parse_duration)]
    idle: Duration,
}

#[derive(clap::Args)]
pub struct Data {
    /// The folder that holds all that the server stores [default: `server` in Botscope's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Data {
    pub fn folder(self) -> Result<PathBuf> {
        self.data.map_or_else(|| Ok(data_folder::root()?.join("server")), Ok)
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn,botscope_service=info".into());
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_target(false).with_writer(io::stderr);
    // Left to itself it heeds `NO_COLOR`, and colours a file too.
    let log = if io::stderr().is_terminal() { log } else { log.with_ansi(false) };
    log.log_internal_errors(false).init();

    // A variable that is set to nothing is as good as unset.
    let given = |tokens: Vec<String>| tokens.into_iter().filter(|token| !token.is_empty()).collect();
    let data = args.data.folder()?;
    let config = Config {
        listen: args.listen,
        tokens: given(args.tokens),
        read_tokens: given(args.read_tokens),
        abandoned_after: args.idle,
        keep_for: args.keep_for,
        keep_bytes: args.keep_size.map(|size| size.0),
        ..Config::new(&data)
    };
    // The first call installs the handler, so that Ctrl-C is heard while the server starts.
    progress::interrupted();
    let server = Server::start(config)?;
    say!("Serving {} until Ctrl-C, at:", data.display());
    print::line(server.url())?;
    while !progress::interrupted() {
        thread::sleep(Duration::from_millis(50));
    }
    say!("Stopping once the requests under way are answered");
    drop(server);
    Ok(ExitCode::SUCCESS)
}

fn address(text: &str) -> Result<SocketAddr> {
    let found = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    found.context("write an address and a port, such as 127.0.0.1:7878")
}
