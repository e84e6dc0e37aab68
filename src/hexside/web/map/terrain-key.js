import { html } from "./elements.js";

/** @param {import("./types.js").Drawing} drawing */
export function terrainKey(drawing) {
  const words = new Set(drawing.hexes.map((hex) => hex.terrain));
  return html("ul", { class: "terrain-key" }, ...[...words].map((word) => html("li", {}, word)));
}
