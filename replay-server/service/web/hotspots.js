// Where bots get stuck on a level, in one build or from one to the next, and where events happen.

import { all, get, newestOnly } from "./api.js";
import { Coordinates } from "./coordinates.js";
import { field, fill, h, parameters, remember, select, table, valuesOf, withQuery } from "./dom.js";
import { MapView, circle, fetchMap, label } from "./map.js";
import { clock, count } from "./words.js";

const MOST_ROWS = 50;
/** More numbers than this would hide the heat. */
const MOST_MARKS = 12;
/** An event is watched from this long before it. */
const LEAD_SECONDS = 4;

export async function show(main) {
  document.title = "Hotspots · Botscope";
  const levels = await all("/levels");
  if (!levels.length) {
    const help = h("p", "Hotspots are grouped by level, and no session here names one. ", h("code", "botscope import --level NAME"), " does.");
    return fill(main, h("div.card.empty", h("h1", "No levels yet"), help));
  }

  let [entries, chosen] = [[], null];
  const [form, list, newest] = [h("form.filters"), h("div.list"), newestOnly()];
  const marked = () => entries.filter((entry, index) => index < MOST_MARKS || entry === chosen);
  const drawMarks = (context) => {
    for (const entry of marked().reverse()) {
      const [x, y] = view.toScreen(entry.hotspot.position);
      if (entry === chosen) circle(context, [x, y], 4 * view.scale, { stroke: "#fff", width: 2 });
      circle(context, [x, y], 2.5, { fill: "#0b0d10", stroke: "#fff", width: 1 });
      circle(context, [x + 14, y - 14], 10, { fill: "#0b0d10", stroke: entry === chosen ? "#fff" : "#929aa7" });
      label(context, entries.indexOf(entry) + 1, [x + 14, y - 13]);
    }
  };
  const choose = (entry) => {
    chosen = entry;
    entries.forEach((it) => it.row.classList.toggle("chosen", it === entry));
    entry?.row.scrollIntoView({ block: "nearest" });
    view.draw();
  };
  const view = new MapView(drawMarks, (nearest) => choose(nearest(entries, (entry) => entry.hotspot.position)));

  const row = (entry, index) => {
    const { hotspot, trend, too_few, evidence, before, after } = entry;
    const href = withQuery(`/sessions/${hotspot.recording}`, { incident: hotspot.incident });
    const figures = trend ? [before, after] : [hotspot.incidents_per_bot_hour];
    return h(
      "tr",
      { onpointerenter: () => choose(entry) },
      h("td.number.faint", index + 1),
      h("td", h("a", { href, title: "Watch its longest incident" }, hotspot.cause), h("div.faint", hotspot.region && `${hotspot.region} `, view.coordinates.place(hotspot.position)), evidence && h("div.faint", evidence)),
      trend ? h("td", h(`span.chip.${trend}`, too_few ? "too few to tell" : trend)) : [h("td.number", clock(hotspot.seconds_lost, 0)), h("td.number", hotspot.incidents)],
      figures.map((rate) => h("td.number", rate.toFixed(2))),
    );
  };

  const eventRow = (entry, index) => {
    const { recording, seconds, bot_id, kind, text, region, position, events, falls, share } = entry.hotspot;
    const href = withQuery(`/sessions/${recording}`, { seconds: Math.max(seconds - LEAD_SECONDS, 0).toFixed(1), bot: bot_id });
    const what = falls ? `${count(falls, "fall")} from here` : kind;
    return h(
      "tr",
      { onpointerenter: () => choose(entry) },
      h("td.number.faint", index + 1),
      h("td", h("a", { href, title: `Watch one${text ? `: ${text}` : ""}` }, what), h("div.faint", region && `${region} `, view.coordinates.place(position))),
      h("td.number", events),
      h("td.number", `${(100 * share).toFixed(share < 0.01 ? 1 : 0)}%`),
    );
  };

  const listEvents = ({ items, next }) => {
    entries = items.map((hotspot) => ({ hotspot }));
    entries.forEach((entry, index) => (entry.row = eventRow(entry, index)));
    fill(
      list,
      entries.length ? table(["#", "Event and place", "Events#", "Share#"], h("tbody", entries.map((it) => it.row))) : h("p", "No such event has a place here."),
      h("p.faint", items.some((it) => it.falls) && "A death in a fall counts where the bot last had footing.", next && ` These are the first ${MOST_ROWS}.`),
    );
  };

  const listIncidents = (page, against) => {
    entries = page.items.map((item) => (against ? item : { hotspot: item }));
    entries.forEach((entry, index) => (entry.row = row(entry, index)));
    const headings = against ? ["Trend", "Before#", "After#"] : ["Time lost#", "Incidents#", "Rate#"];
    fill(
      list,
      entries.length ? table(["#", "Cause and place", ...headings], h("tbody", entries.map((it) => it.row))) : h("p", "No bot got stuck here."),
      entries.length > 0 && h("p.faint", "Rates are incidents per bot-hour.", page.next && ` These are the first ${MOST_ROWS}.`),
    );
  };

  const load = async (given) => {
    const { level, builds } = levels.find((it) => it.level === given.level) ?? levels[0];
    const build = builds.includes(given.build) ? given.build : undefined;
    const { event } = given;
    const earlier = build && !event ? builds.filter((it) => it !== build) : [];
    const against = earlier.includes(given.against) ? given.against : undefined;
    const scope = event ? { level, build, kind: event } : { level, build, cause: given.cause };
    const [page, everyCause, everyKind, map, world] = await newest(
      Promise.all([
        get(event ? "/events/hotspots" : against ? "/hotspots/comparison" : "/hotspots", { ...scope, against, limit: MOST_ROWS }),
        get("/hotspots", { level, limit: 1000 }),
        get("/events/kinds", { level }),
        fetchMap(event ? "/events/map" : "/hotspots/map", scope),
        // The map is of the newest session, and so are the coordinates.
        get("/sessions", { level, build, limit: 1 }).then(({ items }) => get(`/sessions/${items[0].id}/world`)),
      ]),
    );
    remember({ level, build, cause: scope.cause, against, event });
    view.coordinates = new Coordinates(world);
    const causes = new Set([given.cause, ...everyCause.items.map((it) => it.cause)].filter(Boolean).sort());
    const kinds = new Set([event, ...everyKind.items.map((it) => it.kind)].filter(Boolean).sort((a, b) => (b === "death") - (a === "death") || a.localeCompare(b)));
    const focused = form.contains(document.activeElement) && document.activeElement.name;
    fill(
      form,
      field("Level", select("level", levels.map((it) => it.level), level)),
      field("Show", select("event", [["", "Stuck bots"], ...[...kinds].map((kind) => [kind, `Event: ${kind}`])], event)),
      field("Build", select("build", [["", "All"], ...builds], build)),
      !event && field("Compared with", Object.assign(select("against", [["", "None"], ...earlier], against), { disabled: !earlier.length })),
      !event && field("Cause", select("cause", [["", "Any"], ...causes], given.cause)),
      h("span.legend.faint", event ? "Events: fewer" : "Time lost: less", h("i"), "more"),
    );
    form.elements[focused]?.focus();

    if (event) listEvents(page);
    else listIncidents(page, against);
    view.map = map;
    view.lookAt(null, 1);
  };
  form.onchange = () => load(valuesOf(form));
  fill(main, form, h("div.hotspots", view.canvas, list));
  await load(parameters());
}
