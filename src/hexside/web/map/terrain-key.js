/** A key to one map. Each swatch is a tiny map, painted as the real one is. */

import { html } from "./elements.js";
import { HALF, RADIUS } from "./geometry.js";
import { CROSSINGS } from "./terrain/network.js";
import { paintCountry } from "./terrain/paint.js";
import { Plate } from "./terrain/plate.js";
import { Survey } from "./terrain/survey.js";

/** @import {Drawing, Hex, Hexside} from "./types.js" */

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

/** @param {string} word @param {Drawing} sample @param {number} down How far below the hex's centre the swatch looks. */
function entry(word, sample, down) {
  const [zoom, density] = [PIXELS / (2 * RADIUS), Math.max(2, devicePixelRatio)];
  const [width, height] = [Math.round(PIXELS * density), Math.round(2 * HALF * zoom * density)];
  const canvas = html("canvas", { width, height, "aria-hidden": "true" });
  const pen = canvas.getContext("2d");
  const cut = { x: -width / 2, y: down * zoom * density - height / 2, width, height, zoom, density };
  if (pen) paintCountry(new Plate(pen, new Survey(sample), cut));
  const name = word === "west-wall" ? "West Wall" : word[0].toUpperCase() + word.slice(1).replaceAll("-", " ");
  return html("li", { "data-word": word }, canvas, name);
}

/** @param {Drawing} drawing */
export function terrainKey({ about, hexes, lines, edges }) {
  /** @type {(word: string, middle: Partial<Hex>, more?: Partial<Drawing>, down?: number) => HTMLElement} */
  const swatch = (word, middle, more = {}, down = 0) =>
    entry(word, { about, hexes: sevenHexes(middle), lines: [], edges: [], captions: [], ...more }, down);
  /** @type {(words: string[]) => string[]} */
  const distinct = (words) => [...new Set(words)].filter(Boolean).sort();

  const terrains = distinct(hexes.map((hex) => hex.terrain));
  const features = distinct(hexes.flatMap((hex) => hex.features ?? [])).filter((word) => !terrains.includes(word));
  const hilly = new Set(hexes.map((hex) => hex.height ?? 0)).size > 1;
  return html(
    "ul",
    { class: "terrain-key" },
    ...terrains.map((terrain) => swatch(terrain, { terrain })),
    ...(hilly ? [swatch("higher-ground", { height: 1 })] : []),
    ...features.map((feature) => swatch(feature, { features: [feature] })),
    ...distinct(lines.map((line) => line.feature)).map((feature) =>
      swatch(feature, {}, { lines: [{ feature, hexes: ["SW", "C", "NE"] }] }),
    ),
    ...distinct(edges.map((edge) => edge.feature)).map((feature) => {
      const crossing = {
        lines: [{ feature: "road", hexes: ["N", "C", "S"] }],
        edges: [
          { feature: "river", sides: ACROSS },
          { feature, sides: [ACROSS[1]] },
        ],
      };
      return swatch(feature, {}, CROSSINGS.includes(feature) ? crossing : { edges: [{ feature, sides: ACROSS }] }, 34);
    }),
  );
}
