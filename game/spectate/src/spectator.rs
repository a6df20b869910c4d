//! The watching end.

use std::io::{self, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use botscope_trace::{Assembler, Frame, Header};

use crate::wire::{self, Greeting, Message, PATIENCE, VERSION};
use crate::{Error, address};

const RETRY: Duration = Duration::from_millis(500);

type Link = BufReader<TcpStream>;

#[derive(Debug)]
pub enum News {
    /// A match has begun, or has been joined again.
    Match(Arc<Header>),
    Frame(Arc<Frame>),
    /// The spectator keeps trying to join again…
    Lost(Error),
    /// …until it has.
    Rejoined,
}

/// Watches on a thread of its own until it is dropped.
pub struct Spectator {
    has_left: Arc<AtomicBool>,
}

impl Spectator {
    /// Waits for the host's answer.
    pub fn join(address: &str, mut tell: impl FnMut(News) + Send + 'static) -> Result<Self, Error> {
        let (mut link, address) = (Ok(connect(address)?), address.to_owned());
        let has_left = Arc::<AtomicBool>::default();
        let flag = has_left.clone();
        thread::Builder::new().name("watching".into()).spawn(move || {
            let stays = || !flag.load(Ordering::Relaxed);
            while let Err(error) = link.and_then(|link| follow(link, &mut tell, stays)) {
                tell(News::Lost(error));
                thread::sleep(RETRY);
                if !stays() {
                    break;
                }
                link = connect(&address).inspect(|_| tell(News::Rejoined));
            }
        })?;
        Ok(Self { has_left })
    }
}

impl Drop for Spectator {
    fn drop(&mut self) {
        self.has_left.store(true, Ordering::Relaxed);
    }
}

fn connect(address: &str) -> Result<Link, Error> {
    let mut link = dial(address).map_err(|cause| Error::Connect { address: address.into(), cause })?;
    let mut greeting = Greeting::default();
    let not_a_game = || Error::NotAGame { address: address.into() };
    match link.read_exact(&mut greeting).ok().and_then(|()| wire::version_in(&greeting)) {
        Some(VERSION) => {}
        Some(other) => return Err(Error::Version(other)),
        None => return Err(not_a_game()),
    }
    match Message::read(&mut link)? {
        Message::Welcome => Ok(link),
        Message::Full { seats } => Err(Error::Full(seats)),
        _ => Err(not_a_game()),
    }
}

fn dial(address: &str) -> io::Result<Link> {
    let mut socket = Err(io::Error::other("the name has no address"));
    for candidate in address::resolve(address)? {
        socket = socket.or_else(|_| TcpStream::connect_timeout(&candidate, PATIENCE));
    }
    let mut socket = socket?;
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.write_all(&wire::greeting())?;
    Ok(BufReader::new(socket))
}

/// Passes messages on for as long as the spectator `stays`.
fn follow(mut link: Link, tell: &mut impl FnMut(News), stays: impl Fn() -> bool) -> Result<(), Error> {
    let mut assembler = None;
    while stays() {
        match (Message::read(&mut link)?, &mut assembler) {
            (Message::Match(header), _) => {
                header.check().map_err(io::Error::other)?;
                assembler = Some(Assembler::new(header.clone()));
                tell(News::Match(header));
            }
            (Message::Frame(update), Some(assembler)) => {
                tell(News::Frame(assembler.apply(*update).map_err(io::Error::other)?));
            }
            (Message::Heartbeat, _) => {}
            (Message::Closed, _) => return Err(Error::Closed),
            _ => return Err(io::Error::other("it spoke out of turn").into()),
        }
    }
    Ok(())
}
