//! Making one picture of a clip: from a video or a trace, with all that goes on top.

use std::collections::VecDeque;

use botscope_edit::{Camera as Aim, Overlay};
use botscope_render::{
    Camera, Follow, History, Offscreen, Scene, View, paint_banner, paint_caption, paint_title,
};
use botscope_video::{Picture, Size};
use egui::{Rect, vec2};
use glam::Vec3;

use crate::beside::Beside;
use crate::look::Look;
use crate::part::PlannedPart;
use crate::timeline::{Content, Timeline};
use crate::{Result, Shot, Source, incidents, interpolate};

#[derive(Default)]
pub(crate) struct Painter {
    pub sources: Vec<Source>,
    /// Made when first needed, so that plain cuts work on a machine that cannot draw.
    offscreen: Option<Offscreen>,
    /// By the index of their take. A cross-fade needs two.
    rigs: VecDeque<(usize, Rig)>,
    card: Option<(String, Picture)>,
}

/// What a take carries from one picture to the next.
#[derive(Default)]
struct Rig {
    history: History,
    follow: Follow,
    /// Stays put while the camera's bot is away.
    camera: Option<Camera>,
    beside: Option<Box<Rig>>,
}

impl Painter {
    /// The finished picture `seconds` into the output.
    pub fn picture(&mut self, parts: &[PlannedPart], timeline: &Timeline, seconds: f64) -> Result<Picture> {
        let index = timeline.take_at(seconds);
        let mut picture = self.faded(parts, timeline, index, seconds)?;
        let take = &timeline.takes[index];
        let at = seconds - take.start;
        if at < take.overlap - 1e-6 {
            let share = (at + 0.5 / timeline.rate) / take.overlap;
            picture.blend(&self.faded(parts, timeline, index - 1, seconds)?, 1.0 - share);
        }
        Ok(picture)
    }

    fn faded(
        &mut self,
        parts: &[PlannedPart],
        timeline: &Timeline,
        index: usize,
        seconds: f64,
    ) -> Result<Picture> {
        let take = &timeline.takes[index];
        let at = seconds - take.start;
        let mut picture = self.unfaded(parts, timeline, index, take.source_at(at))?;
        if take.brightness(at) < 1.0 {
            picture.blend(&Picture::filled(timeline.size, [0; 3]), 1.0 - take.brightness(at));
        }
        Ok(picture)
    }

    /// A take by itself, at `time` on its source's clock.
    pub fn unfaded(
        &mut self,
        parts: &[PlannedPart],
        timeline: &Timeline,
        take: usize,
        time: f64,
    ) -> Result<Picture> {
        match &timeline.takes[take].content {
            Content::Title(text) => self.card(text, timeline.size),
            Content::Part { index, from_video } => {
                let part = &parts[*index];
                let known = self.rigs.iter().position(|(owner, _)| *owner == take);
                let mut rig = known.and_then(|at| self.rigs.remove(at)).unwrap_or_default().1;
                let picture = self.shown(part, &part.look, &mut rig, *from_video, time, timeline.size);
                self.rigs.push_front((take, rig));
                self.rigs.truncate(2);
                picture
            }
        }
    }

    /// A part's incident at its most telling: on the game's own picture if that shows the bot, and
    /// otherwise drawn from the trace.
    pub fn moment(&mut self, part: &PlannedPart, shot: &Shot, size: Size) -> Result<Picture> {
        let source = &self.sources[part.source];
        let time = source.span().map_or(0.0, |span| span.start) + shot.moment;
        let is_filmed = part.stretches.iter().any(|it| it.pictures.is_some() && it.range.contains(&time));
        if let Some(bot) = part.look.focus.filter(|_| is_filmed && part.beside.is_none())
            && source.films(bot, shot.moment)?
        {
            return self.shown(part, &part.look, &mut Rig::default(), true, time, size);
        }
        let look = Look { shot: Some(shot.held_throughout()), ..part.look.drawn() };
        self.shown(part, &look, &mut Rig::default(), false, time, size)
    }

    /// With the other run, if the part has one.
    fn shown(
        &mut self,
        part: &PlannedPart,
        look: &Look,
        rig: &mut Rig,
        from_video: bool,
        time: f64,
        size: Size,
    ) -> Result<Picture> {
        let Some(beside) = &part.beside else {
            return self.footage(look, part.source, rig, from_video, time, size);
        };
        let half = Beside::half_of(size);
        let left = self.footage(look, part.source, rig, false, time, half)?;
        let other_rig = rig.beside.get_or_insert_default();
        // A still holds its shot throughout, and so must the other half.
        let shot = look.shot.as_ref().map(|shot| shot.of_another_run(beside.lag));
        let right = self.footage(
            &Look { shot, ..beside.look.clone() },
            beside.source,
            other_rig,
            false,
            time + beside.shift,
            half,
        )?;
        Beside::join(&left, &right, size)
    }

