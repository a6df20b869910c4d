// Notes and bookmarks.

import { all, keepFresh, send } from "../api.js";
import { button, fill, h, update } from "../dom.js";
import { clock, date } from "../words.js";

const REFRESH_MS = 5000;

/** The text stays where it is until the server has it. */
function editor(value, save, ...buttons) {
  const text = h("textarea", { value, rows: 2, maxLength: 10000, ariaLabel: "Note", placeholder: "What do you see? With no text it is a bookmark." });
  let isSaving = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isSaving) return;
    isSaving = true;
    await save(text).finally(() => (isSaving = false));
  };
  // The second click of a double one may come after the first has been answered.
  const onclick = (event) => {
    if (event.detail > 1 && event.target.matches("button")) event.preventDefault();
  };
  return h("form", { onsubmit, onclick }, text, h("div.filters", buttons));
}

export function noteList(playback, canWrite) {
  const [route, list] = [`${playback.route}/notes`, h("div")];
  /** The forms that stand in for notes, by id. */
  const editors = new Map();
  let notes = [];
  const draw = (fetched = notes) => {
    notes = fetched;
    update(list, notes.map((note) => editors.get(note.id) ?? card(note)), !notes.length && !canWrite && h("p.faint", "There are none."));
  };
  const refresh = keepFresh({ fetch: () => all(route), draw, rest: () => REFRESH_MS });

  const edit = ({ id, frame, text }, about) => {
    const stop = () => editors.delete(id) && draw();
    const conflict = h("p.problem.note", { hidden: true });
    let old_text = text;
    const save = async ({ value }) => {
      try {
        await send("PUT", `${route}/${id}`, { frame, bot: about && `#${about.id}`, text: value, old_text });
        await refresh().then(stop);
      } catch (error) {
        if (error.status !== 409) throw error;
        await refresh();
        old_text = notes.find((it) => it.id === id)?.text;
        fill(conflict, `Someone has changed this note meanwhile. Save again to replace theirs:\n${old_text}`).hidden = false;
      }
    };
    editors.set(id, Object.assign(editor(text, save, h("button.primary", "Save"), button("Cancel", stop), conflict), { className: "card" }));
    draw();
    editors.get(id).elements[0].focus();
  };

  const card = (note) => {
    const [{ id, frame, bot, text, created }, about] = [note, playback.botCalled(note)];
    const go = () => {
      playback.seekFrame(frame);
      if (about) playback.choose(about);
    };
    const remove = () => (!text || confirm("Delete this note?")) && send("DELETE", `${route}/${id}`).then(refresh);
    const time = frame !== null && button(clock(playback.secondsAt(frame)), go, { className: "time" });
    const actions = canWrite && [button("Edit", () => edit(note, about), { className: "quiet" }), button("Delete", remove, { className: "quiet" })];
    const head = h("div.head", time, h("b", about ? playback.nameOf(about.id) : bot), h("span.faint", date(created)), actions);
    return h("div.card", { key: id }, head, h("p.note", text || h("span.faint", "Bookmark")));
  };

  const add = (note) => send("POST", route, note).then(refresh);
  return h("section.notes", h("h2", "Notes"), list, canWrite && newNote(playback, add));
}

/** A note that is typed during play is of the moment when it was begun. */
function newNote(playback, add) {
  const now = () => ({ frame: playback.session.frames ? playback.frame : null, bot: playback.bot && `#${playback.bot.id}` });
  const submit = h("button");
  let begun = null;
  const begin = (moment) => {
    begun = moment;
    submit.textContent = begun?.frame == null ? "Add at this frame" : `Add at ${clock(playback.secondsAt(begun.frame))}`;
  };
  const save = async (text) => {
    await add({ ...(begun ?? now()), text: text.value });
    text.value = "";
    begin(null);
  };
  begin(null);
  return Object.assign(editor("", save, submit), { oninput: ({ target }) => begin(target.value ? (begun ?? now()) : null) });
}
