/** A scenario's opening position on the table, to be looked at and not played. */

import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { prose } from "../parts/prose.js";
import { Table } from "../table/table.js";

/** @import { Page } from "../types.js" */

/** @type {Page} */
export async function studyPage(root, path, leaving) {
  const id = path.join("/");
  const [{ scenario }, drawing, view] = await Promise.all([api.findScenario(id), api.board(id), api.opening(id)]);
  if (leaving.aborted) return;
  const table = new Table(id, drawing, leaving, { log: false });
  table.element.classList.add("study");
  await table.prepared(view);
  fill(root, table.element);
  table.show(view);
  table.orders.tell(
    h(
      "p",
      { class: "asked" },
      "The opening position",
      !scenario.playable && h("span", { class: "tag" }, "set-up only"),
    ),
    scenario.playable && h("a", { class: "button primary", href: `#/scenario/${id}` }, "Play this scenario"),
    prose(scenario.briefing),
  );
  table.state = "ready";
}
