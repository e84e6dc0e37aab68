/** Shows the page that the address names. */

import * as api from "./api.js";
import { h } from "./dom.js";
import { masthead } from "./lobby/masthead.js";
import { expectMap } from "./map/tiles.js";
import { remember } from "./memory.js";
import { messageOf } from "./parts/toast.js";
import "./repeats.js";

/** @import { Page } from "./types.js" */

/** @type {Map<string, (path: string[]) => Promise<Page>>} A page's code is fetched when it is first wanted. */
const PAGES = new Map([
  ["", async () => (await import("./lobby/lobby.js")).lobbyPage],
  ["games", async () => (await import("./lobby/lobby.js")).lobbyPage],
  ["scenario", async () => (await import("./lobby/scenario.js")).scenarioPage],
  ["study", study],
  ["game", async () => (await import("./play/game.js")).gamePage],
  ["seat", seat],
  ["key", key],
  ["lesson", async () => (await import("./lesson/lesson.js")).lessonPage],
  ["rules", async () => (await import("./rules/rules.js")).rulesPage],
  ["workshop", async () => (await import("./workshop/workshop.js")).workshopPage],
  ["charts", async () => (await import("./workshop/charts.js")).chartsPage],
  ["editor", async () => (await import("./editor/editor.js")).editorPage],
]);

/** @param {string[]} path A large map is sent for at once, to come with the code and not after it. */
async function study(path) {
  Promise.allSettled([api.board(path.join("/")).then(expectMap), api.opening(path.join("/")), api.catalogue()]);
  return (await import("./lobby/study.js")).studyPage;
}

/** @param {string[]} path The link's token leaves the address before anything else is done. */
async function seat([id]) {
  history.replaceState(null, "", `#/seat/${id}`);
  return (await import("./club/claim.js")).seatPage;
}

/** @param {string[]} path The server opens the lobby with the host's key, which must not stay in the address either. */
async function key(path) {
  remember("key", path.join("/"));
  history.replaceState(null, "", "#/");
  const { lobbyPage } = await import("./lobby/lobby.js");
  return /** @type {Page} */ ((root, _, leaving) => lobbyPage(root, [], leaving));
}

let visit = new AbortController();
/** A page's code did not come, and the browser will not ask for it again without a reload. */
let stranded = false;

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
    const page = await PAGES.get(name)?.(path).catch(() => {
      stranded = true;
      throw new Error(api.SILENCE);
    });
    if (!page) throw new Error("There is no such page.");
    if (!signal.aborted) await page(root, path, signal);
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
      h("button", { onclick: () => (stranded ? location.reload() : route()) }, "Try again"),
    ),
  );
}

addEventListener("hashchange", route);
route();
