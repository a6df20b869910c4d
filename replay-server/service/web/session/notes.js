// Notes and bookmarks.

import { all, send } from "../api.js";
import { button, fill, h } from "../dom.js";
import { clock, date } from "../words.js";

export function noteList(playback, canWrite) {
  const [route, list] = [`${playback.route}/notes`, h("div")];
  const load = async () => {
    const notes = await all(route);
    fill(list, notes.map(card), !notes.length && !canWrite && h("p.faint", "There are none."));
  };

  /** The text stays where it is until the server has it. */
  const editor = (action, value, save) => {
    const text = h("textarea", { value, rows: 2, maxLength: 10000, ariaLabel: "Note", placeholder: "What do you see? With no text it is a bookmark." });
    const onsubmit = async (event) => {
      event.preventDefault();
      await save(text.value);
      text.value = "";
      await load();
    };
    return h("form", { onsubmit }, text, h("button", action));
  };

  const card = ({ id, frame, bot, text, created }) => {
    const about = playback.botCalled(bot);
    const go = () => {
      playback.seekFrame(frame);
      if (bot) playback.choose(about);
    };
    const body = h("p.note", text || h("span.faint", "Bookmark"));
    const edit = () => body.replaceWith(editor("Save", text, (text) => send("PUT", `${route}/${id}`, { frame, bot, text })));
    const remove = () => (!text || confirm("Delete this note?")) && send("DELETE", `${route}/${id}`).then(load);
    const time = frame !== null && button(clock(playback.secondsAt(frame)), go, { className: "time" });
    const actions = canWrite && [button("Edit", edit, { className: "quiet" }), button("Delete", remove, { className: "quiet" })];
    return h("div.card", h("div.head", time, h("b", about ? playback.nameOf(about.id) : bot), h("span.faint", date(created)), actions), body);
  };

  const add = (text) => send("POST", route, { frame: playback.session.frames ? playback.frame : null, bot: playback.wordFor(playback.bot), text });
  load();
  return h("section.notes", h("h2", "Notes"), list, canWrite && editor("Add at this frame", "", add));
}
