// The server's overview: each problem once, with the evidence of the incident that is open.

import { button, h, prose, update } from "../dom.js";
import { clock, count, duration } from "../words.js";
import { facts } from "./inspector.js";

export function incidentList(playback, bugReport) {
  const element = h("section.incidents");
  let byId = new Map();
  const timed = (seconds, text, onclick, title) => h("li", button(clock(seconds), onclick, { className: "time", title }), h("span", prose(text)));
  const evidence = ({ frame, seconds, text }) => timed(seconds, text, () => playback.seekFrame(frame), `Go to frame ${frame}`);

  const member = (incident) => {
    const text = [h("span.faint", clock(incident.start_seconds)), playback.nameOf(incident.bot_id), h("span.faint", duration(incident.seconds_lost))];
    const ariaCurrent = incident.id === playback.incidentId;
    return button(text, () => playback.showIncident(incident), { className: "head", key: incident.id, title: incident.summary, ariaCurrent });
  };
  const follows = (root) => button(`${playback.nameOf(root.bot_id)}, ${root.cause}`, () => playback.showIncident(root), { className: "time" });

  const details = (incident, members) => {
    const root = byId.get(incident.root);
    return [
      bugReport(incident),
      members.length > 1 && h("div.members", { key: "members" }, members.map(member)),
      h("ol.evidence", incident.evidence.map(evidence)),
      facts([
        ["Follows", root && follows(root)],
        ["Trying", incident.trying],
        ["Where", [incident.region && `${incident.region} `, playback.coordinates.place(incident.position, playback.botOf(incident.bot_id))]],
        ["With", incident.others.join(", ")],
        ["Ended", incident.ending],
        ["Try", incident.suggestion && prose(incident.suggestion)],
      ]),
    ];
  };
  const card = ({ problem, lead, open, members }) => {
    const isAlone = problem.incidents.length === 1;
    const cost = [isAlone ? clock(lead.start_seconds) : count(problem.incidents.length, "incident"), duration(problem.seconds_lost)];
    const who = problem.bot_count > 1 ? count(problem.bot_count, "bot") : playback.nameOf(lead.bot_id);
    const head = [h("span.chip.cause", problem.cause), h("b", { title: problem.bots }, who), h("span.faint", cost.join(", "))];
    const toggle = button(head, () => playback.showIncident(open ? null : lead), { className: "head", ariaExpanded: Boolean(open) });
    return h("div.card", { key: problem.incidents[0] }, toggle, h("p", prose((open ?? lead).summary)), open ? details(open, members) : problem.bot_count > 1 && h("p.faint", problem.bots));
  };

  const silence = ({ assurances, nearest_misses: misses }) => {
    const miss = ({ bot_id, start_frame, start_seconds, summary }) => {
      const go = () => {
        playback.seekFrame(start_frame);
        playback.choose(playback.botOf(bot_id));
      };
      return timed(start_seconds, summary, go, `Go to frame ${start_frame}`);
    };
    return [facts(assurances.map((it) => [it.label, prose(it.text)])), misses.length > 0 && [h("p.faint", "Nearest misses"), h("ol.evidence", misses.map(miss))]];
  };

  /** While a session grows, its overview may name an incident that has yet to come. */
  const withIncidents = (problem) => {
    const members = problem.incidents.map((id) => byId.get(id)).filter(Boolean);
    const open = members.find((it) => it.id === playback.incidentId);
    return { problem, lead: byId.get(problem.incident), open, members: open && members };
  };

  const draw = () => {
    const { overview, incidents } = playback;
    byId = new Map(incidents.map((it) => [it.id, it]));
    const cards = overview.problems.map(withIncidents).filter((it) => it.lead).map(card);
    update(element, h("h2", "Problems"), h("p", overview.summary), overview.problems.length ? cards : silence(overview));
  };
  for (const topic of ["incidents", "clips"]) playback.on(topic, draw);
  playback.on("incident", () => {
    draw();
    requestAnimationFrame(() => {
      reveal(element.querySelector("[aria-current=true]"), ".members");
      reveal(element.querySelector(".card:has([aria-expanded=true])"), ".panels");
    });
  });
  return element;
}

/** Scrolls one box and nothing around it, so that the bot and the video stay in view. */
function reveal(element, selector) {
  const box = element?.closest(selector);
  if (!box) return;
  const [inner, outer] = [element, box].map((it) => it.getBoundingClientRect());
  box.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
}
