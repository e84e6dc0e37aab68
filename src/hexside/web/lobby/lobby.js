/** The lobby: games in progress, and a shelf of games with their scenarios and lessons. */

import * as api from "../api.js";
import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { fileButton } from "../parts/files.js";
import { acceptDrops } from "../workshop/installing.js";
import { masthead } from "./masthead.js";
import { openSave, savedGames } from "./saved.js";
import { packNote, shelf, way } from "./shelf.js";
import { thumbnail } from "./thumbnail.js";

/** @import { Game, Page, Scenario } from "../types.js" */

/** @type {Page} */
export async function lobbyPage(root, [wanted], leaving) {
  const [catalogue, { hosting }] = await Promise.all([api.catalogue(), api.about()]);
  const saved = await savedGames(catalogue, hosting, leaving);
  const { games } = catalogue;
  const id = wanted || recall("shelf", "");
  if (wanted && !games.some((each) => each.id === wanted)) throw new Error(`There is no game called ${wanted}.`);
  // A newcomer is shown a game that has a lesson.
  const game = games.find((each) => each.id === id) ?? games.find(({ lessons }) => lessons.length > 0) ?? games[0];
  if (!game) throw new Error("No game is installed.");
  remember("shelf", game.id);
  const workshop = game.editable && h("a", { class: "button", href: `#/workshop/${game.id}` }, "Workshop");
  root.replaceChildren(
    masthead(workshop, hosting && fileButton("Import a save", null, openSave)),
    h("main", { class: "lobby" }, saved, shelf(games, game, "games"), box(game)),
  );
  if (hosting) acceptDrops(root, openSave, leaving);
}

/** @param {Game} game */
function box({ id, title, summary, credit, lessons, scenarios, packs }) {
  const ways = lessons.map((lesson) => way("play", lesson.title, lesson.summary, `#/lesson/${lesson.id}`));
  const rules = way("book", "Read the rules", "Every rule and table, with its source.", `#/rules/${id}`);
  return h(
    "section",
    { class: "box" },
    h(
      "div",
      { class: "lid" },
      h("div", {}, h("h1", {}, title), h("p", { class: "summary" }, summary), packNote(packs)),
      h("div", { class: "ways" }, ways, rules),
    ),
    h("h2", { class: "kicker" }, "Choose a scenario"),
    h("ul", { class: "scenarios" }, scenarios.map(scenarioCard)),
    h("p", { class: "credit" }, credit),
  );
}

/** @param {Scenario} scenario */
function scenarioCard({ id, title, summary, playable, pack }) {
  return h(
    "li",
    {},
    h(
      "a",
      { class: "scenario-card paper", href: `#/scenario/${id}` },
      thumbnail(id),
      h(
        "h3",
        {},
        title,
        !playable && h("span", { class: "tag" }, "set-up only"),
        pack && h("span", { class: "tag" }, pack),
      ),
      h("p", {}, summary),
    ),
  );
}
