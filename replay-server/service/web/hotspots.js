// Where bots get stuck on a level, in one build or from one to the next.

import { all, get, newestOnly } from "./api.js";
import { Coordinates } from "./coordinates.js";
import { field, fill, h, parameters, remember, select, table, valuesOf, withQuery } from "./dom.js";
import { MapView, circle, fetchMap, label } from "./map.js";
import { clock } from "./words.js";

const MOST_ROWS = 50;
/** More numbers than this would hide the heat. */
const MOST_MARKS = 12;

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
    const { hotspot, trend, before, after } = entry;
    const href = withQuery(`/sessions/${hotspot.recording}`, { incident: hotspot.incident });
    const figures = trend ? [before, after] : [hotspot.incidents_per_bot_hour];
    return h(
      "tr",
      { onpointerenter: () => choose(entry) },
      h("td.number.faint", index + 1),
      h("td", h("a", { href, title: "Watch its longest incident" }, hotspot.cause), h("div.faint", hotspot.region && `${hotspot.region} `, view.coordinates.place(hotspot.position))),
      trend ? h("td", h(`span.chip.${trend}`, trend)) : [h("td.number", clock(hotspot.seconds_lost, 0)), h("td.number", hotspot.incidents)],
      figures.map((rate) => h("td.number", rate.toFixed(2))),
    );
  };

  const load = async (given) => {
    const { level, builds } = levels.find((it) => it.level === given.level) ?? levels[0];
    const build = builds.includes(given.build) ? given.build : undefined;
    const earlier = build ? builds.filter((it) => it !== build) : [];
    const against = earlier.includes(given.against) ? given.against : undefined;
    const scope = { level, build, cause: given.cause };
    const [page, everyCause, map, world] = await newest(
      Promise.all([
        get(against ? "/hotspots/comparison" : "/hotspots", { ...scope, against, limit: MOST_ROWS }),
        get("/hotspots", { level, limit: 1000 }),
        fetchMap("/hotspots/map", scope),
        // The map is of the newest session, and so are the coordinates.
        get("/sessions", { level, build, limit: 1 }).then(({ items }) => get(`/sessions/${items[0].id}/world`)),
      ]),
    );
    remember({ ...scope, against });
    view.coordinates = new Coordinates(world);
    const causes = new Set([given.cause, ...everyCause.items.map((it) => it.cause)].filter(Boolean).sort());
    const focused = form.contains(document.activeElement) && document.activeElement.name;
    fill(
      form,
      field("Level", select("level", levels.map((it) => it.level), level)),
      field("Build", select("build", [["", "All"], ...builds], build)),
      field("Compared with", Object.assign(select("against", [["", "None"], ...earlier], against), { disabled: !earlier.length })),
      field("Cause", select("cause", [["", "Any"], ...causes], given.cause)),
      h("span.legend.faint", "Time lost: less", h("i"), "more"),
    );
    form.elements[focused]?.focus();

    entries = page.items.map((item) => (against ? item : { hotspot: item }));
    entries.forEach((entry, index) => (entry.row = row(entry, index)));
    const headings = against ? ["Trend", "Before#", "After#"] : ["Time lost#", "Incidents#", "Rate#"];
    fill(
      list,
      entries.length ? table(["#", "Cause and place", ...headings], h("tbody", entries.map((it) => it.row))) : h("p", "No bot got stuck here."),
      entries.length > 0 && h("p.faint", "Rates are incidents per bot-hour.", against && " “Same” is within chance.", page.next && ` These are the first ${MOST_ROWS}.`),
    );
    view.map = map;
    view.lookAt(null, 1);
  };
  form.onchange = () => load(valuesOf(form));
  fill(main, form, h("div.hotspots", view.canvas, list));
  await load(parameters());
}
