/** Where the grid falls on a scan, from the hexes clicked so far. The server makes the fit that is kept, by the same sums. */

import { distance } from "../map/geometry.js";

/** @import { Point } from "../map/types.js" */
/** @typedef {[Point, Point]} Pair A hex's centre on the map, and on the scan. */

/** No printed map is stretched or sheared by more than this. */
const MOST_STRETCH = 0.12;
/** In map units: a fifth of a hex's width. */
const MOST_ERROR = 20;

/** From the map to the scan, by least squares. Hexes in one line give only the scale and the turn. @param {Pair[]} pairs */
export function fitted(pairs) {
  /** @type {(term: (pair: Pair) => number, over?: Pair[]) => number} */
  const mean = (term, over = pairs) => over.reduce((sum, pair) => sum + term(pair), 0) / over.length;
  const [from, to] = [0, 1].map((n) => ({ x: mean((pair) => pair[n].x), y: mean((pair) => pair[n].y) }));
  /** @type {Pair[]} */
  const centred = pairs.map(([p, q]) => [
    { x: p.x - from.x, y: p.y - from.y },
    { x: q.x - to.x, y: q.y - to.y },
  ]);
  /** @type {(axis: "x" | "y", n: number, other: "x" | "y") => number} */
  const moment = (axis, n, other) => mean((pair) => pair[0][axis] * pair[n][other], centred);
  const [xx, xy, yy] = [moment("x", 0, "x"), moment("x", 0, "y"), moment("y", 0, "y")];
  const [xu, xv, yu, yv] = [moment("x", 1, "x"), moment("x", 1, "y"), moment("y", 1, "x"), moment("y", 1, "y")];
  const [determinant, spread] = [xx * yy - xy * xy, xx + yy];
  const linear =
    determinant > 1e-9 * spread ** 2
      ? [xu * yy - yu * xy, xv * yy - yv * xy, yu * xx - xu * xy, yv * xx - xv * xy].map((n) => n / determinant)
      : [xu + yv, xv - yu, yu - xv, xu + yv].map((n) => n / spread);
  return new DOMMatrix([...linear, to.x, to.y]).translate(-from.x, -from.y);
}

/** Whether the hexes could all lie where they were clicked. @type {(pairs: Pair[], fit: DOMMatrix) => boolean} */
export function agree(pairs, fit) {
  const { a, b, c, d } = fit;
  const [scale, stretch] = [Math.hypot(a + d, b - c) / 2, Math.hypot(a - d, b + c) / 2];
  const near = pairs.every(([p, q]) => distance(fit.transformPoint(p), q) <= MOST_ERROR * scale);
  return near && stretch < MOST_STRETCH * scale;
}
