//! The calls that a game makes to describe a frame, with an `Update` standing in for the game's state.

use botscope_trace::{
    Arg, BotDraft, BotUpdate, Decision, Draft, Event, Field, Frame, Phrase, PhraseRef, Text, Update, Value,
};

/// A prop is always given with its place, which `update` has only if that has changed.
pub fn frame(update: &Update, frame: &Frame, draft: &mut Draft) {
    draft.begin(update.frame);
    update.phase.get().map(|phase| draft.phase(phase));
    update.clock.value().map(|clock| draft.clock(clock));
    update.camera.get().map(|camera| draft.camera(camera.pos, camera.target, camera.fov));
    update.result.get().map(|result| draft.result(result));
    for (team, &score) in &update.score {
        draft.score(team, score);
    }
    for (name, state) in &update.objectives {
        let taker = state.taker.as_deref().map(|taker| (taker, state.progress));
        draft.objective(name, state.owner.as_deref(), taker, state.contested);
    }
    for update in &update.bots {
        let bot = &mut draft.bot(update.id, update.pos.unwrap());
        motion(update, bot);
        held(update, bot);
        update.decisions.iter().for_each(|it| decision(it, bot));
    }
    for update in &update.props {
        let mut prop = draft.prop(update.id, frame.prop(update.id).unwrap().pos);
        update.rotation.map(|rotation| prop.rotation(rotation));
        changed(&update.state).map(|state| prop.state(state.map(Text::as_ref)));
    }
    update.events.iter().for_each(|it| event(it, draft));
    for shape in &update.shapes {
        let mut drawn = draft.shape(&shape.kind, shape.points.iter().copied());
        shape.radius.map(|radius| drawn.radius(radius));
        shape.color.map(|color| drawn.color(color));
        shape.bot.map(|bot| drawn.bot(bot));
        shape.layer.as_ref().map(|layer| drawn.layer(layer));
        shape.text.as_ref().map(|text| drawn.text(Said::new(text).phrase()));
    }
}

fn motion(update: &BotUpdate, bot: &mut BotDraft) {
    update.vel.value().map(|vel| bot.vel(vel));
    update.want.value().map(|want| bot.want(want));
    update.yaw.value().map(|yaw| bot.yaw(yaw));
    update.pitch.value().map(|pitch| bot.pitch(pitch));
    for (name, &force) in update.forces.get().into_iter().flatten() {
        bot.force(name, force);
    }
    for contact in update.contact.get().into_iter().flatten() {
        let mut touch = bot.contact(&contact.kind);
        contact.bot.map(|other| touch.bot(other));
        contact.object.as_ref().map(|object| touch.object(object));
        contact.normal.map(|normal| touch.normal(normal));
        contact.measured.zip(contact.limit).map(|(measured, limit)| touch.measured(measured, limit));
    }
}

fn changed<T>(field: &Field<T>) -> Option<Option<&T>> {
    (!field.is_unknown()).then(|| field.get())
}

fn held(update: &BotUpdate, bot: &mut BotDraft) {
    update.alive.value().map(|alive| bot.alive(alive));
    update.health.value().map(|health| bot.health(health));
    update.crouching.value().map(|crouching| bot.crouching(crouching));
    update.on_navmesh.value().map(|on_navmesh| bot.on_navmesh(on_navmesh));
    changed(&update.behaviour)
        .map(|it| bot.behaviours(it.into_iter().flat_map(|it| it.iter()).map(Text::as_ref)));
    changed(&update.hold).map(|hold| bot.hold(hold.map(Text::as_ref)));
    changed(&update.link).map(|link| bot.link(link.map(Text::as_ref)));
    changed(&update.goal).map(|goal| bot.goal(goal.copied()));
    changed(&update.goal_radius).map(|radius| bot.goal_radius(radius.copied()));
    changed(&update.waypoint).map(|waypoint| bot.waypoint(waypoint.copied()));
    changed(&update.target).map(|target| bot.target(target.copied()));
    changed(&update.perceived).map(|it| {
        bot.perceived(it.into_iter().flat_map(|it| it.iter()).map(|it| (it.bot, &*it.sense, it.pos)))
    });
    update
        .blackboard
        .get()
        .map(|board| bot.blackboard(board.iter().map(|(name, value)| (&**name, arg(value)))));
    match &update.path {
        Field::Set(path) => {
            let mut plan = bot.path(&path.status, path.points.iter().copied());
            plan.rooms(path.rooms.iter().copied()).planned_frame(path.planned_frame.unwrap());
        }
        Field::Empty => _ = bot.no_path(),
        Field::Unknown => {}
    }
}

fn decision(decision: &Decision, bot: &mut BotDraft) {
    let mut step = bot.decision(&decision.kind, &decision.node);
    decision.from.as_ref().map(|from| step.from(from));
    decision.result.as_ref().map(|result| step.result(result));
    decision.chosen.as_ref().map(|chosen| step.chosen(Said::new(chosen).phrase()));
    decision.reason.as_ref().map(|reason| step.reason(Said::new(reason).phrase()));
    for loser in &decision.rejected {
        step.rejected(Said::new(&loser.option).phrase(), Said::new(&loser.reason).phrase());
    }
}

fn event(event: &Event, draft: &mut Draft) {
    let mut told = draft.event(&event.kind);
    event.bot.map(|bot| told.bot(bot));
    event.other.map(|other| told.other(other));
    event.text.as_ref().map(|text| told.text(Said::new(text).phrase()));
    event.pos.map(|pos| told.pos(pos));
    event.to.map(|to| told.to(to));
    event.value.as_ref().map(|value| told.value(arg(value)));
}

/// A phrase with its values on the stack, where `phrase!` would put them.
struct Said<'a>(&'a Phrase, [Arg<'a>; 8]);

impl<'a> Said<'a> {
    fn new(phrase: &'a Phrase) -> Self {
        Self(phrase, std::array::from_fn(|index| phrase.values.get(index).map_or(Arg::Null, arg)))
    }

    fn phrase(&self) -> PhraseRef<'_> {
        PhraseRef::new(&self.0.template, &self.1[..self.0.values.len()])
    }
}

fn arg(value: &Value) -> Arg<'_> {
    match value {
        &Value::Bool(flag) => Arg::Bool(flag),
        &Value::Int(number) => Arg::Int(number),
        &Value::Float(number) => Arg::Float(number),
        &Value::Double(number) => Arg::Double(number),
        Value::Text(text) => Arg::Text(text),
        Value::List(axes) => Arg::Point([0, 1, 2].map(|axis| axes[axis].as_f64().unwrap() as f32)),
        _ => Arg::Null,
    }
}
