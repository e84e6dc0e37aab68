/** Where a link leads: an invitation is claimed, and any other link opens its game. */

import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { masthead } from "../lobby/masthead.js";
import { thumbnail } from "../lobby/thumbnail.js";
import { recall, remember } from "../memory.js";
import { emblem } from "../parts/icons.js";
import { messageOf } from "../parts/toast.js";
import { Bookmarks } from "../play/bookmarks.js";
import { UMPIRE } from "../play/company.js";
import { keepPass, keyOf, LAPSED } from "../play/tickets.js";
import { nameField, roster } from "./people.js";

/** @import { Page } from "../types.js" */

/** @type {Page} */
export async function seatPage(root, [id, given], leaving) {
  // The token has left the address, and must outlast a reload.
  if (given) remember(keyOf(id, "link"), given, "window");
  const token = recall(keyOf(id, "link"), "", "window");
  if (!token) throw new Error("This is only part of a link. Open the whole link again.");
  const chair = new api.Chair(id, "", token);
  const terms = await chair.invitation().catch((error) => {
    throw error.status === 401 ? new Error(LAPSED) : error;
  });
  /** @param {string} own */
  function enter(own) {
    keepPass(id, terms.role, own);
    remember(keyOf(id, "link"), own, "window");
    location.replace(`#/game/${id}`);
  }
  if (leaving.aborted) return;
  if (!terms.open) return enter(token);

  const seat = terms.seats.find((each) => each.id === terms.role) ?? UMPIRE;
  const name = nameField();
  const fault = h("p", { class: "fault", role: "alert" });
  const take = h("button", { class: "primary large" }, "Take this seat");
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    take.disabled = true;
    try {
      const own = await chair.claim(name.read());
      new Bookmarks(id, terms.role).rewind();
      enter(own);
    } catch (error) {
      fill(fault, error instanceof api.Refused && error.status === 401 ? LAPSED : messageOf(error));
      take.disabled = false;
    }
  }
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
