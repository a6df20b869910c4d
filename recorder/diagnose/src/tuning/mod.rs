//! Every threshold that [`Settings`](crate::Settings) does not hold, each with its unit and its reason.
//!
//! Lengths are in the bot's own radii or strides, and speeds are shares of its own, so that they suit a
//! shooter, a strategy game and a game in pixels alike. Raise [`VERSION`](crate::VERSION) with any change.

pub(crate) mod body;
pub(crate) mod judge;
pub(crate) mod measure;
pub(crate) mod norms;
pub(crate) mod watch;
