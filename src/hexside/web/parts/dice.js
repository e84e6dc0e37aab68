/** Dice, drawn: pips on a six-sided die, and a number on any other. */

import { h, svg } from "../dom.js";

/** The places on a three-by-three grid, for each face. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const HANDFUL = 3;

/** @param {number} face */
export function die(face, sides = 6) {
  const frame = { class: "die", viewBox: "0 0 24 24", role: "img", "aria-label": `die roll ${face}` };
  const pips = sides === 6 && PIPS[face - 1];
  if (!pips) {
    const body = svg("path", { d: "M12 .5L23.5 9v7L12 23.5.5 16V9z" });
    return svg("svg", frame, body, svg("text", { x: 12, y: 16.5 }, face));
  }
  return svg(
    "svg",
    frame,
    svg("rect", { x: 1, y: 1, width: 22, height: 22, rx: 4.5 }),
    pips.map((pip) => svg("circle", { cx: 6.5 + 5.5 * (pip % 3), cy: 6.5 + 5.5 * Math.floor(pip / 3), r: 2.1 })),
  );
}

/** @param {{dice?: number[], sides?: number}} entry */
export function diceOf({ dice = [], sides }) {
  const drawn = dice.map((face) => die(face, sides ?? 6));
  return drawn.length > 0 && h("span", { class: dice.length > HANDFUL ? "dice many" : "dice" }, drawn);
}
