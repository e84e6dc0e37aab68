/** The tool in the designer's hand: it turns clicks, drags and keys on the map into hexes, links or hexsides. */

import { Grid, centre, distance, hexData, pathData, regionData } from "../map/geometry.js";
import { along, linksOf, nearestSide, sidesAlong, straight } from "./strokes.js";

/** @import {HexMap} from "../map/hex-map.js" */
/** @import {CarryDetail, ChooseDetail, Drawing, Hex, Hexside, Point, StrokeDetail} from "../map/types.js" */

/**
 * A brush has one of `hexes`, `links` and `sides`, and a drag then paints. With `pick`, or with none, a drag pans.
 * @typedef {object} Tool
 * @property {string} hint
 * @property {(labels: string[]) => unknown} [hexes]
 * @property {(links: Hexside[]) => unknown} [links]
 * @property {(sides: Hexside[]) => unknown} [sides]
 * @property {(hex: string, piece: string | null) => unknown} [pick]
 * @property {(piece: string, hex: string) => unknown} [drop] With this, a counter can be dragged to another hex.
 * @property {Record<string, () => unknown>} [keys]
 */

/** In map units: how near a drag must end to a hexside's middle to take it in, and pass to a hex's centre for a road. */
const NEAR_A_SIDE = 15;
const NEAR_A_CENTRE = 38;

export class Hand {
  /** @type {Tool} */
  #tool = { hint: "" };
  /** @type {Point[]} */
  #points = [];
  /** The hex last clicked, from which a road goes on. @type {Hex | null} */
  #anchor = null;

  /**
   * @param {HexMap} map
   * @param {Pick<Drawing, "hexes">} drawing
   * @param {(hint: string) => void} hint
   */
  constructor(map, drawing, hint) {
    this.map = map;
    this.grid = new Grid(drawing);
    this.hint = hint;
    map.on("stroke", (stroke) => this.#stroke(stroke));
    map.on("carry", (carry) => this.#carry(carry));
    map.on("choose", (choice) => this.#choose(choice));
    // A second finger turns a stroke into a pan.
    map.on("camera", () => this.#points.length > 0 && this.#trace([]));
    map.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.#rest(null);
      this.#tool.keys?.[key]?.();
    });
  }

  /** @param {Tool} tool */
  take(tool) {
    this.#tool = tool;
    this.map.tool = tool.hexes || tool.links || tool.sides ? "paint" : tool.drop ? "carry" : "pan";
    this.map.setOptions([]);
    this.#rest(null);
    this.hint(tool.hint);
  }

  /** @param {Hex | null} anchor */
  #rest(anchor) {
    this.#anchor = anchor;
    this.map.setPointer(anchor && { hex: anchor.label });
  }

  /** @param {ChooseDetail} choice With a brush in hand, it comes only from the keyboard. */
  #choose({ hex: label, piece }) {
    const [hex, last] = [this.grid.hex(label), this.#anchor];
    if (!hex) return;
    this.#tool.pick?.(label, piece);
    this.#tool.hexes?.([label]);
    if (this.#tool.links) this.#join(hex);
    if (!this.#tool.sides) return;
    const beside = last && this.grid.ends([last.label, label]).length > 0;
    if (beside) this.#tool.sides([[last.label, label]]);
    this.#rest(beside ? null : hex);
  }

  /** @param {CarryDetail} carry */
  #carry({ from, to, done }) {
    const [start, end] = this.grid.all(from && to && to !== from.hex ? [from.hex, to] : []);
    const trace = end && !done ? pathData([start, end].map(centre)) + hexData(end, 0.85) : "";
    this.map.setTrace(trace, "line");
    if (done && end && from?.piece) this.#tool.drop?.(from.piece, end.label);
  }

  /** @param {Hex} hex */
  #join(hex) {
    if (this.#anchor) this.#tool.links?.(this.#links(straight(this.grid, this.#anchor, hex)));
    this.#rest(hex === this.#anchor ? null : hex);
  }

  /** @param {StrokeDetail} stroke */
  #stroke({ from, to, done }) {
    const points = [...this.#points, ...along(this.#points.at(-1) ?? from, to)];
    if (!done) return this.#trace(points);
    this.#trace([]);
    const { hexes, links, sides } = this.#tool;
    hexes?.(this.#hexes(points));
    const clicked = distance(from, to) === 0 && points.length <= 2;
    sides?.(this.#sides(points));
    const hex = this.grid.under(to);
    if (links && clicked && hex) this.#join(hex);
    else if (links) {
      links(this.#links(this.#route(points)));
      this.#rest(null);
    }
  }

  /** @param {Point[]} points */
  #trace(points) {
    this.#points = points;
    const { hexes, links } = this.#tool;
    const line = (/** @type {Point[]} */ ends) => (ends.length > 1 ? pathData(ends) : "");
    if (hexes) this.map.setTrace(regionData(this.grid.all(this.#hexes(points))), "area");
    else if (links) this.map.setTrace(line(this.grid.all(this.#route(points)).map(centre)), "line");
    else
      this.map.setTrace(
        this.#sides(points)
          .map((side) => line(this.grid.ends(side)))
          .join(""),
        "line",
      );
  }

  /** @param {Point[]} points */
  #hexes(points) {
    return [...new Set(points.flatMap((point) => this.grid.under(point)?.label ?? []))];
  }

  /** It leaves out a hex whose corner is only clipped. @param {Point[]} points */
  #route(points) {
    /** @type {string[]} */
    const route = [];
    for (const [place, point] of points.entries()) {
      const [hex, last] = [this.grid.under(point), this.grid.hex(route.at(-1))];
      const end = place === 0 || place === points.length - 1;
      if (!hex || hex === last || !(end || distance(point, centre(hex)) < NEAR_A_CENTRE)) continue;
      route.push(...(last ? straight(this.grid, last, hex).slice(1) : [hex.label]));
    }
    return route;
  }

  /** @param {string[]} route It may have crossed a gap in the map. */
  #links(route) {
    return linksOf(route).filter((link) => this.grid.ends(link).length > 0);
  }

  /** An unbroken run; or, for a click, the nearest. @type {(points: Point[]) => Hexside[]} */
  #sides(points) {
    const run = sidesAlong(this.grid, points);
    const ends = [...points.slice(0, 1), ...points.slice(-1)].flatMap((point) => nearestSide(this.grid, point) ?? []);
    return [...run, ...ends.filter(({ gap }) => run.length === 0 || gap <= NEAR_A_SIDE).map(({ side }) => side)];
  }
}
