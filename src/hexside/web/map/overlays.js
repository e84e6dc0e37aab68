/** A scene's overlays: areas, outlines, lines, smoke and rubble. */

import { svg } from "../dom.js";
import { campOf } from "../sides.js";
import { between, centre, pathData, regionData } from "./geometry.js";
import { cased, sidesData } from "./marks.js";
import { chance, pick } from "./terrain/chance.js";

/** @import {Grid} from "./geometry.js" */
/** @import {Overlay, Point} from "./types.js" */

/** @param {Overlay} overlay */
export const isRubble = ({ id, style }) => style === "area" && id.startsWith("rubble");

/** @param {Point} at @param {number} n Tells it from the others. */
function stone({ x, y }, n) {
  const [width, height] = [5 + 7 * chance(n, 2), 3.5 + 3 * chance(n, 3)];
  const transform = `translate(${x} ${y}) rotate(${180 * chance(n, 4)})`;
  const fill = pick(["#cfcabf", "#8b8d92", "#b4aea2", "#5d4a3a"], chance(n, 5));
  return svg("rect", { x: -width / 2, y: -height / 2, width, height, transform, fill });
}

/** Fallen masonry, which hides the building that it was. @param {Point} at */
function heap({ x, y }) {
  /** @type {(angle: number, out: number) => Point} */
  const polar = (angle, out) => ({ x: x + out * Math.cos(angle), y: y + 0.92 * out * Math.sin(angle) });
  const rim = Array.from({ length: 22 }, (_, n) => polar((n * Math.PI) / 11, 38 + 6 * chance(n, 1)));
  const stones = Array.from({ length: 46 }, (_, n) => stone(polar(2.4 * n, 5.3 * Math.sqrt(n + 0.5)), n));
  return svg("g", { class: "map-rubble" }, svg("path", { d: pathData(rim, true) }), stones);
}

/** The same along a hexside, over the wall that stood there. @param {Point[]} ends */
function breach(ends) {
  if (ends.length === 0) return null;
  const stones = Array.from({ length: 22 }, (_, n) => {
    const { x, y } = between(ends[0], ends[1], (n - 2) / 17);
    return stone({ x: x + 14 * (chance(n, 6) - 0.5), y: y + 14 * (chance(n, 7) - 0.5) }, n);
  });
  return svg("g", { class: "map-rubble" }, svg("path", { class: "map-breach", d: pathData(ends) }), stones);
}

/** @param {Grid} grid @param {Overlay} overlay */
export function drawOverlay(grid, overlay) {
  const { id, title, style, hexes, sides = [], side } = overlay;
  const members = grid.all(hexes);
  const { left, top, right, bottom } = grid.sheet;
  const shapes = {
    area: () =>
      isRubble(overlay)
        ? svg("g", {}, sides.map((each) => breach(grid.ends(each))), members.map(centre).map(heap))
        : svg("path", { class: "map-area", d: regionData(members) }),
    outline: () => cased(regionData(members), "map-outline"),
    shroud: () =>
      svg("path", { class: "map-shroud", d: `M${left} ${top}H${right}V${bottom}H${left}Z${regionData(members)}` }),
    line: () => cased(members.length ? pathData(members.map(centre)) : "", "map-route"),
    hexsides: () => cased(sidesData(grid, sides), "map-front"),
  }[style];
  const attributes = {
    class: "map-overlay",
    "data-overlay": id,
    "data-camp": campOf(side),
    role: "img",
    "aria-label": title,
  };
  return svg("g", attributes, shapes?.());
}

/** A scrap of an overlay, for a key. @param {Overlay} overlay */
export function overlaySample({ id, style, side }) {
  const line = { outline: "map-outline", line: "map-route", hexsides: "map-front" }[style];
  const scrap = line ? cased("M5 10H45", line) : svg("path", { class: `map-${style}`, d: "M2 1H48V19H2Z" });
  const frame = {
    class: "map-overlay",
    "data-sample": id,
    "data-camp": campOf(side),
    viewBox: "0 0 50 20",
    "aria-hidden": "true",
  };
  return svg("svg", frame, scrap);
}
