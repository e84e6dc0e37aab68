/** Plain text as paragraphs. A blank line parts them, "- " starts a list's item, and **stars** make bold. */

import { h } from "../dom.js";

/** @param {string} text */
export function prose(text) {
  const blocks = text.split(/\n\s*\n/).filter((block) => block.trim());
  return h("div", { class: "prose" }, blocks.map(paragraph));
}

/** @param {string} block */
function paragraph(block) {
  const [lead, ...items] = block.split(/^\s*- /m);
  const points = items.map((item) => h("li", {}, stressed(item)));
  return [lead.trim() && h("p", {}, stressed(lead)), points.length > 0 && h("ul", {}, points)];
}

/** @param {string} text */
function stressed(text) {
  return text.split(/\*\*([^*]+)\*\*/).flatMap((run, place) => (place % 2 ? h("b", {}, unbroken(run)) : unbroken(run)));
}

/** A name or a figure such as `US-1` or `4-6` stays on one line. @param {string} text */
function unbroken(text) {
  const runs = text.split(/\b(\w{1,8}(?:-\d+)+)\b/);
  return runs.map((run, place) => (place % 2 ? h("span", { class: "unbroken" }, run) : run));
}
