// Each bot's behaviours over the seconds around the moment.

import { all } from "../api.js";
import { freshContext, h } from "../dom.js";
import { clock } from "../words.js";
import { INCIDENT, activityColour, teamColour } from "./colours.js";
import { Cache } from "./frames.js";

const SHOWN_SECONDS = 30;
const TICK_SECONDS = 5;
/** In pixels. */
const [LANE, RULER, NAMES] = [18, 20, 96];
/** A canvas cannot be endlessly high. */
const MOST_LANES = 300;

export function lanes(playback) {
  const canvas = h("canvas", { role: "img", ariaLabel: "Each bot's behaviours over time" });
  const cache = new Cache(8, () => playback.changed());
  let [start, length, spans, isScrubbing] = [0, SHOWN_SECONDS, [], false];
  const bots = () => playback.session.bots.slice(0, MOST_LANES);
  const xOf = (seconds) => NAMES + (Math.max(seconds - start, 0) / length) * (canvas.clientWidth - NAMES);
  const under = ({ offsetX, offsetY }) => ({
    bot: bots()[Math.floor((offsetY - RULER) / LANE)],
    seconds: offsetX >= NAMES ? start + ((offsetX - NAMES) / (canvas.clientWidth - NAMES)) * length : null,
  });

  const draw = () => {
    const { session, route } = playback;
    length = Math.min(SHOWN_SECONDS, Math.max(session.seconds, 1));
    if (!isScrubbing) start = Math.max(Math.min(Math.floor(playback.seconds / length) * length, Math.ceil(session.seconds - length)), 0);
    const [from, to] = [playback.frameAt(start), playback.frameAt(start + length) + 1];
    spans = cache.get(from, to, () => all(`${route}/spans`, { from, to })) ?? spans;

    canvas.style.height = `${RULER + bots().length * LANE}px`;
    const context = freshContext(canvas);
    const paint = (colour) => Object.assign(context, { fillStyle: colour, textAlign: "left" });
    for (let tick = Math.ceil(start / TICK_SECONDS) * TICK_SECONDS; tick < start + length - 1; tick += TICK_SECONDS) {
      paint("#929aa7").fillText(clock(tick, 0), xOf(tick) + 4, RULER / 2);
      context.fillRect(xOf(tick), 4, 1, RULER - 6);
    }
    const tops = new Map(bots().map((bot, index) => [bot.id, RULER + index * LANE]));
    for (const bot of bots()) {
      const top = tops.get(bot.id);
      if (bot.id === playback.bot?.id) paint("#2d323b").fillRect(0, top, canvas.clientWidth, LANE);
      paint(teamColour(session, bot.team)).fillRect(6, top + 5, 8, 8);
      paint("#d6dbe3").fillText(bot.name, 20, top + LANE / 2 + 1, NAMES - 24);
    }
    for (const span of spans.filter((it) => tops.has(it.bot_id) && it.end_seconds >= start)) {
      const [left, top, name] = [xOf(span.start_seconds), tops.get(span.bot_id), span.behaviour.split("/").at(-1)];
      const width = Math.max(xOf(span.end_seconds) - left - 1, 1);
      paint(activityColour(name)).fillRect(left, top + 1, width, LANE - 2);
      if (context.measureText(name).width < width - 6) paint("#fff").fillText(name, left + 4, top + LANE / 2 + 1);
    }
    for (const incident of playback.incidents.filter((it) => tops.has(it.bot_id) && it.end_seconds > start)) {
      const left = xOf(incident.start_seconds);
      Object.assign(context, { strokeStyle: INCIDENT, lineWidth: 2 });
      context.strokeRect(left, tops.get(incident.bot_id) + 1, xOf(incident.end_seconds) - left, LANE - 2);
    }
    paint("#fff").fillRect(xOf(playback.seconds) - 1, 0, 2, canvas.clientHeight);
  };

  canvas.onpointerdown = (event) => {
    const { bot, seconds } = under(event);
    canvas.setPointerCapture(event.pointerId);
    isScrubbing = seconds !== null;
    if (bot) playback.choose(bot);
    if (isScrubbing) playback.seek(seconds);
  };
  canvas.onpointermove = (event) => {
    const { bot, seconds } = under(event);
    if (isScrubbing && seconds !== null) playback.seek(seconds);
    const running = spans.filter((it) => it.bot_id === bot?.id && it.start_seconds <= seconds && seconds < it.end_seconds);
    canvas.title = running.map((span) => span.behaviour).join("\n");
  };
  canvas.onlostpointercapture = () => (isScrubbing = false);
  new ResizeObserver(() => playback.changed()).observe(canvas);
  playback.on("moment", draw);
  return h("div.lanes", canvas);
}
