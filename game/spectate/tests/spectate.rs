//! Real sockets on loopback. No test here is timed: the `spectators` benchmark measures the lag.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use botscope_sim::{Match, Setup};
use botscope_spectate::{Error, Host, News, SEATS, Spectator};
use botscope_trace::{Assembler, Draft, Frame, Header};
use botscope_world::Level;

const GREETING: &[u8] = b"BOTSCOPE\x01\0\0\0";

static MATCH: LazyLock<(Arc<Header>, Vec<Arc<Frame>>)> = LazyLock::new(|| {
    let mut game = Match::new(Level::open("quarry").unwrap(), Setup::default()).unwrap();
    let header = Arc::new(game.header());
    let (mut assembler, mut draft) = (Assembler::new(header.clone()), Draft::new());
    let frames = (0..900).map(|_| {
        game.step(&mut draft);
        assembler.apply(draft.to_update()).unwrap()
    });
    (header, frames.collect())
});

fn host_at(address: &str) -> Host {
    let host = Host::listen(address).unwrap();
    host.begin(MATCH.0.clone());
    host
}

struct Watcher(Receiver<News>, #[allow(dead_code)] Spectator);

impl Watcher {
    fn try_join(address: impl ToString) -> Result<Self, Error> {
        let (tell, news) = mpsc::channel();
        Spectator::join(&address.to_string(), move |news| drop(tell.send(news))).map(|it| Self(news, it))
    }

    fn join(host: &Host) -> Self {
        let watcher = Self::try_join(host.address()).unwrap();
        assert!(matches!(watcher.next(), News::Match(header) if header == MATCH.0));
        watcher
    }

    fn next(&self) -> News {
        self.0.recv_timeout(Duration::from_secs(120)).unwrap()
    }

    #[track_caller]
    fn sees(&self, frame: &Frame) {
        match self.next() {
            News::Frame(seen) => assert_eq!(*seen, *frame),
            other => panic!("{other:?}"),
        }
    }
}

fn caller(host: &Host, says: &[u8]) -> TcpStream {
    let mut socket = TcpStream::connect(host.address()).unwrap();
    socket.write_all(says).unwrap();
    socket
}

/// Sends the match, with no watcher more than 100 ms of it behind.
fn play_to(host: &Host, watchers: &[Watcher]) {
    host.send(MATCH.1[0].clone());
    watchers.iter().for_each(|watcher| watcher.sees(&MATCH.1[0]));
    for frames in MATCH.1[1..].chunks(5) {
        frames.iter().for_each(|frame| host.send(frame.clone()));
        watchers.iter().for_each(|watcher| frames.iter().for_each(|frame| watcher.sees(frame)));
    }
}

#[test]
fn fifteen_spectators_see_every_frame_while_a_sixteenth_is_stalled() {
    let host = host_at("0");
    let mut stalled = caller(&host, GREETING);
    play_to(&host, &Vec::from_iter((0..15).map(|_| Watcher::join(&host))));

    drop(host);
    let mut waiting = Vec::new();
    stalled.read_to_end(&mut waiting).unwrap();
    let frames = waiting.windows(6).filter(|bytes| bytes == b"\xa5Frame").count();
    assert!(waiting.starts_with(GREETING) && frames < MATCH.1.len() / 2, "it was not stalled: {frames}");
}

#[test]
fn silent_and_babbling_callers_take_no_seat_and_disturb_nobody() {
    let host = host_at("0");
    let _silent = Vec::from_iter((0..100).map(|_| caller(&host, b"")));
    let _mumbling = caller(&host, &GREETING[..5]);
    let mut babbling = caller(&host, b"GET / HTTP/1.1\r\n\r\n");
    let _greeting_then_babbling = caller(&host, &[GREETING, &[0xff; 20_000]].concat());
    play_to(&host, &[Watcher::join(&host)]);
    assert!(host.spectators() <= 2);
    assert_eq!(babbling.read(&mut [0]).unwrap_or(0), 0);
}

#[test]
fn a_late_spectator_starts_with_the_whole_of_the_newest_frame() {
    let host = host_at("0");
    MATCH.1[..700].iter().for_each(|frame| host.send(frame.clone()));
    let watcher = Watcher::join(&host);
    watcher.sees(&MATCH.1[699]);
    host.send(MATCH.1[700].clone());
    watcher.sees(&MATCH.1[700]);
}

#[test]
fn a_spectator_follows_the_host_to_its_next_match_and_through_a_restart() {
    let host = host_at("0");
    let (watcher, address) = (Watcher::join(&host), host.address().to_string());
    host.begin(Header::new(30.0).into());
    assert!(matches!(watcher.next(), News::Match(header) if header.tick_hz == 30.0));

    drop(host);
    assert!(matches!(watcher.next(), News::Lost(Error::Closed)));
    let host = host_at(&address);
    host.send(MATCH.1[5].clone());
    while !matches!(watcher.next(), News::Match(_)) {}
    watcher.sees(&MATCH.1[5]);
}

#[test]
fn a_full_host_says_so_until_someone_leaves() {
    let host = Host::listen("0").unwrap();
    let mut seated = Vec::from_iter((0..SEATS).map(|_| Watcher::try_join(host.address()).unwrap()));
    let refusal = Watcher::try_join(host.address()).err().unwrap();
    assert_eq!(refusal.to_string(), "the host is full: all 32 seats are taken");

    seated.pop();
    let tries = (0..1200).map(|_| thread::sleep(Duration::from_millis(100)));
    assert!(tries.into_iter().any(|()| Watcher::try_join(host.address()).is_ok()));
}

#[test]
fn a_host_tells_another_version_its_own_and_hangs_up() {
    let mut answer = Vec::new();
    let host = host_at("0");
    caller(&host, b"BOTSCOPE\x02\0\0\0").read_to_end(&mut answer).unwrap();
    assert!(answer == GREETING);
}

#[test]
fn a_spectator_says_what_is_wrong_with_a_host() {
    for (answer, complaint) in [
        (b"BOTSCOPE\x07\0\0\0".to_vec(), "the host speaks version 7"),
        (b"HTTP/1.1 400 Bad Request".to_vec(), "is not a hosted Botscope game"),
        ([GREETING, &[0xff; 8]].concat(), "a message of 4294967295 bytes"),
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        thread::spawn(move || {
            let (mut socket, _) = listener.accept().unwrap();
            socket.read_exact(&mut [0; 12]).and_then(|()| socket.write_all(&answer)).unwrap();
        });
        let said = Watcher::try_join(address).err().unwrap().to_string();
        assert!(said.contains(complaint), "{said}");
    }
}
