/** Who is at this screen: the people whose seats it holds, and perhaps the umpire. */

import { recall, remember } from "../memory.js";
import { keyOf, passFor } from "./tickets.js";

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
    /** It came by a link, and holds that seat alone. */
    this.guest = Boolean(passFor(id));
  }

  /** The seats that the computer does not play, and that this screen has a token for. */
  get invited() {
    return [...this.view.seats, UMPIRE].filter(({ id, player }) => id in this.tokens && player === "person");
  }

  /** @returns {string[]} The seats whose players have taken their links. */
  get away() {
    return this.guest ? [] : recall(keyOf(this.id, "away"), []);
  }

  /**
   * @param {string} seat
   * @param {boolean} away
   */
  send(seat, away) {
    const others = this.away.filter((id) => id !== seat);
    remember(keyOf(this.id, "away"), (away ? [...others, seat] : others).sort());
  }

  get present() {
    return this.invited.filter(({ id }) => !this.away.includes(id));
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
    const { present, invited } = this;
    return present.length === 0 ? invited.length > 0 : present.length > 1 && !this.alone;
  }
}
