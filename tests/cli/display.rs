//! A display of its own for a real window, with a mouse and a keyboard.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use crate::run::{Desk, wait_until};

pub const SIZE: [u32; 2] = [1600, 900];

pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        // It has nothing to save, and may have ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A point of a widget, and its colour before the pointer gets there.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub x: u32,
    pub y: u32,
    pub colour: [u8; 3],
}

pub struct Display {
    name: String,
    /// Xvfb keeps its screen in this file: a header, and then four bytes to a pixel.
    screen: PathBuf,
    _server: Running,
}

impl Display {
    pub fn start(desk: &Desk) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]);
        server.args(["-screen", "0", &format!("{}x{}x24", SIZE[0], SIZE[1])]);
        let server = server.arg("-fbdir").arg(desk.path("")).stdout(Stdio::piped()).spawn();
        let mut server = Running(server.expect("this test needs xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), screen: desk.path("Xvfb_screen0"), _server: server }
    }

    pub fn host<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.name).env("WINIT_X11_SCALE_FACTOR", "1").env_remove("WAYLAND_DISPLAY")
    }

    pub fn run(&self, mut command: Command) -> Running {
        Running(self.host(&mut command).spawn().unwrap())
    }

    pub fn shows(&self, Target { x, y, colour }: Target) -> bool {
        let bytes = fs::read(&self.screen).unwrap();
        let pixel = &bytes[bytes.len() - 4 * (SIZE[0] * (SIZE[1] - y) - x) as usize..][..3];
        pixel.iter().rev().zip(colour).all(|(found, wanted)| found.abs_diff(wanted) <= 2)
    }

    pub fn wait_for(&self, target: Target) {
        wait_until(&format!("the window shows {target:?}"), || self.shows(target));
    }

    pub fn click(&self, target: Target) {
        self.wait_for(target);
        assert!(self.xdotool(&format!("mousemove {} {} sleep 0.3 click 1", target.x, target.y)));
    }

    /// Whether the words, as xdotool's arguments, succeeded.
    pub fn xdotool(&self, words: &str) -> bool {
        let mut xdotool = Command::new("xdotool");
        let output = xdotool.args(words.split(' ')).env("DISPLAY", &self.name).output();
        output.expect("this test needs xdotool").status.success()
    }
}
