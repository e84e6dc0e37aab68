/** A key to one map. Each swatch is a tiny map, painted as the real one is. */

import { h } from "../dom.js";
import { titled } from "../words.js";
import { HALF, RADIUS } from "./geometry.js";
import { CROSSINGS } from "./terrain/network.js";
import { paintCountry } from "./terrain/paint.js";
import { Plate } from "./terrain/plate.js";
import { Survey } from "./terrain/survey.js";

/** @import {About, Drawing, Hex, Hexside} from "./types.js" */

const PIXELS = 56;
/** @type {Hexside[]} */
const ACROSS = [
  ["C", "SW"],
  ["C", "S"],
  ["C", "SE"],
];

/** A hex and its neighbours, of open ground. @param {Partial<Hex>} middle @returns {Hex[]} */
function sevenHexes(middle) {
  const places = { C: [0, 0], N: [0, -2], NE: [1, -1], SE: [1, 1], S: [0, 2], SW: [-1, 1], NW: [-1, -1] };
  return Object.entries(places).map(([label, [x, y]]) => ({
    label,
    x,
    y,
    terrain: "open",
    ...(label === "C" && middle),
  }));
}

/** @typedef {"terrain" | "height" | "features" | "lines" | "edges"} Kind */

/** @type {(kind: Kind, word: string) => Partial<Drawing>} */
function sampleOf(kind, word) {
  if (kind === "terrain") return { hexes: sevenHexes({ terrain: word }) };
  if (kind === "height") return { hexes: sevenHexes({ height: 1 }) };
  if (kind === "features") return { hexes: sevenHexes({ features: [word] }) };
  if (kind === "lines") return { lines: [{ feature: word, hexes: ["SW", "C", "NE"] }] };
  if (!CROSSINGS.includes(word)) return { edges: [{ feature: word, sides: ACROSS }] };
  return {
    lines: [{ feature: "road", hexes: ["N", "C", "S"] }],
    edges: [
      { feature: "river", sides: ACROSS },
      { feature: word, sides: [ACROSS[1]] },
    ],
  };
}

/** @type {(about: About, kind: Kind, word: string) => HTMLCanvasElement} */
export function swatch(about, kind, word) {
  const sample = { about, hexes: sevenHexes({}), lines: [], edges: [], captions: [], ...sampleOf(kind, word) };
  const [zoom, density] = [PIXELS / (2 * RADIUS), Math.max(2, devicePixelRatio)];
  const [width, height] = [Math.round(PIXELS * density), Math.round(2 * HALF * zoom * density)];
  const canvas = h("canvas", { width, height, "aria-hidden": "true" });
  const [pen, down] = [canvas.getContext("2d"), kind === "edges" ? 34 : 0];
  const cut = { x: -width / 2, y: down * zoom * density - height / 2, width, height, zoom, density };
  if (pen) paintCountry(new Plate(pen, new Survey(sample), cut));
  return canvas;
}

/** @param {Drawing} drawing */
export function terrainKey({ about, hexes, lines, edges }) {
  /** @type {(kind: Kind, words: string[]) => HTMLElement[]} */
  const entries = (kind, words) =>
    [...new Set(words)]
      .filter(Boolean)
      .sort()
      .map((word) => h("li", { "data-word": word }, swatch(about, kind, word), titled(word)));

  const terrains = new Set(hexes.map((hex) => hex.terrain));
  const features = hexes.flatMap((hex) => hex.features ?? []).filter((word) => !terrains.has(word));
  const hilly = new Set(hexes.map((hex) => hex.height ?? 0)).size > 1;
  const [ways, borders] = [lines, edges].map((all) => all.map(({ feature }) => feature));
  return h(
    "ul",
    { class: "terrain-key" },
    ...entries("terrain", [...terrains]),
    ...entries("height", hilly ? ["higher-ground"] : []),
    ...entries("features", features),
    ...entries("lines", ways),
    ...entries("edges", borders),
  );
}
