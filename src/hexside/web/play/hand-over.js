/** The screen between two people who share a device. It stands in the table's place, so the page holds no secret. */

import { h } from "../dom.js";
import { emblem } from "../parts/icons.js";

/** @import { Seat } from "../types.js" */

/**
 * @param {string} title The scenario's.
 * @param {Seat} seat
 * @param {{sit: () => unknown, alone: () => unknown, stay: (() => unknown) | null}} choices
 */
export function handOverScreen(title, seat, { sit, alone, stay }) {
  return h(
    "main",
    { class: "hand-over" },
    h(
      "div",
      { class: "paper" },
      h("p", { class: "kicker" }, title),
      emblem(seat.side),
      h("h1", { tabindex: -1 }, `${seat.title} to play`),
      h("p", {}, "Pass the screen over. The table stays hidden until the next player is ready."),
      h("button", { class: "primary large", onclick: sit }, "Show my table"),
      h(
        "div",
        { class: "row centred" },
        stay && h("button", { class: "link", onclick: stay }, "Not yet: back to my table"),
        h("button", { class: "link", onclick: alone }, "I play both sides: stop asking"),
        h("a", { href: "#/" }, "Lobby"),
      ),
    ),
  );
}
