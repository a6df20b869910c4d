//! Noticing why a search could mislead: what the trace lacks, and what never had the value sought.

use std::collections::BTreeSet;

use botscope_diagnose::clock;
use botscope_trace::{Bot, Text, Value as Entry, memory::short_name};

use crate::{
    Condition, Error, Found,
    field::{Input, Sample, Step, entry, spelled},
    near::suggest,
    term::Misfit,
    value::Value,
};

/// How many other keys, texts or bots are kept to name.
const MOST_KEPT: usize = 200;
const MOST_BOTS_NAMED: usize = 5;

pub struct Audit<'c> {
    condition: &'c Condition,
    inputs: Vec<Watched>,
    /// For each text that is sought, the others that its input has been, until it is that one.
    sought: Vec<Option<BTreeSet<String>>>,
    /// The first, with its bot and time.
    misfit: Option<(Misfit<'c>, Text, f64)>,
    /// Whether some sample had all its blackboard entries, and of the right kinds.
    has_fitted: bool,
    has_samples: bool,
}

#[derive(Default)]
struct Watched {
    is_recorded: bool,
    /// The blackboard's entries as they would be typed, until it is recorded.
    others: BTreeSet<Vec<Step>>,
    /// Those that lacked it when the answer could not be told.
    lacking: BTreeSet<Text>,
}

impl<'c> Audit<'c> {
    pub fn new(condition: &'c Condition) -> Self {
        Self {
            condition,
            inputs: condition.inputs.iter().map(|_| Watched::default()).collect(),
            sought: vec![Some(BTreeSet::new()); condition.sought.len()],
            misfit: None,
            has_fitted: false,
            has_samples: false,
        }
    }

    /// Adds the value of each input to `values`. `is_changed` says that the bot's held fields may be new.
    pub fn read<'a>(&mut self, sample: &Sample<'a>, is_changed: bool, values: &mut Vec<Value<'a>>) {
        self.has_samples = true;
        for (input, watched) in self.condition.inputs.iter().zip(&mut self.inputs) {
            let value = input.read(sample);
            let is_known = !matches!(value, Value::Unknown);
            watched.is_recorded |= is_known;
            values.push(match input {
                Input::Field(field) if !is_known => field.at_first.clone(),
                Input::Blackboard(steps) if is_changed && !watched.is_recorded => {
                    watched.note_others(sample.bot, steps);
                    value
                }
                _ => value,
            });
        }
        for ((input, text), others) in self.condition.sought.iter().zip(&mut self.sought) {
            others.take_if(|_| values[*input].equals(&Value::Text(text)) == Some(true));
            let Some(others) = others else { continue };
            for name in values[*input].as_texts().unwrap_or_default() {
                if others.len() < MOST_KEPT && !others.contains(*name) {
                    others.insert(short_name(name).into_owned());
                }
            }
        }
    }

    pub fn note(
        &mut self,
        sample: &Sample,
        values: &[Value],
        holds: Option<bool>,
        misfit: Option<Misfit<'c>>,
    ) {
        let name = &sample.bot.info.name;
        if let Some(misfit) = misfit {
            self.misfit.get_or_insert_with(|| (misfit, name.clone(), sample.seconds));
        } else if !self.has_fitted {
            let mut inputs = self.condition.inputs.iter().zip(values);
            self.has_fitted =
                inputs.all(|(input, value)| matches!(input, Input::Field(_)) || !value.is_absent());
        }
        for (watched, value) in self.inputs.iter_mut().zip(values).filter(|_| holds.is_none()) {
            if matches!(value, Value::Unknown) && watched.lacking.len() < MOST_KEPT {
                watched.lacking.insert(short_name(name).into());
            }
        }
    }

    /// Adds its warnings to what was found, or refuses that.
    pub fn verdict(self, mut found: Found) -> Result<Found, Error> {
        if !self.has_samples {
            found.warnings.push("no bot is in play in any frame, so nothing was searched".to_owned());
            return Ok(found);
        }
        if let Some((misfit, bot, seconds)) = &self.misfit {
            let misfit = format!("for {bot} at {}, {misfit}", clock(*seconds));
            if !self.has_fitted {
                return Err(Error::Condition(misfit));
            }
            found.warnings.push(format!("{misfit}. Such frames do not match"));
        }
        let inputs = || self.condition.inputs.iter().zip(&self.inputs);
        for (input, watched) in inputs().filter(|(_, it)| it.is_recorded && !it.lacking.is_empty()) {
            let named = Vec::from_iter(watched.lacking.iter().take(MOST_BOTS_NAMED).map(|name| &**name));
            let more = if watched.lacking.len() > named.len() { " and others" } else { "" };
            let bots = named.join(", ");
            found
                .warnings
                .push(format!("{input} is missing in some frames of {bots}{more}, which do not match"));
        }
        for ((input, text), others) in self.condition.sought.iter().zip(&self.sought) {
            let Some(others) = others.as_ref().filter(|_| self.inputs[*input].is_recorded) else { continue };
            let names = BTreeSet::from_iter(others.iter().flat_map(|branch| branch.split('/')));
            let input = &self.condition.inputs[*input];
            found.warnings.push(format!("{input} is never {text:?}. {}", suggest(text, names)));
        }
        match inputs().find(|(_, watched)| !watched.is_recorded) {
            Some((input, watched)) => Err(Error::Unrecorded { lack: watched.lack(input), found }),
            None => Ok(found),
        }
    }
}

impl Watched {
    /// Notes the entries beside the deepest of `steps` that the blackboard has.
    fn note_others(&mut self, bot: &Bot, steps: &[Step]) {
        let deepest = (1..steps.len()).rev().find_map(|depth| Some((depth, entry(bot, &steps[..depth])?)));
        let key = |key: &Text| Step::Key(short_name(key).into_owned());
        let (depth, beside) = match deepest {
            Some((depth, Entry::Map(entries))) => (depth, Vec::from_iter(entries.keys().map(key))),
            Some((depth, Entry::List(items))) => (depth, Vec::from_iter((0..items.len()).map(Step::Index))),
            Some((depth, _)) => (depth - 1, vec![steps[depth - 1].clone()]),
            None => (0, bot.state.blackboard.get().iter().flat_map(|board| board.keys()).map(key).collect()),
        };
        let room = MOST_KEPT.saturating_sub(self.others.len());
        self.others.extend(beside.into_iter().take(room).map(|step| [&steps[..depth], &[step]].concat()));
    }

    fn lack(&self, input: &Input) -> String {
        match input {
            Input::Field(_) => format!("the trace never records {input}"),
            Input::Blackboard(_) if self.others.is_empty() => {
                format!("no bot has {input}, or any blackboard")
            }
            Input::Blackboard(steps) => {
                let short = |steps: &[Step]| spelled("", steps).trim_start_matches('.').to_owned();
                format!(
                    "no bot has {input}. {}",
                    suggest(&short(steps), self.others.iter().map(|it| short(it)))
                )
            }
        }
    }
}
