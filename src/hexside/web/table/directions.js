/** What a click on each kind of highlight does, with a swatch of it. */

import { NO_HOVER, forThisScreen } from "../device.js";
import { h, svg } from "../dom.js";

/** @import { Option, Prompt } from "../types.js" */
/** @import { Orders } from "./orders.js" */

/** @param {Prompt["input"]} input */
const wording = (input) => ({
  pick: input === "several" ? "You may click a counter ringed in yellow." : "Click a counter ringed in yellow.",
  move: "Click a hex outlined in white.",
  far: `An amber hex has a catch. ${NO_HOVER.matches ? "Tap" : "Point at"} it to see.`,
  retreat: "Click a violet hex to fall back there.",
  attack: "Click a red target to see the odds.",
  own: "Click a counter ringed in red. You see the odds before you commit.",
  plain: "Click what is marked in yellow.",
});

/**
 * @param {Option[]} options Those on the map.
 * @param {Prompt["input"]} input
 * @param {Orders} orders
 */
export function directions(options, input, orders) {
  if (options.length === 0) return null;
  if (options.some((option) => orders.isCued(option)))
    return h("p", { class: "directions" }, forThisScreen("Click where the orange arrow points."));
  const { pieces, view } = orders.stage;
  const words = wording(input);
  /** @param {Option} option */
  function kindOf({ tone = "", piece }) {
    if (tone === "attack" && piece && pieces.get(piece)?.side === view?.side) return "own";
    return tone in words ? tone : "plain";
  }
  const kinds = new Set(options.filter((option) => orders.allows(option)).map(kindOf));
  const lines = Object.entries(words)
    .filter(([kind]) => kinds.has(kind))
    .map(([kind, text]) => h("li", {}, swatch(kind), forThisScreen(text)));
  return lines.length > 0 && h("ul", { class: "directions", "aria-label": "On the map" }, lines);
}

/** @param {string} kind */
function swatch(kind) {
  const d = kind === "pick" || kind === "own" ? "M5 3h14v14H5z" : "M7 2h10l5 8-5 8H7l-5-8z";
  const frame = { viewBox: "0 0 24 20", "data-order": kind === "own" ? "attack" : kind, "aria-hidden": "true" };
  return svg("svg", frame, svg("path", { d }), svg("path", { d }));
}
