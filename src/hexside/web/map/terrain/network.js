/** Roads that meet, and rivers that join, as curves. */

import { DIRECTIONS, between, centre, corner, cornerKey, distance } from "../geometry.js";
import { wander } from "./chance.js";
import { chains, curve, natural, paced, rounded, toward } from "./curves.js";

/** @import {Grid} from "../geometry.js" */
/** @import {Edge, Hex, Line, Point} from "../types.js" */
/** @typedef {import("./curves.js").Curve & {feature: string, name?: string}} Course */

/** The best first. Where two share a hexside, only the better is drawn. */
export const ROADS = ["primary-road", "secondary-road", "causeway", "road", "track", "path"];
export const WATERS = ["major-river", "river", "canal", "stream"];
export const CROSSINGS = ["bridge", "ford"];
const SCARPS = ["bluff", "cliff"];
const SHORES = ["sea", "lake", "beach"];

/**
 * @param {Grid} grid @param {Line[]} lines
 * @param {Point} aside Keeps a railway out from under the road that shares its hexes.
 * @returns {Course[]}
 */
export function layWays(grid, lines, aside) {
  /** @type {Map<Hex, Hex[]>} */
  const links = new Map();
  /** @type {{feature: string, hexes: Hex[]}[]} */
  const runs = [];
  for (const { feature, hexes } of [...lines].sort((a, b) => ROADS.indexOf(a.feature) - ROADS.indexOf(b.feature))) {
    const route = grid.all(hexes);
    let run = null;
    for (let n = 1; n < route.length; n++) {
      const [from, to] = [route[n - 1], route[n]];
      if (links.get(from)?.includes(to)) {
        run = null;
        continue;
      }
      if (!run) runs.push((run = { feature, hexes: [from] }));
      run.hexes.push(to);
      links.set(from, [...(links.get(from) ?? []), to]).set(to, [...(links.get(to) ?? []), from]);
    }
  }

  /** Where the way passes through a hex: drawn toward its neighbours, which takes the zigzag out. @param {Hex} hex */
  const node = (hex) => {
    const near = links.get(hex) ?? [];
    const middle = centre(hex);
    const chord = near.length === 2 ? between(centre(near[0]), centre(near[1])) : middle;
    const { x, y } = wander(toward(middle, between(middle, chord, 0.46), hex.name ? 9 : 19), 3.5, 90);
    return { x: x + aside.x, y: y + aside.y };
  };
  /** The point that steers a run's end, and whether the run goes on to it, off the map. @param {Hex} end @param {Hex} inner */
  const past = (end, inner) => {
    const near = links.get(end) ?? [];
    const onward = near.length === 2 ? near.find((hex) => hex !== inner) : undefined;
    const ahead = onward ? node(onward) : between(node(inner), node(end), 2);
    const exit = near.length === 1 ? wayOut(grid, end, ahead) : undefined;
    return exit ? [between(exit, ahead, 0.3), between(centre(end), exit, 2)] : [ahead];
  };
  return runs.map(({ feature, hexes }) => {
    const last = hexes.length - 1;
    const posts = [...past(hexes[0], hexes[1]).reverse(), ...hexes.map(node), ...past(hexes[last], hexes[last - 1])];
    return { feature, ...curve(spline(posts)) };
  });
}

/** The missing neighbour that lies most nearly ahead of a hex on the map's edge. @param {Grid} grid @param {Hex} hex @param {Point} ahead */
function wayOut(grid, hex, ahead) {
  return DIRECTIONS.filter((d) => !grid.toward(hex, d))
    .map((d) => between(centre(hex), between(corner(hex, d), corner(hex, d + 1)), 2))
    .sort((a, b) => distance(a, ahead) - distance(b, ahead))[0];
}

/** A Catmull-Rom curve through all posts but the first and last. @param {Point[]} posts */
function spline(posts) {
  const points = [posts[1]];
  for (let n = 1; n < posts.length - 2; n++) {
    const [a, b, c, d] = posts.slice(n - 1, n + 3);
    for (let step = 1; step <= 8; step++) {
      const t = step / 8;
      /** @type {(k: "x" | "y") => number} */
      const along = (k) =>
        b[k] +
        (t / 2) * (c[k] - a[k] + t * (2 * a[k] - 5 * b[k] + 4 * c[k] - d[k] + t * (3 * (b[k] - c[k]) + d[k] - a[k])));
      points.push({ x: along("x"), y: along("y") });
    }
  }
  return points;
}

