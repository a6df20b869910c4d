//! What a player sees over the scene. The score and the points are the renderer's, as in the video.

pub mod feed;
mod weapon;

use botscope_render::palette::{GREEN, PLATE, VERMILION, YELLOW};
use botscope_render::{Camera, Projector, palette};
use botscope_sim::RULES;
use botscope_trace::{Bot, Event};
use botscope_ui::theme::{self, FAINT, LINE, STRONG};
use egui::{Align2, Color32, FontId, Rect, RichText, Sense, Stroke, Ui, Vec2, vec2};
use glam::Vec3;

use crate::live::Sight;
use crate::look;

/// Below this share, health and ammunition are shown as a warning.
const LOW: f32 = 0.25;
/// How long a hit, given or taken, is shown.
const HIT_SECONDS: f32 = 0.6;

pub fn show(ui: &Ui, rect: Rect, sight: &Sight, me: &Bot, camera: &Camera) {
    if !me.state.is_alive() {
        let dead_for = sight.frame().clock.value().unwrap_or_default() - sight.records[&me.id].died_at;
        return prompt(ui, &format!("Back in {:.0}", (RULES.respawn_delay - dead_for).ceil().max(1.0)), None);
    }
    let ammo = me.state.blackboard.get().and_then(|board| board.get("ammo")?.as_f64());
    let ammo = ammo.map_or(RULES.ammo as f32, |ammo| ammo as f32);
    let last_shot = recent(sight, "shot").find(|(_, shot)| shot.bot == Some(me.id)).map(|(age, _)| age);
    weapon::paint(ui.painter(), rect, theme::team(sight.header(), &me.info), last_shot);
    paint_crosshair(ui, rect, sight, me);
    paint_wounds(ui, rect, sight, me, camera);
    gauge(
        ui,
        "Health",
        Align2::LEFT_BOTTOM,
        me.state.health.value().unwrap_or(RULES.health),
        RULES.health,
        GREEN,
    );
    gauge(ui, "Ammunition", Align2::RIGHT_BOTTOM, ammo, RULES.ammo as f32, YELLOW);
    if ammo < RULES.ammo as f32 * LOW {
        point_out_supplies(ui, rect, sight, camera);
    }
    match capture_under_way(sight, me) {
        Some((text, progress)) => prompt(ui, &text, progress),
        None if ammo == 0.0 => prompt(ui, "Out of ammunition: stand at a crate to resupply", None),
        None => {}
    }
}

/// Newest first, each with its age.
fn recent<'a>(sight: &'a Sight, kind: &'a str) -> impl Iterator<Item = (f32, &'a Event)> {
    let events = sight
        .history
        .recent(HIT_SECONDS)
        .flat_map(|(age, frame)| frame.events.iter().map(move |it| (age, it)));
    events.filter(move |(_, event)| &*event.kind == kind)
}

fn paint_crosshair(ui: &Ui, rect: Rect, sight: &Sight, me: &Bot) {
    let speed = me.vel.value().map_or(0.0, |velocity| Vec3::from(velocity).length());
    let gap = 4.0 + 9.0 * (speed / RULES.run_speed).min(1.0);
    let cross = |turn: f32, gap: f32, colour: Color32| {
        for quarter in 0..4_u8 {
            let way = Vec2::angled((f32::from(quarter) + turn) * std::f32::consts::FRAC_PI_2);
            let ends = [gap, gap + 8.0].map(|reach| rect.center() + way * reach);
            ui.painter().line_segment(ends, Stroke::new(4.0, Color32::from_black_alpha(colour.a() / 2)));
            ui.painter().line_segment(ends, Stroke::new(2.0, colour));
        }
    };
    cross(0.0, gap, STRONG);
    if let Some((age, _)) = recent(sight, "hit").find(|(_, hit)| hit.bot == Some(me.id)) {
        cross(0.5, 10.0, YELLOW.gamma_multiply(1.0 - age / HIT_SECONDS));
    }
}

