// The game's own axes and units. Every place and length that a page shows goes through here.

import { button } from "./dom.js";

const USUAL_HEIGHT = 1.8;
const COPIED_MS = 1200;

export class Coordinates {
  /** From a session's `world`. */
  constructor({ coordinates, unit }) {
    Object.assign(this, coordinates, { unit });
    /** Enough for a tenth of a metre. */
    this.decimals = Math.min(Math.max(Math.ceil(Math.log10(10 / this.units_per_metre)), 0), 8);
  }

  /** A button that shows and copies the game's position of a bot whose feet are at a point. JSON has `null` for NaN. */
  place(point, bot) {
    const lift = this.centred && bot ? (bot.height ?? USUAL_HEIGHT) / 2 : this.origin_height;
    const [x, y, z] = point.map((axis) => axis ?? NaN);
    const [up, back] = [y + lift, this.left_handed ? -z : z];
    const axes = (this.z_up ? [x, -back, up] : [x, up, back]).slice(0, this.flat ? 2 : 3);
    const numbers = axes.map((axis) => rounded(axis * this.units_per_metre, this.decimals)).join(", ");
    return button(`(${numbers})`, (event) => copy(numbers, event.currentTarget), { className: "place", title: "Click to copy" });
  }

  length(metres) {
    const length = metres * this.units_per_metre;
    const isSmall = length !== 0 && Math.abs(length) < 0.995;
    return this.withUnit(rounded(length, this.decimals + isSmall));
  }

  /** `1 tile`, `10 tiles`. */
  withUnit(number) {
    return `${number} ${String(number) === "1" ? this.unit.replace(/s$/, "") : this.unit}`;
  }

  speed(metresPerSecond) {
    return `${this.length(metresPerSecond)}/s`;
  }
}

const rounded = (number, decimals) => number.toFixed(decimals).replace(/^-(?=[0.]+$)/, "");

/** The newer way to the clipboard is closed to a page that is served over plain HTTP. */
function copy(text, link) {
  const supply = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    link.classList.add("copied");
    setTimeout(() => link.classList.remove("copied"), COPIED_MS);
  };
  document.addEventListener("copy", supply);
  document.execCommand("copy");
  document.removeEventListener("copy", supply);
}
