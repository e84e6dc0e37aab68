/** A document that the game wrote for this seat, to read over the table or to print. */

import { pinned } from "../api.js";
import { fill, h } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { messageOf } from "../parts/toast.js";
import { plateFigure } from "./plate.js";

/** @import { Paper, Section, View } from "../types.js" */

/** A table of so few rows is kept on one page. */
const SHORT_TABLE = 12;
const FIGURE = /^([+−-]?\d+(\.\d+)?%?)?$/;

/**
 * It opens before it has been fetched, so that one which is slow to come cannot open over the next player's table.
 * @param {View} view
 * @param {string} title
 * @param {Promise<Paper>} coming
 */
export async function openPaper(view, title, coming) {
  const sheet = h("article", { "aria-busy": "true" }, h("p", { class: "note" }, "Fetching it…"));
  const dialog = openDialog(title, "document", sheet);
  const send = h("button", { class: "primary", disabled: true, onclick: () => print() }, icon("print"), "Print");
  dialog.querySelector("h2")?.after(send);
  try {
    const paper = await coming;
    const places = paper.sections.map(
      ({ plate }) => plate && h("figure", {}, h("p", { class: "note" }, "Drawing the map…")),
    );
    fill(
      sheet,
      h("header", {}, h("p", { class: "kicker" }, view.title), h("h1", {}, paper.title)),
      paper.sections.map((each, place) => section(each, places[place])),
    );
    for (const [place, { plate }] of paper.sections.entries()) {
      if (plate && dialog.open) places[place]?.replaceWith(await plateFigure(pinned(view), plate));
    }
    send.disabled = false;
  } catch (error) {
    fill(sheet, h("p", { class: "fault", role: "alert" }, messageOf(error)));
  }
  sheet.ariaBusy = "false";
}

/**
 * @param {Section} section
 * @param {HTMLElement | null | undefined} figure
 */
function section({ heading, paragraphs = [], columns = [], rows = [] }, figure) {
  return h(
    "section",
    { class: rows.length <= SHORT_TABLE && "short" },
    heading && h("h2", {}, heading),
    paragraphs.map((text) => h("p", {}, text)),
    figure,
    rows.length > 0 && table(columns, rows),
  );
}

/**
 * @param {string[]} columns
 * @param {string[][]} rows
 */
function table(columns, rows) {
  const kinds = rows[0].map((_, column) => {
    const cells = rows.map((row) => row[column] ?? "");
    if (!cells.some(Boolean)) return null;
    if (cells.every((cell) => FIGURE.test(cell))) return "figures";
    if (cells.every((cell) => cell.length <= 1)) return "marks";
    return cells.every((cell) => cell.length <= 12) ? "brief" : null;
  });
  /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
  const line = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell, column) => h(tag, { class: kinds[column], scope: tag === "th" && "col" }, cell)),
    );
  const body = h(
    "tbody",
    {},
    rows.map((row) => line("td", row)),
  );
  const head = columns.some(Boolean) && h("thead", {}, line("th", columns));
  return h("div", { class: "ledger", tabindex: 0 }, h("table", {}, head, body));
}
