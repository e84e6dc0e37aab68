/** Calling a player who is looking elsewhere: by the tab's title, and by the browser's notifications. */

import { fill, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { check } from "../parts/form.js";

/** @import { View } from "../types.js" */

export const CALL = "● Your move";

const possible = () => "Notification" in window && isSecureContext;
const wanted = () => possible() && Notification.permission === "granted" && recall("notify", false);

/**
 * Whether the game waits for any of these seats, to play, to roll or to answer a request.
 * @param {View} view
 * @param {string[]} seats
 */
export function waitsFor(view, seats) {
  const asked = [...view.waiting, ...view.requests.flatMap(({ waiting }) => waiting)];
  return seats.some((seat) => view.roll || asked.includes(seat));
}

/**
 * @param {string} id The game's.
 * @param {{title: string, heading: string}} game
 */
export function notify(id, { title, heading }) {
  if (!wanted() || document.hasFocus()) return;
  try {
    const notice = new Notification(`Your move: ${title}`, { body: heading, tag: id, icon: "/static/icon.svg" });
    notice.onclick = () => {
      focus();
      location.hash = `#/game/${id}`;
    };
  } catch {
    // Phones allow them only to a service worker. The title still calls.
  }
}

export function browserNotices() {
  const note = h("small", {}, !possible() && "Browsers allow this only on a server with TLS, or on its own computer.");
  const box = h("input", { type: "checkbox", checked: wanted(), disabled: !possible(), onchange });
  async function onchange() {
    const refused = box.checked && (await Notification.requestPermission()) !== "granted";
    if (refused) box.checked = false;
    fill(note, refused && "Your browser blocks this site's notifications. Allow them in its settings.");
    remember("notify", box.checked);
  }
  return check(box, "Also notify me in this browser", note);
}
