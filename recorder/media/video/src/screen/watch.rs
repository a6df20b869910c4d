//! The thread that takes pictures at a steady pace, and the one that encodes them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use ffmpeg_next::codec::Context;
use ffmpeg_next::format::Pixel;
use ffmpeg_next::format::context::Input;
use ffmpeg_next::{Error as Av, Packet, decoder, frame};

use super::area::Sight;
use super::desktop::{Desktop, Target};
use super::piece::{Content, News};
use super::{Area, Piece, Region};
use crate::graph::Graph;
use crate::h264::Encoder;
use crate::{Error, Result, Size};

/// Pictures that may wait for the encoder. Any more are dropped.
const QUEUED_PICTURES: usize = 4;
/// A window that is on show and cannot be read for this long will not get better.
const PATIENCE: Duration = Duration::from_secs(3);
const SOURCE: &str = "buffer@in";
const SINK: &str = "buffersink@out";

/// What the threads share with their owner.
#[derive(Default)]
pub(super) struct Shared {
    pub is_stopped: AtomicBool,
    pub is_resized: AtomicBool,
    pub taken: AtomicU64,
    pub dropped: AtomicU64,
}

pub(super) struct Watcher {
    pub desktop: Arc<Desktop>,
    pub area: Area,
    pub target: Target,
    /// Of the video. A window that takes another size is fitted into it.
    pub size: Size,
    pub rate: f64,
    pub format: Pixel,
    pub shared: Arc<Shared>,
}

