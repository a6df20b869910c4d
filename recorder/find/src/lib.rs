//! When a condition held for a bot. Internal to Botscope.
//!
//! ```no_run
//! # use botscope_find::{Condition, find};
//! # let reader = botscope_trace::Reader::open("match-1")?;
//! let condition: Condition = "behaviour == 'Chase' and blackboard.ammo == 0".parse()?;
//! let spans = find(&reader, &condition, 3.0, &mut |_done| true)?.spans;
//! # Ok::<(), botscope_find::Error>(())
//! ```
//!
//! ```text
//! text ─▶ dialect ─▶ Rhai's parser ─▶ condition ─▶ term ─▶ search ─▶ spans
//!                                                   ▲        └─▶ audit ─▶ warnings
//!                                                 field
//! ```
//!
//! Rhai parses, and `term` evaluates. Rhai's own rules would answer wrongly in silence: `1/2` is 0, text
//! compared with a number is false, and a value cannot be unknown. To add a field, add a row in `field.rs`.

mod audit;
mod condition;
mod dialect;
mod error;
mod field;
mod found;
mod near;
mod search;
mod term;
mod value;

pub use condition::Condition;
pub use error::Error;
pub use field::fields;
pub use found::{Found, Span};
pub use search::find;
