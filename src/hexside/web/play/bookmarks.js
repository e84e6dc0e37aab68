/** Two places in a seat's log: how far its player has watched, and where they last decided something. */

import { recall, remember } from "../memory.js";
import { keyOf } from "./tickets.js";

/** @typedef {"watched" | "decided"} Mark */

export class Bookmarks {
  /**
   * @param {string} game
   * @param {string} seat
   */
  constructor(game, seat) {
    this.key = keyOf(game, `bookmarks:${seat}`);
  }

  /** @returns {Partial<Record<Mark, number>>} */
  get #marks() {
    return recall(this.key, {});
  }

  /**
   * In a game that was begun elsewhere, a mark starts at the log's end.
   * @param {Mark} mark
   * @param {number} end
   */
  read(mark, end) {
    if (this.#marks[mark] === undefined) this.move(mark, end);
    return Math.min(this.#marks[mark] ?? end, end);
  }

  /**
   * @param {Mark} mark
   * @param {number} place
   */
  move(mark, place) {
    remember(this.key, { ...this.#marks, [mark]: place });
  }

  /** For a new game, in which the computer may be under way before the table is laid. */
  rewind() {
    remember(this.key, { watched: 0, decided: 0 });
  }
}
