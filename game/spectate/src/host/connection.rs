//! One spectator's thread, which is the only one that ever waits for that spectator.

use std::io::{self, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use botscope_trace::Update;
use socket2::SockRef;

use super::latest_frames::{Due, LatestFrames, Sent};
use crate::wire::{Message, PATIENCE};

/// Over a slow link, whatever waits in the socket is lag. This is about a third of a second.
const SEND_BUFFER_BYTES: usize = 64 << 10;

pub(super) struct Connection {
    socket: TcpStream,
    thread: JoinHandle<io::Result<()>>,
}

impl Connection {
    pub fn start(socket: TcpStream, latest: Arc<LatestFrames>) -> io::Result<Self> {
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(PATIENCE))?;
        SockRef::from(&socket).set_send_buffer_size(SEND_BUFFER_BYTES)?;
        let own = socket.try_clone()?;
        let thread = thread::Builder::new().name("spectator".into()).spawn(move || serve(own, &latest))?;
        Ok(Self { socket, thread })
    }

    pub fn is_open(&self) -> bool {
        !self.thread.is_finished()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // This wakes a thread that is waiting to write. It fails only if the spectator has gone.
        let _ = self.socket.shutdown(Shutdown::Write);
    }
}

fn serve(mut socket: TcpStream, latest: &LatestFrames) -> io::Result<()> {
    let mut send = |message: Message| socket.write_all(&message.encode()?);
    let mut sent = Sent::default();
    send(Message::Welcome)?;
    loop {
        match latest.wait_for_more(&sent) {
            Due::Match(header) => {
                send(Message::Match(header.clone()))?;
                sent = Sent { header: Some(header), frame: None };
            }
            Due::Frames(header, frames) => {
                for frame in frames {
                    send(Message::Frame(Update::between(sent.frame.as_deref(), &frame, &header).into()))?;
                    sent.frame = Some(frame);
                }
            }
            Due::Heartbeat => send(Message::Heartbeat)?,
            Due::Closed => return send(Message::Closed),
        }
    }
}
