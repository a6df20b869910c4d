// The list of sessions.

import { all, get, newestOnly } from "./api.js";
import { button, field, fill, h, parameters, remember, select, table, valuesOf, withQuery } from "./dom.js";
import { clock, date, size, titleOf } from "./words.js";

const ORDERS = [["", "Newest"], ["oldest", "Oldest"], ["worst", "Most time lost"], ["longest", "Longest"], ["largest", "Largest"]];
const HEADINGS = ["Session", "Began", "Build", "Seed#", "Length#", "Result", "Incidents", "Size#"];
const TYPING_MS = 200;

export const badge = ({ state }) => state !== "complete" && h(`span.chip.${state}`, state);

export const tagLink = (tag) => h("a.chip", { href: withQuery("/", { tag }) }, tag);

function row(session) {
  const causes = Object.entries(session.causes).map(([cause, count]) => h("span.chip.cause", `${count} ${cause}`));
  const link = h("a", { href: `/sessions/${session.id}` }, titleOf(session));
  return h(
    "tr",
    h("td", link, " ", badge(session), session.tags.map(tagLink)),
    h("td.faint", date(session.date)),
    h("td", session.build),
    h("td.number", session.seed),
    h("td.number", clock(session.seconds, 0)),
    h("td", session.result),
    h("td", causes),
    h("td.number.faint", session.video_bytes > 0 && h("span.chip", "video"), size(session.trace_bytes + session.video_bytes)),
  );
}

export async function show(main) {
  document.title = "Sessions · Botscope";
  const [given, levels] = [parameters(), await all("/levels")];
  if (!levels.length && !(await get("/sessions", { limit: 1 })).items.length) {
    const command = h("pre", `botscope record --out match-1 --seconds 60 --upload ${location.origin}`);
    return fill(main, h("div.card.empty", h("h1", "No sessions yet"), h("p", "Record a match and send it here:"), command));
  }

  const input = (name, more) => h("input", { name, value: given[name] ?? "", size: 12, ...more });
  const form = h(
    "form.filters",
    field("Search", input("text", { type: "search", placeholder: "Title, id, game, tag, cause…", maxLength: 200, size: 30 })),
    field("Level", select("level", [["", "Any"], ...levels.map((it) => it.level)], given.level)),
    field("Build", input("build")),
    field("Tag", input("tag")),
    field("Since", input("since", { type: "date" })),
    field("State", select("state", [["", "Any"], "live", "complete", "incomplete"], given.state)),
    field("Order", select("sort", ORDERS, given.sort)),
  );
  const [body, foot, newest] = [h("tbody"), h("p.faint"), newestOnly()];
  const load = async (cursor) => {
    const values = valuesOf(form);
    remember(values);
    const since = values.since && new Date(`${values.since}T00:00`).toISOString();
    const { items, next } = await newest(get("/sessions", { ...values, since, cursor, limit: 50 }));
    if (!cursor) fill(body);
    body.append(...items.map(row));
    fill(foot, next && button("Show more", () => load(next)), !body.rows.length && "No session matches.");
  };
  let timer;
  form.onsubmit = (event) => event.preventDefault();
  form.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => load(), TYPING_MS);
  };
  fill(main, form, table(HEADINGS, body), foot);
  await load();
}
