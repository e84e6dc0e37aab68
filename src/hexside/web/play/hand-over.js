/** The screen between people who share a device. It stands in the table's place, so the page holds no secret. */

import { h } from "../dom.js";
import { emblem } from "../parts/icons.js";

/** @import { Seat, View } from "../types.js" */

/**
 * @typedef {object} Choices
 * @property {(seat: Seat) => unknown} sit
 * @property {Seat[]} others Who else might take the screen now.
 * @property {(() => unknown) | null} stay
 * @property {(() => unknown) | null} alone
 * @property {(() => unknown) | null} invite
 */

/**
 * @param {View} view Only what all seats know is read from it.
 * @param {Seat} seat
 * @param {Choices} choices
 */
export function handOverScreen(view, seat, { sit, others, alone, stay, invite }) {
  const instead = others.map((other) =>
    h("button", { "data-seat": other.id, onclick: () => sit(other) }, emblem(other.side), other.title),
  );
  return h(
    "main",
    { class: "hand-over" },
    h(
      "div",
      { class: "paper" },
      h("p", { class: "kicker" }, view.title),
      emblem(seat.side),
      h("h1", { tabindex: -1 }, view.waiting.includes(seat.id) ? `${seat.title} to play` : seat.title),
      h("p", {}, "Pass the screen over. The table stays hidden until the next player is ready."),
      h("button", { class: "primary large", "data-seat": seat.id, onclick: () => sit(seat) }, "Show my table"),
      others.length > 0 && h("div", { class: "row centred others" }, "Or, first:", instead),
      h(
        "div",
        { class: "row centred" },
        stay && h("button", { class: "link", onclick: stay }, "Not yet: back to my table"),
        alone &&
          h(
            "button",
            { class: "link", onclick: alone },
            `I play ${view.seats.length > 2 ? "all these seats" : "both sides"}: stop asking`,
          ),
        invite && h("button", { class: "link", onclick: invite }, "Invite players by link"),
        h("a", { href: "#/" }, "Lobby"),
      ),
    ),
  );
}
