/** Flat-topped hexes in map units. */

/** @import {Box, Drawing, Hex, Hexside, Point} from "./types.js" */

export const RADIUS = 50;
export const COLUMN = 1.5 * RADIUS;
export const HALF = (RADIUS * Math.sqrt(3)) / 2;

/** Clockwise from north, in columns and half hexes. Side `d` runs from corner `d` to the next. */
const STEPS = [0, 1, 1, 0, -1, -1].map((x, d) => ({ x, y: [-2, -1, 1, 2, 1, -1][d] }));
const CORNERS = [-1, 1, 2, 1, -1, -2].map((x, d) => ({ x: (x * RADIUS) / 2, y: [-1, -1, 0, 1, 1, 0][d] * HALF }));
export const DIRECTIONS = [0, 1, 2, 3, 4, 5];

/** @type {(hex: Point) => Point} */
export const centre = (hex) => ({ x: hex.x * COLUMN, y: hex.y * HALF });

/** @type {(hex: Point, index: number, size?: number) => Point} */
export const corner = (hex, index, size = 1) => ({
  x: hex.x * COLUMN + CORNERS[index % 6].x * size,
  y: hex.y * HALF + CORNERS[index % 6].y * size,
});

/** @type {(a: Point, b: Point, share?: number) => Point} */
export const between = (a, b, share = 0.5) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(a: Point, b: Point) => number} */
export const bearing = (a, b) => Math.atan2(b.y - a.y, b.x - a.x);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {(box: Box, by: number) => Box} */
export const grow = (box, by) => ({
  left: box.left - by,
  top: box.top - by,
  right: box.right + by,
  bottom: box.bottom + by,
});

/** @type {(a: Box, b: Box) => boolean} */
export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @type {(box: Box, p: Point) => boolean} */
export const inside = (box, p) => p.x >= box.left && p.x <= box.right && p.y >= box.top && p.y <= box.bottom;

/** @param {Point[]} points @returns {Box} */
export function boxOf(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/** A name for a hex's corner, the same from each of its three hexes. @param {Point} p */
export const cornerKey = (p) => Math.round((2 * p.x) / RADIUS) * 65536 + Math.round(p.y / HALF);

/** SVG path data. @type {(points: Point[], closed?: boolean) => string} */
export const pathData = (points, closed = false) =>
  `M${points.map((p) => `${p.x.toFixed(1)} ${p.y.toFixed(1)}`).join("L")}${closed ? "Z" : ""}`;

/** @type {(hex: Point, size?: number) => string} */
export const hexData = (hex, size = 1) =>
  pathData(
    DIRECTIONS.map((d) => corner(hex, d, size)),
    true,
  );

/** The hexes of one map, found by label, by neighbour or by position. */
export class Grid {
  /** @type {Map<string, Hex>} */
  #labelled = new Map();
  /** @type {Map<number, Hex>} */
  #placed = new Map();

  /** @param {Pick<Drawing, "hexes">} drawing */
  constructor({ hexes }) {
    this.hexes = hexes;
    for (const hex of hexes) {
      this.#labelled.set(hex.label, hex);
      this.#placed.set(hex.x * 65536 + hex.y, hex);
    }
    const box = boxOf(hexes.length ? hexes.map(centre) : [{ x: 0, y: 0 }]);
    /** @type {Box} */
    this.box = { left: box.left - RADIUS, right: box.right + RADIUS, top: box.top - HALF, bottom: box.bottom + HALF };
    /** Too large to play with all of it in view. */
    this.large = hexes.length > 1200;
    /** The paper: the hexes and their margin. */
    this.sheet = grow(this.box, clamp((this.box.right - this.box.left) / 40, 58, 240));
  }

  /** @param {string | null | undefined} label */
  hex(label) {
    return label ? this.#labelled.get(label) : undefined;
  }

  /** Those of the labels that are on this map. @param {readonly string[]} [labels] */
  all(labels = []) {
    return labels.flatMap((label) => this.hex(label) ?? []);
  }

  /** @param {number} x @param {number} y */
  at(x, y) {
    return this.#placed.get(x * 65536 + y);
  }

  /** @param {Point} hex @param {number} direction */
  toward(hex, direction) {
    return this.at(hex.x + STEPS[direction].x, hex.y + STEPS[direction].y);
  }

  /** @param {Point} point */
  under(point) {
    const parity = this.hexes.length ? (this.hexes[0].x + this.hexes[0].y) & 1 : 0;
    const column = Math.floor(point.x / COLUMN);
    const [a, b] = [column, column + 1].map((x) => {
      const shift = (x + parity) & 1;
      return { x, y: 2 * Math.round((point.y / HALF - shift) / 2) + shift };
    });
    const nearer = distance(centre(a), point) <= distance(centre(b), point) ? a : b;
    return this.at(nearer.x, nearer.y);
  }

  /** The hexes whose centres are in a box, from the top down. @param {Box} box */
  within(box) {
    const found = [];
    for (let y = Math.ceil(box.top / HALF); y * HALF <= box.bottom; y++) {
      for (let x = Math.ceil(box.left / COLUMN); x * COLUMN <= box.right; x++) {
        const hex = this.at(x, y);
        if (hex) found.push(hex);
      }
    }
    return found;
  }

  /** The two ends of a hexside, with its first hex on the right. @param {Hexside} side @returns {Point[]} */
  ends([first, second]) {
    const [a, b] = [this.hex(first), this.hex(second)];
    const d = a && b ? DIRECTIONS.findIndex((each) => this.toward(a, each) === b) : -1;
    return a && d >= 0 ? [corner(a, d), corner(a, d + 1)] : [];
  }
}

/**
 * The closed outlines of a set of hexes, corner by corner, with the set on the right.
 * @param {Point[]} hexes
 * @returns {Point[][]}
 */
export function outlines(hexes) {
  const members = new Set(hexes.map((hex) => hex.x * 65536 + hex.y));
  /** @type {Map<number, Point>} */
  const onward = new Map();
  for (const hex of hexes) {
    for (const d of DIRECTIONS) {
      if (members.has((hex.x + STEPS[d].x) * 65536 + hex.y + STEPS[d].y)) continue;
      onward.set(cornerKey(corner(hex, d)), corner(hex, d + 1));
    }
  }
  const loops = [];
  for (let key of onward.keys()) {
    const loop = [];
    for (let next = onward.get(key); next; next = onward.get(key)) {
      onward.delete(key);
      loop.push(next);
      key = cornerKey(next);
    }
    loops.push(loop);
  }
  return loops;
}

/** @type {(hexes: Point[]) => string} */
export const regionData = (hexes) =>
  outlines(hexes)
    .map((loop) => pathData(loop, true))
    .join("");
