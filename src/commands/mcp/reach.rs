//! Which recordings an assistant can name.

use anyhow::{Context, Result, bail, ensure};
use botscope_api::Client;
use botscope_store::{Location, Recording};

#[derive(Clone)]
pub struct Reach {
    /// What the command line named.
    pub location: Option<Location>,
    pub server: Option<Client>,
}

impl Reach {
    pub fn new(location: Option<Location>) -> Result<Self> {
        let server = match &location {
            Some(Location::Url(url)) => Some(Client::new(url)?),
            Some(Location::Path(path)) => {
                ensure!(path.exists(), "{} does not exist", path.display());
                None
            }
            None => None,
        };
        Ok(Self { location, server })
    }

    /// No server but the user's own is asked, since each request carries the user's token.
    pub fn open(&self, name: Option<&str>) -> Result<Recording> {
        let location = match (name.map(Location::new), &self.server) {
            (None, _) => {
                let given = self.location.clone().filter(|location| !location.is_collection());
                given.context("recording: name one of those that list_sessions gives")?
            }
            (Some(Location::Url(url)), Some(server)) if Client::new(&url)?.server() == server.server() => {
                Location::Url(url)
            }
            (Some(Location::Url(url)), _) => {
                bail!("recording: {url} is on a server that `botscope mcp` was not started with")
            }
            (Some(path), Some(server)) if botscope_api::is_session_id(&path.to_string()) => {
                Location::Url(server.session(&path.to_string())?.url())
            }
            (Some(path), _) => path,
        };
        Ok(Recording::open(&location, botscope_api::connect)?)
    }
}
