/** One table, each value with its source, to be typed over. */

import { fill, h } from "../dom.js";
import { check, faultLine } from "../parts/form.js";
import { iconButton } from "../parts/icons.js";
import { sourceMark } from "../parts/sources.js";
import { messageOf } from "../parts/toast.js";
import { counted, folded, listed, rowTitle } from "../words.js";

/** @import { Row, Table } from "./types.js" */
/** @typedef {{column?: string, text?: string}} Cell With neither, the row goes back to ours. */
/** @typedef {(row: string, cell: Cell) => Promise<Row | undefined>} Correct Gives the row as it then is. */

const AT_A_TIME = 60;
/** In characters. */
const WIDEST = { narrow: 30, wide: 18 };
const MOST_EXAMPLES = 8;

/**
 * @param {Table} table
 * @param {Correct} correct
 * @param {boolean} own Whether it opens on the corrected rows alone.
 */
export function chart(table, correct, own) {
  const oninput = () => draw(AT_A_TIME);
  const long = table.rows.length > 20;
  const search = h("input", { type: "search", placeholder: "Find a row", "aria-label": "Find a row", oninput });
  const only = h("input", { type: "checkbox", checked: own && long, oninput });
  const [body, more] = [h("tbody", { onkeydown: step }), h("p", { class: "note" })];
  // In a table that scrolls sideways, the source stays next to the name.
  const wide = table.columns.length > 8;
  const widths = table.columns.map(([key]) => Math.max(2, ...table.rows.map(({ cells }) => cells[key]?.length ?? 0)));

  /** @param {Row} row */
  function line(row) {
    const source = h("td", { class: "origin" });
    const fault = faultLine();
    const refusal = h("tr", { class: "refusal" }, h("td", { colspan: table.columns.length + 2 }, fault));
    /** @type {Map<string, HTMLInputElement>} */
    const inputs = new Map();
    /** Why a cell was refused, by its column. @type {Map<string, string>} */
    const faults = new Map();
    const cells = table.columns.map(([key, heading], column) => {
      if (table.fixed.includes(key)) return h("td", { class: "fixed" }, row.cells[key]);
      // Typing the value that is there already confirms it, and no `change` would tell of that.
      let typed = false;
      function commit() {
        if (typed) save({ column: key, text: input.value }, heading);
        typed = false;
      }
      const input = h("input", {
        "aria-label": `${rowTitle(row.id)}: ${heading}`,
        "data-column": key,
        autocomplete: "off",
        autocapitalize: "off",
        spellcheck: "false",
        oninput: () => (typed = true),
        onblur: commit,
        onkeydown: (event) => {
          if (event.key === "Enter") commit();
          if (event.key !== "Escape") return;
          typed = false;
          show([key]);
        },
      });
      input.style.width = `calc(${Math.min(widths[column], WIDEST[wide ? "wide" : "narrow"])}ch + 22px)`;
      inputs.set(key, input);
      return h("td", {}, input);
    });
    const name = h("th", { scope: "row" }, rowTitle(row.id));
    const element = h("tr", { "data-row": row.id }, name, wide && source, cells, !wide && source);

    /** @param {string[]} keys Of the cells to show afresh. Another may be being typed in. */
    function show(keys) {
      for (const key of keys) faults.delete(key);
      for (const [key, input] of inputs) {
        if (keys.includes(key)) input.value = row.cells[key] ?? "";
        input.classList.toggle("owned", key in row.replaced);
        input.ariaInvalid = faults.has(key) ? "true" : null;
        input.title = key in row.replaced ? `Ours: ${row.replaced[key] || "empty"}` : "";
      }
      const back = row.source === "owner" && iconButton("undo", "Go back to ours", () => save({}, "The row"));
      source.title = wide ? row.note : "";
      fill(source, h("div", {}, sourceMark(row.source), back, !wide && h("span", { class: "note" }, row.note)));
      fill(fault, [...faults.values()].join(" "));
      if (faults.size > 0) element.after(refusal);
      else refusal.remove();
    }

    /** What was refused stays in its cell, to be mended. @type {(cell: Cell, heading: string) => Promise<void>} */
    async function save(cell, heading) {
      try {
        const now = await correct(row.id, cell);
        if (now) row = now;
        else element.remove();
        show(["", ...(cell.column ? [cell.column] : inputs.keys())]);
      } catch (error) {
        const cause = messageOf(error).replace(/\.?$/, ".");
        faults.set(cell.column ?? "", `${heading}: not changed. ${cause}${examples(table, cell.column)}`);
        show([]);
        refusal.scrollIntoView({ block: "nearest" });
      }
    }

    show([...inputs.keys()]);
    return element;
  }

  /** Enter and the arrows go up and down a column, as in a spreadsheet. @param {KeyboardEvent} event */
  function step(event) {
    const { key, shiftKey, target } = event;
    const way = { Enter: shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[key];
    if (!way || event.isComposing || !(target instanceof HTMLInputElement)) return;
    const column = [...body.querySelectorAll("input")].filter(({ dataset }) => dataset.column === target.dataset.column);
    const next = column[column.indexOf(target) + way];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  }

  /** @param {number} most */
  function draw(most) {
    const words = folded(search.value);
    const rows = table.rows.filter(({ source }) => !only.checked || source === "owner");
    const found = rows.filter(({ id, cells, source }) =>
      folded([id, source, ...Object.values(cells)].join(" ")).includes(words),
    );
    fill(body, found.slice(0, most).map(line));
    const rest = h("button", { class: "link", onclick: () => draw(2 * most) }, "Show more");
    fill(
      more,
      found.length > most && [`${most} of ${counted(found.length, "row")}. `, rest],
      !found.length && (rows.length > 0 ? "No row has those words." : "No row has been corrected."),
    );
  }

  const origin = h("th", { scope: "col" }, "Source");
  const head = table.columns.map(([, heading]) => h("th", { scope: "col" }, heading));
  const filters = h("div", { class: "row" }, check(only, "Only corrected rows"), search);
  draw(AT_A_TIME);
  return [
    h("div", { class: "row spread" }, h("h2", {}, table.title), long && filters),
    h(
      "div",
      { class: wide ? "chart wide" : "chart" },
      h("table", {}, h("thead", {}, h("tr", {}, h("td"), wide && origin, head, !wide && origin)), body),
      more,
    ),
  ];
}

/** The words that a column holds, where they are few. @type {(table: Table, column?: string) => string} */
function examples({ rows }, column = "") {
  const words = [...new Set(rows.flatMap(({ cells }) => cells[column] || []))];
  const few = words.length > 1 && words.length <= MOST_EXAMPLES && !words.some((word) => /[\d,]/.test(word));
  return few ? ` This column has ${listed(words)}.` : "";
}
