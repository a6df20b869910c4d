// Asking the server for clips, and those that it has of this session.

import { all, keepFresh, send } from "../api.js";
import { button, field, fill, h, prose, select, update, valuesOf } from "../dom.js";
import { clock, size } from "../words.js";

const [BUSY_MS, IDLE_MS] = [400, 5000];
/** Until the range is typed, it is this many seconds either side of the moment. */
const AROUND_SECONDS = 5;

const isPending = (job) => job?.state === "queued" || job?.state === "running";

/** The server names a wrong value by its place in the edit list. */
const inOurWords = (message) => message.replace(/^part 1: /, "").replace(/\b[0-9a-f]{32}\b/, "the session").replace(/^parts\[0\]\.(\w)(\w*)/, (_, initial, rest) => initial.toUpperCase() + rest);

export function clipPanel(playback, canWrite) {
  const route = `${playback.route}/clips`;
  const refresh = keepFresh({ fetch: () => all(route), draw: (jobs) => playback.setClips(jobs), rest: () => (playback.clips.some(isPending) ? BUSY_MS : IDLE_MS) });
  let isAsking = false;
  const start = async (part, format) => {
    if (isAsking) return;
    isAsking = true;
    await send("POST", route, { parts: [part], output: { format } }).then(refresh).finally(() => (isAsking = false));
  };

  const progress = (job) => {
    const cancel = canWrite && button("Cancel", () => send("DELETE", `/jobs/${job.id}`).then(refresh));
    const link = (file) => h("li", h("a", { href: file.url, download: file.saved_as }, file.saved_as), " ", h("span.faint", size(file.bytes)));
    if (isPending(job)) return h("div.job", h("progress", { value: job.progress }), h("span.faint", job.state), cancel);
    return [h("ul.files", job.files.map(link)), [job.error, ...job.warnings].map((text) => text && h("p.problem", prose(text)))];
  };
  const kept = () => playback.clips.filter((job) => job.state !== "cancelled");

  /** The button for an incident's report, and its latest. */
  const bugReport = ({ id }) => {
    const job = kept().find((it) => it.incident === id);
    return h("div.report", canWrite && button("Make a bug report", () => start({ incident: id }), { disabled: isPending(job) }), job && progress(job));
  };

  const list = h("div");
  playback.on("clips", () => {
    const card = (job) => h("div.card", { key: job.id }, h("b", job.subject), progress(job));
    update(list, kept().map(card), !canWrite && !kept().length && h("p.faint", "There are none."));
  });
  return { bugReport, element: h("section.clip", h("h2", "Clips"), canWrite && clipForm(playback, start), list) };
}

function clipForm(playback, start) {
  const [from, to] = ["from", "to"].map((name) => h("input", { name, size: 6 }));
  const [camera, problem] = [select("camera", [["top", "From above"], ["follow", "Behind the bot"]]), h("div")];
  const format = select("format", [["mp4", "MP4"], ["gif", "GIF"]]);
  const [follow, recorded] = [camera.options[1], new Option("Recorded", "", true, true)];
  playback.on("session", () => playback.session.video_bytes > 0 && !recorded.parentNode && camera.prepend(recorded));
  playback.on("moment", () => {
    from.placeholder = clock(playback.seconds - AROUND_SECONDS);
    to.placeholder = clock(Math.min(playback.seconds + AROUND_SECONDS, Math.floor(playback.session.seconds * 10) / 10));
    follow.disabled = !playback.bot;
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const { format, ...range } = valuesOf(event.target);
    const drawn = camera.value && { camera: playback.bot ? `${camera.value}:#${playback.bot.id}` : "top", overlays: ["path", "behaviour"] };
    fill(problem);
    start({ from: from.placeholder, to: to.placeholder, ...range, ...drawn }, format).catch((error) => fill(problem, h("p.problem", prose(inOurWords(error.message)))));
  };
  const fields = h("div.filters", field("From", from), field("To", to), field("Camera", camera), field("Format", format));
  return h("form", { onsubmit }, fields, h("button", "Make a clip"), problem);
}
