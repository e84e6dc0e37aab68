/** What one player has asked of the others, above the prompt until it is answered. */

import { h } from "../dom.js";
import { complain } from "../parts/toast.js";
import { listed, seatTitle } from "../words.js";

/** @import { Company } from "../play/company.js" */
/** @import { Matter, View } from "../types.js" */

/** @type {Record<Matter, {asks: string, asked: string, help: string, yes: string, no: string}>} */
const WORDS = {
  "take-back": {
    asks: "to take back their last action",
    asked: "You have asked to take back your last action.",
    help: "All that followed it goes too, and any dice are rolled afresh.",
    yes: "Allow it",
    no: "Refuse",
  },
  resignation: {
    asks: "your side to resign",
    asked: "You have asked your side to resign.",
    help: "The game ends if all of its players agree.",
    yes: "Resign",
    no: "Play on",
  },
  "typed-dice": {
    asks: "that players roll their own dice and type them in",
    asked: "",
    help: "That takes trust, so everyone must agree. Otherwise the server rolls.",
    yes: "Agree",
    no: "Let the server roll",
  },
};

/**
 * @param {View} view
 * @param {Company} company It answers for all of its seats at once.
 */
export function requestCards(view, company) {
  return view.requests.map(({ matter, by, waiting }) => {
    const words = WORDS[matter];
    const here = waiting.filter((seat) => seat in company.tokens);
    const own = by !== "host" && by in company.tokens;
    /**
     * @param {string[]} seats
     * @param {boolean} agree
     */
    const answer = (seats, agree) => async () => {
      try {
        for (const seat of seats) await company.chair(seat).answer(matter, agree);
      } catch (error) {
        complain(error);
      }
    };
    const who = by === "host" ? "The host" : view.names[by] || `The player of “${seatTitle(view, by)}”`;
    const others = listed(waiting.map((seat) => view.names[seat] || seatTitle(view, seat)));
    return h(
      "section",
      { class: "request paper", "aria-label": "A request", "aria-live": "polite" },
      h("p", { class: "asked" }, own && here.length === 0 ? words.asked : `${who} asks ${words.asks}.`),
      h("p", { class: "note" }, here.length > 0 ? words.help : `Waiting for ${others}.`),
      h(
        "div",
        { class: "row" },
        here.length > 0
          ? [
              h("button", { class: "primary", onclick: answer(here, true) }, words.yes),
              h("button", { onclick: answer([here[0]], false) }, words.no),
            ]
          : own && h("button", { onclick: answer([by], false) }, "Withdraw it"),
      ),
    );
  });
}
