//! Pictures carry their own numbers, and the `ffmpeg` program is the independent judge.

mod attach;
mod capture;
mod kinds;
mod marked;
mod outside;
mod splice;
