//! What keys and buttons ask for.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};
use glam::Vec3;

use super::block::{Face, SNAP};
use super::item::Selection;
use super::tool::Tool;
use super::{State, Tab};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Save,
    Undo,
    Redo,
    Duplicate,
    Remove,
    Turn,
    /// By steps of the grid to the right, upwards and away, as the screen shows them.
    Nudge(Vec3),
    ShowSelection,
    ShowLevel,
    /// Drops a drag, or else the tool, or else the selection.
    Escape,
    TryPath,
    Play,
    Help,
}

type Binding = (&'static [(KeyboardShortcut, Command)], &'static str);

const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn control(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);

pub const BINDINGS: [Binding; 14] = [
    (&[(control(Key::S), Command::Save)], "Save"),
    (&[(control(Key::Z), Command::Undo)], "Undo"),
    (&[(REDO, Command::Redo), (control(Key::Y), Command::Redo)], "Redo"),
    (&[(control(Key::D), Command::Duplicate)], "Duplicate the selection"),
    (&[(key(Key::Delete), Command::Remove), (key(Key::Backspace), Command::Remove)], "Remove it"),
    (&[(key(Key::R), Command::Turn)], "Turn it by a quarter"),
    (
        &[
            (key(Key::ArrowLeft), Command::Nudge(Vec3::NEG_X)),
            (key(Key::ArrowRight), Command::Nudge(Vec3::X)),
            (key(Key::ArrowUp), Command::Nudge(Vec3::Z)),
            (key(Key::ArrowDown), Command::Nudge(Vec3::NEG_Z)),
        ],
        "Move it by 0.25 m",
    ),
    (
        &[(key(Key::PageUp), Command::Nudge(Vec3::Y)), (key(Key::PageDown), Command::Nudge(Vec3::NEG_Y))],
        "Raise or lower it by 0.25 m",
    ),
    (&[(key(Key::F), Command::ShowSelection)], "Go to it"),
    (&[(key(Key::G), Command::ShowLevel)], "Show the whole level"),
    (&[(key(Key::Escape), Command::Escape)], "Drop the drag, the tool or the selection"),
    (&[(key(Key::P), Command::TryPath)], "Try a path"),
    (&[(key(Key::F5), Command::Play)], "Play the match and look for stuck bots"),
    (&[(key(Key::F1), Command::Help)], "Show this sheet"),
];

impl Command {
    fn bound() -> impl Iterator<Item = &'static (KeyboardShortcut, Self)> {
        BINDINGS.into_iter().flat_map(|(keys, _)| keys)
    }

    pub fn shortcut(self) -> Option<&'static KeyboardShortcut> {
        Self::bound().find(|(_, command)| *command == self).map(|(shortcut, _)| shortcut)
    }

    /// Takes the presses out of the input. A field that is being typed in keeps all but Save.
    pub fn pressed(window: &Context) -> Vec<Self> {
        let (is_typing, mut commands) = (window.text_edit_focused(), Vec::new());
        window.input_mut(|input| {
            input.events.retain(|event| {
                let Event::Key { key, modifiers, pressed: true, .. } = event else { return true };
                let found = Self::bound().find(|(shortcut, command)| {
                    let is_it = shortcut.logical_key == *key && modifiers.matches_exact(shortcut.modifiers);
                    is_it && (!is_typing || *command == Self::Save)
                });
                commands.extend(found.map(|(_, command)| *command));
                found.is_none()
            });
        });
        if !commands.is_empty() {
            window.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
        commands
    }

    pub fn is_possible(self, State { document, playtest, .. }: &State) -> bool {
        let chosen = document.selection().map(|selection| selection.item);
        match self {
            Self::Save => document.is_changed() || !document.file().is_on_disk(),
            Self::Undo => document.can_undo(),
            Self::Redo => document.can_redo(),
            Self::Duplicate | Self::Remove => chosen.is_some_and(|item| item.is_one_of_a_list()),
            Self::Turn => {
                chosen.is_some_and(|item| !item.is_place() && item.rail(document.source()).is_none())
            }
            Self::Nudge(_) | Self::ShowSelection => chosen.is_some(),
            Self::Play => playtest.progress().is_none(),
            Self::ShowLevel | Self::Escape | Self::TryPath | Self::Help => true,
        }
    }

    pub fn run(self, state: &mut State) {
        // A drag remembers what it started from, which any other edit would make untrue.
        if !self.is_possible(state) || state.gesture.is_some() && self != Self::Escape {
            return;
        }
        let State { document, viewport, baked, .. } = state;
        match self {
            Self::Save => state.save(),
            Self::Undo => document.undo(),
            Self::Redo => document.redo(),
            Self::Duplicate => document.edit(|source, selection| {
                let Some(original) = *selection else { return };
                let copy = selection.insert(Selection { item: original.item.duplicate(source), ..original });
                // Beside the original, on the side with more room.
                let (block, axis) = (copy.block(source), copy.item.rail(source).unwrap_or(0));
                let aside = block.normal(Face { axis, is_positive: true }) * (block.size[axis] + 1.0);
                copy.set_block(source, block.shifted(if aside.dot(block.at) > 0.0 { -aside } else { aside }));
            }),
            Self::Remove => {
                document
                    .edit(|source, selection| selection.take().iter().for_each(|it| it.item.remove(source)));
            }
            Self::Turn => document.reshape(|block| block.turned(90.0)),
            Self::Nudge(steps) => {
                let right = viewport.rightwards();
                let way = right * steps.x + Vec3::Y * steps.y + Vec3::Y.cross(right) * steps.z;
                document.reshape(|block| block.shifted(way * SNAP.x));
            }
            Self::ShowSelection => {
                document
                    .selected_block()
                    .iter()
                    .for_each(|block| viewport.show(block.at, block.size, &baked.scene));
            }
            Self::ShowLevel => viewport.show_level(&baked.scene),
            Self::Escape if state.gesture.take().is_some() => document.cancel_step(),
            Self::Escape if state.tool != Tool::Select => state.tool = Tool::Select,
            Self::Escape => document.select(None),
            Self::TryPath => state.tool = Tool::Path,
            Self::Play => {
                state.playtest.play(document.source().clone());
                state.tab = Tab::Incidents;
            }
            Self::Help => state.shows_help = true,
        }
    }
}
