//! Nothing is in the body's way, and it stays where it is or hardly moves.

use super::case::{Account, Case, effort, percent};
use crate::{Evidence, route};

pub(crate) fn never_asks(case: &Case) -> Option<Account> {
    let mut account = Account {
        summary: format!("{} had a goal and a path, and never asked to move {}", case.name(), case.span()),
        evidence: standing(case),
        suggestion: "Nothing turns its plan into a move. Check that path following is still running, and \
                     what its behaviour is waiting for."
            .into(),
        ..Account::default()
    };
    if let Some(aim) = case.features.plan.aim.as_ref().filter(|aim| aim.is_waypoint_underfoot) {
        let text =
            format!("is at its waypoint {}, seen from above, and never takes the next", case.at(aim.point));
        account.evidence.push(case.episode.first().when.shows(text));
        account.suggestion = "Check that path following is still running, and that a difference in height \
                              does not keep the waypoint from counting as reached."
            .into();
        account.variant = Some("at-waypoint");
    }
    Some(account)
}

pub(crate) fn never_plans(case: &Case) -> Option<Account> {
    Some(Account {
        summary: format!("{} had a goal, and never asked for a path or a move {}", case.name(), case.span()),
        evidence: standing(case),
        suggestion: "Nothing acts on its goal. Check that the code that asks for a path and follows it is \
                     running, and what its behaviour is waiting for."
            .into(),
        ..Account::default()
    })
}

pub(crate) fn does_not_move(case: &Case) -> Option<Account> {
    let meant_to = match case.features.motion.wanted_speed {
        Some(wanted) => format!("asked for {}", case.speed(wanted)),
        None => "had somewhere to go".to_owned(),
    };
    let (nothing, needs, doubt) = match case.features.fields.has("contact") {
        true => ("nothing", Vec::new(), ""),
        false => (
            "nothing that the trace shows",
            vec!["contact"],
            " Record `contact` to rule out an unseen obstacle.",
        ),
    };
    Some(Account {
        summary: format!(
            "{} {meant_to} and did not move {}, with {nothing} in its way",
            case.name(),
            case.span()
        ),
        evidence: standing(case),
        suggestion: format!(
            "The velocity never reaches the body. Check that the result of avoidance is passed on and its \
             top speed is not zero, that the body is not frozen or asleep, and that no animation owns its \
             motion.{doubt}"
        ),
        variant: Some("velocity-lost"),
        needs,
        ..Account::default()
    })
}

fn standing(case: &Case) -> Vec<Evidence> {
    let first = case.episode.first();
    let to_go = route::remaining(&first.bot).map(|way| format!(", with {} to go", case.length(way)));
    let motion = match first.is_carried {
        true => first.when.shows("moves exactly as its goal does: it is only carried, and gets no nearer"),
        false => case.travel(),
    };
    vec![first.when.shows(format!("{}{}", effort(case, first), to_go.unwrap_or_default())), motion]
}

pub(crate) fn creeps(case: &Case) -> Option<Account> {
    let motion = &case.features.motion;
    let speed = motion.steady_speed;
    let against = match motion.wanted_speed {
        Some(wanted) => {
            format!("{} of the {} that it asked for", percent(speed / wanted), case.speed(wanted))
        }
        None => format!("{} of its top speed", percent(speed / case.episode.first().pace.max(speed))),
    };
    Some(Account {
        summary: format!("{} crept at {}, {against}, {}", case.name(), case.speed(speed), case.span()),
        evidence: slow_gain(case),
        suggestion:
            "Something scales its velocity down on the way to the body. Look for a time step that is \
                     applied twice, a slowing effect that never ends, root motion, friction, or avoidance \
                     that brakes for nothing."
                .into(),
        ..Account::default()
    })
}

pub(crate) fn crawls(case: &Case) -> Option<Account> {
    let speed = case.speed(case.features.motion.steady_speed);
    Some(Account {
        summary: format!("{} crept at {speed}, with nothing holding it back, {}", case.name(), case.span()),
        evidence: slow_gain(case),
        suggestion:
            "Its speed is too low from the start. Look for a time step that is applied twice, a speed \
                     in other units, or a slowing effect that never ends. If it is meant to be this slow, \
                     have the game write that as the bot's `speed` in the trace."
                .into(),
        variant: Some("asks-too-little"),
        ..Account::default()
    })
}

fn slow_gain(case: &Case) -> Vec<Evidence> {
    let (motion, first, last) = (&case.features.motion, case.episode.first(), &case.episode.last);
    let to_go = route::remaining(&last.bot).map(|way| {
        format!(
            "; at that rate, the {} that remain take {:.0} s",
            case.length(way),
            way / motion.steady_speed
        )
    });
    let gain = format!("has gained {} in {:.0} s", case.length(motion.net), motion.seconds);
    vec![
        first.when.shows(format!("{}, and touches nothing", effort(case, first))),
        last.when.shows(gain + &to_go.unwrap_or_default()),
    ]
}
