// One session. Each part of the page listens to the playback, and none knows another.

import { ROOT, all, get, parse } from "../api.js";
import { complain, fill, h, parameters } from "../dom.js";
import { clipPanel } from "./clips.js";
import { heading } from "./heading.js";
import { incidentList } from "./incidents.js";
import { inspector } from "./inspector.js";
import { lanes } from "./lanes.js";
import { noteList } from "./notes.js";
import { Playback } from "./playback.js";
import { replay } from "./replay.js";
import { transport } from "./transport.js";
import { video } from "./video.js";

export async function show(main, { id, canWrite }) {
  const route = `/sessions/${id}`;
  const [session, incidents] = await Promise.all([get(route), all(`${route}/incidents`)]);
  const playback = new Playback(route, incidents);
  await playback.update(session);

  const given = parameters();
  // The server knows which episode an id from an earlier diagnosis means.
  const incident = given.incident && (await get(`${route}/incidents/${encodeURIComponent(given.incident)}`).catch(complain));
  if (incident) playback.showIncident(incident);
  if (given.bot) playback.choose(session.bots.find((bot) => bot.name === given.bot || String(bot.id) === given.bot));
  if (Number.isFinite(Number(given.frame))) playback.seekFrame(Number(given.frame));

  const clips = canWrite && clipPanel(playback);
  const stage = h("div.stage", video(playback), replay(playback));
  const side = h("aside", inspector(playback), incidentList(playback, clips?.start), noteList(playback, canWrite), clips?.element);
  fill(main, h("div.session", heading(playback, canWrite), h("div.watch", stage, transport(playback), lanes(playback)), side));
  if (session.state === "live") follow(playback);
}

function follow(playback) {
  const events = new EventSource(`${ROOT}${playback.route}/live`);
  events.addEventListener("session", ({ data }) => playback.update(parse(data)));
  events.addEventListener("incident", ({ data }) => {
    const incident = parse(data);
    playback.setIncidents([...playback.incidents.filter((it) => it.id !== incident.id), incident]);
  });
  events.addEventListener("end", async () => {
    events.close();
    playback.setIncidents(await all(`${playback.route}/incidents`));
  });
}
