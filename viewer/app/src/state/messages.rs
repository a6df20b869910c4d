//! What the window has to tell the user.

use std::path::PathBuf;

/// Older messages give way to newer ones.
const MOST: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Problem(String),
    /// The first file is the clip. Only the latest export is told of.
    Exported(Vec<PathBuf>),
}

#[derive(Default)]
pub struct Messages(pub Vec<Message>);

impl Messages {
    pub fn add(&mut self, message: Message) {
        if matches!(message, Message::Exported(_)) {
            self.0.retain(|older| !matches!(older, Message::Exported(_)));
        }
        if !self.0.contains(&message) {
            self.0.push(message);
            self.0.drain(..self.0.len().saturating_sub(MOST));
        }
    }

    pub fn problem(&mut self, text: impl Into<String>) {
        self.add(Message::Problem(text.into()));
    }

    /// The value, or else `None` and a message.
    pub fn check<T>(&mut self, result: Result<T, impl Into<anyhow::Error>>) -> Option<T> {
        result.map_err(|error| self.problem(format!("{:#}", error.into()))).ok()
    }
}

/// A problem with work that is done over and over. It is told once, and goes when the work succeeds.
#[derive(Default)]
pub struct Trouble(Option<Message>);

impl Trouble {
    pub fn check<T>(
        &mut self,
        result: Result<T, impl Into<anyhow::Error>>,
        messages: &mut Messages,
    ) -> Option<T> {
        let (value, problem) = match result {
            Ok(value) => (Some(value), None),
            Err(error) => (None, Some(Message::Problem(format!("{:#}", error.into())))),
        };
        if problem != self.0 {
            messages.0.retain(|message| Some(message) != self.0.as_ref());
            problem.iter().for_each(|problem| messages.add(problem.clone()));
            self.0 = problem;
        }
        value
    }
}
