/** What is in a hex: its ground, and each piece of its stack. */

import { h } from "../dom.js";
import { counterImage } from "../map/counter.js";
import { isRubble } from "../map/overlays.js";
import { emblem } from "../parts/icons.js";
import { counted, figure, nameOf, signed, titled } from "../words.js";

/** @import { Hex, Piece, View } from "../types.js" */

/** Of a taller stack only the piece that is pointed at is given in full, or it would cover the map. */
const IN_FULL = 3;

/** @param {Hex} hex */
export function placeLine({ label, name, terrain, features = [], height }) {
  const ground = [...new Set([terrain, ...features])].join(", ");
  const words = h("span", {}, titled(ground), height ? `, height ${figure(height)}` : "");
  return h("p", { class: "place" }, h("b", {}, label), name && h("strong", {}, name), words);
}

/**
 * @param {Hex} hex
 * @param {Piece[]} stack
 * @param {string | null} pointed A piece's id.
 * @param {View} view
 */
export function hexDetails(hex, stack, pointed, view) {
  const fallen = view.overlays.some((overlay) => isRubble(overlay) && overlay.hexes?.includes(hex.label));
  const objectives = view.objectives.filter((objective) => objective.hex === hex.label);
  return [
    placeLine(fallen ? { ...hex, terrain: "rubble", features: [] } : hex),
    ...objectives.map(({ name, holder, points }) =>
      h(
        "p",
        { class: "objective" },
        emblem(holder),
        `Objective${[hex.name, hex.label].includes(name) ? "" : `: ${name}`}`,
        points != null && `, ${counted(points, "point")}`,
        holder ? ` (${view.sides[holder] ?? holder})` : " (not held)",
      ),
    ),
    ...stack.map((piece) => pieceDetails(piece, stack.length <= IN_FULL || piece.id === pointed)),
  ];
}

/**
 * @param {Piece} piece
 * @param {boolean} inFull
 */
function pieceDetails(piece, inFull) {
  const facts = (piece.details ?? []).map(([label, value]) => h("span", {}, label, " ", h("b", {}, value)));
  const badges = (piece.face.badges ?? []).map(({ title }) => h("span", {}, h("b", {}, title)));
  const name = h("strong", {}, nameOf(piece), piece.storey ? ` (storey ${signed(piece.storey)})` : "");
  return h(
    "div",
    { class: "piece-line" },
    counterImage(piece, inFull ? 44 : 28),
    h("div", {}, name, inFull && h("p", { class: "facts" }, facts, badges)),
  );
}
