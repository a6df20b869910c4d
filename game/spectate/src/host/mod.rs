//! The game's end.

mod accept;
mod connection;
mod latest_frames;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use botscope_trace::{Frame, Header};

use crate::{Error, address};
pub use accept::SEATS;
use latest_frames::LatestFrames;

/// Dropping it tells the spectators that the game has closed.
pub struct Host {
    address: SocketAddr,
    latest: Arc<LatestFrames>,
    acceptor: Option<JoinHandle<()>>,
}

impl Host {
    /// Anyone who can reach the address can watch. Port 0 picks a free one.
    pub fn listen(address: &str) -> Result<Self, Error> {
        let start = || -> io::Result<Self> {
            let listener = TcpListener::bind(&*address::resolve(address)?)?;
            listener.set_nonblocking(true)?;
            let (address, latest) = (listener.local_addr()?, Arc::<LatestFrames>::default());
            let shared = latest.clone();
            let acceptor = thread::Builder::new()
                .name("accept".into())
                .spawn(move || accept::run(&listener, &shared))?;
            Ok(Self { address, latest, acceptor: Some(acceptor) })
        };
        start().map_err(|cause| Error::Listen { address: address.into(), cause })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn spectators(&self) -> usize {
        self.latest.watchers()
    }

    /// Starts a match. Spectators stay from one to the next.
    pub fn begin(&self, header: Arc<Header>) {
        self.latest.begin(header);
    }

    /// Never waits for the network.
    pub fn send(&self, frame: Arc<Frame>) {
        self.latest.put(frame);
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.latest.close();
        // A thread that panicked has said so, and there is nothing left to close.
        let _ = self.acceptor.take().map(JoinHandle::join);
    }
}
