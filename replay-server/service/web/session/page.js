// One session. Each part of the page listens to the playback, and none knows another.

import { complain } from "../alert.js";
import { ROOT, all, get, keepFresh, parse } from "../api.js";
import { fill, h, parameters } from "../dom.js";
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

/** The events of one change come within this time, and then the overview is asked for. */
const GATHER_MS = 500;
const LOOK_MS = 2000;

const diagnosis = (route) => Promise.all([all(`${route}/incidents`), get(`${route}/overview`)]);

export async function show(main, { id, canWrite }) {
  const route = `/sessions/${id}`;
  const session = await get(route);
  const [world, [incidents, overview]] = await Promise.all([get(`${route}/world`), diagnosis(route)]);
  const playback = new Playback(route, world, incidents, overview);
  await playback.update(session);

  const given = parameters();
  // The server knows which episode an id from an earlier diagnosis means.
  const incident = given.incident && (await get(`${route}/incidents/${encodeURIComponent(given.incident)}`).catch(complain));
  if (incident) playback.showIncident(incident);
  if (given.bot || given.bot_id) playback.choose(playback.botCalled(given));
  if (Number.isFinite(Number(given.seconds))) playback.seek(Number(given.seconds));
  if (Number.isFinite(Number(given.frame))) playback.seekFrame(Number(given.frame));
  if ((given.bot || given.bot_id) && !playback.bot) complain(new Error(`This session has no bot “${given.bot_id ?? given.bot}”.`));
  if (Number(given.frame) > session.last_frame) complain(new Error(`This session ends before frame ${given.frame}.`));

  const clips = clipPanel(playback, canWrite);
  const player = h("div.player", h("div.stage", video(playback), replay(playback)), transport(playback));
  const panels = h("div.panels", incidentList(playback, clips.bugReport), noteList(playback, canWrite), clips.element);
  fill(main, h("div.session", heading(playback, canWrite), h("div.watch", player, lanes(playback)), h("aside", inspector(playback), panels)));
  watch(playback);
}

/** A session may be edited, diagnosed again or deleted, and one that has stopped may go on. */
function watch(playback) {
  let events;
  const isFollowing = () => events && events.readyState !== EventSource.CLOSED;
  const draw = async (session) => {
    if (!session) return;
    if (JSON.stringify(session) !== JSON.stringify(playback.session)) {
      playback.setDiagnosis(...(await diagnosis(playback.route)));
      await playback.update(session);
    }
    if (session.state === "live") events = follow(playback);
  };
  const onfail = ({ status }) => status === 404 && playback.session.state !== "deleted" && playback.update({ ...playback.session, state: "deleted" });
  keepFresh({ fetch: () => !isFollowing() && get(playback.route), draw, onfail, rest: () => LOOK_MS });
}

function follow(playback) {
  const events = new EventSource(`${ROOT}${playback.route}/live`);
  const incidents = new Map();
  let [isDue, refresh] = [false, null];
  const gathered = () => {
    isDue = false;
    if (refresh) return refresh();
    const draw = (overview) => playback.setDiagnosis([...incidents.values()], overview);
    refresh = keepFresh({ fetch: () => get(`${playback.route}/overview`), draw });
  };
  const on = (name, listener) =>
    events.addEventListener(name, ({ data }) => {
      listener(parse(data));
      if (!isDue) setTimeout(gathered, GATHER_MS);
      isDue = true;
    });
  on("session", (session) => playback.update(session));
  on("incident", (incident) => incidents.set(incident.id, incident));
  on("withdrawn", (id) => incidents.delete(id));
  for (const name of ["end", "error"]) events.addEventListener(name, () => events.close());
  return events;
}
