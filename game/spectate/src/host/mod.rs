//! The game's end.

mod door;
mod seat;
mod shelf;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use botscope_trace::{Frame, Header};

use crate::{Error, address};
use shelf::Shelf;

/// How many can watch at once.
pub const SEATS: usize = 32;

/// Dropping it tells the spectators that the game has closed.
pub struct Host {
    address: SocketAddr,
    shelf: Arc<Shelf>,
    door: Option<JoinHandle<()>>,
}

impl Host {
    /// Anyone who can reach the address can watch. Port 0 picks a free one.
    pub fn listen(address: &str) -> Result<Self, Error> {
        let start = || -> io::Result<Self> {
            let listener = TcpListener::bind(&*address::resolve(address)?)?;
            listener.set_nonblocking(true)?;
            let (address, shelf) = (listener.local_addr()?, Arc::<Shelf>::default());
            let shared = shelf.clone();
            let door =
                thread::Builder::new().name("door".into()).spawn(move || door::keep(&listener, &shared))?;
            Ok(Self { address, shelf, door: Some(door) })
        };
        start().map_err(|cause| Error::Listen { address: address.into(), cause })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn spectators(&self) -> usize {
        self.shelf.watchers()
    }

    /// Starts a match. Spectators stay from one to the next.
    pub fn begin(&self, header: Arc<Header>) {
        self.shelf.begin(header);
    }

    /// Never waits for the network.
    pub fn send(&self, frame: Arc<Frame>) {
        self.shelf.put(frame);
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.shelf.close();
        // A door that panicked has said so, and there is nothing left to close.
        let _ = self.door.take().map(JoinHandle::join);
    }
}
