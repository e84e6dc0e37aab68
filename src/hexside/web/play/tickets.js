/** The seats' tokens, which this browser keeps so that its tabs share them. */

import * as api from "../api.js";
import { forget, recall, remember } from "../memory.js";

/** @import { Tickets } from "../types.js" */

/**
 * @param {string} id
 * @param {string} what
 */
export const keyOf = (id, what) => `game:${id}:${what}`;

/** @param {Tickets} tickets Of a game that was just made or imported. */
export function enter({ id, seats }) {
  remember(keyOf(id, "tokens"), seats);
  location.hash = `#/game/${id}`;
}

export const LAPSED = "This link no longer opens a seat. Ask for a new one.";

/**
 * Holds a window that came by a link to that one seat; and the whole browser too, unless it has the game's other seats.
 * @param {string} id
 * @param {string} seat
 * @param {string} token
 */
export function keepPass(id, seat, token) {
  remember(keyOf(id, "pass"), { [seat]: token }, "window");
  if (!recall(keyOf(id, "tokens"), null)) remember(keyOf(id, "last-pass"), { [seat]: token });
}

/**
 * @param {string} id
 * @returns {Record<string, string> | null}
 */
export function passFor(id) {
  return recall(keyOf(id, "pass"), null, "window") ?? recall(keyOf(id, "last-pass"), null);
}

/**
 * @param {string} id
 * @param {string} [refused] A token that the server no longer takes.
 */
export async function tokensFor(id, refused) {
  const pass = passFor(id);
  if (pass && refused) throw new api.Refused(401, LAPSED);
  if (pass) return pass;
  /** @type {Record<string, string>} */
  const known = recall(keyOf(id, "tokens"), {});
  const tokens = Object.values(known);
  if (tokens.length > 0 && !(refused && tokens.includes(refused))) return known;
  const { seats } = await api.resume(id);
  remember(keyOf(id, "tokens"), seats);
  return seats;
}

/** @param {string} id Any seat of the game, and what it sees. */
export async function anyChair(id) {
  /** @param {string} [refused] */
  const sit = async (refused) => new api.Chair(id, ...Object.entries(await tokensFor(id, refused))[0]);
  let chair = await sit();
  const view = await chair.view().catch(async (error) => {
    if (!(error instanceof api.Refused) || ![401, 403].includes(error.status)) throw error;
    chair = await sit(chair.token);
    return chair.view();
  });
  return { chair, view };
}

/** @param {string} id */
export async function deleteGame(id) {
  const tokens = (await api.resume(id)).seats;
  await new api.Chair(id, ...Object.entries(tokens)[0]).remove();
  forget(keyOf(id, ""));
}

/**
 * @param {api.Chair} chair
 * @param {string} scenario
 */
export async function exportSave(chair, scenario) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await chair.save());
  link.download = `${scenario.replaceAll("/", "-")}-${new Date().toISOString().slice(0, 10)}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
