//! Letting spectators in. A caller gets no thread until it has greeted the host.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::connection::Connection;
use super::latest_frames::LatestFrames;
use crate::wire::{self, Greeting, Message, PATIENCE, VERSION};

/// How many can watch at once.
pub const SEATS: usize = 32;

const ROUND: Duration = Duration::from_millis(20);
/// Past this many callers that have yet to speak, the one that has waited longest is sent away.
const QUEUE: usize = 64;
/// When the game closes, spectators get this long for its last frames.
const FAREWELL: Duration = Duration::from_millis(500);

/// Runs until the game closes. The listener must not block.
pub(super) fn run(listener: &TcpListener, latest: &Arc<LatestFrames>) {
    let (mut callers, mut connections) = (VecDeque::new(), Vec::new());
    while !latest.is_closed() {
        let arrivals = listener.incoming().take(QUEUE).map_while(Result::ok);
        let arrivals = arrivals.filter(|socket| socket.set_nonblocking(true).is_ok());
        callers.extend(arrivals.map(|socket| (socket, Instant::now())));
        connections.retain(Connection::is_open);
        for (mut socket, since) in std::mem::take(&mut callers) {
            match version_of(&mut socket) {
                Ok(Some(version)) => {
                    connections.extend(answer(socket, version, connections.len(), latest).ok().flatten())
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock && since.elapsed() < PATIENCE => {
                    callers.push_back((socket, since));
                }
                Ok(None) | Err(_) => {}
            }
        }
        callers.drain(..callers.len().saturating_sub(QUEUE));
        latest.set_watchers(connections.len());
        thread::sleep(ROUND);
    }
    let closed = Instant::now();
    while connections.iter().any(Connection::is_open) && closed.elapsed() < FAREWELL {
        thread::sleep(ROUND);
    }
}

/// `None` if the caller said something else. `WouldBlock` until it has said enough to tell.
fn version_of(socket: &mut TcpStream) -> io::Result<Option<u32>> {
    let mut greeting = Greeting::default();
    if (1..greeting.len()).contains(&socket.peek(&mut greeting)?) {
        return Err(ErrorKind::WouldBlock.into());
    }
    socket.read_exact(&mut greeting)?;
    Ok(wire::version_in(&greeting))
}

fn answer(
    mut socket: TcpStream,
    version: u32,
    seated: usize,
    latest: &Arc<LatestFrames>,
) -> io::Result<Option<Connection>> {
    socket.write_all(&wire::greeting())?;
    if version != VERSION {
        return Ok(None);
    }
    if seated >= SEATS {
        socket.write_all(&Message::Full { seats: SEATS }.encode()?)?;
        return Ok(None);
    }
    Connection::start(socket, latest.clone()).map(Some)
}
