import { grow, hexData } from "../geometry.js";

/** @typedef {{x: number, y: number, width: number, height: number, zoom: number, density: number, rough?: boolean}} Cut */

/** @type {Record<string, string>} */
const FILLS = { sea: "#9cc3d2", beach: "#f0e0ae", woods: "#7d9c5d", forest: "#7d9c5d", town: "#c9a58a", swamp: "#b4c9ae" };

/** @param {OffscreenCanvasRenderingContext2D} pen @param {import("./survey.js").Survey} survey @param {Cut} cut */
export function paint(pen, { grid }, { x, y, width, height, zoom, density }) {
  const scale = zoom * density;
  pen.setTransform(scale, 0, 0, scale, -x, -y);
  const box = { left: x / scale, top: y / scale, right: (x + width) / scale, bottom: (y + height) / scale };
  pen.strokeStyle = "#0003";
  for (const hex of grid.within(grow(box, 50))) {
    const path = new Path2D(hexData(hex));
    pen.fillStyle = FILLS[hex.terrain] ?? "#dfdcae";
    pen.fill(path);
    pen.stroke(path);
  }
}
