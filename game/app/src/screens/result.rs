//! Who won, how each player did, and the way to the replay.

use std::path::PathBuf;

use botscope_render::{View, palette};
use botscope_sim::Team;
use botscope_ui::theme::{FAINT, STRONG, TEXT};
use botscope_ui::widgets::hint;
use egui::{Color32, Grid, Key, RichText, Ui};

use super::Next;
use crate::live::{Live, Sight};
use crate::{Recordings, look};

/// With larger teams, the best of each are listed.
const ROWS: usize = 8;

pub struct Outcome {
    sight: Option<Sight>,
    recording: PathBuf,
    problem: Option<String>,
}

impl Outcome {
    pub fn new(live: &Live, recording: PathBuf) -> Self {
        Self { sight: live.sight(), recording, problem: live.trouble() }
    }

    pub fn show(&mut self, ui: &mut Ui, recordings: &dyn Recordings) -> Option<Next> {
        let Some(sight) = &self.sight else { return Some(Next::Menu(self.problem.take())) };
        sight.scene.paint(ui.painter(), ui.max_rect(), &sight.history, &View::new(sight.scene.overview()));
        let (title, colour) = match sight.frame().state.result.get().map(|result| &**result) {
            None => ("Match ended early".into(), STRONG),
            Some("draw") => ("Draw".into(), STRONG),
            Some(winner) => (format!("{} wins", look::capitalised(winner)), colour_of(sight, winner)),
        };
        look::sheet(ui, &title, colour, 600.0, |ui| {
            ui.columns(2, |columns| {
                columns.iter_mut().zip(Team::BOTH).for_each(|(ui, team)| show_team(ui, sight, team))
            });
            ui.add_space(6.0);
            if look::button(ui, "Watch the replay", Key::Enter, true) {
                self.problem = recordings.replay(&self.recording).err().map(|error| format!("{error:#}"));
            }
            let again = look::button(ui, "Play again", Key::P, false).then_some(Next::Match);
            let menu = look::button(ui, "Back to the menu", Key::Escape, false).then_some(Next::Menu(None));
            hint(ui, &format!("Recorded in {}", self.recording.display()));
            self.problem.iter().for_each(|problem| look::problem(ui, problem));
            again.or(menu)
        })
    }
}

fn colour_of(sight: &Sight, team: &str) -> Color32 {
    palette::lighter(palette::team(sight.header(), Some(team)))
}

fn show_team(ui: &mut Ui, sight: &Sight, team: Team) {
    let score = sight.frame().state.score.get(team.name()).copied().unwrap_or_default();
    let heading = format!("{}  {score:.0}", look::capitalised(team.name()));
    ui.label(RichText::new(heading).size(21.0).color(colour_of(sight, team.name())));

    let members = sight.frame().bots.iter().filter(|bot| bot.info.team.as_deref() == Some(team.name()));
    let mut members = Vec::from_iter(members.map(|bot| (&bot.info, &sight.records[&bot.id])));
    members.sort_by_key(|(_, record)| (std::cmp::Reverse(record.kills), record.deaths));
    Grid::new(team.name()).striped(true).min_col_width(67.0).spacing([6.0, 3.0]).show(ui, |ui| {
        let mut row = |cells: [String; 4], ink: Color32| {
            cells.into_iter().for_each(|cell| drop(ui.label(RichText::new(cell).color(ink))));
            ui.end_row();
        };
        row(["Player", "Kills", "Deaths", "Hit rate"].map(String::from), FAINT);
        for (info, record) in members.into_iter().take(ROWS) {
            let (name, ink) = if info.human { ("You".into(), STRONG) } else { (info.name.to_string(), TEXT) };
            let hit_rate =
                (100 * record.hits).checked_div(record.shots).map_or("–".into(), |rate| format!("{rate}%"));
            row([name, record.kills.to_string(), record.deaths.to_string(), hit_rate], ink);
        }
    });
}
