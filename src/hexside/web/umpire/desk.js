/** The umpire's card: who is holding things up, and what an umpire may do about it. */

import { h } from "../dom.js";
import { emblem, icon } from "../parts/icons.js";
import { complain } from "../parts/toast.js";
import { seatTitle, sentence } from "../words.js";
import { openCorrection, openTakeBack } from "./rulings.js";

/** @import { Chair } from "../api.js" */
/** @import { Seat, View } from "../types.js" */

/**
 * @param {View} view
 * @param {Chair} chair
 * @param {(seat: string) => unknown} sitIn
 */
export function deskCard(view, chair, sitIn) {
  /** @param {Seat} seat */
  function line({ id, side, title, player }) {
    const asked = (view.pending ?? []).filter(({ seat }) => seat === id);
    const person = player === "person";
    const [verb, label] = person ? ["Sit in", `Sit in for ${title}`] : ["Look", `Look as ${title}`];
    return h(
      "li",
      { "data-seat": id, "data-pending": asked.length > 0 },
      h("b", {}, emblem(side), title, !person && h("span", { class: "tag" }, "computer")),
      h("button", { "data-key": id, "aria-label": label, onclick: () => sitIn(id) }, verb),
      asked.length > 0 ? asked.map(({ text }) => h("p", {}, sentence(text))) : h("p", {}, "Nothing is wanted."),
    );
  }
  const correct = () => openCorrection(chair, view.seats).catch(complain);
  return h(
    "section",
    { class: "desk paper", "aria-label": "The umpire's desk" },
    h("h2", { class: "kicker" }, "The umpire's desk"),
    h("ul", {}, view.seats.map(line)),
    h(
      "div",
      { class: "buttons" },
      h("button", { "data-key": "correct", onclick: correct }, "Correct a number"),
      h("button", { "data-key": "take-back", onclick: () => openTakeBack(chair, view.seats) }, "Take back"),
    ),
  );
}

/**
 * @param {View} view Of the seat that the umpire has taken.
 * @param {() => unknown} rise
 */
export function sittingInStrip(view, rise) {
  return h(
    "div",
    { class: "sitting-in" },
    h("p", {}, "Umpire, for ", h("b", {}, seatTitle(view, view.seat))),
    h("button", { "data-key": "rise", onclick: rise }, icon("back"), "Back to the desk"),
  );
}
