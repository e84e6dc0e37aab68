/** What stands in the prompt's place while others decide. */

import { fill, h } from "../dom.js";
import { emblem, icon } from "../parts/icons.js";
import { listed } from "../words.js";
import { speedControl } from "./pace.js";

/** @import { View } from "../types.js" */
/** @import { Pace } from "./pace.js" */

/** @param {View} view Null unless only other people are waited for, and so there is nothing to hurry. */
export function idleCard(view) {
  const deciding = view.seats.filter(({ id }) => view.waiting.includes(id));
  if (deciding.length === 0 || deciding.some(({ id, player }) => id === view.seat || player !== "person")) return null;
  const names = deciding.map(({ id, title }) => (view.names[id] ? `${title} (${view.names[id]})` : title));
  const absent = !view.local && deciding.some(({ id }) => !(id in view.names));
  const note = view.local ? "" : " You may close it: the game is kept, under “Your games” in the lobby.";
  return [
    h("p", { class: "asked" }, emblem(deciding[0].side), `${listed(names)} to play…`),
    absent && h("p", { class: "note" }, "The invitation has not been taken up yet."),
    h("p", { class: "note" }, `This table will carry on by itself.${note}`),
  ];
}

/**
 * @param {View} view
 * @param {Pace} pace
 */
export function waitingCard(view, pace) {
  const deciding = view.seats.filter(({ id }) => view.waiting.includes(id) && !(id === view.seat && view.prompt));
  // One's own seat is waited for with no prompt only if the computer is to answer.
  const names = listed(
    deciding.map(({ id, title, player }) => (player === "person" && id !== view.seat ? title : `${title} (computer)`)),
  );
  const pause = h("button", { "data-key": "pause", class: "repeats", onclick: () => hold(!pace.paused) });
  /** @param {boolean} paused */
  const label = (paused) => fill(pause, icon(paused ? "play" : "pause"), paused ? "Go on" : "Pause");
  /** @param {boolean} paused */
  function hold(paused) {
    pace.pause(paused);
    label(paused);
  }
  function skip() {
    pace.skip();
    label(false);
  }
  label(pace.paused);
  return [
    h("p", { class: "asked" }, emblem(deciding[0]?.side), names ? `${names} to play…` : "What has happened meanwhile…"),
    h(
      "div",
      { class: "row" },
      h("button", { "data-key": "skip", onclick: skip }, icon("skip"), "Skip"),
      pause,
      speedControl(),
    ),
  ];
}
