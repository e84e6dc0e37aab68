/** A game's own panels: lists, tracks, chits and the score. */

import { h, spoken, tinted } from "../dom.js";
import { emblem } from "../parts/icons.js";
import { ruleLink } from "../rules/rules.js";

/** @import { Panel, Row } from "../types.js" */

const LONG_VALUE = 16;

/**
 * @param {Panel} panel
 * @param {string} game
 * @param {(hex: string) => void} [goTo]
 */
export function panel({ title, rows, style = "list", rule }, game, goTo) {
  const items = rows.map((each) => row(each, style, goTo));
  return h(
    "section",
    { class: "panel", "data-style": style },
    h("header", {}, h("h2", {}, title), ruleLink(game, rule)),
    rows.length > 0 ? h("ul", {}, items) : h("p", { class: "empty" }, "None"),
  );
}

/**
 * @param {Row} row
 * @param {string} style
 * @param {(hex: string) => void} [goTo]
 */
function row({ label, value, side, colour, state, hex }, style, goTo) {
  const content = [
    emblem(side, style === "score" ? undefined : side),
    h("span", { class: "label" }, label),
    value && h("b", { class: value.length > LONG_VALUE ? "value long" : "value" }, value),
    state === "past" && spoken("(past)"),
  ];
  const body =
    hex && goTo
      ? h("button", { class: "cell", title: `Show ${hex}`, onclick: () => goTo(hex) }, content)
      : h("div", { class: "cell" }, content);
  const marks = { "data-state": state || null, "data-side": side, "aria-current": state === "now" && "step" };
  return tinted(h("li", { ...marks, class: colour && "tinted" }, body), colour);
}

/**
 * The score and the chits in a line or two, for where the panels are behind a tab.
 * @param {Panel[]} panels
 */
export function glance(panels) {
  return panels.flatMap(({ title, rows, style }) => {
    const live = rows.filter(({ state }) => state !== "past");
    if (!(style === "score" || style === "chits") || live.length === 0) return [];
    const items = live.map(({ label, value, side, colour, state }) => {
      const content = [emblem(side), label, style === "score" && h("b", {}, value)];
      return tinted(h("span", { "data-state": state || null }, content), colour);
    });
    return h("p", { "data-glance": style }, h("i", {}, title), items);
  });
}
