// Each incident, with its evidence when it is open.

import { button, fill, h } from "../dom.js";
import { clock, place } from "../words.js";
import { facts } from "./inspector.js";

/** `startClip` is absent for those who can only read. */
export function incidentList(playback, startClip) {
  const element = h("section.incidents");
  const evidence = ({ frame, seconds, text }) =>
    h("li", button(clock(seconds), () => playback.seekFrame(frame), { className: "time", title: `Go to frame ${frame}` }), h("span", text));

  const details = (incident) => {
    const progress = h("div");
    const clip = button("Make a bug report", () => startClip({ incident: incident.id }, progress, clip));
    return [
      startClip && [clip, progress],
      h("ol.evidence", incident.evidence.map(evidence)),
      facts([["Trying", incident.trying], ["Where", place(incident)], ["With", incident.others.join(", ")], ["Ended", incident.ending], ["Try", incident.suggestion]]),
    ];
  };
  const card = (incident) => {
    const isOpen = incident.id === playback.incidentId;
    const when = h("span.faint", `${clock(incident.start_seconds)}, ${incident.seconds_lost.toFixed(1)} s`);
    const head = [h("span.chip.cause", incident.cause), h("b", incident.bot), when];
    const toggle = button(head, () => playback.showIncident(isOpen ? null : incident), { className: "head", ariaExpanded: isOpen });
    return h("div.card", toggle, h("p", incident.summary), isOpen && details(incident));
  };

  // A card that has not changed is kept, with the clip that it may be showing.
  let cards = new Map();
  const draw = () => {
    const keyOf = (incident) => JSON.stringify([incident, incident.id === playback.incidentId]);
    cards = new Map(playback.incidents.map((it) => [keyOf(it), cards.get(keyOf(it)) ?? card(it)]));
    fill(element, h("h2", "Incidents", h("span.faint", cards.size)), cards.size ? [...cards.values()] : h("p.faint", "No bot got stuck."));
  };
  playback.on("incidents", draw);
  playback.on("incident", () => {
    const hadFocus = element.contains(document.activeElement);
    draw();
    const open = element.querySelector("[aria-expanded=true]");
    if (hadFocus) open?.focus();
    requestAnimationFrame(() => open?.parentElement.scrollIntoView({ block: "nearest" }));
  });
  return element;
}
