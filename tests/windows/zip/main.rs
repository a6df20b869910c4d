//! The unpacked zip, used as on Windows. The tests share one screen, so they run one at a time.
#![cfg(windows)]

mod desk;
mod files;
mod games;
mod screen;
mod whole_job;
