//! Which incidents follow from which.

use std::collections::HashMap;

use botscope_trace::BotId;

use crate::{
    Incident,
    cause::{Cause, Scope},
    finding::Finding,
    tuning::{body::OTHER_GOAL_RADII, watch::TILE_RADII},
};

/// The incidents in order of their start, each pointing to the one that it queued behind and to its root.
pub(crate) fn linked(mut findings: Vec<Finding>) -> Vec<Incident> {
    findings.sort_by_key(|finding| (finding.incident.start_frame, finding.incident.bot_id));
    let findings = one_report_of_each_fall(findings);
    let mut by_bot: HashMap<BotId, Vec<usize>> = HashMap::new();
    for (index, finding) in findings.iter().enumerate() {
        by_bot.entry(finding.incident.bot_id).or_default().push(index);
    }
    let behind = Vec::from_iter(findings.iter().map(|finding| queued_behind(finding, &findings, &by_bot)));
    let roots = roots(&findings, &behind);

    let link = |(index, finding): (usize, &Finding)| {
        let mut incident = finding.incident.clone();
        incident.behind = behind[index].map(|head| findings[head].incident.id.clone());
        if roots[index] != index {
            let root = &findings[roots[index]].incident;
            incident.root = Some(root.id.clone());
            if incident.behind.is_some() {
                incident.suggestion =
                    format!("Start with incident {} ({}). {}", root.id, root.cause, root.suggestion);
            }
        }
        incident
    };
    findings.iter().enumerate().map(link).collect()
}

fn overlap(a: &Incident, b: &Incident) -> bool {
    a.start_frame <= b.end_frame && b.start_frame <= a.end_frame
}

/// Falls that come again and again are one loop. But if they go through a floor that the navmesh has,
/// the hole is the fault, and each is reported as that.
fn one_report_of_each_fall(findings: Vec<Finding>) -> Vec<Finding> {
    let of_cause = |cause| findings.iter().filter(move |finding| finding.cause == cause);
    let is_part_of = |fall: &Finding, deaths: &Finding| {
        fall.incident.bot_id == deaths.incident.bot_id && overlap(&fall.incident, &deaths.incident)
    };
    let is_hole = |deaths: &Finding| {
        of_cause(Cause::FellOutOfWorld).any(|it| it.is_through_navmesh && is_part_of(it, deaths))
    };
    let loops = Vec::from_iter(of_cause(Cause::DeathLoop).filter(|deaths| !is_hole(deaths)));
    let is_kept = |finding: &&Finding| match finding.cause {
        Cause::DeathLoop => !is_hole(finding),
        Cause::FellOutOfWorld => !loops.iter().any(|deaths| is_part_of(finding, deaths)),
        _ => true,
    };
    let mut kept = Vec::from_iter(findings.iter().filter(is_kept).cloned());
    // A bot that dies in the very frame in which a hold or a stall begins would have one id twice.
    kept.dedup_by(|a, b| a.incident.id == b.incident.id);
    kept
}

/// The incident of the furthest bot ahead that was stuck too, and was not waiting for this one.
fn queued_behind(finding: &Finding, all: &[Finding], by_bot: &HashMap<BotId, Vec<usize>>) -> Option<usize> {
    let mut theirs = finding.blockers.iter().rev().filter_map(|blocker| by_bot.get(blocker)).flatten();
    let is_ahead = |&&other: &&usize| {
        overlap(&all[other].incident, &finding.incident)
            && !all[other].blockers.contains(&finding.incident.bot_id)
    };
    theirs.find(is_ahead).copied()
}

/// For each finding, the index of the one that it follows from, or its own.
fn roots(findings: &[Finding], behind: &[Option<usize>]) -> Vec<usize> {
    let mut groups = Groups((0..findings.len()).collect());
    for (index, finding) in findings.iter().enumerate() {
        behind[index].into_iter().for_each(|head| groups.join(index, head));
        let later = findings.iter().enumerate().skip(index + 1);
        for (other, meanwhile) in
            later.take_while(|(_, it)| it.incident.start_frame <= finding.incident.end_frame)
        {
            if groups.of(index) != groups.of(other) && is_one_crowd(finding, meanwhile) {
                groups.join(index, other);
            }
        }
    }
    // The root of a group is what stopped those in front: the first that is no mere effect of the crowd.
    let mut has_queue = vec![false; findings.len()];
    behind.iter().flatten().for_each(|&head| has_queue[head] = true);
    let rank = |index: usize| {
        let cause = findings[index].cause;
        let is_side_effect = matches!(cause, Cause::Jam | Cause::Unknown | Cause::Orbit);
        let is_obstruction = !is_side_effect && (has_queue[index] || cause.scope() == Scope::Local);
        // A crowd shoves bots off their paths and into the walls beside what stops them all.
        (!is_obstruction, cause == Cause::Snagged, behind[index].is_some(), cause != Cause::Jam, index)
    };
    let mut roots: HashMap<usize, usize> = HashMap::new();
    for index in 0..findings.len() {
        let root = roots.entry(groups.of(index)).or_insert(index);
        *root = std::cmp::min_by_key(*root, index, |&it| rank(it));
    }
    (0..findings.len()).map(|index| roots[&groups.of(index)]).collect()
}

/// Whether two incidents that overlap in time are of bots in one jam, or in one crowd around a goal.
fn is_one_crowd(a: &Finding, b: &Finding) -> bool {
    let radius = a.stop.radius.max(b.stop.radius);
    let is_in_the_way = |a: &Finding, b: &Finding| a.blockers.contains(&b.incident.bot_id);
    let share_a_blocker = a.blockers.last().is_some() && a.blockers.last() == b.blockers.last();
    if share_a_blocker || (is_in_the_way(a, b) && is_in_the_way(b, a)) {
        return true;
    }
    let is_beside = a.stop.position.distance(b.stop.position) <= TILE_RADII * radius;
    let shares_goal = a.goal.zip(b.goal).is_some_and(|(a, b)| a.distance(b) <= OTHER_GOAL_RADII * radius);
    let is_one_goal_out_of_reach = a.cause == Cause::Unreachable && b.cause == Cause::Unreachable;
    let is_in_a_crowd = |it: &Finding| it.cause == Cause::Jam || it.stop.is_blocked || it.is_jostled;
    let may_be_its_fault =
        |it: &Finding| it.cause == Cause::Unknown || (is_in_a_crowd(it) && it.cause.scope() == Scope::Local);
    let is_crowd = (is_in_a_crowd(a) || is_in_a_crowd(b)) && may_be_its_fault(a) && may_be_its_fault(b);
    shares_goal && (is_one_goal_out_of_reach || (is_beside && is_crowd))
}

/// Disjoint sets of indices: each points towards the one that stands for its set.
struct Groups(Vec<usize>);

impl Groups {
    fn of(&mut self, mut index: usize) -> usize {
        while self.0[index] != index {
            self.0[index] = self.0[self.0[index]];
            index = self.0[index];
        }
        index
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.of(a), self.of(b));
        self.0[a.max(b)] = a.min(b);
    }
}
