/** Place names, captions and river names, set for one zoom so that none runs into another. */

import { HALF, bearing, between, boxOf, centre, clamp, distance, grow, overlap } from "../geometry.js";
import { settlementOf } from "./buildings.js";
import { paced } from "./curves.js";
import { WATERS } from "./network.js";

/** @import {Plate} from "./plate.js" */
/** @import {Box, Hex, Point} from "../types.js" */
/**
 * @typedef {object} Hand A way of lettering.
 * @property {string} font Without its size.
 * @property {number} units Its size on the map.
 * @property {number} least Its smallest size on the screen.
 * @property {number} from The zoom below which a large map leaves it out.
 * @property {string} ink
 * @property {number} [spacing] Between letters, as a share of its size.
 * @property {boolean} [capitals]
 * @property {number} [halo]
 * @typedef {Point & {text: string, hand: Hand, size: number, turn: number, box: Box}} Setting
 */

export const SERIF = '"Palatino Linotype", Palatino, "Book Antiqua", P052, Georgia, serif';
export const SANS = '"Helvetica Neue", Arial, "Liberation Sans", sans-serif';
const INK = "#272219";
const BLUE = "#1f587c";

/** @type {Record<string, Hand>} */
const HANDS = {
  city: { font: `700 % ${SERIF}`, units: 15, least: 12.5, from: 0, ink: INK, capitals: true, spacing: 0.06 },
  town: { font: `700 % ${SERIF}`, units: 14.5, least: 11.5, from: 0, ink: INK },
  village: { font: `700 % ${SERIF}`, units: 12, least: 10.5, from: 0.24, ink: INK },
  hamlet: { font: `400 % ${SERIF}`, units: 11.5, least: 10, from: 0.36, ink: INK },
  spot: { font: `italic 400 % ${SERIF}`, units: 11.5, least: 10, from: 0.36, ink: INK },
  river: { font: `italic 700 % ${SERIF}`, units: 13, least: 10.5, from: 0, ink: BLUE, spacing: 0.08 },
  stream: { font: `italic 400 % ${SERIF}`, units: 11, least: 10, from: 0.45, ink: BLUE, spacing: 0.05 },
  region: {
    font: `400 % ${SERIF}`,
    units: 21,
    least: 11,
    from: 0,
    ink: "#4c3d28",
    capitals: true,
    spacing: 0.3,
    halo: 0.6,
  },
  water: { font: `italic 400 % ${SERIF}`, units: 21, least: 11, from: 0, ink: BLUE, spacing: 0.16, halo: 0.15 },
  forest: { font: `italic 700 % ${SERIF}`, units: 19, least: 11, from: 0, ink: "#24482b", spacing: 0.16, halo: 0.65 },
  height: { font: `italic 700 % ${SERIF}`, units: 17, least: 11, from: 0, ink: "#674418", spacing: 0.12, halo: 0.6 },
  sector: {
    font: `700 % ${SANS}`,
    units: 22,
    least: 13,
    from: 0,
    ink: "#173f5c",
    capitals: true,
    spacing: 0.14,
    halo: 0.75,
  },
  exit: { font: `italic 700 % ${SERIF}`, units: 11.5, least: 10, from: 0.24, ink: "#7c2718" },
};

/** @param {Plate} plate @param {Hand} hand @param {number} size */
function take({ pen }, hand, size) {
  pen.font = hand.font.replace("%", `${size}px`);
  pen.letterSpacing = `${(hand.spacing ?? 0) * size}px`;
}

/** For each unit of its size. @param {Plate} plate @param {string} text @param {Hand} hand */
function widthOf(plate, text, hand) {
  return plate.survey.once(`width ${hand.font} ${hand.spacing} ${text}`, () => {
    take(plate, hand, 20);
    return plate.pen.measureText(text).width / 20;
  });
}

