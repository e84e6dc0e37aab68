/** One seat's WebSocket, which connects again by itself for as long as it is wanted. */

import { Refused } from "../api.js";
import { LAPSED, tokensFor } from "./tickets.js";

/** @import { Chair } from "../api.js" */
/** @import { Update, View } from "../types.js" */

const BAD_TOKEN = 4401;
const RETRY_MS = [200, 400, 800, 1500];

/**
 * @typedef {object} Listener
 * @property {(update: Update, first: boolean) => void} update `first` is true of the first on each connection.
 * @property {() => void} lost
 * @property {(error: Error) => void} ended The game is no longer there to connect to.
 */

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #wanted = true;

  /**
   * @param {Chair} chair
   * @param {Listener} listener
   */
  constructor(chair, listener) {
    this.chair = chair;
    this.listener = listener;
    this.#connect();
  }

  /** Starts again from the server's own state. */
  refresh() {
    this.#hangUp();
    this.#connect();
  }

  close() {
    this.#wanted = false;
    this.#hangUp();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    // Closing a socket that is still opening puts an error on the console; its `onopen` closes it instead.
    if (socket?.readyState === WebSocket.OPEN) socket.close();
  }

  #connect() {
    if (!this.#wanted) return;
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}/api/games/${encodeURIComponent(this.chair.game)}/live`);
    this.#socket = socket;
    /** @type {View | null} */
    let last = null;
    socket.onopen = () =>
      socket === this.#socket
        ? socket.send(JSON.stringify({ token: this.chair.token, as: this.chair.as, patches: true }))
        : socket.close();
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      this.#failures = 0;
      const { view, patch, ...news } = JSON.parse(data);
      const first = !last;
      last = view ?? patched(last, patch);
      this.listener.update({ view: last, ...news }, first);
    };
    socket.onclose = ({ code }) => socket === this.#socket && this.#recover(code);
  }

  /** @param {number} code */
  async #recover(code) {
    const { chair, listener } = this;
    listener.lost();
    try {
      if (code === BAD_TOKEN) chair.token = (await tokensFor(chair.game, true))[chair.holder];
      if (!chair.token) throw new Refused(401, LAPSED);
    } catch (error) {
      if (error instanceof Refused && error.status >= 400 && error.status < 500) {
        return this.#wanted && listener.ended(error);
      }
    }
    this.#timer = setTimeout(() => this.#connect(), RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
  }
}

/**
 * @param {any} view
 * @param {Record<string, any>} patch The keys that have changed. A number in a list is an item's place in the old list.
 * @returns {View}
 */
function patched(view, patch) {
  for (const key of ["pieces", "overlays"]) {
    patch[key] &&= patch[key].map((/** @type {unknown} */ item) => (typeof item === "number" ? view[key][item] : item));
    patch[key] ??= view[key];
  }
  return { ...view, ...patch };
}
