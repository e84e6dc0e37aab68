/** The marks that say where a rule or number comes from. */

import { h } from "../dom.js";

/** @import { Source } from "../types.js" */

/** @type {Record<Source, string>} */
const SOURCES = {
  text: "The published text states it",
  derived: "It follows from the published text",
  reported: "A public secondary source reports it",
  house: "Our own rule or number, where the publication gives none",
  owner: "A pack has it in place of ours",
};

/** @param {Source} source */
export function sourceMark(source) {
  return h("span", { class: "source", "data-source": source, title: SOURCES[source] }, source);
}

/** For what is not the publication's. @param {Source | null | undefined} source */
export function houseMark(source) {
  return (source === "house" || source === "owner") && sourceMark(source);
}

export function legend() {
  const sources = /** @type {Source[]} */ (Object.keys(SOURCES));
  const lines = sources.map((source) => [h("dt", {}, sourceMark(source)), h("dd", {}, SOURCES[source])]);
  return h("dl", { class: "legend" }, lines);
}
