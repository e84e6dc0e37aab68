/** The tokens that this browser keeps for each game, so that its tabs share them. */

import * as api from "../api.js";
import { forget, keysFrom, recall, remember } from "../memory.js";
import { download } from "../parts/files.js";

/** @import { Saved, Tickets } from "../types.js" */

/**
 * `tokens` has the seats of the screen that made the game; `passes`, what came by link; and `hosted`, what the host
 * hands out, with the host's own token.
 * @typedef {"tokens" | "passes" | "hosted"} Pocket
 */
/** @type {Pocket[]} */
const POCKETS = ["tokens", "passes", "hosted"];
/** So many games' tokens fit in one request. */
const AT_ONCE = 100;

export const LAPSED = "This link no longer opens a seat. Ask the host for a new one.";
const NO_SEAT = "This browser has no seat at that game. Open your link to it here.";

/**
 * @param {string} id
 * @param {string} what
 */
export const keyOf = (id, what) => `game:${id}:${what}`;

/** @type {(id: string, pocket: Pocket) => Record<string, string>} By role. */
export const inPocket = (id, pocket) => recall(keyOf(id, pocket), {});

/** @param {string} id */
const allTokens = (id) => POCKETS.flatMap((pocket) => Object.values(inPocket(id, pocket)));

/**
 * @param {string} id
 * @param {Pocket} pocket
 * @param {Record<string, string>} tokens
 */
export function keep(id, pocket, tokens) {
  remember(keyOf(id, pocket), { ...inPocket(id, pocket), ...tokens });
}

/** @param {Tickets} tickets Of a game that is played at this screen. */
export function keepAll({ id, seats, spectator, host }) {
  keep(id, "tokens", seats);
  keep(id, "hosted", { spectator, host });
}

/**
 * Holds this window to the one role that its link was for.
 * @param {string} id
 * @param {string} role
 * @param {string} token
 */
export function keepPass(id, role, token) {
  keep(id, role === "host" ? "hosted" : "passes", { [role]: token });
  if (role !== "host") remember(keyOf(id, "role"), role, "window");
}

/**
 * Puts a replaced link's token wherever the old one was.
 * @param {api.Chair} chair
 * @param {string} token
 */
export function exchange({ game, holder, token: old }, token) {
  for (const pocket of POCKETS) if (inPocket(game, pocket)[holder] === old) keep(game, pocket, { [holder]: token });
}

/** @returns {Promise<Saved[]>} The games that this browser's tokens still open. */
export async function heldGames() {
  const ids = [...new Set(keysFrom("game:").map((key) => key.split(":")[1]))];
  const found = [];
  for (let from = 0; from < ids.length; from += AT_ONCE) {
    const some = ids.slice(from, from + AT_ONCE);
    found.push(...(await api.myGames(Object.fromEntries(some.map((id) => [id, allTokens(id)])))));
  }
  return found.filter(({ roles }) => roles?.some(Boolean));
}

/**
 * Forgets the tokens that have been claimed elsewhere, or replaced.
 * @param {string} id
 * @returns {Promise<Saved | undefined>} The game, if any token is left.
 */
export async function dropLapsed(id) {
  const tokens = allTokens(id);
  const [game] = await api.myGames({ [id]: tokens });
  // The server may have been started on the wrong database, and the tokens be good again tomorrow.
  if (!game) throw new api.Refused(404, "There is no such game on this server.");
  const lapsed = new Set(tokens.filter((_, place) => !game.roles?.[place]));
  for (const pocket of lapsed.size > 0 ? POCKETS : []) {
    const good = Object.entries(inPocket(id, pocket)).filter(([, token]) => !lapsed.has(token));
    remember(keyOf(id, pocket), Object.fromEntries(good));
  }
  return lapsed.size < new Set(tokens).size ? game : undefined;
}

/**
 * The roles that this window plays, with their tokens.
 * @param {string} id
 * @param {boolean} [refused] The server has just refused one of them.
 * @returns {Promise<Record<string, string>>}
 */
export async function tokensFor(id, refused = false) {
  if (refused) await dropLapsed(id);
  const [tokens, passes, { host }] = POCKETS.map((pocket) => inPocket(id, pocket));
  const role = recall(keyOf(id, "role"), "", "window");
  if (role in passes) return { [role]: passes[role] };
  const held = [tokens, passes].find((each) => Object.keys(each).length > 0) ?? (host && { host });
  if (held) return held;
  keepAll(
    await api.resume(id).catch((error) => {
      throw api.isUnwelcome(error) ? new api.Refused(403, refused ? LAPSED : NO_SEAT) : error;
    }),
  );
  return inPocket(id, "tokens");
}

/** @param {string} id Any seat of the game, and what it sees. */
export async function anyChair(id) {
  /** @param {boolean} refused */
  const look = async (refused) => {
    const chair = new api.Chair(id, ...Object.entries(await tokensFor(id, refused))[0]);
    return { chair, view: await chair.view() };
  };
  return look(false).catch((error) => (error.status === 401 ? look(true) : Promise.reject(error)));
}

/** @param {string} id */
export async function deleteGame(id) {
  await dropLapsed(id);
  await api.remove(id, inPocket(id, "hosted").host);
  forget(keyOf(id, ""));
}

/**
 * @param {api.Chair} chair
 * @param {string} scenario
 */
export async function exportSave(chair, scenario) {
  download(await chair.save(), `${scenario.replaceAll("/", "-")}-${new Date().toISOString().slice(0, 10)}.json`);
}
