// The moment from above: bots with their trails, paths and behaviours.

import { keepFresh } from "../api.js";
import { MapView, circle, fetchMap, label } from "../map.js";
import { branches } from "../words.js";
import { INCIDENT } from "./legend.js";
import { drawProps, propsOf } from "./props.js";

/** A step longer than this between two samples is a respawn, and no part of a trail. */
const JUMP_METRES = 4;
/** With more bots than this, only the chosen one is named. */
const MOST_LABELS = 24;
/** Bots are of their true size, unless that is fewer pixels than this. */
const LEAST_RADIUS = 3;
const INCIDENT_ZOOM = 3;

export function replay(playback) {
  const placed = (frames, bot) => (isValid(bot.pos) ? bot : { ...bot, isLost: true, pos: lastSeen(playback, frames, bot.id) });
  const present = (frames) => (frames.at(-1)?.bots ?? []).map((bot) => placed(frames, bot)).filter((bot) => bot.pos && !bot.left);
  const view = new MapView(
    (context) => {
      const frames = playback.frames.recent();
      drawProps(context, view, propsOf(frames.at(-1), playback.world));
      drawMoment(context, view, playback, frames, present(frames));
    },
    (nearest) => {
      const bot = nearest(present(playback.frames.recent()), (bot) => bot.pos);
      if (bot) playback.choose(playback.botOf(bot.id));
    },
  );
  view.coordinates = playback.coordinates;
  let mapped;
  playback.on("session", () => {
    // With no level the map shows where bots have been, which grows.
    const version = `${playback.session.state} ${Math.floor(Math.log2(playback.session.seconds + 1))}`;
    if (mapped === version) return;
    mapped = version;
    keepFresh({ fetch: () => fetchMap(`${playback.route}/map`), draw: (map) => (view.map = map) });
  });
  playback.on("incident", () => {
    const incident = playback.incidents.find((it) => it.id === playback.incidentId);
    view.lookAt(incident?.position, incident ? INCIDENT_ZOOM : 1);
  });
  playback.on("moment", () => {
    const chosen = present(playback.frames.recent()).find((bot) => bot.id === playback.bot?.id);
    if (chosen) view.keepInView(chosen.pos);
    view.draw();
  });
  return view.canvas;
}

function drawMoment(context, view, playback, frames, bots) {
  const line = (points, colour, width, dashes = []) => {
    context.beginPath();
    points.forEach((point) => context.lineTo(...view.toScreen(point)));
    context.setLineDash(dashes);
    Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
    context.setLineDash([]);
  };
  const marks = bots.map((bot) => {
    const info = playback.botOf(bot.id) ?? {};
    const [isChosen, radius] = [bot.id === playback.bot?.id, Math.max((info.radius ?? 0.4) * view.scale, LEAST_RADIUS)];
    return { bot, name: playback.nameOf(bot.id), isChosen, radius, at: view.toScreen(bot.pos), colour: playback.legend.teamColour(bot.id) };
  });
  marks.sort((a, b) => a.isChosen - b.isChosen);

  for (const { bot, isChosen, colour } of marks.filter((it) => it.bot.alive !== false)) {
    context.globalAlpha = isChosen ? 1 : 0.5;
    line(trail(frames, bot.id), colour, isChosen ? 3 : 2);
    const ahead = bot.path?.points?.slice(bot.waypoint ?? 1) ?? [];
    line([bot.pos, ...ahead], isChosen ? "#fff" : colour, isChosen ? 2 : 1, [5, 4]);
    if (isChosen && bot.waypoint != null && ahead.length) circle(context, view.toScreen(ahead[0]), 3, { fill: "#fff" });
    if (isChosen && bot.goal) {
      circle(context, view.toScreen(bot.goal), 6, { stroke: "#fff", width: 2 });
      label(context, "goal", below(view.toScreen(bot.goal), 16));
    }
  }
  const stuck = playback.incidents.filter((it) => it.start_frame <= playback.frame && playback.frame <= it.end_frame);
  for (const { bot, isChosen, radius, at, colour } of marks) {
    context.globalAlpha = bot.alive === false || bot.isLost ? 0.35 : 1;
    if (stuck.some((it) => it.bot_id === bot.id)) circle(context, at, radius + 6, { stroke: INCIDENT, width: 2.5 });
    const reach = (2 * radius) / view.scale;
    if (bot.yaw != null) line([bot.pos, [bot.pos[0] + Math.cos(bot.yaw) * reach, 0, bot.pos[2] - Math.sin(bot.yaw) * reach]], "#fff", 1.5);
    circle(context, at, radius, { fill: colour, stroke: isChosen ? "#fff" : "#0b0d10", width: isChosen ? 1.5 : 1 });
  }

  context.globalAlpha = 1;
  const taken = marks.filter((it) => it.isChosen).map(({ at: [x, y], radius }) => ({ x, y, half: radius + 6 }));
  for (const { bot, name, isChosen, radius, at } of marks.reverse()) {
    const doing = bot.alive === false ? "dead" : bot.isLost ? "no valid position" : playback.legend.brief(branches(bot))[isChosen ? "text" : "activity"];
    const [text, [x, y]] = [doing ? `${name} · ${doing}` : name, below(at, -radius - 14)];
    const half = context.measureText(text).width / 2;
    const isFree = taken.every((other) => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > 15);
    if (isChosen || (isFree && bot.alive !== false && marks.length <= MOST_LABELS)) {
      label(context, text, [x, y], isChosen ? "#fff" : "#c3cad5");
      taken.push({ x, y, half });
    }
  }
}

const below = ([x, y], pixels) => [x, y + pixels];

/** JSON has `null` for an axis that is NaN or infinite. */
const isValid = (place) => place?.every(Number.isFinite);

/** Where a bot was before its position became invalid. */
function lastSeen(playback, frames, id) {
  const incident = playback.incidents.findLast((it) => it.bot_id === id && it.start_frame <= playback.frame);
  return trail(frames, id).at(-1) ?? incident?.position;
}

/** Where it has walked in this life, since it was last put somewhere. */
function trail(frames, id) {
  const samples = frames.map((frame) => frame.bots.find((bot) => bot.id === id));
  const life = samples.slice(samples.findLastIndex((bot) => bot?.alive === false) + 1);
  const places = life.map((bot) => bot?.pos).filter(isValid);
  const isJump = (place, index) => index > 0 && Math.hypot(...place.map((it, axis) => it - places[index - 1][axis])) > JUMP_METRES;
  return places.slice(Math.max(places.findLastIndex(isJump), 0));
}
