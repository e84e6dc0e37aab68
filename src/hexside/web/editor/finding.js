/** Finding a hex in the editor: by its number or its name, or from a sentence that mentions it. */

import { h } from "../dom.js";
import { toast } from "../parts/toast.js";
import { folded } from "../words.js";

/** @import { Draft } from "./draft.js" */
/** @import { Hand } from "./hand.js" */

/** @type {(hand: Hand, label: string) => void} */
function goTo({ map }, label) {
  map.centreOn(label);
  map.flash([label]);
}

/** @type {(draft: Draft, hand: Hand) => HTMLElement} */
export function finder(draft, hand) {
  const input = h("input", { type: "search", placeholder: "Place or hex", "aria-label": "Find a place or a hex" });

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const [typed, { hexes }] = [input.value.trim(), draft.drawing];
    if (!typed) return;
    const words = folded(typed);
    const named = hexes.filter(({ name }) => folded(name ?? "").includes(words));
    const hex = hand.grid.hex(typed.toUpperCase()) ?? named.find(({ name }) => folded(name ?? "") === words) ?? named[0];
    if (hex) goTo(hand, hex.label);
    else toast(`This map has no ${typed}.`);
  }

  return h("form", { class: "finder", role: "search", onsubmit }, input);
}

/** The sentence, with a link for each hex in it. @type {(hand: Hand, text: string) => (string | HTMLElement)[]} */
export function linked(hand, text) {
  return text
    .split(/(\w+(?:\.\d+)?)/)
    .map((word) => (hand.grid.hex(word) ? h("button", { class: "link", onclick: () => goTo(hand, word) }, word) : word));
}
