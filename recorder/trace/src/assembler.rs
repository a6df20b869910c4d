use std::{collections::HashMap, sync::Arc};

use crate::{
    Bot, BotId, BotInfo, BotUpdate, Error, Field, Frame, FrameNumber, Header, MatchState, Prop, PropId,
    PropInfo, PropUpdate, Step, Update, limits, memory::Intake, roster::Roster, weigh_fields,
};

/// Turns a stream of [`Update`]s into whole [`Frame`]s by carrying the held fields along.
#[derive(Debug)]
pub struct Assembler {
    roster: Roster,
    latest: Option<Arc<Frame>>,
    /// The match state before the latest, and the change that it lacks.
    spare_state: Option<(Arc<MatchState>, Arc<MatchState>)>,
    /// Bots that have been introduced and have yet to appear.
    awaited: HashMap<BotId, Arc<BotInfo>>,
    /// The same for props.
    awaited_props: HashMap<PropId, Arc<PropInfo>>,
    intake: Intake,
}

weigh_fields! { Assembler { latest, spare_state, awaited, awaited_props } }

impl Assembler {
    /// An assembler for which nothing holds yet.
    pub fn new(header: Arc<Header>) -> Self {
        Self {
            roster: Roster::new(header),
            latest: None,
            spare_state: None,
            awaited: HashMap::new(),
            awaited_props: HashMap::new(),
            intake: Intake::default(),
        }
    }

    /// Says that reading the next update took up to this much memory, which its frame tells each
    /// [`Budget`](crate::memory::Budget).
    pub fn note_intake(&mut self, bytes: usize) {
        self.intake.0 += bytes;
    }

    /// The frame that follows from this update. A refused update leaves the held fields as they were.
    pub fn apply(&mut self, mut update: Update) -> Result<Arc<Frame>, Error> {
        let time = update.time.unwrap_or_else(|| self.roster.header().time_of(update.frame));
        check_order(self.latest.as_ref().map(|frame| (frame.number, frame.time)), update.frame, time)?;
        for mut info in update.joined.drain(..) {
            info.name_if_unnamed();
            self.awaited.insert(info.id, Arc::new(info));
        }
        self.spare_state.take_if(|_| update.gap.is_some());
        let before = self.latest.clone().filter(|_| update.gap.is_none()).unwrap_or_default();
        let bots = self.merge_bots(&before.bots, update.bots, update.frame)?;
        let props = self.merge_props(before.props.clone(), update.joined_props, update.props)?;

        let Update { phase, score, objectives, result, .. } = update;
        let (state, step) =
            self.next_state(&before.state, MatchState { phase, score, objectives, result })?;
        let mut frame = Frame {
            number: update.frame,
            time,
            timed: update.time.is_some(),
            gap: update.gap,
            clock: before.clock,
            camera: before.camera,
            state,
            bots,
            props,
            events: update.events,
            shapes: update.shapes,
            step,
            intake: std::mem::take(&mut self.intake),
        };
        frame.clock.hold(update.clock);
        frame.camera.hold(update.camera);
        Ok(self.latest.insert(Arc::new(frame)).clone())
    }

    /// Once no frame has the state before last, that is brought up to date, so that a change does not
    /// cost a copy of every objective.
    fn next_state(
        &mut self,
        before: &Arc<MatchState>,
        change: MatchState,
    ) -> Result<(Arc<MatchState>, Step), Error> {
        if change == MatchState::default() {
            return Ok((before.clone(), Step::default()));
        }
        let reused = self.spare_state.take().and_then(|(spare, lacking)| {
            Arc::into_inner(spare).map(|mut spare| {
                spare.hold(&lacking);
                spare
            })
        });
        let mut state = reused.unwrap_or_else(|| MatchState::clone(before));
        state.hold(&change);
        if state.entries() > limits::SCORES_AND_OBJECTIVES {
            return Err(Error::TooManyObjectives);
        }
        let (state, change) = (Arc::new(state), Arc::new(change));
        self.spare_state = Some((before.clone(), change.clone()));
        let step = Step::new(before, change, &state);
        Ok((state, step))
    }

    /// Who is in the game after the latest frame.
    pub(crate) fn present(&self) -> impl Iterator<Item = BotInfo> {
        let bots = self.latest.iter().flat_map(|frame| &frame.bots);
        bots.filter(|bot| !bot.left).map(|bot| BotInfo::clone(&bot.info))
    }

    /// The same for props.
    pub(crate) fn present_props(&self) -> impl Iterator<Item = PropInfo> {
        self.latest.iter().flat_map(|frame| &frame.props).map(|prop| PropInfo::clone(&prop.info))
    }

