/** The editor's top bar: whether the draft is saved, its history, and the ways to try it out. */

import { fill, h } from "../dom.js";
import { confirmed } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { complain } from "../parts/toast.js";
import { listed } from "../words.js";
import * as routes from "../workshop/routes.js";
import { openTrial } from "./trial.js";
import { noteTrying } from "./way-back.js";

/** @import { Draft } from "./draft.js" */

/** @type {(draft: Draft, table: HTMLElement, search: HTMLElement) => HTMLElement} */
export function bar(draft, table, search) {
  const { bench, name, fixtures } = draft;
  const [title, status] = [h("h1"), h("b")];
  /** @type {(symbol: import("../parts/icons.js").Icon, label: string, deed: () => Promise<unknown>) => HTMLButtonElement} */
  const tool = (symbol, label, deed) =>
    h(
      "button",
      { class: "labelled", title: label, onclick: () => deed().catch(complain) },
      icon(symbol),
      h("span", {}, label),
    );
  /** @type {(deed: () => Promise<unknown>) => () => Promise<unknown>} */
  const whenReady = (deed) => async () => {
    await draft.settled();
    if (draft.now.problems.length > 0) throw new Error(`It cannot be played yet: ${draft.now.problems[0]}.`);
    return deed();
  };
  const play = whenReady(async () => {
    await routes.use(bench.pack, true);
    if (!(await uncovered(draft))) return;
    noteTrying({ scenario: `${bench.game}/${name}`, href: location.hash });
    location.hash = `#/scenario/${bench.game}/${name}`;
  });
  const [undo, redo] = [tool("undo", "Undo", draft.undo), tool("redo", "Redo", draft.redo)];
  for (const button of [undo, redo]) button.classList.add("repeats");

  function show() {
    fill(title, draft.now.scenario.title);
    document.title = `${draft.now.scenario.title} · Editor · Hexside`;
    fill(status, draft.trouble ? `Not saved. ${draft.trouble}` : draft.saved ? "Saved" : "Saving…");
    table.dataset.state = draft.trouble ? "unsaved" : draft.saved ? "saved" : "saving";
    undo.disabled = draft.past.length === 0;
    redo.disabled = draft.future.length === 0;
  }

  draft.listen(show);
  show();
  return h(
    "header",
    { class: "bar" },
    h(
      "a",
      { class: "button square", href: `#/workshop/${bench.game}`, title: "Workshop", "aria-label": "Workshop" },
      icon("back"),
    ),
    title,
    h(
      "div",
      { class: "clock" },
      status,
      h("span", {}, fixtures.ours ? "Your changes take the place of ours" : "Your own scenario"),
    ),
    search,
    h(
      "div",
      { class: "tools" },
      undo,
      redo,
      tool(
        "die",
        "Play 100 times",
        whenReady(() => openTrial(draft)),
      ),
    ),
    h("button", { class: "primary", onclick: () => play().catch(complain) }, icon("play"), "Play"),
  );
}

/** A later pack's version would be played instead of this one, unless the designer lets it be switched off. @param {Draft} draft */
async function uncovered({ bench, name, fixtures }) {
  const [packs, paths] = [await routes.packs(), [`scenarios/${name}.toml`, `maps/${fixtures.map}.toml`]];
  const covering = packs
    .slice(packs.findIndex(({ id }) => id === bench.pack) + 1)
    .filter((pack) => pack.in_use && pack.contents.some(({ game, path }) => game === bench.game && paths.includes(path)));
  if (covering.length === 0) return true;
  const names = listed(covering.map(({ id, title }) => `${title} (${id}.zip)`));
  const question = `The version in ${names} would be played instead of yours. You can put it back in use in the workshop.`;
  if (!(await confirmed("Switch off the other version?", question, "Switch it off"))) return false;
  for (const { id } of covering) await routes.use(id, false);
  return true;
}
