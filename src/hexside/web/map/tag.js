/** A few characters on a rounded tag. */

import { svg } from "../dom.js";

/** @param {string} text @param {{x: number, y: number}} at @param {string} kind */
export function tag(text, { x, y }, kind) {
  const width = Math.max(19, 10 + 8.8 * text.length);
  return svg(
    "g",
    { class: `map-tag ${kind}` },
    svg("rect", { x: x - width / 2, y: y - 9.5, width, height: 19, rx: 9.5 }),
    svg("text", { x, y: y + 4.6 }, text),
  );
}
