/** Who holds each seat of a game by link. */

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { field } from "../parts/form.js";
import { emblem } from "../parts/icons.js";
import { UMPIRE } from "../play/company.js";

/** @import { Seat } from "../types.js" */

/** @typedef {{seats: Seat[], names: Record<string, string>, umpire: boolean, players?: Record<string, string>}} Party */

const LONGEST_NAME = 40;

/** @param {Party} party Its seats, each with its player, and the umpire's last. */
export function seatsOf({ seats, players, umpire }) {
  const seated = seats.map((seat) => ({ ...seat, player: players?.[seat.id] ?? seat.player }));
  return umpire ? [...seated, UMPIRE] : seated;
}

/**
 * @param {Party} party
 * @param {Seat} seat
 */
export function holderOf({ names }, { id, player }) {
  if (player !== "person") return "The computer";
  return id in names ? names[id] || "Taken" : "Not taken yet";
}

/**
 * @param {Party} party
 * @param {string} own The reader's role.
 */
export function roster(party, own) {
  /** @param {Seat} seat */
  const line = (seat) =>
    h(
      "li",
      {},
      h("b", {}, emblem(seat.side), seat.title),
      h("bdi", {}, seat.id === own && seat.player === "person" ? "You" : holderOf(party, seat)),
    );
  return h("ul", { class: "roster", "aria-label": "Who is playing" }, seatsOf(party).map(line));
}

/** The player's name, which this browser remembers from game to game. */
export function nameField() {
  const input = h("input", { value: recall("name", ""), maxlength: LONGEST_NAME, autocomplete: "nickname" });
  function read() {
    remember("name", input.value);
    return input.value;
  }
  return { element: field("Your name", input), read };
}