    /// Call it before another timeline, whose takes have the same indices.
    pub fn forget_takes(&mut self) {
        self.rigs.clear();
    }

    pub fn offscreen(&mut self) -> Result<&mut Offscreen> {
        match &mut self.offscreen {
            Some(offscreen) => Ok(offscreen),
            slot => Ok(slot.insert(Offscreen::new()?)),
        }
    }

    fn card(&mut self, text: &str, size: Size) -> Result<Picture> {
        if let Some((_, card)) =
            self.card.as_ref().filter(|(known, card)| known == text && card.size() == size)
        {
            return Ok(card.clone());
        }
        let card = self.draw(size, None, |painter| paint_title(painter, painter.clip_rect(), text))?;
        self.card = Some((text.to_owned(), card.clone()));
        Ok(card)
    }

    fn footage(
        &mut self,
        look: &Look,
        source: usize,
        rig: &mut Rig,
        from_video: bool,
        mut time: f64,
        size: Size,
    ) -> Result<Picture> {
        let source = &mut self.sources[source];
        let (mut backdrop, mut filled) = (None, size);
        if let Some(video) = source.video.as_mut().filter(|_| from_video) {
            let (shown, picture) = video.fitted_picture_at(time, size)?;
            if look.adds_nothing() {
                return Ok(picture);
            }
            // Overlays belong to the frame that the picture shows, however late it is.
            (time, backdrop, filled) = (shown + 1e-4, Some(picture), video.size().fitted_in(size));
        }
        let seconds = time - source.span().map_or(0.0, |span| span.start);
        let mut drawing = None;
        if !from_video || look.has_overlays() {
            let scene = source.scene()?;
            interpolate::seek(&mut rig.history, source.trace("drawing")?, seconds, !from_video)?;
            let aimed = rig.aim(look, &scene, size);
            let shot = look.shot.as_ref().filter(|_| !from_video);
            let camera = shot.and_then(|shot| shot.camera_at(seconds)).unwrap_or(aimed);
            let view = View {
                overlays: look.overlays,
                focus: look.focus,
                over_video: from_video,
                scoreboard: !from_video,
                marks: incidents::marks(&look.incidents, seconds),
                culprit: shot.and_then(|shot| shot.culprit_at(seconds)),
                hotspots: look.hotspots.clone(),
                ..View::new(camera)
            };
            drawing = Some((scene, view));
        }
        let told = look.subject.as_ref().or_else(|| {
            let under_way = incidents::under_way(&look.incidents, seconds);
            under_way
                .filter(|_| look.overlays.has(Overlay::Incident))
                .min_by_key(|each| Some(each.bot_id) != look.focus)
        });
        self.draw(size, backdrop.as_ref(), |painter| {
            let mut free = painter.clip_rect();
            if let Some((scene, view)) = &drawing {
                let share =
                    vec2(filled.width as f32 / size.width as f32, filled.height as f32 / size.height as f32);
                let rect = Rect::from_center_size(free.center(), free.size() * share);
                scene.paint(painter, rect, &rig.history, view);
            }
            if let Some(caption) = &look.caption {
                free = paint_caption(painter, free, caption);
            }
            if let Some(incident) = told {
                paint_banner(painter, free, &incidents::heading(incident, seconds), &incident.summary);
            }
        })
    }

    fn draw(
        &mut self,
        size: Size,
        backdrop: Option<&Picture>,
        paint: impl FnMut(&egui::Painter),
    ) -> Result<Picture> {
        let rgba = self.offscreen()?.draw([size.width, size.height], backdrop.map(Picture::rgba), paint)?;
        Ok(Picture::new(size, rgba)?)
    }
}

impl Rig {
    fn aim(&mut self, look: &Look, scene: &Scene, size: Size) -> Camera {
        let frame = self.history.frame();
        let bot = frame.zip(look.focus).and_then(|(frame, id)| frame.bot(id));
        let camera = match (&look.camera, bot) {
            (Aim::Recorded, _) => frame.and_then(|frame| Camera::recorded(frame)),
            (Aim::Around(place), _) => {
                place.locate(&scene.header().coordinates()).ok().map(|feet| incidents::above(feet.into()))
            }
            (Aim::Fixed { eye, target }, _) => Some(Camera::looking(Vec3::from(*eye), Vec3::from(*target))),
            (Aim::Top(None), _) => Some(scene.top_down(size.width as f32 / size.height as f32)),
            (Aim::Top(Some(_)), Some(bot)) => Some(Camera {
                cutaway: scene.cutaway_over(bot, &self.history),
                ..scene.top_down_on(bot, &self.history)
            }),
            (Aim::Follow(_), Some(bot)) => Some(self.follow.camera(scene, &self.history, bot)),
            (Aim::Eyes(_), Some(bot)) => Some(Camera::eyes(bot, &self.history)),
            (_, None) => None,
        };
        self.camera = camera.or(self.camera);
        self.camera.unwrap_or_else(|| scene.overview())
    }
}
