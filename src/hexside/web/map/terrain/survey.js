/** The shapes of one map, worked out once and shared by all its tiles. */

import { COLUMN, Grid, HALF, outlines } from "../geometry.js";
import { curve, natural } from "./curves.js";
import { ROADS, Verges, WATERS, layEdges, layWays } from "./network.js";
import { paletteOf } from "./palette.js";

/** @import {Curve} from "./curves.js" */
/** @import {Drawing, Hex} from "../types.js" */

/** On a map with hexes this small, a house or a tree is drawn as itself rather than as a sign. */
const CLOSE_METRES = 200;

export class Survey {
  /** @type {Map<string, unknown>} */
  #kept = new Map();

  /** @param {Drawing} drawing */
  constructor(drawing) {
    const { about, lines, edges } = drawing;
    this.drawing = drawing;
    this.grid = new Grid(drawing);
    /** The hexes, and the country round them out to the frame. */
    this.land = new Grid({ hexes: withSurroundings(this.grid) });
    this.palette = paletteOf(about.season);
    this.close = Boolean(about.metres && about.metres <= CLOSE_METRES);
    this.large = this.grid.large;
    /** It has several levels of high ground, so each hex says which it is on. */
    this.stepped = new Set(drawing.hexes.flatMap(({ height = 0 }) => (height > 0 ? height : []))).size > 1;
    this.terrains = new Set(drawing.hexes.map((hex) => hex.terrain));

    const roads = lines.filter(({ feature }) => ROADS.includes(feature));
    const others = lines.filter(({ feature }) => !ROADS.includes(feature));
    this.ways = [...layWays(this.grid, others, { x: 8, y: 11 }), ...layWays(this.grid, roads, { x: 0, y: 0 })];
    this.edges = layEdges(this.grid, edges);
  }

  get roadsides() {
    return this.once("roadsides", () => new Verges(this.ways));
  }

  get banks() {
    return this.once("banks", () => new Verges(this.edges.filter(({ feature }) => WATERS.includes(feature))));
  }

  /** @template T @param {string} name @param {() => T} make @returns {T} */
  once(name, make) {
    if (!this.#kept.has(name)) this.#kept.set(name, make());
    return /** @type {T} */ (this.#kept.get(name));
  }

  /** The natural outline of the hexes that pass a test. @param {string} name @param {(hex: Hex) => boolean} test @returns {Curve[]} */
  region(name, test) {
    return this.once(`region ${name}`, () =>
      outlines(this.land.hexes.filter(test)).map((loop) => curve(natural(loop, true, this.close ? 8 : 13), true)),
    );
  }
}

/** Carries each edge hex's terrain outward, until the map's rectangle is more than full. @param {Grid} grid */
function withSurroundings({ hexes, box }) {
  const all = [...hexes];
  const taken = new Set(hexes.map(({ x, y }) => x * 65536 + y));
  for (const { x, y, terrain, height } of all) {
    for (const [across, down] of [
      [0, -2],
      [0, 2],
      [1, -1],
      [-1, -1],
      [1, 1],
      [-1, 1],
    ]) {
      const near = { x: x + across, y: y + down };
      const beyond = Math.max(
        box.left - near.x * COLUMN,
        near.x * COLUMN - box.right,
        box.top - near.y * HALF,
        near.y * HALF - box.bottom,
      );
      if (beyond > 130 || taken.has(near.x * 65536 + near.y)) continue;
      taken.add(near.x * 65536 + near.y);
      all.push({ ...near, label: "", terrain, height });
    }
  }
  return all;
}
