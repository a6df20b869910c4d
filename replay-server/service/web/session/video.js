// The video, which follows the moment and never leads it.

import { isOutage } from "../alert.js";
import { RETRY_MS, get } from "../api.js";
import { h } from "../dom.js";

/** While it plays, it is left alone until it is this many seconds out. */
const SLACK_SECONDS = 0.3;
const LIVE_RELOAD_MS = 10000;

export function video(playback) {
  const [player, notice] = [h("video", { muted: true, playsInline: true, preload: "auto" }), h("p.faint")];
  const element = h("div.video", { hidden: true, onclick: () => playback.play(!playback.isPlaying) }, player, notice);
  let [info, loaded, sought] = [null, { at: -Infinity }, null];

  const load = async () => {
    const { video_bytes: bytes, state } = playback.session;
    const isDue = state !== "live" || performance.now() - loaded.at > LIVE_RELOAD_MS;
    if (!bytes || bytes === loaded.bytes || !isDue) return;
    loaded = { bytes, at: performance.now() };
    element.hidden = false;
    try {
      info = await get(`${playback.route}/video/info`);
      [player.src, sought] = [info.url, null];
    } catch (error) {
      notice.textContent = error.message;
      if (isOutage(error)) retry();
    }
  };

  const retry = () => {
    loaded = { at: -Infinity };
    setTimeout(load, RETRY_MS);
  };

  const follow = () => {
    if (!info || player.readyState === 0 || player.error) return;
    const time = playback.seconds - info.start;
    const isCovered = time > -1 / info.rate && time <= info.seconds + 1 / info.rate;
    notice.textContent = isCovered ? "" : "The video does not cover this moment.";
    player.style.visibility = isCovered ? "" : "hidden";
    const shouldRun = playback.isPlaying && isCovered && time < info.seconds;
    player.playbackRate = playback.speed;
    // Pausing interrupts a start that is under way, which is no fault.
    if (player.paused === shouldRun) shouldRun ? player.play().catch(() => {}) : player.pause();
    const isOut = shouldRun ? Math.abs(player.currentTime - time) > SLACK_SECONDS * playback.speed : sought !== time;
    if (shouldRun) sought = null;
    if (isOut && isCovered && !player.seeking) {
      // A browser rounds the time, which must not land in the picture before.
      [player.currentTime, sought] = [Math.max(time, 0) + 0.001, time];
    }
  };

  player.onloadedmetadata = player.onseeked = follow;
  player.onerror = () => {
    if (player.error.code === MediaError.MEDIA_ERR_NETWORK) retry();
    else notice.textContent = "This browser cannot play the video.";
  };
  playback.on("session", load);
  playback.on("moment", follow);
  return element;
}
