//! What to record.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result, Size};

/// Programs keep tiny windows for their own purposes.
pub(super) const SMALLEST_SIDE: u32 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Area {
    /// Every monitor.
    Screen,
    Region(Region),
    /// The window with this title, or else the only one whose title holds it.
    Window(String),
    /// The largest window of the process with this id, or of any that it has started.
    Program(u32),
}

/// How an area is just now.
pub(super) enum Sight {
    /// With what has to be read to see it.
    Shown(Region),
    /// Minimised, or on another workspace.
    Hidden,
    Closed,
}

/// In pixels from the top left of the screen: `1280x720+100+50`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub size: Size,
    pub left: u32,
    pub top: u32,
}

impl Region {
    pub(super) fn whole(size: Size) -> Self {
        Self { size, left: 0, top: 0 }
    }

    pub(super) fn checked_inside(self, screen: Size) -> Result<Self> {
        if self.left + self.size.width > screen.width || self.top + self.size.height > screen.height {
            return Err(Error::Screen(format!("the region {self} reaches outside the screen of {screen}")));
        }
        Ok(self)
    }
}

impl FromStr for Region {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (size, corner) = text.trim().split_once('+').unwrap_or((text.trim(), "0+0"));
            let (width, height) = size.split_once(['x', 'X'])?;
            let (left, top) = corner.split_once('+')?;
            let number = |text: &str| text.parse::<u16>().ok().map(u32::from);
            let size = Size::new(number(width)?, number(height)?);
            Some(Self { size, left: number(left)?, top: number(top)? }).filter(|_| size.pixels() > 0)
        };
        parse().ok_or_else(|| {
            Error::Invalid(format!("{text:?} is not WIDTHxHEIGHT+X+Y in pixels, such as 1280x720+100+50"))
        })
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}+{}", self.size, self.left, self.top)
    }
}

/// The index of the title that `wanted` means. Of equal titles it is the last, which is on top.
pub(super) fn choose_title(titles: &[&str], wanted: &str) -> Result<usize> {
    if let Some(exact) = titles.iter().rposition(|title| *title == wanted) {
        return Ok(exact);
    }
    let holds_it = |title: &&str| title.to_lowercase().contains(&wanted.to_lowercase());
    let mut near = Vec::from_iter(titles.iter().copied().filter(holds_it));
    near.dedup();
    let listed = |titles: &[&str]| Vec::from_iter(titles.iter().map(|title| format!("{title:?}"))).join(", ");
    Err(Error::Screen(match near[..] {
        [only] => return choose_title(titles, only),
        [] if titles.is_empty() => format!("no window is called {wanted:?}, and none is on show"),
        [] => format!("no window is called {wanted:?}. On show are {}", listed(titles)),
        _ => format!("{wanted:?} could be {}: give more of the title", listed(&near)),
    }))
}
