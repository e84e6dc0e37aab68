/** A game's tables and counters, each value with its source, to be typed over. */

import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { masthead } from "../lobby/masthead.js";
import { download } from "../parts/files.js";
import { menu } from "../parts/menu.js";
import { legend, sourceMark } from "../parts/sources.js";
import { complain, messageOf } from "../parts/toast.js";
import { counted, folded, rowTitle } from "../words.js";
import { Bench, packs } from "./routes.js";
import { importButton } from "./spreadsheet.js";

/** @import { Page } from "../types.js" */
/** @import { Row, Table } from "./types.js" */

const AT_A_TIME = 60;
/** In characters. */
const WIDEST = 30;
const FORMATS = { xlsx: "for Excel", csv: "as CSV" };

/** @type {Page} */
export async function chartsPage(root, [pack, game]) {
  const bench = new Bench(pack, game);
  const [{ games }, all] = await Promise.all([api.catalogue(), packs()]);
  let tables = await bench.tables();
  const heading = `${games.find(({ id }) => id === game)?.title ?? game}: charts and counters`;
  const contents = h("nav", { "aria-label": "Tables" });
  const text = h("div", { class: "rulebook-text" });
  let open = tables[0].id;

  /** @param {string} id One table's values may follow from another's, so all are fetched again. */
  async function turnTo(id) {
    tables = await bench.tables();
    open = id;
    draw();
  }

  function draw() {
    const table = tables.find(({ id }) => id === open) ?? tables[0];
    const lines = tables.map(({ id, title }) => {
      const attributes = { class: "line", "aria-current": id === table.id && "true" };
      return h("button", { ...attributes, onclick: () => turnTo(id).catch(complain) }, title);
    });
    const focused = contents.contains(document.activeElement);
    fill(contents, lines);
    if (focused) lines[tables.indexOf(table)].focus();
    fill(text, sheet(bench, table));
  }

  const parts = ["tables", ...(tables.some(({ id }) => id === "counters") ? ["counters"] : [])];
  const exports = () =>
    parts.flatMap((part) =>
      Object.entries(FORMATS).map(([format, name]) => {
        const save = async () => download(await bench.spreadsheet(part, format), `${game}-${part}.${format}`);
        return h("button", { class: "line", onclick: () => save().catch(complain) }, `The ${part}, ${name}`);
      }),
    );
  const own = all.find(({ id }) => id === pack);
  draw();
  document.title = `${heading} · Hexside`;
  root.replaceChildren(
    masthead(h("a", { class: "button", href: `#/workshop/${game}` }, "Workshop")),
    h(
      "main",
      { class: "rules-page charts-page paper" },
      h(
        "header",
        {},
        h(
          "div",
          {},
          h("h1", {}, heading),
          h(
            "p",
            { class: "note" },
            `Type a printed value over ours. It is saved in ${own?.title}, and new games use it${own?.in_use ? "" : " once that pack is in use"}.`,
          ),
        ),
        h(
          "div",
          { class: "row" },
          importButton(bench, () => turnTo(open)),
          menu(h("button", {}, "Export"), exports),
        ),
      ),
      h("div", { class: "rulebook" }, h("aside", {}, contents, legend()), text),
    ),
  );
}

/**
 * @param {Bench} bench
 * @param {Table} table
 */
function sheet(bench, table) {
  const search = h("input", {
    type: "search",
    placeholder: "Find a row",
    "aria-label": "Find a row",
    oninput: () => draw(AT_A_TIME),
  });
  const [body, more, fault] = [h("tbody"), h("p", { class: "note" }), h("p", { class: "fault", role: "alert" })];
  const widths = table.columns.map(([key]) => Math.max(2, ...table.rows.map(({ cells }) => cells[key]?.length ?? 0)));
  let saving = Promise.resolve();

  /** @param {Row} row */
  function line(row) {
    const source = h("td", { class: "origin" });
    const inputs = new Map();
    const cells = table.columns.map(([key, heading], column) => {
      if (table.fixed.includes(key)) return h("td", { class: "fixed" }, row.cells[key]);
      const input = h("input", {
        "aria-label": `${rowTitle(row.id)}: ${heading}`,
        autocomplete: "off",
        spellcheck: "false",
      });
      input.style.width = `calc(${Math.min(widths[column], WIDEST)}ch + 22px)`;
      input.addEventListener("change", () => save({ column: key, text: input.value }, heading));
      inputs.set(key, input);
      return h("td", {}, input);
    });

    /** @param {string[]} keys Of the cells to show afresh. Another may be being typed in. */
    function show(keys) {
      for (const [key, input] of inputs) {
        if (keys.includes(key)) input.value = row.cells[key] ?? "";
        input.classList.toggle("owned", key in row.replaced);
        input.title = key in row.replaced ? `Ours: ${row.replaced[key] || "empty"}` : "";
      }
      const back =
        row.source === "owner" && h("button", { class: "link", onclick: () => save({}, "") }, "Go back to ours");
      fill(source, sourceMark(row.source), back, row.source !== "owner" && h("span", { class: "note" }, row.note));
    }

    /** @type {(cell: {column?: string, text?: string}, heading: string) => void} */
    function save(cell, heading) {
      saving = saving.then(async () => {
        try {
          table.rows = (await bench.correct({ table: table.id, row: row.id, ...cell })).rows;
          const now = table.rows.find(({ id }) => id === row.id);
          if (now) row = now;
          else element.remove();
          fill(fault);
        } catch (error) {
          fill(fault, `${[rowTitle(row.id), heading].filter(Boolean).join(", ")} was not changed. ${messageOf(error)}`);
        }
        show(cell.column ? [cell.column] : [...inputs.keys()]);
      });
    }

    show([...inputs.keys()]);
    const element = h(
      "tr",
      { "data-row": row.id },
      h("th", { scope: "row" }, rowTitle(row.id)),
      wide && source,
      cells,
      !wide && source,
    );
    return element;
  }

  /** @param {number} most */
  function draw(most) {
    const words = folded(search.value);
    const found = table.rows.filter(({ id, cells, source }) =>
      folded([id, source, ...Object.values(cells)].join(" ")).includes(words),
    );
    fill(body, found.slice(0, most).map(line));
    const rest = h("button", { class: "link", onclick: () => draw(2 * most) }, "Show more");
    fill(
      more,
      found.length > most && [`${most} of ${counted(found.length, "row")}. `, rest],
      !found.length && "No row has those words.",
    );
  }

  // In a table that scrolls sideways, the source stays next to the name.
  const wide = table.columns.length > 8;
  const origin = h("th", { scope: "col" }, "Source");
  const head = table.columns.map(([, heading]) => h("th", { scope: "col" }, heading));
  draw(AT_A_TIME);
  return [
    h("div", { class: "row spread" }, h("h2", {}, table.title), table.rows.length > 20 && search),
    fault,
    h(
      "div",
      { class: wide ? "chart wide" : "chart" },
      h("table", {}, h("thead", {}, h("tr", {}, h("td"), wide && origin, head, !wide && origin)), body),
      more,
    ),
  ];
}
