// A session's title, facts and tags.

import { ROOT, get, send } from "../api.js";
import { button, field, fill, h, update, valuesOf, withQuery } from "../dom.js";
import { badge, tagLink } from "../sessions.js";
import { count, date, titleOf } from "../words.js";

/** Only the changes are sent, so that the tags which others have added meanwhile stay. */
function tagChanges(old, text) {
  const split = (text) => text.split(",").map((tag) => tag.trim()).filter(Boolean);
  const [before, after] = [split(old.join(",")), split(text)];
  // An old tag may hold a comma.
  return { add_tags: after.filter((tag) => !before.includes(tag)), remove_tags: old.filter((tag) => !split(tag).every((part) => after.includes(part))) };
}

export function heading(playback, canWrite) {
  const element = h("div.heading");
  let isEditing = false;

  const edit = () => {
    const { tags } = playback.session;
    let title = playback.session.title ?? "";
    const conflict = h("p.problem", { hidden: true });
    const onsubmit = async (event) => {
      event.preventDefault();
      const typed = valuesOf(event.target);
      const retitling = (typed.title ?? "") !== title && { title: typed.title ?? "", old_title: title };
      try {
        await playback.update(await send("PATCH", playback.route, { ...retitling, ...tagChanges(tags, typed.tags ?? "") }));
        stop();
      } catch (error) {
        if (error.status !== 409) throw error;
        title = (await get(playback.route)).title ?? "";
        fill(conflict, `Someone has changed the title to “${title}” meanwhile. Save again to replace it.`).hidden = false;
      }
    };
    const remove = async () => {
      if (!confirm("Delete this session, with its video, notes and clips?")) return;
      await send("DELETE", playback.route);
      location.assign("/");
    };
    const name = h("input", { name: "title", value: title, maxLength: 200, size: 36 });
    const fields = [field("Title", name), field("Tags, with commas between", h("input", { name: "tags", value: tags.join(", "), size: 30 }))];
    isEditing = true;
    fill(element, h("form.filters", { onsubmit }, fields, h("button.primary", "Save"), button("Cancel", stop), button("Delete the session", remove, { className: "problem" }), conflict));
    name.focus();
  };
  const stop = () => {
    isEditing = false;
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
    const parts = [
      h("h1", titleOf(session)),
      badge(session),
      h("span.faint", facts.filter(Boolean).map((fact, index) => [index > 0 && " · ", fact])),
      h("span.tags", session.tags.map(tagLink)),
      canWrite && button("Edit", edit),
      level && h("a.button", { href: withQuery("/hotspots", { level }) }, "Hotspots"),
      h("a.button", { href: `${ROOT}${route}/recording`, title: "The recording as it was sent" }, "Download"),
    ];
    document.title = `${titleOf(session)} · Botscope`;
    if (!isEditing) update(element, parts);
  };
  playback.on("session", draw);
  return element;
}
