/** Short animations of what the log tells. Each removes itself. */

import { STILL } from "../device.js";
import { svg } from "../dom.js";
import { centre, distance, hexData, pathData } from "./geometry.js";
import { arrow } from "./marks.js";
import { star } from "./symbols.js";

/** @import {Hex, Point} from "./types.js" */

export class Effects {
  element = svg("g", { class: "map-effects" });

  /** @param {string | undefined} kind @param {Hex[]} hexes @param {number} ms */
  async play(kind, hexes, ms) {
    if (!hexes.length || ms <= 0) return;
    const points = hexes.map(centre);
    let parts;
    if (kind === "move" && points.length > 1) parts = [march(points, ms)];
    else if (kind === "fire") parts = volley(points.slice(0, -1), points[points.length - 1], ms);
    else if (kind === "loss") parts = points.map((point) => loss(point, ms));
    else parts = hexes.map((hex) => pulse(hex, ms));
    const effect = svg("g", { "data-effect": kind ?? "note" }, ...parts);
    this.element.append(effect);
    // A timer, because a hidden tab finishes no animation, and the game must go on.
    await new Promise((resolve) => setTimeout(resolve, ms));
    effect.remove();
  }
}

/** @template {SVGElement} E @param {E} element @param {PropertyIndexedKeyframes} frames @param {number} ms */
function animated(element, frames, ms) {
  if (!STILL.matches) element.animate(frames, { duration: ms, fill: "both" });
  return element;
}

/** @type {(at: Point, child: SVGElement) => SVGElement} */
const placed = ({ x, y }, child) => svg("g", { transform: `translate(${x} ${y})` }, child);

/** @param {Point[]} points @param {number} ms */
function march(points, ms) {
  const trail = arrow(points, "map-march");
  for (const line of trail.querySelectorAll("path")) {
    if (line.matches(".map-head")) {
      animated(line, { opacity: [0, 0, 1, 1], offset: [0, 0.45, 0.55, 1] }, ms);
    } else {
      line.setAttribute("pathLength", "1");
      animated(line, { strokeDasharray: ["0 1", "1 1", "1 1"], offset: [0, 0.55, 1] }, ms);
    }
  }
  return animated(trail, { opacity: [1, 1, 0], offset: [0, 0.85, 1] }, ms);
}

/** @param {Point[]} firers @param {Point} target @param {number} ms */
function volley(firers, target, ms) {
  const tracers = firers.map((firer) => {
    const line = svg("path", { class: "map-tracer", d: pathData([firer, target]) });
    const run = -2 * distance(firer, target);
    return animated(line, { strokeDashoffset: [0, run, run], opacity: [1, 1, 0], offset: [0, 0.7, 1] }, ms);
  });
  const burst = svg(
    "g",
    {},
    svg("path", { d: star(11, 40, 19), fill: "#e2491b", stroke: "#5d1708", "stroke-width": 1.5 }),
    svg("path", { d: star(8, 24, 11), fill: "#ffe27a" }),
  );
  const transform = [0, 0, 1, 1.2].map((size) => `scale(${size})`);
  return [
    ...tracers,
    placed(target, animated(burst, { transform, opacity: [1, 1, 1, 0], offset: [0, 0.3, 0.55, 1] }, ms)),
  ];
}

/** @param {Point} at @param {number} ms */
function loss(at, ms) {
  const smoke = [-16, 0, 17].map((cx) => svg("circle", { class: "map-smoke", cx, cy: cx ? 4 : -10, r: 22 }));
  const cross = svg("path", { class: "map-loss", d: "M-20-20 20 20M-20 20 20-20" });
  const frames = { transform: ["scale(.5)", "scale(1)", "scale(1.15)"], opacity: [0, 1, 0], offset: [0, 0.3, 1] };
  return placed(at, animated(svg("g", {}, ...smoke, cross), frames, ms));
}

/** @param {Hex} hex @param {number} ms */
function pulse(hex, ms) {
  return animated(svg("path", { class: "map-pulse", d: hexData(hex) }), { opacity: [0, 1, 0.35, 1, 0] }, ms);
}
