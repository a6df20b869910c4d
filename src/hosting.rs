//! Letting spectators watch a match.

use anyhow::Result;
use botscope_spectate::{Host, USUAL_ADDRESS};

use crate::open;

#[derive(Clone, Default, clap::Args)]
pub struct Hosting {
    /// Let `botscope watch` follow it, in real time. Only an address such as 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = USUAL_ADDRESS)]
    host: Option<String>,
}

impl Hosting {
    pub fn listen(&self) -> Result<Option<Host>> {
        let Some(address) = &self.host else { return Ok(None) };
        let host = Host::listen(address)?;
        say!("Hosting: botscope watch {}", host.address());
        if !host.address().ip().is_loopback() {
            open::warn("anyone who can reach this address can watch".into());
        }
        Ok(Some(host))
    }
}
