// The frames around the moment, fetched as they are needed.

import { RETRY_MS, all } from "../api.js";

const STRETCH_SECONDS = 4;
/** While it plays, this many frames of each second are fetched. A paused moment gets its own. */
const PLAYING_HZ = 15;
const KEPT_STRETCHES = 30;
const TRAIL_SECONDS = 6;

/** Fetches by key, one thing at a time so that scrubbing builds no queue, and forgets what is least used. */
export class Cache {
  #entries = new Map();
  #isBusy = false;

  constructor(size, onload) {
    Object.assign(this, { size, onload });
  }

  /** What there is for `key`. It is fetched again when `version` changes. */
  get(key, version, fetch) {
    const entry = this.#entries.get(key);
    if (this.#entries.delete(key)) this.#entries.set(key, entry);
    if (entry?.version !== version && !this.#isBusy) {
      this.#isBusy = true;
      // After a failure it waits before it tries again.
      const rest = (error) => new Promise((_, reject) => setTimeout(reject, RETRY_MS, error));
      const store = (value) => {
        this.#entries.set(key, { version, value });
        if (this.#entries.size > this.size) this.#entries.delete(this.#entries.keys().next().value);
      };
      fetch().then(store, rest).finally(() => {
        this.#isBusy = false;
        this.onload();
      });
    }
    return entry?.value;
  }
}

export class Frames {
  #playback;
  #stretches = new Cache(KEPT_STRETCHES, () => this.#playback.changed());
  #exact = new Cache(KEPT_STRETCHES, () => this.#playback.changed());
  #shown = [];

  constructor(playback) {
    this.#playback = playback;
  }

  /** The frames of the last few seconds, ending with the moment's. Until that has come, those shown before. */
  recent() {
    const { session, frame, isPlaying, route, seconds } = this.#playback;
    const index = Math.floor(seconds / STRETCH_SECONDS);
    const [now, next, ...before] = [0, 1, -1, -2].map((step) => this.#stretch(index + step));
    if (!now) return this.#shown;
    const oldest = this.#playback.frameAt(seconds - TRAIL_SECONDS);
    const known = [before[1], before[0], now, next].flatMap((frames) => frames ?? []);
    this.#shown = known.filter((it) => it.frame >= oldest && it.frame <= frame);

    const latest = this.#shown.at(-1)?.frame ?? frame;
    if (!isPlaying && latest < frame) {
      const fetch = () => all(`${route}/frames`, { from: latest + 1, to: frame + 1 });
      this.#shown.push(...(this.#exact.get(frame, session.state, fetch) ?? []));
    }
    return this.#shown;
  }

  #stretch(index) {
    const { session, route } = this.#playback;
    const [start, end] = [index * STRETCH_SECONDS, (index + 1) * STRETCH_SECONDS];
    if (index < 0 || start > session.seconds) return [];
    const from = this.#playback.frameAt(start);
    const to = this.#playback.frameAt(end) + (end > session.seconds ? 1 : 0);
    const every = Math.max(Math.floor(session.tick_hz / PLAYING_HZ), 1);
    return this.#stretches.get(index, to, () => all(`${route}/frames`, { from, to, every }));
  }
}