/** @param {Plate} plate @returns {Setting[]} */
function compose(plate) {
  const { drawing, grid, edges } = plate.survey;
  /** @type {Setting[]} */
  const set = [];
  /** @type {Hex[]} */
  const named = [];
  /** Sets words at the first of some places that is free. @type {(words: string, hand: Hand, places: (size: number) => Point[], turn?: number) => void} */
  const place = (words, hand, places, turn = 0) => {
    if (plate.zoom < (grid.large ? hand.from : 0.3)) return;
    const text = hand.capitals ? words.toUpperCase() : words;
    const size = plate.atLeast(hand.units / Math.max(1, plate.zoom / 1.3) ** 0.5, hand.least);
    const half = (size * widthOf(plate, text, hand)) / 2;
    const [across, down] = [Math.abs(Math.cos(turn)) * half, Math.abs(Math.sin(turn)) * half];
    for (const wanted of places(size)) {
      const x = clamp(wanted.x, grid.box.left + across + 5, grid.box.right - across - 5);
      const y = clamp(wanted.y, grid.box.top + down + size * 0.7, grid.box.bottom - down - size * 0.7);
      const box = grow(
        boxOf([
          { x: x - across, y: y - down },
          { x: x + across, y: y + down },
        ]),
        size * 0.5,
      );
      if (set.some((other) => overlap(other.box, box))) continue;
      set.push({ x, y, text, hand, size, turn, box });
      return;
    }
  };
  /** A name goes below where a counter would lie. @param {string[]} ranks */
  const names = (...ranks) => {
    for (const rank of ranks) {
      for (const hex of grid.hexes) {
        if (!hex.name || (settlementOf(hex)?.word ?? "spot") !== rank) continue;
        const { x, y } = centre(hex);
        // A town of several hexes is named once.
        if (named.some((other) => other.name === hex.name && distance(centre(other), { x, y }) < 4 * HALF)) continue;
        if (rank === "city" || rank === "town") named.push(hex);
        place(hex.name, HANDS[rank], (size) => [1, -1].map((way) => ({ x, y: y + way * (HALF - 9 + size / 2) })));
      }
    }
  };

  names("city", "town");
  if (plate.detailed) names("village", "hamlet", "spot");
  for (const { text, at, style = "region", angle = 0 } of drawing.captions) {
    const hex = grid.hex(at);
    if (!hex) continue;
    const { x, y } = centre(hex);
    const shifts = style === "exit" ? [-1.5, 1.5, 0] : [0, -1, 1, -2, 2];
    place(
      text,
      HANDS[style] ?? HANDS.region,
      (size) => shifts.map((n) => ({ x, y: y + n * size })),
      (angle * Math.PI) / 180,
    );
  }
  for (const { feature, name, points } of edges) {
    if (!name || !WATERS.includes(feature) || drawing.captions.some(({ text }) => text === name)) continue;
    const steps = paced(points, 30);
    const interval = Math.min(steps.length, Math.round(plate.atLeast(800, 520) / 30));
    for (
      let n = Math.floor(interval / 2);
      n < steps.length - interval / 3 && steps.length * 30 * plate.zoom > 100;
      n += interval
    ) {
      const before = set.length;
      for (const [a, b] of straightest(steps, n)) {
        const turn = a.x < b.x ? bearing(a, b) : bearing(b, a);
        const { x, y } = between(a, b);
        /** @type {(size: number) => Point[]} */
        const sides = (size) =>
          [1, -1].map((way) => ({
            x: x + way * Math.sin(turn) * (15 + size / 2),
            y: y - way * Math.cos(turn) * (15 + size / 2),
          }));
        if (set.length === before) place(name, HANDS[feature === "stream" ? "stream" : "river"], sides, turn);
      }
    }
  }
  if (!plate.detailed) names("village", "hamlet", "spot");
  return set;
}

/** Stretches of a river near one of its steps, the straightest first. @param {Point[]} steps @param {number} near */
function straightest(steps, near) {
  return [-3, -2, -1, 0, 1, 2, 3]
    .map((shift) => [steps[near + shift - 2], steps[near + shift + 2]])
    .filter(([a, b]) => a && b)
    .sort(([a, b], [c, d]) => distance(c, d) - distance(a, b));
}

/** @type {WeakMap<object, {zoom: number, settings: Setting[]}>} */
const composed = new WeakMap();

/** @param {Plate} plate */
export function paintLettering(plate) {
  const { pen, survey, zoom } = plate;
  if (composed.get(survey)?.zoom !== zoom) composed.set(survey, { zoom, settings: compose(plate) });
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const setting of composed.get(survey)?.settings ?? []) {
    const { text, hand, size, turn, box } = setting;
    if (!overlap(grow(box, size), plate.box)) continue;
    plate.at(setting, turn, () => {
      take(plate, hand, size);
      Object.assign(pen, { strokeStyle: "#fbf6e4", lineWidth: size * 0.27, globalAlpha: hand.halo ?? 0.85 }).strokeText(
        text,
        0,
        0,
      );
      Object.assign(pen, { fillStyle: hand.ink, globalAlpha: 1 }).fillText(text, 0, 0);
    });
  }
  pen.letterSpacing = "0px";
}
