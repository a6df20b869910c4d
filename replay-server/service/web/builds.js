// Incidents per bot-hour by cause, from build to build.

import { all, get, keepFresh } from "./api.js";
import { field, fill, h, parameters, refill, remember, select, styled, table, valuesOf, withQuery } from "./dom.js";
import { causeChips } from "./sessions.js";
import { count, date, duration } from "./words.js";

const MOST_BUILDS = 40;
/** With less room than this for each, the names stand on end. */
const NAME_PIXELS = 80;
/** Told apart by colour-blind users too. The rarest causes share the last. */
const COLOURS = ["#f0a500", "#56b4e9", "#00b080", "#e282be", "#f5e442", "#3d6fe0", "#e85816", "#929aa7"];
const HEADINGS = ["Build", "First played", "Sessions#", "Bot time#", "Per bot-hour#", "Incidents"];

const figure = (number) => String(Number(number.toPrecision(number < 1 ? 2 : 3)));

/** Round numbers from 0 to at least `most`. */
function ticksTo(most) {
  const power = 10 ** Math.floor(Math.log10(most / 4));
  const step = power * [1, 2, 5, 10].find((factor) => 5 * factor * power >= most);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}

/** A stacked bar for each build, oldest first. `colours` has the causes to draw. */
function chart(builds, colours, sessionsOf) {
  const rate = (build, cause) => (build.bot_hours && (build.causes[cause] ?? 0) / build.bot_hours) || 0;
  const total = (build) => [...colours.keys()].reduce((sum, cause) => sum + rate(build, cause), 0);
  const ticks = ticksTo(Math.max(...builds.map(total)) || 1);
  const share = (value) => `${(100 * value) / ticks.at(-1)}%`;
  const segment = (build, [cause, background]) => {
    const title = `${cause} in ${build.build}: ${figure(rate(build, cause))} per bot-hour, from ${count(build.causes[cause], "incident")}`;
    return styled(h("a", { href: sessionsOf(build, cause), title, ariaLabel: title }), { background, height: share(rate(build, cause)) });
  };
  const bar = (build) => {
    const segments = [...colours].filter(([cause]) => rate(build, cause)).map((it) => segment(build, it));
    const stack = h("div.stack", segments, h("span", build.bot_hours ? figure(total(build)) : "no play"));
    return h("div.bar", stack, h("span.name", { title: build.build }, build.build));
  };
  const lines = ticks.map((tick) => styled(h("div.tick", h("span", figure(tick))), { bottom: share(tick) }));
  const plot = h(innerWidth / builds.length < NAME_PIXELS ? "div.plot.crowded" : "div.plot", lines, builds.toReversed().map(bar));
  plot.style.setProperty("--bars", builds.length);
  return plot;
}

export async function show(main) {
  document.title = "Builds · Botscope";
  const [levels, first] = await Promise.all([all("/levels"), get("/builds", { limit: 1 })]);
  if (!first.items.length) {
    const help = h("p", "No session here names its build. The header's ", h("code", "build"), " does.");
    return fill(main, h("div.card.empty", h("h1", "No builds yet"), help));
  }

  const [form, body] = [h("form.filters"), h("div.builds")];
  const draw = ({ items: builds, next }) => {
    const { level, tag, cause } = parameters();
    const counts = new Map();
    for (const [cause, incidents] of builds.flatMap((build) => Object.entries(build.causes))) {
      counts.set(cause, (counts.get(cause) ?? 0) + incidents);
    }
    const causes = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
    const coloured = causes.map((it, index) => [it, COLOURS[index] ?? COLOURS.at(-1)]);
    const colours = new Map(coloured.filter(([it]) => !cause || it === cause));

    refill(
      form,
      field("Level", select("level", [["", "All"], ...levels.map((it) => it.level)], level)),
      field("Tag", h("input", { name: "tag", value: tag ?? "", size: 12 })),
      field("Cause", select("cause", [["", "Any"], ...causes.toSorted()], cause)),
    );
    if (!builds.length) return fill(body, h("p.faint", "No build matches."));

    const sessionsOf = ({ build }, cause) => withQuery("/", { build, level, tag, cause });
    const row = (build) =>
      h(
        "tr",
        h("td", h("a", { href: sessionsOf(build) }, build.build)),
        h("td.faint", date(build.date)),
        h("td.number", build.sessions),
        h("td.number", duration(build.bot_hours * 3600)),
        h("td.number", build.incidents_per_bot_hour?.toFixed(2)),
        h("td.chips", causeChips(build.causes)),
      );
    const key = [...colours].map(([it, background]) => h("span", styled(h("i"), { background }), it));
    const mixed = !level && levels.length > 1 && "Builds that played different levels do not compare: choose a level. ";
    fill(
      body,
      h("div.chart", h("h2", "Incidents per bot-hour"), h("div.key", key), chart(builds, colours, sessionsOf)),
      h("p.faint", mixed, next && `These are the newest ${MOST_BUILDS} builds.`),
      table(HEADINGS, builds.map(row)),
    );
  };
  const refresh = keepFresh({ fetch: () => get("/builds", { ...parameters(), limit: MOST_BUILDS }), draw, onfail: () => fill(body) });
  form.onchange = () => {
    remember(valuesOf(form));
    refresh();
  };
  form.onsubmit = (event) => event.preventDefault();
  fill(main, form, body);
}
