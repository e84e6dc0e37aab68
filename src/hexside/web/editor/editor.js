/** The editor: a scenario's map on the table, with brushes, forces and forms beside it. It knows no game. */

import { fill, h, isTyping, keepingFocus } from "../dom.js";
import "../map/hex-map.js";
import { wordTitle } from "../map/terrain-key.js";
import { recall, remember } from "../memory.js";
import { confirmed, openDialog } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { tabs } from "../parts/tabs.js";
import { complain } from "../parts/toast.js";
import { listed, sentence } from "../words.js";
import * as routes from "../workshop/routes.js";
import { Draft } from "./draft.js";
import { Fields } from "./fields.js";
import { finder, linked } from "./finding.js";
import { forcesPane, pieceOf } from "./forces.js";
import { drawnMarks, goalsPane } from "./goals.js";
import { Hand } from "./hand.js";
import { paintingPane } from "./painting.js";
import { scanPane } from "./scan.js";
import { openTrial } from "./trial.js";
import { noteTrying } from "./way-back.js";

/** @import { HexMap } from "../map/hex-map.js" */
/** @import { Pane } from "../parts/tabs.js" */
/** @import { Page } from "../types.js" */

/** @type {Draft | null} The last that was open. Its last changes may still be on their way. */
let latest = null;

/** A field is saved when it is left, so leave it. */
function finishTyping() {
  const field = document.activeElement;
  if (field instanceof HTMLElement && field.closest(".editor")) field.blur();
}

addEventListener("beforeunload", (event) => {
  finishTyping();
  if (latest && !latest.saved) event.preventDefault();
});

/** @type {Page} */
export async function editorPage(root, [pack, game, name, sheet], leaving) {
  await latest?.settled();
  const bench = new routes.Bench(pack, game);
  const draft = new Draft(bench, name, await bench.open(name, sheet));
  if (leaving.aborted) return;
  if (latest) draft.follow(latest);
  latest = draft;
  leaving.addEventListener("abort", finishTyping);
  const map = /** @type {HexMap} */ (document.createElement("hex-map"));
  const [hint, verdict] = [h("p", { class: "how", role: "status" }), h("div", { class: "readiness", role: "status" })];
  const hand = new Hand(map, draft.drawing, (text) => fill(hint, text));
  map.setBoard(draft.fixtures.drawing);

  function show() {
    const { posted, marks, picture, problems } = draft.now;
    map.setScene({ pieces: posted.map(pieceOf), ...drawnMarks(marks) });
    map.setPicture(picture);
    const wants = problems.map((problem) => h("li", {}, linked(hand, `${sentence(problem).replace(/\.$/, "")}.`)));
    fill(
      verdict,
      wants.length > 0
        ? [h("b", {}, "Before it can be played"), h("ul", { class: "problems" }, wants)]
        : h("b", {}, "Ready to play"),
    );
  }

  draft.listen((what) => {
    if (what === "drawing") map.revise({ ...draft.drawing, picture: null });
    else if (what !== "status") show();
  });
  const panes = [paintingPane, forcesPane, goalsPane, detailsPane, scanPane].map((pane) => pane(draft, hand));
  const tools = tabs("Tools", panes, `editor-tab:${pack}/${game}/${name}`);
  const stage = h("div", { class: "stage" }, map, readout(draft, map), hand.grid.large && finder(draft, hand));
  const dock = h("aside", { class: "dock right", "aria-label": "Tools" }, tools, hint, verdict);
  const table = h("div", { class: "table editor" }, h("main", { class: "middle" }, stage), dock);
  table.prepend(bar(draft, table));
  fill(root, table);
  show();
  const held = draft.now.posted.flatMap(({ hex }) => hex ?? []);
  map.fit(hand.grid.large && held.length > 1 ? held : undefined);
  document.addEventListener("keydown", (event) => shortcut(draft, event), { signal: leaving });

  const notes = recall("editor-notes", /** @type {string[]} */ ([]), "window").map((note) => h("p", {}, note));
  if (notes.length > 0) openDialog("About this map", "question", notes);
  remember("editor-notes", [], "window");
}

/** @type {(draft: Draft, table: HTMLElement) => HTMLElement} */
function bar(draft, table) {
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

/** What the hex under the pointer holds. @type {(draft: Draft, map: HexMap) => HTMLElement} */
function readout(draft, map) {
  const element = h("div", { class: "details paper", "aria-hidden": "true" });
  /** @type {string | null} */
  let label = null;

  function show() {
    const hex = draft.drawing.hexes.find((each) => each.label === label);
    const words = hex
      ? [...[hex.terrain, ...(hex.features ?? [])].map(wordTitle), hex.height && `height ${hex.height}`]
      : [];
    fill(
      element,
      hex &&
        h(
          "div",
          { class: "place" },
          h("strong", {}, [hex.label, hex.name].join(" ")),
          h("span", {}, words.filter(Boolean).join(", ")),
        ),
    );
  }

  map.addEventListener("point", (event) => {
    label = /** @type {CustomEvent} */ (event).detail.hex;
    show();
  });
  draft.listen((what) => what === "drawing" && show());
  return element;
}

/** @type {(draft: Draft, hand: Hand) => Pane} */
function detailsPane(draft, hand) {
  const [body, fields] = [h("div", { class: "pane" }), new Fields(draft)];
  const draw = () => keepingFocus(body, () => fill(body, fields.of([])));
  draft.listen((what) => what === "scenario" && !body.hidden && draw());
  return { title: "Details", body, opened: () => (draw(), hand.take({ hint: "" })) };
}

/** @type {(draft: Draft, event: KeyboardEvent) => void} */
function shortcut(draft, event) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key) || isTyping(event)) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? draft.redo : draft.undo)().catch(complain);
}
