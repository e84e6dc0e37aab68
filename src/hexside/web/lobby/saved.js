/** Games in progress: resume, export, delete and import. */

import * as api from "../api.js";
import { CALL, notify } from "../club/calls.js";
import { holderOf, seatsOf } from "../club/people.js";
import { fill, h, keepingFocus } from "../dom.js";
import { confirmed } from "../parts/dialog.js";
import { emblem } from "../parts/icons.js";
import { complain } from "../parts/toast.js";
import { anyChair, deleteGame, exportSave, heldGames, inPocket, keepAll } from "../play/tickets.js";
import { ago, counted, listed, titled } from "../words.js";

/** @import { Catalogue, Saved } from "../types.js" */

const AT_FIRST = 3;
const LOOK_AGAIN_MS = 15_000;

/** @type {(id: string, seat: string) => boolean} */
const holds = (id, seat) => seat in inPocket(id, "tokens") || seat in inPocket(id, "passes");

/** @param {Saved} game Whether it is played by link, and waits for a seat that this browser has taken. */
function isCalling({ id, local, called }) {
  return !local && called.some((seat) => holds(id, seat));
}

/** @param {boolean} hosting */
async function fetchGames(hosting) {
  const found = (await Promise.all([heldGames(), hosting ? api.localGames() : []])).flat();
  const games = [...new Map(found.map((game) => [game.id, game])).values()];
  return games.sort((a, b) => Number(isCalling(b)) - Number(isCalling(a)) || b.updated.localeCompare(a.updated));
}

/**
 * @param {Catalogue} catalogue
 * @param {boolean} hosting
 * @param {AbortSignal} leaving
 */
export async function savedGames(catalogue, hosting, leaving) {
  const section = h("section", { class: "saved" });
  let games = await fetchGames(hosting);
  let all = false;

  function draw() {
    if (leaving.aborted) return;
    const calling = games.filter(isCalling).length;
    const shown = all ? games : games.slice(0, Math.max(AT_FIRST, calling));
    document.title = calling > 0 ? `${CALL} (${calling}) · Hexside` : "Hexside";
    section.hidden = games.length === 0;
    const lines = shown.map((game) => savedLine(game, catalogue, () => remove(game).catch(complain)));
    const more = h("button", { class: "link", "data-key": "all", onclick: showAll }, `Show all ${games.length}`);
    keepingFocus(section, () =>
      fill(section, h("h2", { class: "kicker" }, "Your games"), h("ul", {}, lines), shown.length < games.length && more),
    );
  }

  function showAll() {
    all = true;
    draw();
  }

  async function lookAgain() {
    const before = games;
    games = await fetchGames(hosting);
    const known = new Set(before.filter(isCalling).map(({ id }) => id));
    for (const game of games) if (isCalling(game) && !known.has(game.id)) notify(game.id, game);
    if (JSON.stringify(games) !== JSON.stringify(before)) draw();
  }

  /** @param {Saved} game */
  async function remove({ id, title, heading, local }) {
    const loss = local ? "It cannot be brought back." : "It will be gone for all of its players, for good.";
    if (!(await confirmed("Delete this game?", `${title}, ${heading}. ${loss}`, "Delete"))) return;
    await deleteGame(id);
    await lookAgain();
  }

  const timer = setInterval(() => (leaving.aborted ? clearInterval(timer) : lookAgain().catch(() => {})), LOOK_AGAIN_MS);
  draw();
  return section;
}

/** @param {Saved} game */
function whoPlays(game) {
  const party = { ...game, umpire: false };
  const seats = seatsOf(party);
  if (seats.length <= 2) {
    return seats.map((seat) => {
      const own = seat.player === "person" && holds(game.id, seat.id);
      const name = game.local ? titled(seat.player ?? "") : own ? "You" : holderOf(party, seat);
      return h("span", {}, emblem(seat.side, seat.title), h("bdi", {}, name));
    });
  }
  const people = seats.filter(({ player }) => player === "person").length;
  const kinds = [people > 0 && counted(people, "person", "people"), people < seats.length && "the computer"];
  return listed(kinds.flatMap((each) => each || []));
}

/**
 * @param {Saved} saved
 * @param {Catalogue} catalogue
 * @param {() => unknown} remove
 */
function savedLine(saved, { games }, remove) {
  const { id, scenario, title, heading, seats, names, called, result, updated, local } = saved;
  const sides = games.find((each) => each.id === api.gameOf(scenario))?.sides ?? {};
  const verdict = result && (result.winner ? `Won by the ${sides[result.winner] ?? titled(result.winner)}` : "A draw");
  const awaited = seats.filter((seat) => called.includes(seat.id)).map((seat) => names[seat.id] || seat.title);
  const calling = isCalling(saved);
  const turn = calling
    ? h("span", { class: "tag" }, "Your move")
    : !local && !result && h("span", {}, `Waiting for ${listed(awaited) || "the computer"}`);
  const save = () =>
    anyChair(id)
      .then(({ chair }) => exportSave(chair, scenario))
      .catch(complain);
  const open = { class: calling || (local && !result) ? "button primary" : "button", href: `#/game/${id}` };
  return h(
    "li",
    {},
    h("div", { class: "what" }, h("b", {}, title), turn, h("span", {}, `${verdict ?? heading} · ${ago(updated)}`)),
    h("div", { class: "who" }, whoPlays(saved)),
    h(
      "div",
      { class: "row" },
      h("a", { ...open, "data-key": id }, result ? "Review" : "Resume"),
      (local || result) && h("button", { "data-key": `export ${id}`, onclick: save }, "Export"),
      (local || "host" in inPocket(id, "hosted")) && h("button", { "data-key": `delete ${id}`, onclick: remove }, "Delete"),
    ),
  );
}

/** @param {File} file */
export async function openSave(file) {
  const tickets = await api.importSave(file);
  keepAll(tickets);
  location.hash = `#/game/${tickets.id}`;
}
