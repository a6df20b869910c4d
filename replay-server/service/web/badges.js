// Numbered buttons on a map, each beside its place and none over another.

import { button, styled } from "./dom.js";
import { circle } from "./map.js";

/** Between the middles of two badges, in pixels. */
const SPACING = 28;
const RINGS = 6;

/** From a place to where its badge may be, nearest first. */
const OFFSETS = Array.from({ length: RINGS }, (_, ring) => ring + 1).flatMap((ring) =>
  Array.from({ length: 8 * ring }, (_, step) => {
    const angle = -Math.PI / 4 + (2 * Math.PI * step) / (8 * ring);
    return [Math.cos(angle), Math.sin(angle)].map((part) => part * SPACING * (ring - 0.2));
  }),
);

/** Draws each mark's place and the line from it, and returns the badges to lay over the canvas. */
export function badges(context, view, marks) {
  const size = [view.canvas.clientWidth, view.canvas.clientHeight];
  const isInside = (point, margin) => point.every((part, axis) => part >= margin && part <= size[axis] - margin);
  const taken = [];
  const places = marks.map((mark) => view.toScreen(mark.position));
  const isClear = ([x, y], others, gap) => others.every((other) => Math.max(Math.abs(other[0] - x), Math.abs(other[1] - y)) >= gap);
  const isFree = (point) => isInside(point, SPACING / 2) && isClear(point, taken, SPACING) && isClear(point, places, SPACING / 2);
  return marks.map(({ number, isChosen, onclick }, index) => {
    const [x, y] = places[index];
    const at = isInside([x, y], 0) && OFFSETS.map(([right, down]) => [x + right, y + down]).find(isFree);
    if (!at) return null;
    taken.push(at);
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(...at);
    Object.assign(context, { strokeStyle: isChosen ? "#fff" : "#929aa7", lineWidth: 1 }).stroke();
    if (isChosen) circle(context, [x, y], 4 * view.scale, { stroke: "#fff", width: 2 });
    circle(context, [x, y], 2.5, { fill: "#0b0d10", stroke: "#fff", width: 1 });
    const badge = button(number, onclick, { className: "badge", key: number, ariaCurrent: isChosen });
    return styled(badge, { left: `${at[0]}px`, top: `${at[1]}px` });
  });
}
