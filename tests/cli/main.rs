//! End-to-end tests of the built binary.

mod help;
mod run;
