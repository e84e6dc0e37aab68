/** A preview in words and figures: the odds, and every term of every total. */

import { h } from "../dom.js";
import { figure, sentence, signed } from "../words.js";
import { houseMark } from "./sources.js";

/** @import { Chance, Preview, Total } from "../types.js" */

/**
 * @param {Preview} preview
 * @param {boolean} [brief] Whether all but the odds is folded under one line.
 */
export function previewCard({ odds = [], totals = [], notes = [], cost }, brief = false) {
  const folds = brief && odds.length > 0 && totals.length > 0;
  // Where the outcome is certain, the first note says why.
  const plain = folds && odds.length === 1 ? 1 : 0;
  const remarks = notes.map((note) => h("p", { class: "note" }, note));
  const working = [
    totals.map((total) => sum(total)),
    cost != null &&
      (totals.length === 0 || odds.length > 0) &&
      h("p", { class: "cost" }, "Movement cost ", h("b", {}, figure(cost))),
    remarks.slice(plain),
  ];
  return h(
    "div",
    { class: "preview" },
    odds.length > 0 && oddsBar(odds),
    remarks.slice(0, plain),
    folds ? h("details", {}, h("summary", {}, totalsLine(totals)), h("div", { class: "preview" }, working)) : working,
  );
}

/** @param {Total[]} totals */
export function totalsLine(totals) {
  return totals.map((total) => `${sentence(total.label)} ${amount(total)}`).join(" · ");
}

/** What is added to a roll or a column has a sign. @param {{label: string, value: number}} total */
function amount({ label, value }) {
  return value && /\b(modifier|shift)$/i.test(label) ? signed(value) : figure(value);
}

/** @param {Chance[]} odds */
export function oddsBar(odds) {
  const slices = odds.map(({ tone, percent }) => {
    const slice = h("span", { "data-luck": tone });
    slice.style.flexGrow = String(percent);
    return slice;
  });
  const lines = odds.map(({ outcome, fraction, percent, tone }) =>
    h(
      "li",
      {},
      h("i", { "data-luck": tone }),
      h("span", { class: "outcome" }, sentence(outcome)),
      likelihood(percent, fraction),
    ),
  );
  return h(
    "div",
    { class: "odds" },
    h("div", { class: "odds-bar", "aria-hidden": "true" }, slices),
    h("ul", { "aria-label": "Odds" }, lines),
  );
}

/**
 * A fraction that is too long to take in is left to the tooltip.
 * @param {number} percent
 * @param {string} fraction
 */
export function likelihood(percent, fraction) {
  return [
    fraction.length <= 7 && fraction !== "1" && h("span", { class: "fraction" }, fraction),
    h("b", { title: fraction }, percentage(percent, fraction)),
  ];
}

/**
 * Rounding never makes a chance look impossible or certain.
 * @param {number} percent
 * @param {string} fraction
 */
function percentage(percent, fraction) {
  if (percent < 1) return "<1%";
  return percent > 99 && fraction !== "1" ? ">99%" : `${Math.round(percent)}%`;
}

/** @param {Total} total Its first term is the base, and so has no plus sign. */
export function sum(total) {
  const { label, terms } = total;
  const rows = terms.map((term, place) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, sentence(term.label), " ", houseMark(term.source)),
      h("td", {}, place ? signed(term.value) : amount({ label, value: term.value })),
    ),
  );
  const foot = h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, sentence(label)), h("td", {}, amount(total))));
  return h("table", { class: "sum" }, h("tbody", {}, rows), foot);
}
