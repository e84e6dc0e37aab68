/** The editor: a scenario's map on the table, with brushes, forces and forms beside it. It knows no game. */

import { forThisScreen } from "../device.js";
import { fill, h, isTyping, keepingFocus } from "../dom.js";
import "../map/hex-map.js";
import { recall, remember } from "../memory.js";
import { openDialog } from "../parts/dialog.js";
import { tabs } from "../parts/tabs.js";
import { complain } from "../parts/toast.js";
import { meetSides } from "../sides.js";
import { placeLine } from "../table/details.js";
import { searchBox } from "../table/search.js";
import { sentence } from "../words.js";
import * as routes from "../workshop/routes.js";
import { bar } from "./bar.js";
import { Draft } from "./draft.js";
import { Fields } from "./fields.js";
import { forcesPane, pieceOf } from "./forces.js";
import { drawnMarks, goalsPane } from "./goals.js";
import { Hand } from "./hand.js";
import { paintingPane } from "./painting.js";
import { scanPane } from "./scan.js";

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
  meetSides(Object.keys(draft.fixtures.sides));
  leaving.addEventListener("abort", finishTyping);
  const map = /** @type {HexMap} */ (document.createElement("hex-map"));
  const [hint, verdict] = [h("p", { class: "how", role: "status" }), h("div", { class: "readiness", role: "status" })];
  const hand = new Hand(map, draft.drawing, (text) => fill(hint, forThisScreen(text)));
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
  const stage = h("div", { class: "stage" }, map, readout(draft, map));
  const dock = h("aside", { class: "dock right", "aria-label": "Tools" }, tools, hint, verdict);
  const table = h("div", { class: "table editor" }, h("main", { class: "middle" }, stage), dock);
  table.prepend(bar(draft, table, search(draft, map)));
  fill(root, table);
  show();
  const held = draft.now.posted.flatMap(({ hex }) => hex ?? []);
  map.fit(hand.grid.large && held.length > 1 ? held : undefined);
  document.addEventListener("keydown", (event) => shortcut(draft, event), { signal: leaving });

  const notes = recall("editor-notes", /** @type {string[]} */ ([]), "window").map((note) => h("p", {}, note));
  if (notes.length > 0) openDialog("About this map", "question", notes);
  remember("editor-notes", [], "window");
}

/** @type {(draft: Draft, map: HexMap) => HTMLElement} */
function search(draft, map) {
  return searchBox({
    get drawing() {
      return draft.drawing;
    },
    get pieces() {
      return new Map(draft.now.posted.map(pieceOf).map((piece) => [piece.id, piece]));
    },
    focus: () => map.focus(),
    goTo: (hex) => map.goTo(hex),
  }).element;
}

/** The sentence, with a link for each hex in it. @type {(hand: Hand, text: string) => (string | HTMLElement)[]} */
function linked({ grid, map }, text) {
  return text
    .split(/(\w+(?:\.\d+)?)/)
    .map((word) => (grid.hex(word) ? h("button", { class: "link", onclick: () => map.goTo(word) }, word) : word));
}

/** What the hex under the pointer holds. @type {(draft: Draft, map: HexMap) => HTMLElement} */
function readout(draft, map) {
  const element = h("div", { class: "details paper", "aria-hidden": "true" });
  /** @type {string | null} */
  let label = null;

  function show() {
    const hex = draft.drawing.hexes.find((each) => each.label === label);
    fill(element, hex && placeLine(hex));
  }

  map.on("point", ({ hex }) => {
    label = hex;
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
