// Doors, lifts, crates and vehicles, from above.

import { label } from "../map.js";

const COLOUR = "#b9a27a";
const CYLINDER_SIDES = 20;
/** With more props than this, none is named. */
const MOST_LABELS = 16;

/** A frame's props, each with the `info` that has its name and shape. */
export function propsOf(frame, world) {
  const known = new Map([...world.props, ...(frame?.joined_props ?? [])].map((info) => [info.id, info]));
  const unlisted = (id) => ({ name: `prop-${id}`, shape: { box: [1, 1, 1] } });
  return (frame?.props ?? []).map((prop) => ({ ...prop, info: known.get(prop.id) ?? unlisted(prop.id) }));
}

export function drawProps(context, view, props) {
  for (const prop of props) {
    const outlines = faces(prop.info.shape).map((face) => {
      const outline = new Path2D();
      face.forEach((corner) => outline.lineTo(...view.toScreen(toWorld(prop, corner))));
      outline.closePath();
      return outline;
    });
    const colour = prop.info.color ? `rgb(${prop.info.color})` : COLOUR;
    // The faces are filled over their edges, which leaves only the rim of the whole.
    Object.assign(context, { strokeStyle: "#0b0d10", lineWidth: 4 });
    outlines.forEach((outline) => context.stroke(outline));
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 1.5 });
    for (const outline of outlines) {
      context.fill(outline);
      context.stroke(outline);
    }
  }
  for (const prop of props.length <= MOST_LABELS ? props : []) {
    const [x, y] = view.toScreen(toWorld(prop, [0, 0, 0]));
    label(context, [prop.info.name, prop.state].filter(Boolean).join(" · "), [x, y + 18], "#f0e2c4");
  }
}

function faces({ box, cylinder, mesh }) {
  if (mesh) return mesh.triangles.map((triangle) => triangle.map((index) => mesh.vertices[index]));
  const around = (_, side) => [Math.cos, Math.sin].map((part) => part((2 * Math.PI * side) / CYLINDER_SIDES) * cylinder.radius);
  const base = box ? [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, z]) => [(x * box[0]) / 2, (z * box[2]) / 2]) : Array.from({ length: CYLINDER_SIDES }, around);
  const half = (box ? box[1] : cylinder.height) / 2;
  const [bottom, top] = [-half, half].map((y) => base.map(([x, z]) => [x, y, z]));
  const sides = base.map((_, side) => [bottom.at(side - 1), bottom[side], top[side], top.at(side - 1)]);
  return [bottom, top, ...sides];
}

function toWorld({ pos, rotation = [0, 0, 0, 1], info: { offset = [0, 0, 0] } }, corner) {
  const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
  const point = corner.map((it, axis) => it + offset[axis]);
  const once = cross(rotation, point);
  const twice = cross(rotation, once);
  return point.map((it, axis) => pos[axis] + it + 2 * (rotation[3] * once[axis] + twice[axis]));
}
