/** A map in a paper: one picture that scales to the page, ruled in inches if it stands for a real table. */

import * as api from "../api.js";
import { h, svg } from "../dom.js";
import { COLUMN, Grid, RADIUS, grow } from "../map/geometry.js";
import { drawOverlay, overlaySample } from "../map/overlays.js";
import { drawStacks } from "../map/stacks.js";
import { terrainKey } from "../map/terrain-key.js";
import { paintWhole } from "../map/tiles.js";

/** @import { Box } from "../map/types.js" */
/** @import { Drawing, Plate } from "../types.js" */

/** The terrain is lettered as it would be on a screen this wide, with enough dots to the pixel to print sharply. */
const PIXELS = 760;
const DENSITY = 2.5;

/**
 * @param {string} scenario
 * @param {Plate} plate
 */
export async function plateFigure(scenario, { board = "", pieces = [], overlays = [], inches }) {
  const drawing = await api.board(scenario, board);
  const grid = new Grid(drawing);
  const box = inches ? tableTop(grid.box) : grid.sheet;
  const frame = inches ? grow(box, (box.right - box.left) / 26) : box;
  const shown = overlays.filter((overlay) => overlay.shown !== false);
  const picture = svg(
    "svg",
    { viewBox: viewBox(frame), role: "img", "aria-label": `Map: ${drawing.about.title}` },
    svg(
      "svg",
      { ...rectangle(box), viewBox: viewBox(box) },
      await terrain(drawing, box),
      shown.map((overlay) => drawOverlay(grid, overlay)),
    ),
    inches && rulers(box, inches),
    drawStacks(grid, pieces),
  );
  const { title, north = 0, credit } = drawing.about;
  const arrow = h("span", { class: "north", "aria-hidden": "true" }, "↑");
  arrow.style.rotate = `${north}deg`;
  const scale = inches && [
    `${title}: ${inches[0]}″ by ${inches[1]}″, in squares of a foot. North `,
    arrow,
    " ",
    credit,
  ];
  const legend = shown.map((overlay) => h("li", {}, overlaySample(overlay), overlay.title));
  return h(
    "figure",
    { class: "plate" },
    picture,
    scale && h("figcaption", {}, scale),
    terrainKey(drawing),
    h("ul", { class: "legend" }, legend),
  );
}

/** @param {Box} box The table's side edges run down the middle of the outer hexes' zigzag. */
function tableTop(box) {
  const spare = RADIUS - COLUMN / 2;
  return { ...box, left: box.left + spare, right: box.right - spare };
}

/** @param {Box} box */
const rectangle = ({ left, top, right, bottom }) => ({ x: left, y: top, width: right - left, height: bottom - top });
/** @param {Box} box */
const viewBox = (box) => Object.values(rectangle(box)).join(" ");

/**
 * @param {Drawing} drawing
 * @param {Box} box
 */
async function terrain(drawing, box) {
  const canvas = await paintWhole(drawing, box, PIXELS / (box.right - box.left), DENSITY);
  const image = svg("image", { ...rectangle(box), preserveAspectRatio: "none" });
  await new Promise((resolve, reject) => {
    image.addEventListener("load", resolve);
    image.addEventListener("error", () => reject(new Error("The map could not be drawn.")));
    image.setAttribute("href", canvas.toDataURL("image/jpeg", 0.92));
  });
  return image;
}

/**
 * A tick to the inch and a figure to six, on all four edges, from the top left corner.
 * @param {Box} box
 * @param {[number, number]} inches
 */
function rulers(box, [across, down]) {
  const { x: left, y: top, width, height } = rectangle(box);
  const unit = width / 130;
  /** @type {(inch: number) => number} */
  const tick = (inch) => unit * (inch % 6 ? (inch % 3 ? 0.55 : 0.9) : 1.4);
  /** @type {(most: number, step: number) => number[]} */
  const upTo = (most, step) => Array.from({ length: Math.floor(most / step) + 1 }, (_, n) => n * step);
  const x = (/** @type {number} */ inch) => left + (inch * width) / across;
  const y = (/** @type {number} */ inch) => top + (inch * height) / down;
  const ticks = [
    ...upTo(across, 1).map((n) => `M${x(n)} ${top}v${-tick(n)}M${x(n)} ${box.bottom}v${tick(n)}`),
    ...upTo(down, 1).map((n) => `M${left} ${y(n)}h${-tick(n)}M${box.right} ${y(n)}h${tick(n)}`),
  ];
  const feet = [
    ...upTo(across, 12).map((n) => `M${x(n)} ${top}v${height}`),
    ...upTo(down, 12).map((n) => `M${left} ${y(n)}h${width}`),
  ];
  const figures = [
    ...upTo(across, 6).flatMap((n) => [top - 2.7 * unit, box.bottom + 2.9 * unit].map((at) => [x(n), at, n])),
    ...upTo(down, 6).flatMap((n) => [left - 3.2 * unit, box.right + 3.2 * unit].map((at) => [at, y(n), n])),
  ];
  return svg(
    "g",
    { class: "rulers", "font-size": 2.1 * unit, "stroke-width": unit / 8 },
    svg("path", { class: "feet", d: feet.join("") }),
    svg("path", { d: `M${left} ${top}h${width}v${height}h${-width}z${ticks.join("")}` }),
    figures.map(([x, y, inch]) => svg("text", { x, y }, inch)),
  );
}
