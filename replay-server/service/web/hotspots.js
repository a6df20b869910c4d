// Where bots get stuck on a level, in one build or from one to the next, and where events happen.

import { all, causeNames, first, get, keepFresh } from "./api.js";
import { badges } from "./badges.js";
import { Coordinates } from "./coordinates.js";
import { button, field, fill, h, parameters, refill, remember, select, table, update, valuesOf, withQuery } from "./dom.js";
import { MapView, fetchMap } from "./map.js";
import { clock, count, date } from "./words.js";

const ROWS = 50;
/** More numbers than this would hide the heat. */
const MOST_MARKS = 12;
/** An event is watched from this long before it. */
const LEAD_SECONDS = 4;

/** What the address names that the server lacks, in words. */
function absence({ level, build, against, geometry }, builds, shapes) {
  if (!builds) return `No session here is of the level “${level}”.`;
  const lacking = [build, against].find((it) => it && !builds.includes(it));
  if (lacking) return `No session on ${level} is of the build “${lacking}”.`;
  if (against && !build) return `Choose the build to compare with “${against}”.`;
  const shape = shapes.find((it) => it.geometry === geometry);
  if (geometry && !shape) return `${level} has never had the shape “${geometry}”.`;
  const elsewhere = shape && [build, against].find((it) => it && !shape.builds.includes(it));
  return elsewhere && `The build “${elsewhere}” did not play on this shape of ${level}.`;
}

async function fetchAll(rows) {
  const [given, levels] = [parameters(), await all("/levels")];
  const { level = levels[0]?.level, build, geometry, event, cause } = given;
  if (!level) return { levels };
  const wanted = { level, build, geometry, event, ...(!event && { cause, against: given.against }) };
  const builds = levels.find((it) => it.level === level)?.builds;
  const [shapes, causes, kinds] = await Promise.all([all("/geometries", { level }), causeNames(), all("/events/kinds", { level })]);
  const choices = { levels, builds: builds ?? [], shapes, causes, kinds: kinds.map((it) => it.kind) };
  const missing = absence(wanted, builds, shapes);
  if (missing) return { ...choices, wanted, missing };

  const scope = { level, build, geometry, kind: event, cause: wanted.cause };
  // A comparison is shown whole, since what is gone comes last.
  const [most, route] = wanted.against ? [Number.POSITIVE_INFINITY, "/hotspots/comparison"] : [rows, event ? "/events/hotspots" : "/hotspots"];
  const [page, map, world] = await Promise.all([
    first(most, route, { ...scope, against: wanted.against }),
    fetchMap(event ? "/events/map" : "/hotspots/map", scope),
    // The map is of the newest session, and so are the coordinates.
    get("/sessions", { level, build, geometry, limit: 1 }).then(({ items }) => get(`/sessions/${items[0].id}/world`)),
  ]);
  return { ...choices, wanted, page, map, world };
}

function filters({ wanted: { level, build, geometry, event, cause, against }, levels, builds, shapes, causes, kinds }) {
  const events = kinds.sort((a, b) => (b === "death") - (a === "death") || a.localeCompare(b)).map((kind) => [kind, `Event: ${kind}`]);
  const earlier = build ? builds.filter((it) => it !== build) : [];
  const shapeChoices = shapes.map((it) => [it.geometry, `From ${date(it.date)}, ${count(it.sessions, "session")}`]);
  return [
    field("Level", select("level", levels.map((it) => it.level), level)),
    (shapes.length > 1 || geometry) && field("Shape", select("geometry", [["", "All"], ...shapeChoices], geometry)),
    field("Show", select("event", [["", "Stuck bots"], ...events], event)),
    field("Build", select("build", [["", "All"], ...builds], build)),
    !event && field("Compared with", Object.assign(select("against", [["", "None"], ...earlier], against), { disabled: !earlier.length && !against })),
    !event && field("Cause", select("cause", [["", "Any"], ...causes], cause)),
    h("span.legend.faint", event ? "Events: fewer" : "Time lost: less", h("i"), "more"),
  ];
}

function mixture({ wanted: { level, build, against, geometry }, shapes }) {
  const mixed = shapes.filter((it) => !build || it.builds.includes(build) || it.builds.includes(against));
  const words = `${level} was rebuilt: these sessions are on ${mixed.length} shapes of it, and the map is of the newest. Choose a shape to see it alone.`;
  return !geometry && mixed.length > 1 && h("p.notice", words);
}