/** Everything along hexsides but the crossings. A scarp has its foot on the right. @param {Grid} grid @param {Edge[]} edges @returns {Course[]} */
export function layEdges(grid, edges) {
  /** @type {(label: string) => number} */
  const level = (label) => (grid.hex(label)?.height ?? 0) - (SHORES.includes(grid.hex(label)?.terrain ?? "") ? 0.5 : 0);
  const laid = edges
    .filter(({ feature }) => !CROSSINGS.includes(feature))
    .flatMap(({ feature, name, sides }) => {
      const ends = sides.map(([a, b]) => grid.ends(level(a) <= level(b) ? [a, b] : [b, a]));
      return chains(ends.filter((side) => side.length)).map((corners) => ({
        feature,
        name,
        corners,
        points: shape(feature, corners),
      }));
    });

  const waters = laid.filter(({ feature }) => WATERS.includes(feature));
  /** @type {Map<number, typeof waters>} */
  const passing = new Map();
  for (const water of waters) {
    for (const key of water.corners.map(cornerKey)) passing.set(key, [...(passing.get(key) ?? []), water]);
  }
  for (const water of waters) {
    const [first, last] = [0, water.corners.length - 1].map((end) => {
      const at = water.corners[end];
      const joined = passing.get(cornerKey(at))?.find((other) => other !== water);
      if (joined) return [joined.points.reduce((a, b) => (distance(a, at) <= distance(b, at) ? a : b))];
      const ahead = between(water.corners[end ? end - 1 : 1], at, 2);
      const beyond = grid.under(ahead);
      return !beyond || SHORES.includes(beyond.terrain) ? [between(at, ahead, beyond ? 1 : 1.8)] : [];
    });
    water.points = [...first, ...water.points, ...last];
  }
  for (const scarp of laid.filter(({ feature }) => SCARPS.includes(feature))) {
    const [first, last] = [scarp.corners, [...scarp.corners].reverse()].map(([at, inner]) => {
      const ahead = between(inner, at, 2);
      return grid.under(ahead) ? [] : [ahead];
    });
    scarp.points = [...first, ...scarp.points, ...last];
  }
  return laid.map(({ feature, name, points }) => ({ feature, name, ...curve(points) }));
}

/** @param {string} feature @param {Point[]} corners */
function shape(feature, corners) {
  if (SCARPS.includes(feature)) return natural(corners, false, 13);
  if (feature === "canal") return natural(corners, false, 8);
  if (!WATERS.includes(feature)) return rounded(corners, false, 0.07);
  const bends = rounded(corners, false, 0.3).map((point) => wander(point, 9, 31));
  return rounded(
    rounded(bends, false).map((point) => wander(point, 2.2, 13)),
    false,
  );
}

/** Points on courses, filed by place, to find what runs near a spot. */
export class Verges {
  /** @type {Map<number, ReturnType<typeof paced>>} */
  #cells = new Map();

  /** @param {Course[]} courses */
  constructor(courses) {
    for (const step of courses.flatMap(({ points }) => paced(points, 5))) {
      const key = Math.floor(step.x / 32) * 65536 + Math.floor(step.y / 32);
      const cell = this.#cells.get(key);
      if (cell) cell.push(step);
      else this.#cells.set(key, [step]);
    }
  }

  /** @param {Point} at @param {number} reach */
  near({ x, y }, reach) {
    const found = [];
    for (let column = Math.floor((x - reach) / 32); column * 32 <= x + reach; column++) {
      for (let row = Math.floor((y - reach) / 32); row * 32 <= y + reach; row++) {
        for (const step of this.#cells.get(column * 65536 + row) ?? []) {
          if ((step.x - x) ** 2 + (step.y - y) ** 2 < reach * reach) found.push(step);
        }
      }
    }
    return found;
  }
}
