// The chosen bot at the moment: what it is doing, and why.

import { all } from "../api.js";
import { fill, h, select, update } from "../dom.js";
import { branches, clock } from "../words.js";
import { Cache } from "./frames.js";

const DECISIONS = 3;
const LOOK_BACK_SECONDS = 60;

/** Leaves out those that have no value. */
export const facts = (pairs) => h("dl", pairs.filter(([, value]) => value).map(([name, value]) => [h("dt", name), h("dd", value)]));

export function inspector(playback) {
  const [chooser, body] = [select("bot", []), h("div")];
  const cache = new Cache(8, () => playback.changed());
  Object.assign(chooser, { ariaLabel: "Bot", onchange: () => playback.choose(playback.session.bots[chooser.value]) });
  playback.on("session", () => {
    if (chooser.length === playback.session.bots.length + 1) return;
    fill(chooser, new Option("None", "none"), playback.session.bots.map((bot, index) => new Option(playback.nameOf(bot.id), index)));
  });

  playback.on("moment", () => {
    const { bot: info, route, frame, seconds, session } = playback;
    const index = session.bots.findIndex((bot) => bot.id === info?.id) + 1;
    if (chooser.selectedIndex !== index) chooser.selectedIndex = index;
    const bot = playback.frames.recent().at(-1)?.bots.find((bot) => bot.id === info?.id);
    if (!bot) return update(body, h("p.faint", info ? "It is not in this frame." : "Choose one here, on the map or in the lanes."));

    const minute = Math.floor(seconds / LOOK_BACK_SECONDS);
    const [from, to] = [minute - 1, minute + 1].map((it) => playback.frameAt(it * LOOK_BACK_SECONDS) + (it > minute));
    const decisions = cache.get(`${info.id} ${minute}`, to, () => all(`${route}/decisions`, { bot: `#${info.id}`, from, to })) ?? [];
    const reasoned = decisions.filter((it) => it.frame <= frame && it.reason).slice(-DECISIONS).reverse();
    update(body, facts([...state(bot, playback), ["Why", reasoned.length && reasoned.map(decision)]]));
  });
  return h("section.inspector", h("h2", "Bot", chooser), body);
}

function state(bot, playback) {
  const [game, info] = [playback.coordinates, playback.botOf(bot.id)];
  const speed = (velocity) => game.speed(Math.hypot(velocity[0], velocity[2]));
  const away = (point) => bot.pos && `${game.length(Math.hypot(...point.map((it, axis) => it - bot.pos[axis])))} away`;
  const placed = (point, ...remarks) => [game.place(point, info), remarks.filter(Boolean).map((remark) => `, ${remark}`)];
  const nameOf = (id) => playback.nameOf(id);
  const waypoint = bot.path?.points?.[bot.waypoint];
  return [
    ["Doing", bot.alive === false ? "Dead" : [branches(bot).map((it) => playback.legend.spelled(it)).join(" + "), bot.hold && `(holding: ${bot.hold})`].filter(Boolean).join(" ")],
    ["At", bot.pos && placed(bot.pos, bot.vel && speed(bot.vel), bot.want && `wants ${speed(bot.want)}`)],
    ["Waypoint", waypoint && placed(waypoint, `${bot.waypoint + 1} of ${bot.path.points.length}`, away(waypoint))],
    ["Goal", bot.goal && placed(bot.goal, bot.path && `path ${bot.path.status}`)],
    ["Blocked by", [bot.contact ?? []].flat().map((it) => (it.bot == null ? (it.object ?? it.kind) : nameOf(it.bot))).join(", ")],
    ["Target", bot.target != null && nameOf(bot.target)],
    ["Health", bot.health?.toFixed(0)],
  ];
}

function decision({ seconds, node, result, chosen, reason, rejected }) {
  const what = [node.split("/").at(-1), chosen && `chose ${chosen}`, result].filter(Boolean).join(" ");
  const title = rejected.map((loser) => `Not ${loser.option}: ${loser.reason}`).join("\n");
  return h("div", { title }, h("span.faint", clock(seconds)), ` ${what}: ${reason}`);
}
