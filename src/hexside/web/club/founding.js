/** Starting a game: at this screen alone, or with seats that are played by link. */

import * as api from "../api.js";
import { remember } from "../memory.js";
import { BY_LINK } from "../parts/seating.js";
import { Bookmarks } from "../play/bookmarks.js";
import { keep, keepAll, keyOf } from "../play/tickets.js";

/**
 * @param {import("../types.js").Order} order Its players may be `BY_LINK`.
 * @param {boolean} alone Whether one person plays all the seats at this screen.
 * @param {string} name The host's own.
 */
export async function startGame(order, alone, name) {
  const wanted = Object.entries(order.players);
  const local = wanted.every(([, player]) => player !== BY_LINK);
  const players = Object.fromEntries(wanted.map(([seat, player]) => [seat, player === BY_LINK ? "person" : player]));
  const tickets = await api.create({ ...order, players, local });
  const { id, seats, spectator, host } = tickets;
  remember(keyOf(id, "alone"), alone);
  for (const [seat] of wanted) new Bookmarks(id, seat).rewind();
  if (local) keepAll(tickets);
  else {
    keep(id, "hosted", { ...seats, spectator, host });
    for (const [seat] of wanted.filter(([, player]) => player === "person")) {
      const token = await new api.Chair(id, seat, seats[seat]).claim(name);
      keep(id, "tokens", { [seat]: token });
      // With a lone person there is nobody to ask, and the server says so.
      if (order.dice === "typed") await new api.Chair(id, seat, token).answer("typed-dice", true).catch(() => {});
    }
    remember(keyOf(id, "inviting"), true, "window");
  }
  location.hash = `#/game/${id}`;
}
