// One session. Each part of the page listens to the playback, and none knows another.

import { ROOT, all, get, newestOnly, parse } from "../api.js";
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

const REFRESH_MS = 500;

export async function show(main, { id, canWrite }) {
  const route = `/sessions/${id}`;
  const [session, world, incidents, overview] = await Promise.all([get(route), get(`${route}/world`), all(`${route}/incidents`), get(`${route}/overview`)]);
  const playback = new Playback(route, world, incidents, overview);
  await playback.update(session);

  const given = parameters();
  // The server knows which episode an id from an earlier diagnosis means.
  const incident = given.incident && (await get(`${route}/incidents/${encodeURIComponent(given.incident)}`).catch(complain));
  if (incident) playback.showIncident(incident);
  if (given.bot) playback.choose(playback.botCalled(given.bot));
  if (Number.isFinite(Number(given.seconds))) playback.seek(Number(given.seconds));
  if (Number.isFinite(Number(given.frame))) playback.seekFrame(Number(given.frame));

  const clips = canWrite && clipPanel(playback);
  const stage = h("div.stage", video(playback), replay(playback));
  const side = h("aside", inspector(playback), incidentList(playback, clips?.start), noteList(playback, canWrite), clips?.element);
  fill(main, h("div.session", heading(playback, canWrite), h("div.watch", stage, transport(playback), lanes(playback)), side));
  if (session.state === "live") follow(playback);
}

function follow(playback) {
  const events = new EventSource(`${ROOT}${playback.route}/live`);
  const incidents = new Map();
  // The events of one change come together, so the overview is asked for once they are over.
  let isDue = false;
  const newest = newestOnly();
  const refresh = async () => {
    isDue = false;
    const overview = await newest(get(`${playback.route}/overview`));
    playback.setDiagnosis([...incidents.values()], overview);
  };
  const on = (name, listener) =>
    events.addEventListener(name, ({ data }) => {
      listener(parse(data));
      if (!isDue) setTimeout(refresh, REFRESH_MS);
      isDue = true;
    });
  // Each connection tells all the incidents anew.
  events.onopen = () => incidents.clear();
  on("session", (session) => playback.update(session));
  on("incident", (incident) => incidents.set(incident.id, incident));
  on("withdrawn", (id) => incidents.delete(id));
  on("end", () => events.close());
}
