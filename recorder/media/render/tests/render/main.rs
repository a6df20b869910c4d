//! Pictures are checked where the projector says that things are, so no driver's exact pixels matter.

mod cameras;
mod other_games;
mod pictures;
mod yard;
