/** The page of a game's tables and counters, with their export and import. */

import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { masthead } from "../lobby/masthead.js";
import { recall, remember } from "../memory.js";
import { download } from "../parts/files.js";
import { item, menu } from "../parts/menu.js";
import { legend } from "../parts/sources.js";
import { complain, toast } from "../parts/toast.js";
import { counted } from "../words.js";
import { chart } from "./chart.js";
import { Bench, packs } from "./routes.js";
import { importButton } from "./spreadsheet.js";

/** @import { Page } from "../types.js" */
/** @import { Correct } from "./chart.js" */
/** @import { Change } from "./types.js" */

const ignore = () => {};
const FORMATS = { xlsx: "for Excel", csv: "as CSV" };

/** @type {Page} */
export async function chartsPage(root, [pack, game]) {
  const bench = new Bench(pack, game);
  const [{ games }, all] = await Promise.all([api.catalogue(), packs()]);
  let tables = await bench.tables();
  const heading = `${games.find(({ id }) => id === game)?.title ?? game}: charts and counters`;
  const contents = h("nav", { "aria-label": "Tables" });
  const text = h("div", { class: "rulebook-text" });
  let open = recall(`chart:${game}`, "", "window");
  let saving = Promise.resolve();
  /** One table's values may follow from another's, so after a change all are fetched again. */
  let stale = false;

  /** @type {(id: string, own?: boolean) => Promise<void>} */
  async function turnTo(id, own = false) {
    text.inert = true;
    try {
      await saving;
      if (stale) tables = await bench.tables();
      stale = false;
      remember(`chart:${game}`, (open = id), "window");
      draw(own);
    } finally {
      text.inert = false;
    }
  }

  /** @param {Change[]} changes */
  async function imported(changes) {
    stale = true;
    await turnTo(changes[0].table, true);
    toast(`${counted(changes.length, "change")} made.`, "done");
  }

  /** @param {boolean} own */
  function draw(own) {
    const table = tables.find(({ id }) => id === open) ?? tables[0];
    /** @type {Correct} */
    const correct = (row, cell) => {
      const sent = saving.then(async () => {
        table.rows = (await bench.correct({ table: table.id, row, ...cell })).rows;
        stale = true;
        drawContents();
        return table.rows.find(({ id }) => id === row);
      });
      saving = sent.then(ignore, ignore);
      return sent;
    };
    open = table.id;
    drawContents();
    fill(text, chart(table, correct, own));
    contents.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  const lines = new Map(
    tables.map(({ id, title }) => [id, h("button", { class: "line", onclick: () => turnTo(id).catch(complain) }, title)]),
  );

  function drawContents() {
    for (const { id, rows } of tables) {
      const [line, owned] = [lines.get(id), rows.filter(({ source }) => source === "owner").length];
      if (!line) continue;
      line.toggleAttribute("data-owned", owned > 0);
      line.title = owned > 0 ? `${counted(owned, "row")} corrected` : "";
      line.ariaCurrent = id === open ? "true" : null;
    }
  }

  const parts = [...(lines.has("counters") ? ["counters"] : []), "tables"];
  const exports = () =>
    parts.flatMap((part) =>
      Object.entries(FORMATS).map(([format, name]) => {
        const save = async () => download(await bench.spreadsheet(part, format), `${game}-${part}.${format}`);
        return item(`The ${part}, ${name}`, save);
      }),
    );
  const own = all.find(({ id }) => id === pack);
  fill(contents, [...lines.values()]);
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
          importButton(bench, imported),
          menu(h("button", {}, "Export"), exports),
        ),
      ),
      h("div", { class: "rulebook" }, h("aside", {}, contents, legend()), text),
    ),
  );
  draw(false);
}
