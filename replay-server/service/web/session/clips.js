// Asking the server for a clip, and waiting for it.

import { get, send } from "../api.js";
import { button, field, fill, h, select, valuesOf } from "../dom.js";
import { clock, size } from "../words.js";

const POLL_MS = 400;
/** Until the range is typed, it is this many seconds either side of the moment. */
const AROUND_SECONDS = 5;

export function clipPanel(playback) {
  /** Shows a job in `place` until it ends. `trigger` is off meanwhile. */
  const start = async (part, place, trigger, format) => {
    trigger.disabled = true;
    try {
      let job = await send("POST", `${playback.route}/clips`, { parts: [part], output: { format } });
      const [bar, state] = [h("progress"), h("span.faint")];
      fill(place, h("div.job", bar, state, button("Cancel", () => send("DELETE", `/jobs/${job.id}`))));
      while (job.state === "queued" || job.state === "running") {
        [bar.value, state.textContent] = [job.progress, job.state];
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        job = await get(`/jobs/${job.id}`);
      }
      const link = (file) => h("li", h("a", { href: file.url, download: "" }, file.name), " ", h("span.faint", size(file.bytes)));
      fill(place, h("ul.files", job.files.map(link)), [job.error, ...job.warnings].map((text) => text && h("p.problem", text)));
    } catch (error) {
      fill(place, h("p.problem", error.message));
    } finally {
      trigger.disabled = false;
    }
  };

  const [from, to] = ["from", "to"].map((name) => h("input", { name, size: 6 }));
  const camera = select("camera", [["", "Recorded"], ["follow", "Behind the bot"], ["top", "From above"]]);
  const [result, make] = [h("div"), h("button", "Make a clip")];
  const format = select("format", [["mp4", "MP4"], ["gif", "GIF"]]);
  const form = h("form", h("div.filters", field("From", from), field("To", to), field("Camera", camera), field("Format", format)), make);
  playback.on("moment", () => {
    from.placeholder = clock(playback.seconds - AROUND_SECONDS);
    to.placeholder = clock(Math.min(playback.seconds + AROUND_SECONDS, Math.floor(playback.session.seconds * 10) / 10));
    camera.options[1].disabled = !playback.bot;
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    const { camera, format, ...range } = valuesOf(form);
    const drawn = camera && { camera: playback.bot ? `${camera}:${playback.bot.id}` : "top", overlays: ["path", "behaviour"] };
    start({ from: from.placeholder, to: to.placeholder, ...range, ...drawn }, result, make, format);
  };
  return { start, element: h("section.clip", h("h2", "Clip"), form, result) };
}
