//! All that has been found so far, weighed against the trace's norms when it is asked for.

use std::collections::BTreeMap;

use botscope_trace::memory::{Scale, Weigh};

use crate::{
    Coverage, Excused, Incident, Unchecked,
    cause::Cause,
    finding::{Examiner, Finding},
    norms::{Norms, Yardstick},
    roots,
    tuning::norms::{NEAR_MISSES, SETTLED_WAITS},
    watch::{Episode, Sample, Seen, Stop, Wait},
    word,
};

/// A finding is copied to be set against the norms, and again to be reported.
const FINDING_COPIES: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    findings: Vec<Finding>,
    norms: Norms,
    /// Seconds in each wait, incidents included, and in queues that moved.
    waits: BTreeMap<Wait, f64>,
    queued_seconds: f64,
    /// The stops that came nearest to being incidents, the nearest first.
    near_misses: Vec<Stop>,
}

impl Weigh for Ledger {
    fn put_on(&self, scale: &mut Scale) {
        scale.add(FINDING_COPIES * Scale::weigh(&self.findings));
        self.norms.put_on(scale);
        self.waits.put_on(scale);
        self.near_misses.put_on(scale);
    }
}

impl Ledger {
    pub fn add_sample(&mut self, sample: &Sample) {
        self.norms.add_sample(sample);
        let dt = f64::from(sample.dt);
        match &sample.wait {
            Some(Wait::Unexplained | Wait::Post) if !sample.is_still() => {}
            Some(wait) => *self.waits.entry(wait.clone()).or_default() += dt,
            None if sample.excused => self.queued_seconds += dt,
            None => {}
        }
    }

    /// Returns the bytes that the new findings count for.
    pub fn take(&mut self, seen: &mut Seen, examiner: &Examiner) -> usize {
        let known = self.findings.len();
        for stop in seen.stops.drain(..) {
            self.norms.add(&stop);
            add_near_miss(&mut self.near_misses, stop);
        }
        for episode in seen.episodes.drain(..) {
            let stop = Stop::of(&episode);
            self.norms.add(&stop);
            // Once the norms are well known, what they excuse is neither examined nor kept.
            let is_settled = stop.wait.as_ref().is_some_and(|wait| self.norms.count(wait) >= SETTLED_WAITS);
            if is_settled && self.norms.yardstick(&[], &examiner.settings).excuses(&stop) {
                add_near_miss(&mut self.near_misses, stop);
            } else {
                self.findings.push(examiner.examine(&episode));
            }
        }
        FINDING_COPIES * self.findings[known..].iter().map(Scale::weigh).sum::<usize>()
    }

    /// The incidents, and the coverage but for its totals. `open` are the episodes that are still going on.
    pub fn weigh(&self, open: &[&Episode], examiner: &Examiner) -> (Vec<Incident>, Coverage) {
        let open_stops = Vec::from_iter(open.iter().map(|episode| Stop::of(episode)));
        let yardstick = self.norms.yardstick(&open_stops, &examiner.settings);
        let (mut findings, mut near_misses) = (Vec::new(), self.near_misses.clone());
        for finding in &self.findings {
            match yardstick.excuses(&finding.stop) {
                true => add_near_miss(&mut near_misses, finding.stop.clone()),
                false => findings.push(finding.clone()),
            }
        }
        for (episode, stop) in open.iter().zip(&open_stops) {
            match yardstick.excuses(stop) {
                true => add_near_miss(&mut near_misses, stop.clone()),
                false => findings.push(examiner.examine(episode)),
            }
        }
        findings.iter_mut().for_each(|finding| compare_with_others(finding, &yardstick));

        // Other evidence may show a cause whose own fields are lacking.
        let was_found = |cause: &str| findings.iter().any(|finding| finding.cause.name() == cause);
        let unchecked =
            examiner.fields.causes().filter(|(cause, needs)| !needs.is_empty() && !was_found(cause));
        let coverage = Coverage {
            excused: self.excused(&findings),
            unchecked: unchecked
                .map(|(cause, needs)| Unchecked {
                    cause: cause.into(),
                    needs: needs.into_iter().map(Into::into).collect(),
                })
                .collect(),
            nearest_misses: near_misses
                .iter()
                .map(|stop| word::norms::near_miss(stop, &examiner.names, &examiner.level.header))
                .collect(),
            ..Coverage::default()
        };
        (roots::linked(findings), coverage)
    }

    fn excused(&self, findings: &[Finding]) -> Vec<Excused> {
        let mut waits = self.waits.clone();
        for (wait, seconds) in findings.iter().flat_map(|finding| &finding.waits) {
            waits.entry(wait.clone()).and_modify(|total| *total -= seconds);
        }
        let waits =
            waits.iter().map(|(wait, &seconds)| Excused { reason: word::norms::excuse(wait), seconds });
        let queues = Excused { reason: "queueing".into(), seconds: self.queued_seconds };
        let mut excused =
            Vec::from_iter(waits.chain([queues]).filter(|excused| excused.seconds.round() > 0.0));
        excused.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
        excused
    }
}

/// A hold or a post is what a bot is meant to do, so however long, it is no miss.
fn add_near_miss(nearest: &mut Vec<Stop>, stop: Stop) {
    if matches!(stop.wait, Some(Wait::Hold(_) | Wait::Post)) || stop.is_near_enough {
        return;
    }
    let nearness = |stop: &Stop| (stop.strain.min(1.0), stop.seconds);
    let index = nearest.partition_point(|known| nearness(known) >= nearness(&stop));
    nearest.insert(index, stop);
    nearest.truncate(NEAR_MISSES);
}

fn compare_with_others(finding: &mut Finding, yardstick: &Yardstick) {
    if let Some(usual) = yardstick
        .usual(&finding.stop)
        .filter(|_| matches!(finding.cause, Cause::EndlessHold | Cause::StuckOnLink))
    {
        word::norms::compare(&mut finding.incident, &finding.stop, usual);
    }
}
