// A session's title, facts and tags.

import { ROOT, send } from "../api.js";
import { button, field, fill, h, valuesOf, withQuery } from "../dom.js";
import { badge, tagLink } from "../sessions.js";
import { count, date, titleOf } from "../words.js";

export function heading(playback, canWrite) {
  const element = h("div.heading");
  let [isEditing, shown] = [false, null];

  const edit = () => {
    const { title, tags } = playback.session;
    const onsubmit = async (event) => {
      event.preventDefault();
      const { title = "", tags: typed = "" } = valuesOf(event.target);
      // A tag that holds a comma survives unless the tags are changed.
      const changed = typed === tags.join(", ") ? undefined : typed.split(",").map((tag) => tag.trim()).filter(Boolean);
      await playback.update(await send("PATCH", playback.route, { title, tags: changed }));
      stop();
    };
    const remove = async () => {
      if (!confirm("Delete this session, with its video, notes and clips?")) return;
      await send("DELETE", playback.route);
      location.assign("/");
    };
    const name = h("input", { name: "title", value: title ?? "", maxLength: 200, size: 36 });
    const fields = [field("Title", name), field("Tags, with commas between", h("input", { name: "tags", value: tags.join(", "), size: 30 }))];
    isEditing = true;
    fill(element, h("form.filters", { onsubmit }, fields, h("button.primary", "Save"), button("Cancel", stop), button("Delete the session", remove, { className: "problem" })));
    name.focus();
  };
  const stop = () => {
    [isEditing, shown] = [false, null];
    draw();
  };

  const draw = () => {
    const { session, route } = playback;
    const { level, build, seed, result, gaps } = session;
    const facts = [
      session.title && level,
      build && `build ${build}`,
      seed !== null && `seed ${seed}`,
      date(session.date),
      result && (result === "draw" ? "a draw" : `${result} won`),
      gaps.length > 0 && h("span.problem", { title: gaps.map((gap) => `${gap.from} to ${gap.to}: ${gap.reason}`).join("\n") }, count(gaps.length, "gap")),
    ];
    const parts = h(
      "div",
      h("h1", titleOf(session)),
      badge(session),
      h("span.faint", facts.filter(Boolean).map((fact, index) => [index > 0 && " · ", fact])),
      h("span.tags", session.tags.map(tagLink)),
      canWrite && button("Edit", edit),
      level && h("a.button", { href: withQuery("/hotspots", { level }) }, "Hotspots"),
      h("a.button", { href: `${ROOT}${route}/recording`, title: "The recording as it was sent" }, "Download"),
    );
    document.title = `${titleOf(session)} · Botscope`;
    if (isEditing || parts.textContent === shown) return;
    shown = parts.textContent;
    fill(element, [...parts.childNodes]);
  };
  playback.on("session", draw);
  return element;
}
