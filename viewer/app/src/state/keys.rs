//! Which key gives which command. The help sheet is drawn from the same table.

use botscope_ui::Mode;
use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::command::Command;
use super::playback::Direction::{Backwards, Forwards};

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn with(modifiers: Modifiers, key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(modifiers, key)
}

/// Keys that go together, and what they do.
type Binding = (&'static [(KeyboardShortcut, Command)], &'static str);

pub const BINDINGS: [(&str, &[Binding]); 3] = [
    (
        "Time",
        &[
            (&[(plain(Key::Space), Command::PlayOrPause)], "Play or pause"),
            (
                &[
                    (plain(Key::J), Command::Shuttle(Backwards)),
                    (plain(Key::K), Command::Pause),
                    (plain(Key::L), Command::Shuttle(Forwards)),
                ],
                "Backwards, stop, forwards; again for faster",
            ),
            (
                &[
                    (plain(Key::ArrowLeft), Command::Step(Backwards)),
                    (plain(Key::ArrowRight), Command::Step(Forwards)),
                ],
                "One frame",
            ),
            (
                &[
                    (with(Modifiers::SHIFT, Key::ArrowLeft), Command::Skip(Backwards)),
                    (with(Modifiers::SHIFT, Key::ArrowRight), Command::Skip(Forwards)),
                ],
                "One second",
            ),
            (
                &[(plain(Key::Home), Command::ToEnd(Backwards)), (plain(Key::End), Command::ToEnd(Forwards))],
                "First or last frame",
            ),
            (
                &[
                    (plain(Key::ArrowUp), Command::ToIncident(Backwards)),
                    (plain(Key::ArrowDown), Command::ToIncident(Forwards)),
                ],
                "Previous or next incident",
            ),
            (
                &[
                    (plain(Key::Comma), Command::ToDecision(Backwards)),
                    (plain(Key::Period), Command::ToDecision(Forwards)),
                ],
                "Previous or next decision",
            ),
            (
                &[
                    (with(Modifiers::COMMAND, Key::F), Command::Find),
                    (plain(Key::N), Command::ToMatch(Forwards)),
                    (with(Modifiers::SHIFT, Key::N), Command::ToMatch(Backwards)),
                ],
                "Find; next or previous match",
            ),
            (&[(plain(Key::R), Command::Loop)], "Loop the range, the incident or what is in view"),
            (
                &[
                    (plain(Key::Minus), Command::Zoom(0.5)),
                    (plain(Key::Equals), Command::Zoom(2.0)),
                    (plain(Key::Num0), Command::ZoomToAll),
                ],
                "Zoom the timeline out, in, or to all",
            ),
        ],
    ),
    (
        "Clips",
        &[
            (
                &[(plain(Key::I), Command::MarkIn), (plain(Key::O), Command::MarkOut)],
                "Start or end a range here",
            ),
            (&[(plain(Key::B), Command::Split)], "Split the range here"),
            (&[(plain(Key::Delete), Command::Remove)], "Remove the selected range"),
            (&[(plain(Key::M), Command::Note)], "Make a note here"),
            (
                &[
                    (with(Modifiers::COMMAND, Key::Z), Command::Undo),
                    (with(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z), Command::Redo),
                ],
                "Undo or redo",
            ),
            (&[(with(Modifiers::COMMAND, Key::E), Command::Export)], "Export the clip"),
        ],
    ),
    (
        "Scene",
        &[
            (
                &[
                    (plain(Key::Num1), Command::Camera(Mode::Orbit)),
                    (plain(Key::Num2), Command::Camera(Mode::Fly)),
                    (plain(Key::Num3), Command::Camera(Mode::Follow)),
                    (plain(Key::Num4), Command::Camera(Mode::Eyes)),
                    (plain(Key::Num5), Command::Camera(Mode::Top)),
                ],
                "Orbit, fly, follow, eyes, top",
            ),
            (
                &[(plain(Key::F), Command::FrameBot), (plain(Key::G), Command::ShowLevel)],
                "Go to the bot, or see the whole level",
            ),
            (&[(plain(Key::Escape), Command::Deselect)], "Close the preview, or select nothing"),
        ],
    ),
];

/// Takes the presses out of the input, so that no button with the focus acts on them as well.
pub fn pressed(window: &Context) -> Vec<Command> {
    let mut commands = Vec::new();
    window.input_mut(|input| {
        input.events.retain(|event| {
            let Event::Key { key, modifiers, pressed: true, .. } = event else { return true };
            let is_pressed = |shortcut: &KeyboardShortcut| {
                shortcut.logical_key == *key && modifiers.matches_exact(shortcut.modifiers)
            };
            let bindings = BINDINGS.iter().flat_map(|(_, bindings)| *bindings);
            let found = bindings.flat_map(|(keys, _)| *keys).find(|(shortcut, _)| is_pressed(shortcut));
            commands.extend(found.map(|(_, command)| *command));
            found.is_none()
        });
        // The letter that makes a note is not the start of its text.
        input.events.retain(|event| commands.is_empty() || !matches!(event, Event::Text(_)));
    });
    if !commands.is_empty() {
        window.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
    commands
}
