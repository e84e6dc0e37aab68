/** From the straight sides of hexes to lines that land and water might have made. */

import { between, boxOf, cornerKey, distance, overlap } from "../geometry.js";
import { chance, wander } from "./chance.js";

/** @import {Box, Point} from "../types.js" */
/** @typedef {{points: Point[], box: Box, closed: boolean}} Curve */

/** @type {(points: Point[], closed?: boolean) => Curve} */
export const curve = (points, closed = false) => ({ points, closed, box: boxOf(points) });

/** @param {Point} from @param {Point} to @param {number} most */
export const toward = (from, to, most) => between(from, to, Math.min(1, most / (distance(from, to) || 1)));

/** Cuts every corner once. @param {Point[]} points @param {boolean} closed @param {number} [cut] */
export function rounded(points, closed, cut = 0.25) {
  const result = closed ? [] : [points[0]];
  for (let n = 0; n < points.length - (closed ? 0 : 1); n++) {
    const next = points[(n + 1) % points.length];
    result.push(between(points[n], next, cut), between(points[n], next, 1 - cut));
  }
  return closed ? result : [...result, points[points.length - 1]];
}

/**
 * A natural line along hexsides. It strays so little that each hex stays plainly on its own side.
 * @param {Point[]} corners @param {boolean} closed @param {number} slack How far it may go to straighten a zigzag.
 */
export function natural(corners, closed, slack) {
  const count = corners.length;
  const middles = corners.slice(0, closed ? count : -1).map((corner, n) => between(corner, corners[(n + 1) % count]));
  const posts = closed ? middles : [corners[0], ...middles, corners[count - 1]];
  // Straightening shrinks a loop, which one of a few hexes cannot afford.
  const give = closed ? slack * Math.min(1, (count - 10) / 14) : slack;
  const eased = posts.map((post, n) => {
    if (!closed && (n === 0 || n === posts.length - 1)) return post;
    const chord = between(posts[(n + posts.length - 1) % posts.length], posts[(n + 1) % posts.length]);
    return toward(post, between(post, chord, 0.75), give);
  });
  const rough = rounded(eased, closed).map((point) => wander(point, 6, 29));
  return rounded(rough, closed).map((point) => wander(point, 1.3, 11));
}

/**
 * Joins hexsides end to end. A chain runs the way that most of its sides do.
 * @param {Point[][]} sides Each as its two ends.
 * @returns {Point[][]}
 */
export function chains(sides) {
  /** @type {Map<number, Point[][]>} */
  const meeting = new Map();
  for (const side of sides) {
    for (const end of side) meeting.set(cornerKey(end), [...(meeting.get(cornerKey(end)) ?? []), side]);
  }
  const unused = new Set(sides);
  /** @type {(point: Point) => Point[][]} */
  const onward = (point) => (meeting.get(cornerKey(point)) ?? []).filter((side) => unused.has(side));
  const ends = sides.flat();
  const found = [];
  for (const start of [...ends.filter((end) => onward(end).length % 2), ...ends]) {
    const chain = [start];
    let forward = 0;
    for (let [side] = onward(start); side; [side] = onward(chain[chain.length - 1])) {
      const along = cornerKey(side[0]) === cornerKey(chain[chain.length - 1]);
      unused.delete(side);
      chain.push(side[along ? 1 : 0]);
      forward += along ? 1 : -1;
    }
    if (chain.length > 1) found.push(forward < 0 ? chain.reverse() : chain);
  }
  return found;
}

/** Evenly spaced points on a line, each with its heading. @param {Point[]} points @param {number} gap */
export function paced(points, gap) {
  const steps = [];
  let ahead = gap / 2;
  for (let n = 1; n < points.length; n++) {
    const [from, to] = [points[n - 1], points[n]];
    const length = distance(from, to);
    const heading = Math.atan2(to.y - from.y, to.x - from.x);
    for (; ahead < length; ahead += gap) {
      const { x, y } = between(from, to, ahead / length);
      steps.push({ x, y, heading });
    }
    ahead -= length;
  }
  return steps;
}

/** The curves that touch a box, without the detail that lies outside it. @param {Curve[]} curves @param {Box} box */
export function cropped(curves, box) {
  /** @type {(p: Point) => number} */
  const beyond = (p) => (p.x < box.left ? 1 : p.x > box.right ? 2 : 0) | (p.y < box.top ? 4 : p.y > box.bottom ? 8 : 0);
  return curves
    .filter((each) => overlap(each.box, box))
    .map((each) => {
      const { points } = each;
      const kept = [points[0]];
      for (let n = 1; n < points.length - 1; n++) {
        if (!(beyond(kept[kept.length - 1]) & beyond(points[n]) & beyond(points[n + 1]))) kept.push(points[n]);
      }
      return { ...each, points: [...kept, points[points.length - 1]] };
    });
}

/** @param {Pick<Curve, "points" | "closed">[]} curves */
export function trace(curves) {
  const path = new Path2D();
  for (const { points, closed } of curves) {
    points.forEach(({ x, y }, n) => (n ? path.lineTo(x, y) : path.moveTo(x, y)));
    if (closed) path.closePath();
  }
  return path;
}

/**
 * Points strewn inside closed curves, from the top down.
 * @param {Curve[]} loops @param {Box} box @param {number} gap @param {number} [disorder] 0 plants them in rows.
 */
export function strewn(loops, box, gap, disorder = 0.8) {
  const found = [];
  const rise = gap * 0.87;
  for (let row = Math.ceil(box.top / rise); row * rise < box.bottom; row++) {
    const y = row * rise;
    const crossings = [];
    for (const { points } of loops) {
      for (let n = 0, a = points[points.length - 1]; n < points.length; a = points[n++]) {
        const b = points[n];
        if (a.y <= y !== b.y <= y) crossings.push(a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x));
      }
    }
    crossings.sort((a, b) => a - b);
    const shift = (row & 1) / 2;
    for (let n = 0; n < crossings.length; n += 2) {
      const [from, to] = [Math.max(crossings[n], box.left), Math.min(crossings[n + 1], box.right)];
      for (let column = Math.ceil(from / gap - shift); (column + shift) * gap < to; column++) {
        found.push({
          x: (column + shift + (chance(column, row, 3) - 0.5) * disorder) * gap,
          y: y + (chance(column, row, 4) - 0.5) * disorder * rise,
          luck: chance(column, row, 5),
        });
      }
    }
  }
  return found;
}
