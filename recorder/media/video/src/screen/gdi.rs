//! The pictures of Windows' screen, through GDI.
//!
//! A window is filmed as the part of the screen where it is, since one that a graphics card draws gives GDI only
//! black when it is asked itself.

use botscope_platform::{Processes, Rectangle, Window};
use ffmpeg_next::Error as Av;
use ffmpeg_next::format::context::Input;

use super::area::{SMALLEST_SIDE, Sight, choose_title};
use super::device::open_screen;
use super::{Area, Region};
use crate::{Result, Size};

pub struct Desktop;

#[derive(Clone, Copy)]
pub enum Target {
    Region(Region),
    Window(Window),
}

impl Desktop {
    pub fn connect() -> Result<Self> {
        Ok(Self)
    }

    /// `None` for a program that has no window yet.
    pub fn find(&self, area: &Area) -> Result<Option<Target>> {
        let screen = size_of(Rectangle::of_desktop());
        Ok(match area {
            Area::Screen => Some(Target::Region(Region::whole(screen))),
            Area::Region(region) => Some(Target::Region(region.checked_inside(screen)?)),
            Area::Window(title) => Some(Target::Window(window_called(title)?)),
            Area::Program(process) => {
                let windows = Processes::now().windows_of(*process).into_iter();
                let shown = windows.filter_map(|window| Some((window, on_screen(window)?.size.pixels())));
                shown.max_by_key(|(_, pixels)| *pixels).map(|(window, _)| Target::Window(window))
            }
        })
    }

    pub fn look_at(&self, target: Target) -> Sight {
        match target {
            Target::Region(region) => Sight::Shown(region),
            Target::Window(window) if !window.exists() => Sight::Closed,
            Target::Window(window) => on_screen(window).map_or(Sight::Hidden, Sight::Shown),
        }
    }

    /// A device that gives a picture of `shown` whenever it is read.
    pub fn open(&self, _target: Target, shown: Region, has_pointer: bool) -> Result<Input, Av> {
        let desktop = Rectangle::of_desktop();
        let [left, top] =
            [desktop.left + shown.left as i32, desktop.top + shown.top as i32].map(|it| it.to_string());
        open_screen("gdigrab", "desktop", shown.size, has_pointer, &[("offset_x", &left), ("offset_y", &top)])
    }
}

/// What to try when a program has shown no window.
pub fn window_advice() -> &'static str {
    "A game that runs headless has none, and one that a launcher hands over to Steam needs `botscope capture --window`"
}

fn window_called(wanted: &str) -> Result<Window> {
    let shown = Window::all().into_iter().rev().filter(|window| on_screen(*window).is_some());
    let windows = Vec::from_iter(shown.map(|it| (it, it.title())).filter(|(_, title)| !title.is_empty()));
    let titles = Vec::from_iter(windows.iter().map(|(_, title)| title.as_str()));
    Ok(windows[choose_title(&titles, wanted)?].0)
}

/// As much of it as is not over the screen's edge.
fn on_screen(window: Window) -> Option<Region> {
    let (desktop, inside) = (Rectangle::of_desktop(), window.inside()?);
    let part = Rectangle {
        left: inside.left.max(desktop.left),
        top: inside.top.max(desktop.top),
        right: inside.right.min(desktop.right),
        bottom: inside.bottom.min(desktop.bottom),
    };
    let (size, left, top) = (size_of(part), part.left.abs_diff(desktop.left), part.top.abs_diff(desktop.top));
    (size.width.min(size.height) >= SMALLEST_SIDE).then_some(Region { size, left, top })
}

fn size_of(Rectangle { left, top, right, bottom }: Rectangle) -> Size {
    Size::new((right - left).max(0).cast_unsigned(), (bottom - top).max(0).cast_unsigned())
}
