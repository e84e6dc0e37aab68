/** The ways to the rules: a page of their own, and a dialog over the table. */

import * as api from "../api.js";
import { h } from "../dom.js";
import { masthead } from "../lobby/masthead.js";
import { openDialog } from "../parts/dialog.js";
import { complain } from "../parts/toast.js";
import { rulebookView } from "./rulebook.js";

/** @import { Page } from "../types.js" */

/** @type {Page} */
export async function rulesPage(root, [id, rule]) {
  const [book, { games }] = await Promise.all([api.rulebook(id), api.catalogue()]);
  const title = `${games.find((game) => game.id === api.unpinned(id))?.title ?? id}: rules`;
  const { body, open } = rulebookView(book);
  document.title = `${title} · Hexside`;
  root.replaceChildren(
    masthead(h("a", { class: "button", href: `#/games/${api.unpinned(id)}` }, "All scenarios")),
    h("main", { class: "rules-page paper" }, h("h1", {}, title), body),
  );
  if (rule) open(rule);
}

/**
 * @param {string} game
 * @param {string} [rule]
 */
export async function openRules(game, rule) {
  try {
    const { body, open } = rulebookView(await api.rulebook(game));
    const href = ["#/rules", ...[game, rule ?? ""].map(encodeURIComponent)].join("/");
    const apart = h("a", { href, target: "_blank" }, "Open in a new tab");
    openDialog("Rules", "rules-dialog", body).querySelector("h2")?.after(apart);
    if (rule) open(rule);
  } catch (error) {
    complain(error);
  }
}

/**
 * @param {string} game
 * @param {string | null | undefined} rule
 */
export function ruleLink(game, rule) {
  if (!rule) return null;
  const attributes = { type: "button", class: "link rule-link", "data-rule": rule, title: "Read the rule" };
  return h(
    "button",
    { ...attributes, onclick: () => openRules(game, rule) },
    /\d/.test(rule) ? `Rule ${rule}` : "Rule",
  );
}
