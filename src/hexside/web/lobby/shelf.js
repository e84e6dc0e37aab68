/** What the lobby and the workshop both show of the games. */

import { h } from "../dom.js";
import { icon } from "../parts/icons.js";
import { counted, listed } from "../words.js";

/** @import { Game } from "../types.js" */

/**
 * @param {Game[]} games
 * @param {Game} chosen
 * @param {string} page That each leads to.
 */
export function shelf(games, chosen, page) {
  const boxes = games.map((each) =>
    h(
      "a",
      { href: `#/${page}/${each.id}`, "aria-current": each === chosen && "page" },
      h("b", {}, each.title),
      h("span", {}, counted(each.scenarios.length, "scenario")),
    ),
  );
  return games.length > 1 && h("nav", { class: "shelf", "aria-label": "Games" }, boxes);
}

/**
 * @param {import("../parts/icons.js").Icon} symbol
 * @param {string} title
 * @param {string} summary
 * @param {string | (() => unknown)} goal An address, or what a click does.
 */
export function way(symbol, title, summary, goal) {
  const content = [icon(symbol), h("span", {}, h("b", {}, title), summary)];
  if (typeof goal === "string") return h("a", { class: "way", href: goal }, content);
  return h("button", { class: "way", onclick: goal }, content);
}

/** @param {string[]} packs */
export function packNote(packs) {
  const names = [...new Set(packs)].map((title) => {
    const count = packs.filter((each) => each === title).length;
    return count > 1 ? `${count} packs called ${title}` : title;
  });
  const text = ` Played here with ${listed(names)}, which may change the charts, counters and maps.`;
  return (
    packs.length > 0 &&
    h("p", { class: "note packed" }, h("span", { class: "tag" }, counted(packs.length, "pack")), text)
  );
}
