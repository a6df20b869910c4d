// Playing, stepping and scrubbing, by pointer and by key.

import { button, fill, h, select, styled, update } from "../dom.js";
import { clock } from "../words.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

export function transport(playback) {
  const step = (frames) => {
    playback.play(false);
    playback.seekFrame(playback.frame + frames);
  };
  const toggle = () => playback.play(!playback.isPlaying);
  const play = button("", toggle, { className: "primary play", title: "Space" });
  const scrubber = h("input", { type: "range", ariaLabel: "Time", min: 0, step: "any" });
  scrubber.oninput = () => playback.seek(scrubber.valueAsNumber);
  const speed = select("speed", SPEEDS.map((it) => [it, `${it}×`]), "1");
  Object.assign(speed, { ariaLabel: "Speed", onchange: () => (playback.speed = Number(speed.value)) });
  const [marks, readout] = [h("div.marks"), h("output")];

  const mark = (incident) => {
    const element = h("i", { title: `${incident.cause}, ${playback.nameOf(incident.bot_id)}`, onclick: () => playback.showIncident(incident) });
    const share = (seconds) => `${(100 * seconds) / playback.session.seconds}%`;
    return styled(element, { left: share(incident.start_seconds), width: share(incident.end_seconds - incident.start_seconds) });
  };
  for (const topic of ["session", "incidents"]) playback.on(topic, () => update(marks, playback.incidents.map(mark)));
  playback.on("moment", () => {
    Object.assign(scrubber, { max: playback.session.seconds, value: playback.seconds });
    const action = playback.isPlaying ? "Pause" : "Play";
    if (play.textContent !== action) play.textContent = action;
    fill(readout, `${clock(playback.seconds)} / ${clock(playback.session.seconds)}`, h("span.faint", `frame ${playback.frame}`));
  });

  keepKeysForPlayback();
  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input:not([type=range]), textarea, select");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (way && event.shiftKey) playback.seek(playback.seconds + way);
    else if (way) step(way);
    else if (event.key === " " && !event.target.matches("button, summary")) toggle();
    else return;
    event.preventDefault();
  });
  return h(
    "div.transport",
    play,
    button("‹", () => step(-1), { ariaLabel: "One frame back", title: "One frame back (←; with Shift, a second)" }),
    button("›", () => step(1), { ariaLabel: "One frame on", title: "One frame on (→; with Shift, a second)" }),
    speed,
    h("div.scrubber", scrubber, marks),
    readout,
  );
}

/** A button or a menu that was worked with the pointer would otherwise keep the focus, and take Space and the arrows. */
function keepKeysForPlayback() {
  let isKeyDown = false;
  addEventListener("keydown", () => (isKeyDown = true));
  addEventListener("keyup", () => (isKeyDown = false));
  addEventListener("click", (event) => event.detail > 0 && event.target.closest("button")?.blur());
  addEventListener("change", ({ target }) => !isKeyDown && target.matches("select") && target.blur());
}
