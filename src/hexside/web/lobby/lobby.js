/** The lobby: games in progress, and a shelf of games with their scenarios and lessons. */

import * as api from "../api.js";
import { h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { icon } from "../parts/icons.js";
import { counted } from "../words.js";
import { masthead } from "./masthead.js";
import { importButton, savedGames } from "./saved.js";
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
  const boxes = games.map((each) =>
    h(
      "a",
      { href: `#/games/${each.id}`, "aria-current": each === game && "page" },
      h("b", {}, each.title),
      h("span", {}, counted(each.scenarios.length, "scenario")),
    ),
  );
  root.replaceChildren(
    masthead(hosting && importButton()),
    h(
      "main",
      { class: "lobby" },
      saved,
      games.length > 1 && h("nav", { class: "shelf", "aria-label": "Games" }, boxes),
      box(game),
    ),
  );
}

/** @param {Game} game */
function box({ id, title, summary, credit, lessons, scenarios }) {
  const ways = lessons.map((lesson) =>
    h(
      "a",
      { class: "way", href: `#/lesson/${lesson.id}` },
      icon("play"),
      h("span", {}, h("b", {}, lesson.title), lesson.summary),
    ),
  );
  const rules = h(
    "a",
    { class: "way", href: `#/rules/${id}` },
    icon("book"),
    h("span", {}, h("b", {}, "Read the rules"), "Every rule and table, with its source."),
  );
  return h(
    "section",
    { class: "box" },
    h(
      "div",
      { class: "lid" },
      h("div", {}, h("h1", {}, title), h("p", { class: "summary" }, summary)),
      h("div", { class: "ways" }, ways, rules),
    ),
    h("h2", { class: "kicker" }, "Choose a scenario"),
    h("ul", { class: "scenarios" }, scenarios.map(scenarioCard)),
    h("p", { class: "credit" }, credit),
  );
}

/** @param {Scenario} scenario */
function scenarioCard({ id, title, summary, playable }) {
  return h(
    "li",
    {},
    h(
      "a",
      { class: "scenario-card paper", href: `#/scenario/${id}` },
      thumbnail(id),
      h("h3", {}, title, !playable && h("span", { class: "tag" }, "set-up only")),
      h("p", {}, summary),
    ),
  );
}
