/** The workshop: what a pack holds for one game, the ways to add to it, and all the server's packs. */

import * as api from "../api.js";
import { fill, h, keepingFocus } from "../dom.js";
import { noteTrying } from "../editor/way-back.js";
import { keyForm } from "../lobby/key.js";
import { masthead } from "../lobby/masthead.js";
import { openSave } from "../lobby/saved.js";
import { shelf, way } from "../lobby/shelf.js";
import { recall, remember } from "../memory.js";
import { asked, confirmed } from "../parts/dialog.js";
import { download } from "../parts/files.js";
import { check } from "../parts/form.js";
import { complain } from "../parts/toast.js";
import { counted } from "../words.js";
import { acceptDrops, installButton } from "./installing.js";
import * as routes from "./routes.js";
import { openCorrecting, openNewScenario } from "./starting.js";

/** @import { Game, Page } from "../types.js" */
/** @import { Item, Pack } from "./types.js" */

/** @type {Page} */
export async function workshopPage(root, [id], leaving) {
  const [catalogue, { hosting }] = await Promise.all([api.catalogue(), api.about()]);
  const games = catalogue.games.filter(({ editable }) => editable);
  const game = games.find((each) => each.id === id) ?? games[0];
  const back = h("a", { class: "button", href: `#/games/${game.id}` }, "All scenarios");
  document.title = "Workshop · Hexside";
  noteTrying(null);
  if (!hosting) {
    const unlocked = () => (dispatchEvent(new HashChangeEvent("hashchange")), h("p"));
    const form = keyForm(unlocked, "On this server, only a host changes its charts, maps and scenarios.");
    return root.replaceChildren(masthead(back), h("main", { class: "locked" }, form));
  }
  const main = h("main", { class: "lobby workshop" });

  async function draw() {
    const packs = await routes.packs();
    const pack = packs.find((each) => each.id === recall("pack", "my-box")) ?? packs[0];
    /** @type {(deed: () => Promise<unknown>) => () => void} */
    const then = (deed) => () => deed().then(draw).catch(complain);
    keepingFocus(main, () =>
      fill(main, shelf(games, game, "workshop"), lid(game, pack), held(game, pack, then), packList(packs, pack, then)),
    );
  }

  await draw();
  root.replaceChildren(masthead(installButton(), back), main);
  acceptDrops(root, openSave, leaving);
}

/**
 * @param {Game} game
 * @param {Pack} pack
 */
function lid(game, pack) {
  const bench = new routes.Bench(pack.id, game.id);
  /** @type {(open: (bench: routes.Bench) => Promise<void>) => () => void} */
  const opening = (open) => () => open(bench).catch(complain);
  const summary =
    "Our maps and many of our numbers are reconstructions. If you own the box, put in the printed ones; or design something new.";
  return h(
    "section",
    { class: "lid" },
    h(
      "div",
      {},
      h("p", { class: "kicker" }, "Workshop"),
      h("h1", {}, game.title),
      h("p", { class: "summary" }, summary),
    ),
    h(
      "div",
      { class: "ways" },
      way("table", "Charts and counters", "Type the printed values over ours.", `#/charts/${pack.id}/${game.id}`),
      way("pencil", "Correct a map or a set-up", "Change one of our scenarios.", opening(openCorrecting)),
      way("plus", "New scenario", "From a blank map, a copy or a VASSAL module.", opening(openNewScenario)),
    ),
  );
}

/** @typedef {(deed: () => Promise<unknown>) => () => void} Then Makes a listener that draws the page again afterwards. */

/**
 * @param {Game} game
 * @param {Pack} pack
 * @param {Then} then
 */
function held(game, pack, then) {
  const items = pack.contents.filter((item) => item.game === game.id);
  return h(
    "section",
    { class: "saved held" },
    h("h2", { class: "kicker" }, `In ${pack.title}`),
    items.length === 0 && h("p", { class: "empty" }, "Nothing yet for this game. Your work is saved here as you go."),
    h(
      "ul",
      {},
      items.map((item) => itemLine(item, pack, then)),
    ),
  );
}

/**
 * @param {Item} item
 * @param {Pack} pack
 * @param {Then} then
 */
function itemLine({ game, path, title, replaces, scenario, draft }, pack, then) {
  const [folder, file] = path.split("/");
  const map = folder === "maps" ? `/${file.replace(/\.toml$/, "")}` : "";
  const href = file ? scenario && `#/editor/${pack.id}/${game}/${scenario}${map}` : `#/charts/${pack.id}/${game}`;
  const [verb, loss] = replaces ? ["Go back to ours", "Your changes to it"] : ["Delete", "It"];
  const remove = then(async () => {
    if (await confirmed(`${verb}?`, `${title}. ${loss} cannot be brought back.`, verb)) {
      await new routes.Bench(pack.id, game).remove(path);
    }
  });
  const playable = folder === "scenarios" && !draft && pack.in_use;
  return h(
    "li",
    {},
    h(
      "div",
      { class: "what" },
      h("b", {}, title),
      draft && h("span", { class: "tag" }, "draft"),
      replaces && h("span", {}, "in place of ours"),
    ),
    h(
      "div",
      { class: "row" },
      playable && h("a", { class: "button primary", href: `#/scenario/${game}/${scenario}` }, "Play"),
      href && h("a", { class: "button", href }, "Edit"),
      file && h("button", { onclick: remove }, verb),
    ),
  );
}

/**
 * @param {Pack[]} packs
 * @param {Pack} current
 * @param {Then} then
 */
function packList(packs, current, then) {
  const create = then(async () => {
    const title = await asked("New pack", "Title", "Create");
    if (title) remember("pack", (await routes.create(title)).id);
  });
  const advice =
    "A pack is how your work travels: export it, and a friend drops it on their lobby. New games use every pack that is in use; where two have the same thing, the lower in this list counts.";
  return h(
    "section",
    { class: "saved packs" },
    h("h2", { class: "kicker" }, "Packs"),
    h("p", { class: "note" }, advice),
    h(
      "ul",
      {},
      packs.map((pack) => packLine(pack, pack === current, then)),
    ),
    h("button", { class: "link", onclick: create }, "Start a new pack"),
  );
}

/**
 * @param {Pack} pack
 * @param {boolean} current
 * @param {Then} then
 */
function packLine({ id, title, author, summary, in_use: inUse, stored, contents }, current, then) {
  const save = then(async () => download(await routes.zip(id), `${id}.zip`));
  const remove = then(async () => {
    const loss = `${title}, with all that is in it. It cannot be brought back, but games in progress will go on.`;
    if (await confirmed("Delete this pack?", loss, "Delete")) await routes.remove(id);
  });
  const box = h("input", { type: "checkbox", checked: inUse, disabled: !stored, "data-key": `use ${id}` });
  box.addEventListener(
    "change",
    then(() => routes.use(id, box.checked)),
  );
  const facts = [`${id}.zip`, counted(contents.length, "item"), author && `by ${author}`, summary].filter(Boolean);
  return h(
    "li",
    { "data-pack": id, "aria-current": current && "true" },
    h(
      "div",
      { class: "what" },
      h("b", {}, title),
      current && h("span", { class: "tag" }, "you are working here"),
      h("span", {}, facts.join(" · ")),
    ),
    check(box, "In use"),
    h(
      "div",
      { class: "row" },
      !current && h("button", { onclick: then(async () => remember("pack", id)) }, "Work here"),
      h("button", { disabled: !stored, "data-key": `export ${id}`, onclick: save }, "Export"),
      h("button", { disabled: !stored, onclick: remove }, "Delete"),
    ),
  );
}
