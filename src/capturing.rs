//! The flags of the commands that record the screen.

use std::env;

use botscope_video::{Counts, ScreenSettings};

const USUAL_RATE: f64 = 30.0;

#[derive(Clone, Default, PartialEq, clap::Args)]
pub struct Capturing {
    /// Pictures a second [default: 30]
    #[arg(long)]
    rate: Option<f64>,
    /// Leave out the system's sound
    #[arg(long)]
    no_sound: bool,
    /// Add a microphone as a sound track of its own: the usual one, or the device with this name
    #[arg(long, value_name = "DEVICE", num_args = 0..=1, default_missing_value = "default")]
    microphone: Option<String>,
}

impl Capturing {
    pub fn settings(&self) -> ScreenSettings {
        ScreenSettings {
            rate: self.rate.unwrap_or(USUAL_RATE),
            has_system_sound: !self.no_sound,
            microphone: self.microphone.clone(),
            tries_hardware: env::var_os("BOTSCOPE_X264").is_none(),
        }
    }
}

pub fn dropped(Counts { taken, dropped }: Counts) -> String {
    format!("{dropped} of {} pictures dropped", taken + dropped)
}