    fn merge_props(
        &mut self,
        mut props: Vec<Prop>,
        joined: Vec<PropInfo>,
        updates: Vec<PropUpdate>,
    ) -> Result<Vec<Prop>, Error> {
        for mut info in joined {
            info.check().map_err(Error::BadProp)?;
            info.name_if_unnamed();
            match props.binary_search_by_key(&info.id, |prop| prop.id) {
                Ok(index) => props[index].info = Arc::new(info),
                Err(_) => drop(self.awaited_props.insert(info.id, Arc::new(info))),
            }
        }
        for update in updates {
            match props.binary_search_by_key(&update.id, |prop| prop.id) {
                Ok(index) if update.left => drop(props.remove(index)),
                Ok(index) => update.apply_to(&mut props[index]),
                Err(_) if update.left => drop(self.awaited_props.remove(&update.id)),
                Err(index) => {
                    let introduced = self.awaited_props.remove(&update.id);
                    let info = introduced
                        .unwrap_or_else(|| Arc::new(self.roster.header().introduce_prop(update.id)));
                    props.insert(index, Prop::new(info));
                    update.apply_to(&mut props[index]);
                }
            }
        }
        if props.len().max(self.awaited_props.len()) > limits::PROPS {
            return Err(Error::TooManyProps);
        }
        Ok(props)
    }

    /// Walks the bots of the frame before and their updates side by side, both in order of id.
    fn merge_bots(
        &mut self,
        before: &[Bot],
        mut updates: Vec<BotUpdate>,
        frame: FrameNumber,
    ) -> Result<Vec<Bot>, Error> {
        if !updates.is_sorted_by(|a, b| a.id < b.id) {
            updates.sort_by_key(|update| update.id);
            if let Some(pair) = updates.windows(2).find(|pair| pair[0].id == pair[1].id) {
                return Err(Error::DuplicateBot(pair[0].id));
            }
        }
        let mut bots = Vec::with_capacity(before.len().max(updates.len()));
        let mut before = before.iter().filter(|bot| !bot.left).peekable();
        for update in &mut updates {
            while let Some(absent) = before.next_if(|bot| bot.id < update.id) {
                bots.extend(self.advance(Some(absent), &mut BotUpdate::unsampled(absent.id), frame));
            }
            if update.pos.is_none() && !update.stale && !update.left {
                return Err(Error::NoPosition(update.id));
            }
            bots.extend(self.advance(before.next_if(|bot| bot.id == update.id), update, frame));
        }
        for absent in before {
            bots.extend(self.advance(Some(absent), &mut BotUpdate::unsampled(absent.id), frame));
        }
        // Those that leave make room for those that join in the same frame.
        let staying = || bots.iter().filter(|bot| !bot.left).count();
        let is_too_many =
            bots.len() > limits::BOTS && (bots.len() > 2 * limits::BOTS || staying() > limits::BOTS);
        if is_too_many || self.awaited.len() > limits::BOTS {
            return Err(Error::TooManyBots);
        }
        Ok(bots)
    }

    /// The bot after its update, or `None` for one that has never had a position.
    fn advance(&mut self, before: Option<&Bot>, update: &mut BotUpdate, frame: FrameNumber) -> Option<Bot> {
        let pos = update.pos.or(before.map(|bot| bot.pos))?;
        let introduced = if self.awaited.is_empty() { None } else { self.awaited.remove(&update.id) };
        let info = introduced
            .or_else(|| before.map(|bot| bot.info.clone()))
            .unwrap_or_else(|| Arc::new(self.roster.introduce(update.id)));
        if let Field::Set(path) = &mut update.path
            && path.planned_frame.is_none()
        {
            Arc::make_mut(path).planned_frame = Some(frame);
        }
        let mut state = before.map(|bot| bot.state.clone()).unwrap_or_default();
        update.move_held_into(&mut state);
        Some(Bot {
            id: update.id,
            info,
            sampled: update.pos.is_some() && !update.stale,
            left: update.left,
            pos,
            vel: update.vel,
            want: update.want,
            yaw: update.yaw,
            pitch: update.pitch,
            contacts: std::mem::take(&mut update.contact),
            forces: std::mem::take(&mut update.forces),
            decisions: std::mem::take(&mut update.decisions),
            state,
        })
    }
}

/// Checks that a frame may follow the one with the number and time in `latest`.
pub(crate) fn check_order(
    latest: Option<(FrameNumber, f64)>,
    frame: FrameNumber,
    time: f64,
) -> Result<(), Error> {
    if frame.0 > limits::FRAME_NUMBER {
        return Err(Error::FrameTooHigh(frame));
    }
    if let Some((previous, _)) = latest.filter(|&(previous, _)| frame <= previous) {
        return Err(Error::FrameOrder { frame, previous });
    }
    let previous = latest.map_or(f64::NEG_INFINITY, |(_, time)| time);
    if !time.is_finite() || time < previous {
        return Err(Error::TimeOrder { frame, time, previous });
    }
    Ok(())
}
