/** The end of the game. */

import { gameOf, pinned } from "../api.js";
import { h } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { emblem } from "../parts/icons.js";
import { panel } from "../table/panels.js";
import { sentence } from "../words.js";

/** @import { Result, View } from "../types.js" */

/**
 * @param {View} view
 * @param {Result} result
 */
export function verdict(view, { winner }) {
  return winner ? `Victory for the ${view.sides[winner] ?? sentence(winner)}` : "A draw";
}

/**
 * @param {View} view
 * @param {Result} result
 * @param {() => void} replay
 */
export function openResult(view, result, replay) {
  const game = gameOf(pinned(view));
  const here = view.seats.filter(({ id, player }) => (view.local ? player === "person" : id === view.seat));
  const sidesOfPeople = new Set(here.map(({ side }) => side));
  const personal =
    result.winner &&
    sidesOfPeople.size === 1 &&
    (sidesOfPeople.has(result.winner) ? "You have won." : "You have lost.");
  const watch = () => {
    dialog.close();
    replay();
  };
  const dialog = openDialog(
    "The game is over",
    "result",
    h(
      "div",
      { class: "verdict" },
      emblem(result.winner),
      h("h3", {}, verdict(view, result)),
      h("p", {}, `${view.title} · ${view.heading}`),
    ),
    h("p", { class: "reason" }, personal && h("b", {}, personal, " "), sentence(result.reason)),
    view.panels.filter(({ style }) => style === "score").map((each) => panel(each, game)),
    h(
      "div",
      { class: "row centred" },
      h("a", { class: "button primary", href: `#/scenario/${view.scenario}`, autofocus: true }, "Play again"),
      h("button", { onclick: watch }, "Watch the replay"),
      h("button", { onclick: () => dialog.close() }, "Look at the map"),
      h("a", { class: "button", href: `#/games/${gameOf(view.scenario)}` }, "Lobby"),
    ),
  );
}
