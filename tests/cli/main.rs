//! End-to-end tests of the built binary.

mod clip;
mod help;
mod level;
mod run;