impl Watcher {
    /// The last news that it sends is [`News::Ended`].
    pub fn start(self, encoder: Encoder, news: Sender<News>) -> JoinHandle<()> {
        thread::spawn(move || {
            let (pictures, queue) = mpsc::sync_channel(QUEUED_PICTURES);
            let ended = thread::scope(|scope| {
                let encoding = scope.spawn(|| encode(encoder, queue, &news));
                let watched = self.watch(pictures);
                watched.and(encoding.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            });
            let _ = news.send(News::Ended(ended));
        })
    }

    fn watch(mut self, pictures: SyncSender<(Instant, frame::Video)>) -> Result<()> {
        let mut device: Option<Device> = None;
        let (started, mut next_slot) = (Instant::now(), 0_u64);
        let mut last_well = started;
        while !self.shared.is_stopped.load(Relaxed) {
            let due = started + Duration::from_secs_f64(next_slot as f64 / self.rate);
            thread::sleep(due.saturating_duration_since(Instant::now()));
            let slot = ((started.elapsed().as_secs_f64() * self.rate) as u64).max(next_slot);
            self.shared.dropped.fetch_add(slot - next_slot, Relaxed);
            next_slot = slot + 1;

            let shown = match self.desktop.look_at(self.target) {
                Sight::Shown(shown) => shown,
                Sight::Closed if !matches!(self.area, Area::Program(_)) => break,
                Sight::Hidden | Sight::Closed => {
                    // A game may open another window, as when it changes its mode.
                    if let Area::Program(_) = self.area {
                        self.target = self.desktop.find(&self.area)?.unwrap_or(self.target);
                    }
                    (device, last_well) = (None, Instant::now());
                    continue;
                }
            };
            self.shared.is_resized.store(shown.size.even() != self.size, Relaxed);
            let open = device.take().filter(|device| device.shown == shown);
            let taken = open.map_or_else(|| self.open(shown), Ok).and_then(|mut open| {
                let picture = open.take(self.size, self.format)?;
                device = Some(open);
                Ok(picture)
            });
            let counter = match taken.map(|picture| pictures.try_send(picture)) {
                Ok(Ok(())) => &self.shared.taken,
                Ok(Err(TrySendError::Full(_))) => &self.shared.dropped,
                // The encoder has failed, and tells why.
                Ok(Err(TrySendError::Disconnected(_))) => break,
                // The window may have changed since it was looked at.
                Err(_) if last_well.elapsed() < PATIENCE => continue,
                Err(error) => return Err(error),
            };
            counter.fetch_add(1, Relaxed);
            last_well = Instant::now();
        }
        Ok(())
    }

    fn open(&self, shown: Region) -> Result<Device> {
        let has_pointer = !matches!(self.area, Area::Program(_));
        let input = self.desktop.open(self.target, shown, has_pointer).map_err(unreadable())?;
        let parameters = input.stream(0).map(|stream| stream.parameters()).ok_or(Av::StreamNotFound);
        let decoder = parameters.and_then(Context::from_parameters).and_then(|it| it.decoder().video());
        Ok(Device { decoder: decoder.map_err(unreadable())?, input, shown, graph: None })
    }
}

/// Reads pictures of one size and place.
struct Device {
    /// Made for the first picture, which tells its format.
    graph: Option<Graph>,
    decoder: decoder::Video,
    input: Input,
    shown: Region,
}

impl Device {
    /// A picture as the encoder wants it, and when it was on the screen.
    fn take(&mut self, size: Size, format: Pixel) -> Result<(Instant, frame::Video)> {
        let (mut packet, mut raw, mut fitted) =
            (Packet::empty(), frame::Video::empty(), frame::Video::empty());
        let at = Instant::now();
        packet.read(&mut self.input).map_err(unreadable())?;
        let decoded = self.decoder.send_packet(&packet).and_then(|()| self.decoder.receive_frame(&mut raw));
        decoded.map_err(unreadable())?;
        let graph = match &mut self.graph {
            Some(graph) => graph,
            slot => slot.insert(Graph::new(&describe(self.shown.size, raw.format(), size, format))?),
        };
        graph.push(SOURCE, Some(&raw))?;
        graph.pull(SINK, &mut fitted)?.then_some((at, fitted)).ok_or_else(|| unreadable()(Av::Eof))
    }
}

fn unreadable() -> impl FnOnce(Av) -> Error {
    Error::doing("read the screen")
}

/// Fits a picture into `size`, centred on black. In the usual case it only converts the colours.
fn describe(from: Size, from_format: Pixel, size: Size, format: Pixel) -> String {
    let name = |format: Pixel| format.descriptor().map_or("none", |it| it.name());
    let (from_format, format) = (name(from_format), name(format));
    let mut chain = format!("{SOURCE}=video_size={from}:pix_fmt={from_format}:time_base=1/1000000,");
    let fitted = from.fitted_in(size);
    if fitted != from {
        chain += &format!("scale={}:{},", fitted.width, fitted.height);
    }
    if fitted != size {
        let (left, top) = ((size.width - fitted.width) / 2, (size.height - fitted.height) / 2);
        chain += &format!("format={from_format},pad={}:{}:{left}:{top},", size.width, size.height);
    }
    chain + &format!("scale=flags=bilinear:out_color_matrix=bt709:out_range=tv,format={format},{SINK}")
}

fn encode(mut encoder: Encoder, queue: Receiver<(Instant, frame::Video)>, news: &Sender<News>) -> Result<()> {
    // A graphics card gives a picture back a little later, but in order.
    let mut instants = VecDeque::new();
    let send = |packets: Vec<Packet>, instants: &mut VecDeque<Instant>| {
        for (packet, at) in packets.into_iter().zip(std::iter::from_fn(|| instants.pop_front())) {
            let _ = news.send(News::Piece(Piece { at, content: Content::Picture(packet) }));
        }
    };
    let mut last_key: Option<Instant> = None;
    for (number, (at, picture)) in (0..).zip(queue) {
        let is_key = last_key.is_none_or(|last| at - last >= Piece::BETWEEN_KEYFRAMES);
        last_key = if is_key { Some(at) } else { last_key };
        instants.push_back(at);
        send(encoder.encode(picture, number, is_key)?, &mut instants);
    }
    send(encoder.finish()?, &mut instants);
    Ok(())
}
