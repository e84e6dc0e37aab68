/** Short messages that leave by themselves. */

import { h } from "../dom.js";
import { sentence } from "../words.js";

const READING_MS = 6000;

/** @param {string} text @param {"trouble" | "done"} [kind] */
export function toast(text, kind = "trouble") {
  const note = h("p", { class: `toast ${kind}`, onclick: () => note.remove() }, sentence(text));
  document.getElementById("toasts")?.replaceChildren(note);
  setTimeout(() => note.remove(), READING_MS);
}

/** @param {unknown} error */
export function messageOf(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** @param {unknown} error */
export function complain(error) {
  toast(messageOf(error));
}
