//! What can be found wrong with an edit list without opening its sources.

use std::ops::RangeInclusive;

use crate::error::require;
use crate::{EditList, Error, Part, Result, VERSION};

const SIDE_PIXELS: RangeInclusive<u32> = 16..=4096;
const LONGEST_TEXT: usize = 1000;

impl EditList {
    pub fn check(&self) -> Result<()> {
        if self.version > VERSION {
            return Err(Error::NewerVersion(self.version));
        }
        within("the fade's length", Some(self.fade), 0.0..=60.0)?;
        within("a transition's length", Some(self.transition.seconds()), 0.0..=60.0)?;
        within("a title's length", Some(self.title_seconds), 0.1..=60.0)?;
        within("the rate", self.output.rate, 1.0..=240.0)?;
        let volume = self.music.as_ref().and_then(|music| music.volume);
        within("the music's volume", volume, 0.0..=4.0)?;
        fits("the closing title", &self.closing_title)?;
        if let Some(size) = self.output.size {
            require!(
                SIDE_PIXELS.contains(&size.width) && SIDE_PIXELS.contains(&size.height),
                "a clip cannot be {size}: each side must be from {} to {} pixels",
                SIDE_PIXELS.start(),
                SIDE_PIXELS.end()
            );
        }
        for (index, part) in self.parts.iter().enumerate() {
            part.check().map_err(|error| Error::Invalid(format!("part {}: {error}", index + 1)))?;
        }
        Ok(())
    }
}

impl Part {
    fn check(&self) -> Result<()> {
        self.span().check()?;
        self.cut.iter().try_for_each(|cut| cut.check())?;
        within("the speed", self.speed, 0.05..=32.0)?;
        let transition = self.transition.map(|transition| transition.seconds());
        within("a transition's length", transition, 0.0..=60.0)?;
        fits("the title", &self.title)?;
        fits("the caption", &self.caption)
    }
}

fn within(what: &str, value: Option<f64>, allowed: RangeInclusive<f64>) -> Result<()> {
    if let Some(value) = value {
        let (least, most) = (allowed.start(), allowed.end());
        require!(allowed.contains(&value), "{what} must be from {least} to {most}, not {value}");
    }
    Ok(())
}

fn fits(what: &str, text: &Option<String>) -> Result<()> {
    let length = text.as_ref().map_or(0, |text| text.chars().count());
    require!(length <= LONGEST_TEXT, "{what} has {length} characters, and {LONGEST_TEXT} fit");
    Ok(())
}
