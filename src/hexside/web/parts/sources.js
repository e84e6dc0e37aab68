/** The marks that say where a rule or number comes from. */

import { h } from "../dom.js";

/** @import { Source } from "../types.js" */

/** @type {Record<Source, string>} */
export const SOURCES = {
  text: "The published text states it",
  derived: "It follows from the published text",
  reported: "A public secondary source reports it",
  house: "Our own rule or number, where the publication gives none",
};

/** @param {Source} source */
export function sourceMark(source) {
  return h("span", { class: "source", "data-source": source, title: SOURCES[source] }, source);
}

/** @param {Source | null | undefined} source */
export function houseMark(source) {
  return source === "house" && sourceMark(source);
}
