//! The pictures of the screen on Linux and its like, through X11.

use std::io::IoSlice;
use std::{env, fs, iter};

use ffmpeg_next::Error as Av;
use ffmpeg_next::format::context::Input;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::{ParseError, ReplyError};
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, MapState, Window, WindowClass};
use x11rb::rust_connection::RustConnection;
use x11rb::x11_utils::TryParse;

use super::area::{SMALLEST_SIDE, Sight, choose_title};
use super::device::open_screen;
use super::{Area, Region};
use crate::{Error, Result, Size};

const ON_WAYLAND: &str = "On Wayland, Botscope can record only X11 windows. Start the game as one, by unsetting \
    WAYLAND_DISPLAY for it, and use --window or `botscope run --capture`. Or else record with OBS, and give \
    its file to `botscope clip` or `botscope import --video`";
/// A window manager puts a program's window inside at most this many of its own.
const DEEPEST_FRAME: u32 = 3;

pub struct Desktop {
    connection: RustConnection,
    root: Window,
}

/// The screen, a part of it or a window.
#[derive(Clone, Copy)]
pub struct Target {
    window: Window,
    region: Option<Region>,
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        let (connection, screen) = x11rb::connect(None).map_err(|error| match env::var("DISPLAY") {
            _ if is_wayland() => Error::Screen(ON_WAYLAND.to_owned()),
            Ok(name) if !name.is_empty() => {
                Error::Screen(format!("the display {name} does not open: {error}"))
            }
            _ => Error::Screen("there is no display, as DISPLAY is not set. `xvfb-run` makes one".to_owned()),
        })?;
        let root = connection.setup().roots[screen].root;
        Ok(Self { connection, root })
    }

    /// `None` for a program that has no window yet.
    pub fn find(&self, area: &Area) -> Result<Option<Target>> {
        let window = match area {
            Area::Screen | Area::Region(_) if is_wayland() => {
                return Err(Error::Screen(ON_WAYLAND.to_owned()));
            }
            Area::Screen => return Ok(Some(Target { window: self.root, region: None })),
            Area::Region(region) => return self.part_of_screen(*region).map(Some),
            Area::Window(title) => Some(self.window_called(title)?),
            Area::Program(process) => self.window_of(*process),
        };
        Ok(window.map(|window| {
            self.keep_off_screen(window);
            Target { window, region: None }
        }))
    }

    pub fn look_at(&self, target: Target) -> Sight {
        match self.shown_size(target.window) {
            Ok(Some(size)) => Sight::Shown(target.region.unwrap_or(Region::whole(size))),
            Ok(None) => Sight::Hidden,
            Err(_) => Sight::Closed,
        }
    }

    /// A device that gives a picture of `shown` whenever it is read.
    pub fn open(&self, target: Target, shown: Region, has_pointer: bool) -> Result<Input, Av> {
        let [window, left, top] = [target.window, shown.left, shown.top].map(|it| it.to_string());
        let place = [("window_id", &*window), ("grab_x", &left), ("grab_y", &top)];
        open_screen("x11grab", "", shown.size, has_pointer, &place)
    }

    fn part_of_screen(&self, region: Region) -> Result<Target> {
        let screen = self.shown_size(self.root).ok().flatten().unwrap_or(region.size);
        Ok(Target { window: self.root, region: Some(region.checked_inside(screen)?) })
    }

    fn window_called(&self, wanted: &str) -> Result<Window> {
        let titled = |(window, _)| Some((window, self.title(window)?));
        let windows =
            Vec::from_iter(self.shown_inside(self.root, DEEPEST_FRAME).into_iter().filter_map(titled));
        let titles = Vec::from_iter(windows.iter().map(|(_, title)| title.as_str()));
        match choose_title(&titles, wanted) {
            Ok(index) => Ok(windows[index].0),
            Err(Error::Screen(cause)) if is_wayland() => Err(Error::Screen(format!("{cause}. {ON_WAYLAND}"))),
            Err(error) => Err(error),
        }
    }

    fn window_of(&self, process: u32) -> Option<Window> {
        let is_its = |window| iter::successors(self.owner(window), parent_of).any(|id| id == process);
        let windows = self.shown_inside(self.root, DEEPEST_FRAME).into_iter().rev();
        let largest = windows.filter(|(window, _)| is_its(*window)).max_by_key(|(_, size)| size.pixels());
        largest.map(|(window, _)| window)
    }

    /// From the bottom up, with each window before those inside it. One that closes meanwhile is left out.
    fn shown_inside(&self, parent: Window, depth: u32) -> Vec<(Window, Size)> {
        let tree = self.connection.query_tree(parent).ok().and_then(|asked| asked.reply().ok());
        let mut windows = Vec::new();
        for child in tree.into_iter().flat_map(|tree| tree.children) {
            let size = self.shown_size(child).ok().flatten();
            if let Some(size) = size.filter(|size| size.width.min(size.height) >= SMALLEST_SIDE) {
                windows.push((child, size));
                if depth > 0 {
                    windows.extend(self.shown_inside(child, depth - 1));
                }
            }
        }
        windows
    }

    fn shown_size(&self, window: Window) -> Result<Option<Size>, ReplyError> {
        let (state, shape) =
            (self.connection.get_window_attributes(window)?, self.connection.get_geometry(window)?);
        let (state, shape) = (state.reply()?, shape.reply()?);
        let is_shown = state.map_state == MapState::VIEWABLE && state.class == WindowClass::INPUT_OUTPUT;
        Ok(is_shown.then(|| Size::new(shape.width.into(), shape.height.into())))
    }

    fn title(&self, window: Window) -> Option<String> {
        ["_NET_WM_NAME", "WM_NAME"].into_iter().find_map(|name| {
            let atom = self.connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom;
            let text = self.connection.get_property(false, window, atom, AtomEnum::ANY, 0, 256).ok()?;
            let title = String::from_utf8_lossy(&text.reply().ok()?.value).into_owned();
            (!title.is_empty()).then_some(title)
        })
    }

    /// The process that made a window. The server knows, whether or not the program says.
    fn owner(&self, window: Window) -> Option<u32> {
        const QUERY_CLIENT_IDS: u8 = 4;
        const PROCESS_ID: u32 = 2;
        let request = self.request("X-Resource", QUERY_CLIENT_IDS, &[1, window, PROCESS_ID])?;
        let asked = self.connection.send_request_with_reply::<Owner>(&[IoSlice::new(&request)], Vec::new());
        asked.ok()?.reply().ok().map(|Owner(process)| process)
    }

    /// Has the server keep all of a window's pixels for as long as we are connected, also where the window
    /// is covered or over the screen's edge. A server that cannot gives what is on the screen.
    fn keep_off_screen(&self, window: Window) {
        const REDIRECT_WINDOW: u8 = 1;
        const AUTOMATIC: u32 = 0;
        if let Some(request) = self.request("Composite", REDIRECT_WINDOW, &[window, AUTOMATIC]) {
            let sent = self.connection.send_request_without_reply(&[IoSlice::new(&request)], Vec::new());
            let _ = sent.map(|sent| sent.check());
        }
    }

    fn request(&self, extension: &'static str, opcode: u8, words: &[u32]) -> Option<Vec<u8>> {
        let mut bytes = vec![self.connection.extension_information(extension).ok()??.major_opcode, opcode];
        bytes.extend((words.len() as u16 + 1).to_ne_bytes());
        bytes.extend(words.iter().flat_map(|word| word.to_ne_bytes()));
        Some(bytes)
    }
}

/// The reply to `QueryClientIds`: a header, the question again, a length, and the process.
struct Owner(u32);

impl TryParse for Owner {
    fn try_parse(reply: &[u8]) -> Result<(Self, &[u8]), ParseError> {
        let (process, rest) = u32::try_parse(reply.get(44..).ok_or(ParseError::InsufficientData)?)?;
        Ok((Self(process), rest))
    }
}

/// What to try when a program has shown no window.
pub fn window_advice() -> &'static str {
    if is_wayland() { ON_WAYLAND } else { "A game that runs headless has none" }
}

fn is_wayland() -> bool {
    env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty())
}

fn parent_of(process: &u32) -> Option<u32> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("PPid:")?.trim().parse().ok())
}
