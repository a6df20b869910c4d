use std::collections::HashMap;

use botscope_trace::BotId;

use super::row::Stamp;

/// The tick rate that rows in order of time suggest.
pub(super) fn guess(rows: impl Iterator<Item = (BotId, Stamp)>) -> Option<f64> {
    let (mut latest, mut steps) = (HashMap::new(), Vec::new());
    for (bot, stamp) in rows {
        if let Some(before) = latest.insert(bot, stamp) {
            let frames = stamp.frame.zip(before.frame).map_or(1, |(now, then)| now.saturating_sub(then));
            steps.extend(
                Some((stamp.time? - before.time?) / frames as f64)
                    .filter(|step| step.is_normal() && *step > 0.0),
            );
        }
    }
    steps.sort_by(f64::total_cmp);
    // Pauses are left out, and the rest averaged: times rounded to 0.01 s make 60 Hz steps of 0.01 and 0.02.
    let median = *steps.get(steps.len() / 2)?;
    steps.retain(|&step| step <= 2.5 * median);
    let rate = steps.len() as f64 / steps.iter().sum::<f64>();
    Some(if rate >= 2.0 { rate.round() } else { rate })
}
