/** Shows the page that the address names. */

import { h } from "./dom.js";
import { lessonPage } from "./lesson/lesson.js";
import { lobbyPage } from "./lobby/lobby.js";
import { masthead } from "./lobby/masthead.js";
import { scenarioPage } from "./lobby/scenario.js";
import { studyPage } from "./lobby/study.js";
import { messageOf } from "./parts/toast.js";
import { gamePage, seatPage } from "./play/game.js";
import { rulesPage } from "./rules/rules.js";

/** @import { Page } from "./types.js" */

/** @type {Map<string, Page>} */
const PAGES = new Map([
  ["", lobbyPage],
  ["games", lobbyPage],
  ["scenario", scenarioPage],
  ["study", studyPage],
  ["game", gamePage],
  ["seat", seatPage],
  ["lesson", lessonPage],
  ["rules", rulesPage],
]);

let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();

  // Each visit has a root of its own, so that a slow page cannot draw over the one that followed it.
  const root = h("div", { id: "page" }, h("p", { class: "loading", role: "status" }, "Setting up…"));
  document.getElementById("page")?.replaceWith(root);
  document.title = "Hexside";
  try {
    const [name = "", ...path] = location.hash.replace(/^#\/?/, "").split("/").map(decodeURIComponent);
    const page = PAGES.get(name);
    if (!page) throw new Error("There is no such page.");
    await page(root, path, signal);
  } catch (error) {
    root.replaceChildren(masthead(), failure(error));
  }
}

/** @param {unknown} error */
function failure(error) {
  return h(
    "main",
    { class: "failure paper" },
    h("h1", {}, "This page did not open"),
    h("p", { role: "alert" }, messageOf(error)),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: "#/" }, "Go to the lobby"),
      h("button", { onclick: route }, "Try again"),
    ),
  );
}

// The second click of a double click would land on whichever button took the first one's place.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target instanceof Element && event.target.closest("button:not(.repeats)")) {
      swallow(event);
    }
  },
  { capture: true },
);

// Likewise Enter, held a moment too long, would answer the next prompt, or confirm an attack unread.
document.addEventListener(
  "keydown",
  (event) => {
    if (event.repeat && event.key === "Enter") swallow(event);
  },
  { capture: true },
);

/** @param {Event} event */
function swallow(event) {
  event.stopPropagation();
  event.preventDefault();
}

addEventListener("hashchange", route);
route();
