// Each bot's behaviours over the seconds around the moment.

import { all } from "../api.js";
import { freshContext, h } from "../dom.js";
import { clock } from "../words.js";
import { Cache } from "./frames.js";
import { INCIDENT } from "./legend.js";

const SHOWN_SECONDS = 30;
const TICK_SECONDS = 5;
/** In pixels. */
const [LANE, RULER, NAMES] = [18, 20, 96];
/** A canvas cannot be endlessly high. */
const MOST_LANES = 300;

/** Cuts each bot's spans, which overlap where branches run in parallel, into runs that do not. */
function runsOf(spans) {
  return [...Map.groupBy(spans, (span) => span.bot_id)].flatMap(([bot, own]) => {
    const times = [...new Set(own.flatMap((span) => [span.start_seconds, span.end_seconds]))].sort((a, b) => a - b);
    const runs = times.slice(1).map((to, index) => {
      const running = own.filter((span) => span.start_seconds < to && span.end_seconds >= to);
      return { bot, from: times[index], to, branches: running.map((span) => span.behaviour) };
    });
    return runs.filter((run) => run.branches.length);
  });
}

export function lanes(playback) {
  const canvas = h("canvas", { role: "img", ariaLabel: "Each bot's behaviours over time" });
  const cache = new Cache(8, () => playback.changed());
  let [start, length, runs, isScrubbing] = [0, SHOWN_SECONDS, [], false];
  const bots = () => playback.session.bots.slice(0, MOST_LANES);
  const xOf = (seconds) => NAMES + (Math.max(seconds - start, 0) / length) * (canvas.clientWidth - NAMES);
  const under = ({ offsetX, offsetY }) => ({
    bot: bots()[Math.floor((offsetY - RULER) / LANE)],
    seconds: offsetX >= NAMES ? start + ((offsetX - NAMES) / (canvas.clientWidth - NAMES)) * length : null,
  });

  const draw = () => {
    const { session, route, legend } = playback;
    length = Math.min(SHOWN_SECONDS, Math.max(session.seconds, 1));
    if (!isScrubbing) start = Math.max(Math.min(Math.floor(playback.seconds / length) * length, Math.ceil(session.seconds - length)), 0);
    const [from, to] = [playback.frameAt(start), playback.frameAt(start + length) + 1];
    runs = cache.get(from, to, () => all(`${route}/spans`, { from, to }).then(runsOf)) ?? runs;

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
      paint(legend.teamColour(bot.id)).fillRect(6, top + 5, 8, 8);
      paint("#d6dbe3").fillText(playback.nameOf(bot.id), 20, top + LANE / 2 + 1, NAMES - 24);
    }
    for (const run of runs.filter((it) => tops.has(it.bot) && it.to > start)) {
      const [left, top, { activity, colour, text }] = [xOf(run.from), tops.get(run.bot), legend.brief(run.branches)];
      const width = Math.max(Math.min(xOf(run.to), canvas.clientWidth) - left - 1, 1);
      paint(colour).fillRect(left, top + 1, width, LANE - 2);
      const fitting = [text, activity].find((it) => context.measureText(it).width < width - 6);
      if (fitting) paint("#fff").fillText(fitting, left + 4, top + LANE / 2 + 1);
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
    canvas.title = runs.find((it) => it.bot === bot?.id && it.from <= seconds && seconds < it.to)?.branches.map((it) => playback.legend.spelled(it)).join("\n") ?? "";
  };
  canvas.onlostpointercapture = () => (isScrubbing = false);
  new ResizeObserver(() => playback.changed()).observe(canvas);
  playback.on("moment", draw);
  return h("div.lanes", canvas);
}
