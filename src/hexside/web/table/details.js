/** What is in a hex: its ground, and each piece of its stack. */

import { h } from "../dom.js";
import { counterImage } from "../map/counter.js";
import { emblem } from "../parts/icons.js";
import { counted, figure, nameOf, titled } from "../words.js";

/** @import { Hex, Piece, View } from "../types.js" */

/** A taller stack is listed by name alone, or it would cover the map. */
const IN_FULL = 4;

/**
 * @param {Hex} hex
 * @param {Piece[]} stack
 * @param {View} view
 */
export function hexDetails(hex, stack, view) {
  const ground = [hex.terrain, ...(hex.features ?? [])].map(titled);
  if (hex.height) ground.push(`height ${figure(hex.height)}`);
  const objectives = view.objectives.filter((objective) => objective.hex === hex.label);
  return [
    h(
      "p",
      { class: "place" },
      h("b", {}, hex.label),
      hex.name && h("strong", {}, hex.name),
      h("span", {}, [...new Set(ground)].join(", ")),
    ),
    ...objectives.map(({ name, holder, points }) =>
      h(
        "p",
        { class: "objective" },
        emblem(holder),
        `Objective${name === hex.name ? "" : `: ${name}`}`,
        points != null && `, ${counted(points, "point")}`,
        holder ? ` (${view.sides[holder] ?? holder})` : " (not held)",
      ),
    ),
    ...stack.map((piece) => pieceDetails(piece, stack.length <= IN_FULL)),
  ];
}

/**
 * @param {Piece} piece
 * @param {boolean} inFull
 */
function pieceDetails(piece, inFull) {
  const facts = (piece.details ?? []).map(([label, value]) => h("span", {}, label, " ", h("b", {}, value)));
  const badges = (piece.face.badges ?? []).map(({ title }) => h("span", {}, h("b", {}, title)));
  return h(
    "div",
    { class: "piece-line" },
    counterImage(piece, inFull ? 44 : 28),
    h("div", {}, h("strong", {}, nameOf(piece), piece.storey ? `, at +${piece.storey}` : ""), inFull && h("p", { class: "facts" }, facts, badges)),
  );
}
