/** How to use the table. */

import { forThisScreen } from "../device.js";
import { h } from "../dom.js";
import { openDialog } from "../parts/dialog.js";

const POINTER = [
  "The pale card says what is wanted now. Its link opens the rule.",
  "Click a highlighted unit, then a highlighted hex. Before any attack you see its odds, and confirm it.",
  "Click anywhere else on the map to learn why nothing is offered there.",
  "Drag to move the map; scroll or pinch to zoom. Point at a hex, or tap it, to see what it holds.",
  "Every move is saved as you make it. Leave whenever you like, and resume from the lobby.",
];

const KEYS = [
  ["M", "Go to the map. The arrows move its cursor, and Enter clicks"],
  ["N", "On the map: the next unit or hex that is offered"],
  ["S", "On the map: the next counter in the stack"],
  ["+ − 0", "On the map: zoom in, zoom out, show it all. Shift and an arrow pans"],
  ["C", "Go to the list of choices"],
  ["Esc", "Close a card, or go back one pick"],
  ["U", "Undo"],
  ["H", "A hint"],
  ["F", "Skip the computer's moves"],
  ["/", "Find a place, hex or unit"],
  ["L", "The sight tool, in games that have lines of sight"],
  ["V", "Shade what the hex under the cursor cannot see"],
  ["R", "Read the rule that the prompt cites"],
];

export function openHelp() {
  openDialog(
    "How to use the table",
    "help",
    h(
      "ul",
      {},
      POINTER.map((line) => h("li", {}, forThisScreen(line))),
    ),
    h("h3", {}, "Keys"),
    h(
      "dl",
      {},
      KEYS.map(([key, does]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, does)]),
    ),
  );
}
