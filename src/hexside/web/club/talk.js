/** A game's chat, with the server's announcements in it. Those that nobody is to miss stand above the prompt too. */

import { fill, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { emblem, iconButton } from "../parts/icons.js";
import { complain } from "../parts/toast.js";
import { keyOf } from "../play/tickets.js";
import { seatTitle } from "../words.js";
import { roster } from "./people.js";

/** @import { Chair } from "../api.js" */
/** @import { Remark, View } from "../types.js" */

const LONGEST_REMARK = 1000;
const CLOCK = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

export class Talk {
  /** @type {Remark[]} */
  #remarks = [];
  /** @type {Chair | null} */
  #chair = null;
  #people = h("div");
  #lines = h("div", { role: "log", "aria-label": "Messages", tabindex: 0 });
  #input = h("input", { maxlength: LONGEST_REMARK, autocomplete: "off", placeholder: "Message", "aria-label": "Message" });
  #form = h("form", { onsubmit: (event) => this.#say(event) }, this.#input, h("button", {}, "Send"));
  #body = h("div", { class: "pane talk" }, this.#people, this.#lines, this.#form);
  pane = { title: "Chat", body: this.#body, opened: () => this.#read() };
  announcements = h("div");

  /**
   * @param {Chair} chair
   * @param {View} view
   * @param {Remark[]} news
   * @param {boolean} first Then the news is all that was ever said.
   */
  hear(chair, view, news, first) {
    this.#chair = chair;
    this.#form.hidden = chair.holder === "spectator";
    const people = roster(view, chair.holder);
    if (!people.isEqualNode(this.#people.firstChild)) fill(this.#people, people);
    if (!first && news.length === 0) return;
    if (first) fill(this.#lines);
    this.#remarks = first ? news : [...this.#remarks, ...news];
    this.#lines.append(...news.map((remark) => line(remark, view)));
    this.#announce();
    const unread = this.#since("read").some(({ seat }) => seat !== chair.holder);
    if (this.#body.hidden) this.#body.toggleAttribute("data-unread", unread);
    else this.#read();
  }

  /** @param {string} mark */
  #key(mark) {
    return keyOf(this.#chair?.game ?? "", `${mark}:${this.#chair?.holder}`);
  }

  /** @param {"read" | "noted"} mark */
  #since(mark) {
    return this.#remarks.slice(recall(this.#key(mark), 0));
  }

  #read() {
    if (!this.#chair) return;
    remember(this.#key("read"), this.#remarks.length);
    this.#body.removeAttribute("data-unread");
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }

  #announce() {
    const notable = this.#since("noted").filter((remark) => remark.notable);
    const dismiss = iconButton("close", "Dismiss", () => {
      remember(this.#key("noted"), this.#remarks.length);
      this.#announce();
    });
    const words = notable.map(({ text }) => h("p", {}, text));
    const notice = h("div", { class: "notice", role: "status" }, h("div", {}, words), dismiss);
    fill(this.announcements, notable.length > 0 && notice);
  }

  /** @param {SubmitEvent} event */
  async #say(event) {
    event.preventDefault();
    const text = this.#input.value;
    if (!text.trim()) return;
    this.#input.value = "";
    await this.#chair?.say(text).catch((error) => {
      this.#input.value ||= text;
      complain(error);
    });
  }
}

/**
 * @param {Remark} remark
 * @param {View} view
 */
function line({ text, time, seat, name }, view) {
  const side = view.seats.find(({ id }) => id === seat)?.side;
  const who = seat && h("b", {}, emblem(side), seatTitle(view, seat), name && h("bdi", {}, name));
  return h(
    "div",
    { class: seat ? "said" : "announced" },
    h("div", {}, who, h("time", { datetime: time }, CLOCK.format(new Date(time)))),
    h("p", { dir: "auto" }, text),
  );
}
