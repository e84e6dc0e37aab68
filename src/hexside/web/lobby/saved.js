/** Games in progress: resume, export, delete and import. */

import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { confirmed, openDialog } from "../parts/dialog.js";
import { emblem } from "../parts/icons.js";
import { complain, messageOf } from "../parts/toast.js";
import { anyChair, deleteGame, enter, exportSave, passFor } from "../play/tickets.js";
import { ago, counted, listed, titled } from "../words.js";

/** @import { Catalogue, Saved } from "../types.js" */

const AT_FIRST = 3;

/**
 * @param {Saved[]} games
 * @param {Catalogue} catalogue
 */
export function savedGames(games, catalogue) {
  const section = h("section", { class: "saved" });
  let all = false;

  function draw() {
    section.hidden = games.length === 0;
    const shown = all ? games : games.slice(0, AT_FIRST);
    fill(
      section,
      h("h2", { class: "kicker" }, "Your games"),
      h(
        "ul",
        {},
        shown.map((game) => savedLine(game, catalogue, () => remove(game).catch(complain))),
      ),
      shown.length < games.length && h("button", { class: "link", onclick: showAll }, `Show all ${games.length}`),
    );
  }

  function showAll() {
    all = true;
    draw();
  }

  /** @param {Saved} game */
  async function remove(game) {
    if (!(await confirmed("Delete this game?", `${game.title}, ${game.heading}. It cannot be brought back.`, "Delete")))
      return;
    await deleteGame(game.id);
    games = games.filter((other) => other !== game);
    draw();
  }

  draw();
  return section;
}

/**
 * @param {Saved} saved
 * @param {Catalogue} catalogue
 * @param {() => unknown} remove
 */
function savedLine({ id, scenario, title, heading, players, result, updated }, { games }, remove) {
  const game = games.find((each) => each.id === api.gameOf(scenario));
  const seats = game?.scenarios.find((each) => each.id === scenario)?.seats ?? [];
  const people = Object.values(players).filter((player) => player === "person").length;
  const all = Object.keys(players).length;
  const who =
    all > 2 || all !== seats.length
      ? listed(
          [people > 0 && counted(people, "person", "people"), people < all && "the computer"].flatMap(
            (each) => each || [],
          ),
        )
      : seats.map((seat) => h("span", {}, emblem(seat.side, seat.title), titled(players[seat.id] ?? "person")));
  const state = !result
    ? heading
    : result.winner
      ? `Won by the ${game?.sides[result.winner] ?? titled(result.winner)}`
      : "A draw";
  const save = () =>
    anyChair(id)
      .then(({ chair }) => exportSave(chair, scenario))
      .catch(complain);
  return h(
    "li",
    {},
    h("div", { class: "what" }, h("b", {}, title), h("span", {}, `${state} · ${ago(updated)}`)),
    h("div", { class: "who" }, who),
    h(
      "div",
      { class: "row" },
      h("a", { class: result ? "button" : "button primary", href: `#/game/${id}` }, result ? "Review" : "Resume"),
      !passFor(id) && [h("button", { onclick: save }, "Export"), h("button", { onclick: remove }, "Delete")],
    ),
  );
}

export function importButton() {
  const chooser = h("input", { type: "file", hidden: true, onchange: load });
  async function load() {
    const [file] = chooser.files ?? [];
    if (!file) return;
    try {
      enter(await api.importSave(file));
    } catch (error) {
      const cause = h("p", { role: "alert" }, messageOf(error));
      openDialog(
        "This file did not open",
        "question",
        h("p", {}, h("b", {}, file.name)),
        cause,
        h("p", { class: "note" }, "The file is unchanged."),
      );
    }
    chooser.value = "";
  }
  return [h("button", { onclick: () => chooser.click() }, "Import a save"), chooser];
}
