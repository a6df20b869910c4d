// A level from above that can be dragged and zoomed, with marks drawn over it.

import { call } from "./api.js";
import { freshContext, h } from "./dom.js";

const MOST_ZOOM = 40;
/** A press that moves fewer pixels than this is a click. */
const CLICK_PIXELS = 4;
const REACH_PIXELS = 18;

export async function fetchMap(route, query) {
  const response = await call(route, query);
  const bounds = response.headers.get("map-bounds").split(" ").map(Number);
  return { bounds, image: await createImageBitmap(await response.blob()) };
}

export class MapView {
  canvas = h("canvas.map", { role: "img", ariaLabel: "The level from above", title: "Drag to move, scroll to zoom, double-click to see all" });
  /** Those of the ruler. Set them before the map. */
  coordinates;
  #map;
  #zoom = 1;
  /** The x and z in the middle of the view. */
  #centre;

  /** `drawMarks` is given the context, and `onclick` a test of which of some things lies under the pointer. */
  constructor(drawMarks, onclick) {
    this.drawMarks = drawMarks;
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    let dragged = null;
    this.canvas.onpointerdown = (event) => {
      dragged = 0;
      this.canvas.setPointerCapture(event.pointerId);
    };
    this.canvas.onpointermove = ({ movementX, movementY }) => {
      if (dragged === null || !this.#map) return;
      dragged += Math.hypot(movementX, movementY);
      this.#shift(movementX, movementY);
    };
    this.canvas.onpointerup = (event) => {
      if (dragged < CLICK_PIXELS && this.#map) onclick((things, placeOf) => this.#nearest(event, things, placeOf));
      dragged = null;
    };
    this.canvas.ondblclick = () => this.lookAt(null, 1);
    this.canvas.onwheel = (event) => {
      event.preventDefault();
      if (!this.#map) return;
      const zoom = Math.min(Math.max(this.#zoom * Math.exp(-event.deltaY / 400), 1), MOST_ZOOM);
      const slip = 1 - zoom / this.#zoom;
      this.#zoom = zoom;
      this.#shift((event.offsetX - this.canvas.clientWidth / 2) * slip, (event.offsetY - this.canvas.clientHeight / 2) * slip);
    };
  }

  set map(map) {
    this.#map = map;
    this.draw();
  }

  /** Pixels in a metre. */
  get scale() {
    const [, , width, height] = this.#map.bounds;
    return Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / height) * this.#zoom;
  }

  /** Centres on a place, or on the whole level. */
  lookAt(position, zoom = this.#zoom) {
    [this.#centre, this.#zoom] = [position && [position[0], position[2]], zoom];
    this.draw();
  }

  /** Moves the view if a place has left it. */
  keepInView(position) {
    if (!this.#map) return;
    const [x, y] = this.toScreen(position);
    if (x < 0 || y < 0 || x > this.canvas.clientWidth || y > this.canvas.clientHeight) this.lookAt(position);
  }

  toScreen([x, , z]) {
    const [[centreX, centreZ], scale] = [this.#middle(), this.scale];
    return [(x - centreX) * scale + this.canvas.clientWidth / 2, (z - centreZ) * scale + this.canvas.clientHeight / 2];
  }

  draw() {
    if (!this.canvas.clientWidth) return;
    const context = freshContext(this.canvas);
    if (!this.#map) return label(context, "Drawing the level…", [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2], "#929aa7");
    const [x, z, width, height] = this.#map.bounds;
    context.imageSmoothingQuality = "high";
    context.drawImage(this.#map.image, ...this.toScreen([x, 0, z]), width * this.scale, height * this.scale);
    this.#drawRuler(context);
    this.drawMarks(context, this);
  }

  #middle() {
    const [x, z, width, height] = this.#map.bounds;
    return this.#centre ?? [x + width / 2, z + height / 2];
  }

  #shift(right, down) {
    const [x, z] = this.#middle();
    this.lookAt([x - right / this.scale, 0, z - down / this.scale]);
  }

  #nearest({ offsetX, offsetY }, things, placeOf) {
    const distance = (thing) => {
      const [x, y] = this.toScreen(placeOf(thing));
      return Math.hypot(x - offsetX, y - offsetY);
    };
    return things.filter((thing) => distance(thing) < REACH_PIXELS).sort((a, b) => distance(a) - distance(b))[0];
  }

  #drawRuler(context) {
    const { units_per_metre } = this.coordinates;
    const units = 10 ** Math.floor(Math.log10((140 / this.scale) * units_per_metre));
    const [metres, y] = [units / units_per_metre, this.canvas.clientHeight - 14];
    Object.assign(context, { fillStyle: "#d6dbe3", textAlign: "left" }).fillRect(12, y, metres * this.scale, 2);
    context.fillText(this.coordinates.withUnit(Number(units.toPrecision(1))), 18 + metres * this.scale, y + 1);
  }
}

/** Text that reads on any background, centred on a point. */
export function label(context, text, [x, y], colour = "#fff") {
  Object.assign(context, { textAlign: "center", lineWidth: 3, strokeStyle: "#0b0d10", fillStyle: colour });
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

export function circle(context, [x, y], radius, { fill, stroke, width = 1.5 }) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  if (fill) Object.assign(context, { fillStyle: fill }).fill();
  if (stroke) Object.assign(context, { strokeStyle: stroke, lineWidth: width }).stroke();
}