/// An arc around the crosshair towards each enemy that has just hit the player, with ahead at the top.
fn paint_wounds(ui: &Ui, rect: Rect, sight: &Sight, me: &Bot, camera: &Camera) {
    let bearing = |way: Vec3| way.z.atan2(way.x);
    for (age, hit) in recent(sight, "hit").filter(|(_, hit)| hit.other == Some(me.id)) {
        let Some(enemy) = hit.bot.and_then(|id| sight.frame().bot(id)) else { continue };
        let angle = bearing(Vec3::from(enemy.pos) - camera.eye) - bearing(camera.target - camera.eye);
        let arc = (-6..=6_i8).map(|step| Vec2::angled(angle + f32::from(step) * 0.05).rot90() * 130.0);
        let stroke = Stroke::new(9.0, VERMILION.gamma_multiply(1.0 - age / HIT_SECONDS));
        ui.painter().line(arc.map(|offset| rect.center() + offset).collect(), stroke);
    }
}

fn point_out_supplies(ui: &Ui, rect: Rect, sight: &Sight, camera: &Camera) {
    let projector = Projector::new(camera, rect);
    for depot in sight.header().objectives.iter().filter(|objective| &*objective.kind == "resupply") {
        let above = Vec3::from(depot.pos) + Vec3::Y * 1.5;
        let Some(spot) = projector.project(above) else { continue };
        let text = format!("Resupply {:.0} m", above.distance(camera.eye));
        let text = ui.painter().layout_no_wrap(text, FontId::proportional(13.0), YELLOW);
        let spot = Align2::CENTER_BOTTOM.anchor_size(spot, text.size());
        ui.painter().rect_filled(spot.expand2(vec2(6.0, 3.0)), 4.0, PLATE);
        ui.painter().galley(spot.min, text, YELLOW);
    }
}

/// What is happening to the point that the player stands on, with how far a capture has got.
fn capture_under_way(sight: &Sight, me: &Bot) -> Option<(String, Option<(f32, Color32)>)> {
    let is_under = |point: &&botscope_trace::Objective| {
        point.radius.is_some_and(|radius| Vec3::from(point.pos).distance(me.pos.into()) <= radius)
    };
    let point = sight.header().objectives.iter().find(is_under)?;
    let state = sight.frame().state.objectives.get(&point.name)?;
    if state.contested {
        return Some((format!("{} is contested", point.name), None));
    }
    let colour = palette::team(sight.header(), Some(state.taker.as_deref()?));
    Some((format!("Taking {}", point.name), Some((state.progress, colour))))
}

fn prompt(ui: &Ui, text: &str, progress: Option<(f32, Color32)>) {
    look::plate(ui, "prompt", Align2::CENTER_CENTER, [0.0, 170.0], |ui| {
        ui.add(egui::Label::new(RichText::new(text).size(18.0).color(STRONG)).extend());
        if let Some((share, colour)) = progress {
            bar(ui, share, colour);
        }
    });
}

fn gauge(ui: &Ui, name: &str, corner: Align2, value: f32, full: f32, colour: Color32) {
    let (ink, colour) = if value < full * LOW { (theme::PROBLEM, VERMILION) } else { (STRONG, colour) };
    look::plate(ui, name, corner, (corner.to_sign() * -vec2(16.0, 36.0)).into(), |ui| {
        ui.horizontal(|ui| {
            let number = ui.label(RichText::new(format!("{value:.0}")).size(30.0).color(ink));
            number.labelled_by(ui.label(RichText::new(name).color(FAINT)).id);
        });
        bar(ui, value / full, colour);
    });
}

fn bar(ui: &mut Ui, share: f32, colour: Color32) {
    let (whole, _) = ui.allocate_exact_size(vec2(180.0, 7.0), Sense::hover());
    ui.painter().rect_filled(whole, 3.0, LINE);
    ui.painter().rect_filled(
        whole.with_max_x(whole.left() + whole.width() * share.clamp(0.0, 1.0)),
        3.0,
        colour,
    );
}
