// The colours and names that the viewer gives bots and behaviours, as the server tells them.

import { get } from "../api.js";
import { Cache } from "./frames.js";

export const INCIDENT = "#f5e442";
const UNKNOWN = "#2d323b";
/** A session that grows is asked again each time that it has grown by this much. */
const REFRESH_SECONDS = 2;

export class Legend {
  #playback;
  #cache = new Cache(1, () => this.#playback.changed());

  constructor(playback) {
    this.#playback = playback;
  }

  teamColour(botId) {
    return this.#known()?.bots.get(botId) ?? UNKNOWN;
  }

  /** Branches that run together: their `activity` with its `colour`, and a `text` that adds their leaves. */
  brief(running) {
    const looks = running.map((branch) => this.#known()?.branches.get(branch)).filter(Boolean);
    const { activity = "", colour = UNKNOWN } = looks[0] ?? {};
    const leaves = looks.map((it) => it.leaf).join(" + ");
    return { activity, colour, text: leaves === activity ? leaves : `${activity}: ${leaves}` };
  }

  spelled(branch) {
    return this.#known()?.branches.get(branch)?.spelled ?? branch;
  }

  #known() {
    const { route, session } = this.#playback;
    const fetch = async () => {
      const { bots, branches } = await get(`${route}/legend`);
      return { bots: new Map(bots.map((it) => [it.id, it.colour])), branches: new Map(branches.map((it) => [it.branch, it])) };
    };
    return this.#cache.get(route, `${session.state} ${session.bots.length} ${Math.floor(session.seconds / REFRESH_SECONDS)}`, fetch);
  }
}
