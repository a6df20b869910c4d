use glam::Vec3;

use crate::tuning::watch::REMEMBERED_GOALS;

/// The last few goals of a bot, and the nearest that it has come to each.
#[derive(Debug, Default)]
pub(super) struct Goals {
    /// The current one is last.
    aims: Vec<Aim>,
}

#[derive(Debug)]
struct Aim {
    goal: Vec3,
    /// The shortest way that remained, in metres.
    best: Option<f32>,
}

#[derive(PartialEq)]
pub(super) enum Taken {
    Same,
    New,
    Again,
}

impl Goals {
    /// Makes a goal the current one. Goals within `same` metres of each other are one.
    pub fn take(&mut self, goal: Vec3, same: f32) -> Taken {
        match self.aims.iter().rposition(|aim| aim.goal.distance(goal) <= same) {
            Some(index) if index + 1 == self.aims.len() => Taken::Same,
            Some(index) => {
                self.aims[index..].rotate_left(1);
                Taken::Again
            }
            None => {
                if self.aims.len() == REMEMBERED_GOALS {
                    self.aims.remove(0);
                }
                self.aims.push(Aim { goal, best: None });
                Taken::New
            }
        }
    }

    /// The metres by which `remaining` beats the record for the current goal, or `None` if it is the first.
    pub fn gain(&mut self, remaining: f32) -> Option<f32> {
        let aim = self.aims.last_mut()?;
        let best = aim.best.replace(aim.best.map_or(remaining, |best| best.min(remaining)))?;
        Some((best - remaining).max(0.0))
    }

    /// Drops every record, and every goal but the current one.
    pub fn forget(&mut self) {
        self.aims.drain(..self.aims.len().saturating_sub(1));
        self.aims.iter_mut().for_each(|aim| aim.best = None);
    }
}
