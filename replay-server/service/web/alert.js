// The banner that tells of a fault for as long as it lasts.

import { button, fill, h, prose } from "./dom.js";

const banner = document.getElementById("alert");
let shown = null;

export function complain(error) {
  const isNew = error.message !== shown?.message;
  shown = error;
  // What is under it is dimmed while it cannot be brought up to date.
  banner.classList.toggle("outage", isOutage(error));
  if (isNew) fill(banner, h("span", prose(error.message)), button("Dismiss", () => (banner.hidden = true))).hidden = false;
}

/** A request has succeeded. That mends an outage, and an earlier failure of the same request. */
export function reassure(request) {
  if (shown && (isOutage(shown) || shown.request === request)) [shown, banner.hidden] = [null, true];
}

/** Whether the same request may succeed later. */
export const isOutage = ({ status }) => status === 0 || (status >= 502 && status <= 504);
