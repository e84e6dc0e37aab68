/** Where a link leads: an invitation is claimed, and any other link opens its game. */

import * as api from "../api.js";
import { h } from "../dom.js";
import { masthead } from "../lobby/masthead.js";
import { thumbnail } from "../lobby/thumbnail.js";
import { recall, remember } from "../memory.js";
import { faultLine, submitting } from "../parts/form.js";
import { emblem } from "../parts/icons.js";
import { Bookmarks } from "../play/bookmarks.js";
import { UMPIRE } from "../play/company.js";
import { LAPSED, keepPass, keyOf } from "../play/tickets.js";
import { meetSides } from "../sides.js";
import { nameField, roster } from "./people.js";

/** @import { Page } from "../types.js" */

/** @type {Page} */
export async function seatPage(root, [id, given], leaving) {
  // The token has left the address, and must outlast a reload.
  if (given) remember(keyOf(id, "link"), given, "window");
  const token = recall(keyOf(id, "link"), "", "window");
  if (!token) throw new Error("This is only part of a link. Open the whole link again.");
  const chair = new api.Chair(id, "", token);
  const terms = await chair.invitation().catch(lapsed);

  /** @param {string} own */
  function enter(own) {
    keepPass(id, terms.role, own);
    remember(keyOf(id, "link"), own, "window");
    location.replace(`#/game/${id}`);
  }
  if (leaving.aborted) return;
  if (!terms.open) return enter(token);

  const seat = terms.seats.find((each) => each.id === terms.role) ?? UMPIRE;
  meetSides(terms.seats.map(({ side }) => side));
  const name = nameField();
  const fault = faultLine();
  const take = h("button", { class: "primary large" }, "Take this seat");
  const onsubmit = submitting(take, fault, async () => {
    const own = await chair.claim(name.read()).catch(lapsed);
    new Bookmarks(id, terms.role).rewind();
    enter(own);
  });

  const notes = [
    "Once you take it, this link stops working and only you can open the seat. This browser will remember it.",
    terms.umpire && seat !== UMPIRE && "This game has an umpire, who sees everything and may act for any seat.",
    terms.typed && "The host would like players to roll their own dice and type them in. You will be asked.",
  ];
  document.title = `${terms.title} · Hexside`;
  root.replaceChildren(
    masthead(),
    h(
      "main",
      { class: "claim" },
      h(
        "form",
        { class: "paper", onsubmit },
        thumbnail(terms.scenario),
        h("p", { class: "kicker" }, `You are invited to ${terms.title}`),
        h("h1", {}, emblem(seat.side), seat.title),
        roster(terms, terms.role),
        name.element,
        notes.map((note) => note && h("p", { class: "note" }, note)),
        fault,
        take,
      ),
    ),
  );
}

/** @type {(error: unknown) => never} */
function lapsed(error) {
  throw error instanceof api.Refused && error.status === 401 ? new Error(LAPSED) : error;
}
