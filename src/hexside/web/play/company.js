/** Who is at this screen: the people whose seats it holds, and perhaps the umpire. */

import { Chair } from "../api.js";
import { recall, remember } from "../memory.js";
import { meetSides } from "../sides.js";
import { inPocket, keyOf } from "./tickets.js";

/** @import { Seat, View } from "../types.js" */

/** @type {Seat} */
export const UMPIRE = { id: "umpire", side: "", title: "Umpire", player: "person" };

export class Company {
  /**
   * @param {string} id The game's.
   * @param {Record<string, string>} tokens
   * @param {View} view The latest from any seat. Only what all seats know is read from it.
   */
  constructor(id, tokens, view) {
    this.id = id;
    this.tokens = tokens;
    this.view = view;
    meetSides(Object.keys(view.sides));
  }

  /** Whether this browser hands out the game's links. */
  get hosting() {
    return "host" in inPocket(this.id, "hosted");
  }

  /** @param {string} role One that this screen has a token for. */
  chair(role) {
    return new Chair(this.id, role, this.tokens[role]);
  }

  /** The seats that the computer does not play, and that this screen has a token for. */
  get present() {
    return [...this.view.seats, UMPIRE].filter(({ id, player }) => id in this.tokens && player === "person");
  }

  get players() {
    return this.present.filter((seat) => seat !== UMPIRE);
  }

  /** Those present who must decide. */
  get due() {
    return this.players.filter(({ id }) => this.view.waiting.includes(id));
  }

  /** Whether one person plays every seat that is present. */
  get alone() {
    return recall(keyOf(this.id, "alone"), false);
  }

  set alone(alone) {
    remember(keyOf(this.id, "alone"), alone);
  }

  /** Whether a seat's table is shown only once its player has asked for it. */
  get secretive() {
    return this.present.length > 1 && !this.alone;
  }
}

/**
 * @param {View} view
 * @param {string} seat
 */
export function isPerson(view, seat) {
  return view.seats.some(({ id, player = "person" }) => id === seat && player === "person");
}