function incidentCells({ hotspot, trend, too_few, evidence, before, after }, place) {
  const href = withQuery(`/sessions/${hotspot.recording}`, { incident: hotspot.incident });
  const rates = trend ? [before, after] : [hotspot.incidents_per_bot_hour];
  return [
    h("td.lead", h("a", { href, title: "Watch its longest incident" }, hotspot.cause), place, evidence && h("div.faint", evidence)),
    trend ? h("td", h(`span.chip.${trend}`, too_few ? "too few to tell" : trend)) : [h("td.number", clock(hotspot.seconds_lost, 0)), h("td.number", hotspot.incidents)],
    rates.map((rate) => h("td.number", rate.toFixed(2))),
  ];
}

function eventCells({ hotspot: { recording, seconds, bot_id, kind, text, events, falls, share } }, place) {
  const fallen = `${count(falls, "fall")} from here`;
  const what = falls === events ? fallen : falls ? `${kind}, with ${fallen}` : kind;
  const href = withQuery(`/sessions/${recording}`, { seconds: Math.max(seconds - LEAD_SECONDS, 0).toFixed(1), bot_id });
  return [
    h("td.lead", h("a", { href, title: `Watch one${text ? `: ${text}` : ""}` }, what), place),
    h("td.number", events),
    h("td.number", `${(100 * share).toFixed(share < 0.01 ? 1 : 0)}%`),
  ];
}

function listing({ event, against }, items) {
  if (event) {
    const [falls, events] = ["falls", "events"].map((name) => items.reduce((sum, it) => sum + it[name], 0));
    const remark = falls > 0 && `${falls} of the ${events} deaths at these places were falls, which count where the bot last had footing.`;
    return { headings: ["Event and place", "Events#", "Share#"], cells: eventCells, none: "No such event has a place here.", remark };
  }
  const headings = ["Cause and place", ...(against ? ["Trend", "Before#", "After#"] : ["Time lost#", "Incidents#", "Rate#"])];
  return { headings, cells: incidentCells, none: "No bot got stuck here.", remark: "Rates are incidents per bot-hour." };
}

export function show(main) {
  document.title = "Hotspots · Botscope";
  let [entries, chosen, rows] = [[], null, ROWS];
  const [form, notice, list, overlay] = [h("form.filters"), h("div.notices"), h("div.list"), h("div.badges")];
  const choose = (entry) => {
    chosen = entry;
    for (const it of entries) it.row.classList.toggle("chosen", it === entry);
    view.draw();
  };
  const reveal = (entry) => {
    choose(entry);
    entry?.row.scrollIntoView({ block: "nearest" });
  };
  const drawMarks = (context) => {
    const mark = (entry, index) => ({ position: entry.hotspot.position, number: index + 1, isChosen: entry === chosen, onclick: () => reveal(entry) });
    update(overlay, badges(context, view, entries.map(mark).filter((it) => it.number <= MOST_MARKS || it.isChosen)));
  };
  const view = new MapView(drawMarks, (nearest) => reveal(nearest(entries, (entry) => entry.hotspot.position)));
  const body = h("div.hotspots", { hidden: true }, h("div.marked", view.canvas, overlay), list);

  const draw = (found) => {
    const { wanted, missing, page, map, world } = found;
    if (!wanted) {
      const help = h("p", "Hotspots are grouped by level, and no session here names one. ", h("code", "botscope import --level NAME"), " does.");
      return fill(notice, h("div.card.empty", h("h1", "No levels yet"), help));
    }
    remember(wanted);
    refill(form, filters(found));
    fill(notice, missing ? h("p.notice", missing) : mixture(found));
    body.hidden = Boolean(missing);
    if (missing) return;

    view.coordinates = new Coordinates(world);
    const { headings, cells, none, remark } = listing(wanted, page.items);
    entries = page.items.map((item) => (wanted.against ? item : { hotspot: item }));
    entries.forEach((entry, index) => {
      const { region, position } = entry.hotspot;
      const place = h("div.faint", region && `${region} `, view.coordinates.place(position));
      entry.row = h("tr", { onpointerenter: () => choose(entry) }, h("td.number.faint.rank", index + 1), cells(entry, place));
    });
    const more = page.hasMore && button("Show more", () => showFirst(rows + ROWS));
    fill(list, entries.length ? [remark && h("p.faint", remark), table(["#", ...headings], entries.map((it) => it.row)), h("p", more)] : h("p", none));
    view.map = map;
    view.lookAt(null, 1);
  };
  const refresh = keepFresh({ fetch: () => fetchAll(rows), draw, onfail: () => (body.hidden = true) });
  const showFirst = (count) => {
    rows = count;
    refresh();
  };
  form.onchange = ({ target }) => {
    const values = valuesOf(form);
    // Builds and shapes belong to a level, and a comparison to a build.
    if (target.name === "level") [values.build, values.geometry] = [];
    remember({ ...values, against: values.build && values.build !== values.against ? values.against : null });
    showFirst(ROWS);
  };
  fill(main, form, notice, body);
}
