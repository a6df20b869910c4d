//! A verdict as Markdown, for a job's summary or a comment on a change.

use botscope_clip::markdown_literal as literal;

use super::verdict::{Check, Outcome, Verdict, with};

/// A comment has a limit on its size, and nobody reads further.
const MOST_ROWS: usize = 30;

pub fn write(verdict: &Verdict) -> String {
    let mut lines =
        vec![format!("### Botscope: {}", verdict.headline()), String::new(), verdict.notes.join(" ")];
    let checks = Vec::from_iter(with(&verdict.runs, Outcome::Failed).chain(&verdict.hotspots));
    if !checks.is_empty() {
        lines
            .extend(["", "| Finding | What | Evidence | To see it |", "|---|---|---|---|"].map(String::from));
        lines.extend(checks.iter().copied().take(MOST_ROWS).map(row));
    }
    if checks.len() > MOST_ROWS {
        lines.push(format!("\nAnd {} more.", checks.len() - MOST_ROWS));
    }
    lines.join("\n") + "\n"
}

fn row(check: &Check) -> String {
    let stress = if check.outcome == Outcome::Failed { "**" } else { "" };
    let cells = [&check.name, &check.detail, check.command.as_deref().unwrap_or_default()].map(literal);
    format!("| {stress}{}{stress} | {} |", check.word, cells.join(" | "))
}
