/** Irregularity that depends only on position, so that tiles agree where they meet and a map always looks the same. */

/** @import {Point} from "../types.js" */

/** From 0 up to 1. @param {number} x @param {number} y @param {number} [salt] All whole numbers. */
export function chance(x, y, salt = 0) {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(salt + 1, 0x3c6ef372);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

/** A series of chances that belongs to one hex. @param {Point} hex */
export function series({ x, y }) {
  let drawn = 100;
  return () => chance(x, y, drawn++);
}

/** From -1 to 1, changing smoothly over about one unit. @param {number} x @param {number} y @param {number} salt */
export function swell(x, y, salt) {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const across = ease(x - column);
  const upper = chance(column, row, salt) * (1 - across) + chance(column + 1, row, salt) * across;
  const lower = chance(column, row + 1, salt) * (1 - across) + chance(column + 1, row + 1, salt) * across;
  return 2 * (upper + (lower - upper) * ease(y - row)) - 1;
}

/** @param {number} share */
const ease = (share) => share * share * (3 - 2 * share);

/** @param {Point} point @param {number} reach @param {number} wavelength @returns {Point} */
export function wander({ x, y }, reach, wavelength) {
  return {
    x: x + reach * swell(x / wavelength, y / wavelength, 1),
    y: y + reach * swell(x / wavelength, y / wavelength, 2),
  };
}

/** @template T @param {readonly T[]} choices @param {number} luck */
export const pick = (choices, luck) => choices[Math.floor(luck * choices.length)];
