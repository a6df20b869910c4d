//! Letting spectators in. A caller gets no seat and no thread until it has greeted the host.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::SEATS;
use super::seat::Seat;
use super::shelf::Shelf;
use crate::wire::{self, Greeting, Message, PATIENCE, VERSION};

const ROUND: Duration = Duration::from_millis(20);
/// Past this many callers that have yet to speak, the one that has waited longest is sent away.
const QUEUE: usize = 64;
/// When the game closes, spectators get this long for its last frames.
const FAREWELL: Duration = Duration::from_millis(500);

/// Runs until the shelf closes. The listener must not block.
pub(super) fn keep(listener: &TcpListener, shelf: &Arc<Shelf>) {
    let (mut callers, mut seats) = (VecDeque::new(), Vec::new());
    while !shelf.is_closed() {
        let arrivals = listener.incoming().take(QUEUE).map_while(Result::ok);
        let arrivals = arrivals.filter(|socket| socket.set_nonblocking(true).is_ok());
        callers.extend(arrivals.map(|socket| (socket, Instant::now())));
        seats.retain(Seat::is_taken);
        for (mut socket, since) in std::mem::take(&mut callers) {
            match version_of(&mut socket) {
                Ok(Some(version)) => seats.extend(answer(socket, version, seats.len(), shelf).ok().flatten()),
                Err(error) if error.kind() == ErrorKind::WouldBlock && since.elapsed() < PATIENCE => {
                    callers.push_back((socket, since));
                }
                Ok(None) | Err(_) => {}
            }
        }
        callers.drain(..callers.len().saturating_sub(QUEUE));
        shelf.set_watchers(seats.len());
        thread::sleep(ROUND);
    }
    let closed = Instant::now();
    while seats.iter().any(Seat::is_taken) && closed.elapsed() < FAREWELL {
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
    shelf: &Arc<Shelf>,
) -> io::Result<Option<Seat>> {
    socket.write_all(&wire::greeting())?;
    if version != VERSION {
        return Ok(None);
    }
    if seated >= SEATS {
        socket.write_all(&Message::Full { seats: SEATS }.encode()?)?;
        return Ok(None);
    }
    Seat::take(socket, shelf.clone()).map(Some)
}
