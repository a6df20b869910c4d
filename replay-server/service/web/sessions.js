// The list of sessions, which follows the server's.

import { all, causeNames, first, get, keepFresh } from "./api.js";
import { button, field, fill, h, parameters, remember, select, table, update, valuesOf, withQuery } from "./dom.js";
import { clock, date, size, titleOf } from "./words.js";

const ORDERS = [["", "Newest"], ["oldest", "Oldest"], ["worst", "Most time lost"], ["longest", "Longest"], ["largest", "Largest"]];
const HEADINGS = ["Session", "Began", "Build", "Seed#", "Length#", "Result", "Incidents", "Time lost#", "Size#"];
const ROWS = 50;
const TYPING_MS = 200;
const REFRESH_MS = 2000;

export const badge = ({ state }) => state !== "complete" && h(`span.chip.${state}`, state);

export const tagLink = (tag) => h("a.chip", { href: withQuery("/", { tag }) }, tag);

export const causeChips = (causes) => Object.entries(causes).map(([cause, count]) => h("span.chip.cause", `${count} ${cause}`));

function row(session) {
  const link = h("a", { href: `/sessions/${session.id}` }, titleOf(session));
  return h(
    "tr",
    { key: session.id },
    h("td", link, " ", badge(session), session.tags.map(tagLink)),
    h("td.faint", date(session.date)),
    h("td", session.build),
    h("td.number", session.seed),
    h("td.number", clock(session.seconds, 0)),
    h("td", session.result),
    h("td.chips", causeChips(session.causes)),
    h("td.number", session.incidents > 0 && clock(session.seconds_lost, 0)),
    h("td.number.faint", session.video_bytes > 0 && h("span.chip", "video"), size(session.trace_bytes + session.video_bytes)),
  );
}

const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));

/** The reader's own midnight, some days after the start of a day. Any other text is the server's to judge. */
function midnight(text, days) {
  if (!isDay(text)) return text;
  const time = new Date(`${text}T00:00`);
  time.setDate(time.getDate() + days);
  return time.toISOString();
}

function welcome(needsToken) {
  const command = `botscope record --out match-1 --seconds 60 --upload ${location.origin}`;
  const how = needsToken ? ["With your token in the environment variable ", h("code", "BOTSCOPE_TOKEN"), ", record a match and send it here:"] : ["Record a match and send it here:"];
  return h("div.card.empty", h("h1", "No sessions yet"), h("p", ...how), h("pre", command));
}

export async function show(main, { needsToken }) {
  document.title = "Sessions · Botscope";
  const [given, levels, causes] = [parameters(), await all("/levels"), await causeNames()];
  const input = (name, more) => h("input", { name, value: given[name] ?? "", size: 10, ...more });
  const day = (name) => input(name, { type: !given[name] || isDay(given[name]) ? "date" : "text" });
  const choice = (name, choices) => select(name, [["", "Any"], ...choices], given[name]);
  const form = h(
    "form.filters",
    field("Search", input("text", { type: "search", placeholder: "Title, id, game, tag…", maxLength: 200, size: 16 })),
    field("Level", choice("level", levels.map((it) => it.level))),
    field("Build", input("build", { size: 7 })),
    field("Tag", input("tag", { size: 7 })),
    field("Cause", choice("cause", causes)),
    field("Since", day("since")),
    field("Until", Object.assign(day("until"), { title: "That day included" })),
    field("State", choice("state", ["live", "complete", "incomplete"])),
    field("Order", select("sort", ORDERS, given.sort)),
  );

  const list = h("div.sessions");
  let [rows, timer] = [ROWS, null];
  const fetch = async () => {
    const values = valuesOf(form);
    const page = await first(rows, "/sessions", { ...values, since: midnight(values.since, 0), until: midnight(values.until, 1) });
    return { ...page, isBare: !page.items.length && !(await get("/sessions", { limit: 1 })).items.length };
  };
  const draw = ({ items, hasMore, isBare }) => {
    form.hidden = isBare;
    const more = hasMore && button("Show more", () => showFirst(rows + ROWS));
    update(list, isBare ? welcome(needsToken) : [table(HEADINGS, items.map(row)), h("p.faint", more, !items.length && "No session matches.")]);
  };
  const refresh = keepFresh({ fetch, draw, onfail: () => fill(list), rest: () => REFRESH_MS });
  const showFirst = (count) => {
    rows = count;
    remember(valuesOf(form));
    refresh();
  };
  form.onsubmit = (event) => event.preventDefault();
  form.oninput = form.onchange = () => {
    clearTimeout(timer);
    timer = setTimeout(() => showFirst(ROWS), TYPING_MS);
  };
  fill(main, form, list);
}
