/** Where each counter of a closed stack lies. */

/** @import {Face, Point} from "./types.js" */
/** @typedef {Point & {size: number}} Place */

export const UNIT = 65;
/** A marker is larger the more lines of text it has. */
const MARKER_SIZES = [30, 36, 46];
/** For one, two and three occupied storeys: a counter's size, and how far across and up each storey is from the last. */
const FLIGHTS = [
  [UNIT, 0, 0],
  [47, 34, 30],
  [39, 41, 22],
];

/**
 * Each storey's units lie a little askew of each other. Several storeys are drawn smaller, as a flight of steps, so
 * that each shows.
 * @param {Point} at @param {number[]} storeys Of each unit, from the bottom up. @returns {Place[]}
 */
function piled({ x, y }, storeys) {
  const floors = [...new Set(storeys)];
  const [size, run, rise] = FLIGHTS[Math.min(floors.length, FLIGHTS.length) - 1];
  return storeys.map((storey, n) => {
    const [first, last] = [storeys.indexOf(storey), storeys.lastIndexOf(storey)];
    const askew = (((first + last) / 2 - n) * Math.min(5.5, 15 / Math.max(1, last - first)) * size) / UNIT;
    const stair = floors.indexOf(storey) - (floors.length - 1) / 2;
    const sway = floors.length > 2 ? (floors.indexOf(storey) % 2) - 0.5 : stair;
    return { x: x + askew + sway * run, y: y + askew - stair * rise - 1.5, size };
  });
}

/**
 * Markers sit at the right of the units, or in the middle of an empty hex; beside a unit, one with nothing to read
 * keeps to the lower corner.
 * @param {Point} at @param {number[]} storeys @param {Face[]} markers @returns {Place[]}
 */
export function stacked({ x, y }, storeys, markers) {
  const units = storeys.length;
  /** @type {(face: Face) => number} */
  const lines = ({ values, label }) => Number(Boolean(values)) + Number(Boolean(label));
  const cornered = units ? markers.filter((face) => !lines(face)) : [];
  const ranked = markers.filter((face) => !cornered.includes(face));
  const largest = Math.max(0, ...ranked.map((face) => MARKER_SIZES[lines(face)]));

  const pile = units ? piled({ x: x - largest / 4, y }, storeys) : [];
  const gap = Math.min(largest + 1, 44 / Math.max(1, ranked.length - 1));
  const chits = markers.map((face) => {
    if (cornered.includes(face)) return { x: x + 28 - 12 * cornered.indexOf(face), y: y + 33, size: 22 };
    const [offset, size] = [(ranked.indexOf(face) - (ranked.length - 1) / 2) * gap, MARKER_SIZES[lines(face)]];
    return units ? { x: x + 36, y: y + offset - 3, size } : { x: x + offset, y, size: size + 4 };
  });
  return [...pile, ...chits];
}
