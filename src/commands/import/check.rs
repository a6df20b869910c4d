//! `import --check`: what a trace could reveal.

use std::io::{self, Write};

use botscope_diagnose::Fields;
use botscope_trace::{Error, Frame, Header, Summary, memory::Budget};

use crate::words;

pub struct Check {
    summary: Summary,
    fields: Fields,
    budget: Budget,
}

impl Check {
    pub fn new(header: &Header) -> Self {
        Self { summary: Summary::new(header), fields: Fields::default(), budget: Summary::budget() }
    }

    pub fn add(&mut self, frame: &Frame) -> Result<(), Error> {
        self.summary.add(frame);
        self.fields.add(frame);
        self.budget.check(frame, &self.summary)
    }

    pub fn print(&self, header: &Header) -> io::Result<()> {
        let Summary { frames, bots, seconds, tick_hz, .. } = &self.summary;
        let mut out = io::stdout().lock();
        writeln!(
            out,
            "The trace is readable: {frames} frames at {tick_hz} Hz, {seconds:.1} s, {}.",
            words::count(bots.len(), "bot")
        )?;

        writeln!(out, "\nCauses that it could reveal:")?;
        for (cause, lacking) in self.fields.causes() {
            let doubts = self.fields.doubts(cause);
            let verdict = match (lacking.is_empty(), doubts.is_empty()) {
                (false, _) => format!("no, it lacks {}", lacking.join(", ")),
                (true, false) => format!("not reliably: {}", doubts.join(", and ")),
                (true, true) => "yes".to_owned(),
            };
            writeln!(out, "  {cause:<19}{verdict}")?;
        }
        let in_header = [
            (
                header.geometry.is_none(),
                "geometry",
                "the level to draw, and where its floors end (--geometry)",
            ),
            (header.navmesh.is_none(), "navmesh", "where bots plan to walk (--navmesh)"),
            (header.regions.is_empty(), "regions", "names for places"),
            (
                bots.iter().any(|bot| bot.radius.is_none()),
                "radius",
                "scales the thresholds; 0.4 m is assumed",
            ),
        ];
        let in_header = in_header.into_iter().filter(|field| field.0).map(|(_, field, tells)| (field, tells));
        for (index, (field, tells)) in self.fields.missing().chain(in_header).enumerate() {
            if index == 0 {
                writeln!(out, "\nFields that it lacks:")?;
            }
            writeln!(out, "  {field:<19}{tells}")?;
        }
        Ok(())
    }
}
