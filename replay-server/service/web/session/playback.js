// What the page is showing: a session, a moment in it, and a bot.

import { all } from "../api.js";
import { Coordinates } from "../coordinates.js";
import { remember } from "../dom.js";
import { Frames } from "./frames.js";
import { Legend } from "./legend.js";

/** Browsers limit how often a page may change its address. */
const ADDRESS_MS = 300;

export class Playback {
  /** From the session's first frame. */
  seconds = 0;
  speed = 1;
  isPlaying = false;
  /** An entry of the roster. */
  bot = null;
  /** The one whose evidence is open. */
  incidentId = null;
  frames = new Frames(this);
  legend = new Legend(this);
  /** The session's clip jobs, newest first. */
  clips = [];
  #listeners = { session: [], incidents: [], incident: [], clips: [], moment: [] };
  /** The frame that was asked for. With a variable time step, `seconds` is only near it until it has been fetched. */
  #sought = null;
  /** Pairs of frame and seconds, between which time is even. */
  #marks = [];
  #blocks = [];
  /** The entries of the roster, by id and by name. */
  #byId = new Map();
  #byName = new Map();
  #isChanged = false;
  #addressTimer;
  #lastTick;

  /** The `overview` groups the `incidents` into problems. */
  constructor(route, world, incidents, overview) {
    Object.assign(this, { route, world, incidents, overview, coordinates: new Coordinates(world) });
  }

  /** Calls `listener` now, and on each change of `session`, `incidents`, `clips`, the open `incident` or the `moment`. */
  on(topic, listener) {
    this.#listeners[topic].push(listener);
    listener();
  }

  /** Listeners hear of the moment at most once for each picture on the screen. */
  changed() {
    if (this.#isChanged) return;
    this.#isChanged = true;
    requestAnimationFrame((now) => {
      this.#isChanged = false;
      if (this.isPlaying) this.#advance(now);
      this.#settle();
      this.#tell("moment");
    });
  }

  async update(session) {
    const { first_frame: first, last_frame: last, seconds, tick_hz, first_time } = session;
    this.#marks = [[first ?? 0, 0], [last ?? 0, seconds]];
    if (Math.abs((last - first) / tick_hz - seconds) > 0.5 / tick_hz) {
      const offset = (this.#blocks.at(-1)?.offset ?? 0) + 1;
      const added = await all(`${this.route}/blocks`, { offset });
      this.#blocks = [...this.#blocks.filter((block) => block.offset < offset), ...added];
      const ends = (it) => [[it.first_frame, it.first_time - first_time], [it.last_frame, it.last_time - first_time]];
      this.#marks = this.#blocks.filter((block) => block.kind === "frames").flatMap(ends);
    }
    this.session = session;
    this.#byId = new Map(session.bots.map((bot) => [bot.id, bot]));
    this.#byName = Map.groupBy(session.bots, (bot) => bot.name);
    this.#tell("session");
    this.changed();
  }

  setDiagnosis(incidents, overview) {
    this.incidents = incidents.sort((a, b) => a.start_frame - b.start_frame);
    this.overview = overview;
    if (!incidents.some((it) => it.id === this.incidentId)) this.incidentId = null;
    this.#tell("incidents");
    this.changed();
  }

  setClips(clips) {
    this.clips = clips;
    this.#tell("clips");
  }

  get frame() {
    return this.#sought ?? this.frameAt(this.seconds);
  }

  frameAt(seconds) {
    return Math.floor(this.#convert(seconds, 1, 0) + 1e-4);
  }

  secondsAt(frame) {
    return this.#convert(frame, 0, 1);
  }

  seek(seconds) {
    [this.seconds, this.#sought] = [Math.min(Math.max(seconds, 0), this.session.seconds), null];
    this.#moved();
  }

  seekFrame(frame) {
    this.seek(this.secondsAt(frame));
    this.#sought = Math.min(Math.max(Math.floor(frame), this.session.first_frame), this.session.last_frame);
  }

  choose(bot) {
    this.bot = bot ?? null;
    this.#moved();
  }

  botOf(id) {
    return this.#byId.get(id);
  }

  /** As `Grunt`, or `Grunt #7` where there are several. */
  nameOf(id) {
    const bot = this.botOf(id);
    if (!bot) return `bot-${id}`;
    return this.#sharesName(bot) ? `${bot.name} #${id}` : bot.name;
  }

  /** By its id, or else by the name or number that older addresses and notes have. */
  botCalled({ bot_id, bot }) {
    const numbered = (word) => this.session.bots.find((it) => String(it.id) === String(word));
    return bot_id == null ? (this.#byName.get(bot)?.[0] ?? numbered(bot)) : numbered(bot_id);
  }

  showIncident(incident) {
    this.incidentId = incident?.id ?? null;
    if (incident) this.seekFrame(incident.start_frame);
    this.choose(incident ? this.botOf(incident.bot_id) : this.bot);
    this.#tell("incident");
  }

  play(isPlaying) {
    [this.isPlaying, this.#lastTick] = [isPlaying, null];
    if (isPlaying && this.#isOver()) this.seek(0);
    this.#moved();
  }

  #moved() {
    this.#addressTimer ??= setTimeout(() => {
      this.#addressTimer = null;
      remember({ frame: this.frame, bot_id: this.bot?.id, incident: this.incidentId });
    }, ADDRESS_MS);
    this.changed();
  }

  #settle() {
    if (this.#sought === null) return;
    const { frame, time } = this.frames.recent().at(-1) ?? {};
    if (frame === this.#sought && time != null) this.seconds = time - this.session.first_time;
  }

  #sharesName(bot) {
    return this.#byName.get(bot.name).length > 1;
  }

  #isOver() {
    return this.seconds >= this.session.seconds && this.session.state !== "live";
  }

  #advance(now) {
    const elapsed = (now - (this.#lastTick ?? now)) / 1000;
    this.#lastTick = now;
    // A tab that was hidden goes on from where it was.
    this.seek(this.seconds + Math.min(elapsed, 0.5) * this.speed);
    if (this.#isOver()) this.isPlaying = false;
  }

  #convert(value, from, to) {
    const next = this.#marks.findIndex((mark) => mark[from] > value);
    if (next <= 0) return this.#marks.at(next)[to];
    const [a, b] = [this.#marks[next - 1], this.#marks[next]];
    return a[to] + ((value - a[from]) / (b[from] - a[from])) * (b[to] - a[to]);
  }

  #tell(topic) {
    this.#listeners[topic].forEach((listener) => listener());
  }
}
