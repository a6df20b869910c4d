//! What an AI was doing in one moment, and over a whole match.

use std::io::{Result, Write};

use botscope_diagnose::{Change, Logic, Moment, clock, count};

use super::layout::{field, match_clock};

pub fn moment(out: &mut impl Write, moment: &Moment) -> Result<()> {
    let when = format!("{}, frame {}{}", clock(moment.seconds), moment.frame, match_clock(moment.clock));
    writeln!(out, "\n{} at {when}", moment.bot.escape_debug())?;
    field(out, "Where", &moment.place)?;
    if !moment.running.is_empty() {
        field(out, "Running", &moment.running.join(" + "))?;
    }
    for (index, reason) in moment.reasons.iter().enumerate() {
        field(
            out,
            if index == 0 { "Why" } else { "" },
            &format!("{} {}", clock(reason.seconds), reason.sentence()),
        )?;
        for loser in &reason.rejected {
            field(out, "", &format!("    not {}: {}", loser.option, loser.because))?;
        }
    }
    if moment.reasons.is_empty() {
        field(out, "Why", "the trace has no `decisions` for this")?;
    }
    for (label, fact) in &moment.facts {
        field(out, &(label[..1].to_uppercase() + &label[1..]), fact)?;
    }
    let board: Vec<_> = moment.blackboard.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    if board.is_empty() { Ok(()) } else { field(out, "Board", &board.join(", ")) }
}

/// The holes in an AI's logic, and with `in_full` the use of every behaviour.
pub fn logic(out: &mut impl Write, logic: &Logic, in_full: bool) -> Result<()> {
    if logic.never_ran.is_empty() && logic.always_failed.is_empty() && logic.changes.is_empty() && !in_full {
        return Ok(());
    }
    writeln!(
        out,
        "\nBehaviours{}",
        logic.graph.as_ref().map(|graph| format!(" of {}", graph.escape_debug())).unwrap_or_default()
    )?;
    for (label, names) in [("Never ran", &logic.never_ran), ("Only fail", &logic.always_failed)] {
        if !names.is_empty() {
            field(out, label, &names.join(", "))?;
        }
    }
    if !in_full {
        let commonest = |it: &Change| {
            format!(
                "most often {} → {} ({}); --behaviours lists all",
                it.from,
                it.to,
                count(it.count as usize, "time")
            )
        };
        return logic.changes.first().map_or(Ok(()), |change| field(out, "Changes", &commonest(change)));
    }
    for (index, change) in logic.changes.iter().enumerate() {
        field(
            out,
            if index == 0 { "Changes" } else { "" },
            &format!("{:>5}  {} → {}", change.count, change.from, change.to),
        )?;
    }
    writeln!(out, "  {:<28}{:>9}{:>11}{:>8}{:>10}", "", "started", "succeeded", "failed", "seconds")?;
    logic.behaviours.iter().try_for_each(|(name, runs)| {
        let name = name.escape_debug().to_string();
        writeln!(
            out,
            "  {name:<28}{:>9}{:>11}{:>8}{:>10.0}",
            runs.started, runs.succeeded, runs.failed, runs.seconds
        )
    })
}
