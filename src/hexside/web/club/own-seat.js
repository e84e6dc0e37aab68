/** What a player by link may do about their own seat: carry it to another device, and be told of their turns. */

import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { confirmed, openDialog } from "../parts/dialog.js";
import { field } from "../parts/form.js";
import { complain } from "../parts/toast.js";
import { exchange } from "../play/tickets.js";
import { seatTitle } from "../words.js";
import { browserNotices } from "./calls.js";
import { reachNote, shareable } from "./sharing.js";

/** @import { View } from "../types.js" */

/**
 * @param {api.Chair} chair
 * @param {View} view
 * @param {(change: () => Promise<void>) => Promise<void>} away Leaves the table for a change, and sits down again.
 */
export async function openOwnLink(chair, view, away) {
  const { address } = await api.about();
  async function replace() {
    const question = "It will stop working everywhere but here, and everyone at the game will be told.";
    if (!(await confirmed("Replace your link?", question, "Replace it"))) return;
    dialog.close();
    await away(async () => exchange(chair, await chair.replaceLink(chair.holder)));
  }
  const dialog = openDialog(
    "Your link",
    "links",
    h("p", {}, "This opens your seat on another device, or here if this browser forgets it. Keep it to yourself."),
    reachNote(address),
    shareable(chair, chair.token, seatTitle(view, chair.holder), address),
    h("div", { class: "row" }, h("button", { onclick: () => replace().catch(complain) }, "It has leaked: replace it")),
  );
}

/**
 * @param {api.Chair} chair
 * @param {View} view
 */
export async function openTurnNotices(chair, view) {
  const { contacts } = await api.about();
  const saved = h("small", { role: "status" });
  const select = h(
    "select",
    { onchange: () => chair.chooseContact(select.value || null).then(() => fill(saved, "Saved."), complain) },
    h("option", { value: "" }, "Nobody"),
    contacts.map((name) => h("option", { value: name, selected: name === view.contact }, name)),
  );
  openDialog(
    "Turn notices",
    "question",
    h("p", {}, "While this page is open, its tab's title says when it is your move."),
    browserNotices(),
    contacts.length > 0
      ? field("When it is closed, write to", select, saved)
      : h("p", { class: "note" }, "The server's operator can also set up notices by e-mail or chat."),
  );
}
