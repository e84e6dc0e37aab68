/** The log: each event with its dice, its reasons, its rule and its place on the map. */

import { fill, h } from "../dom.js";
import { diceOf } from "../parts/dice.js";
import { emblem, iconButton } from "../parts/icons.js";
import { sum, totalsLine } from "../parts/odds.js";
import { houseMark } from "../parts/sources.js";
import { ruleLink } from "../rules/rules.js";

/** @import { Entry } from "../types.js" */
/** @import { Stage } from "./stage.js" */

/** A campaign's log runs to thousands of lines, so only its end is in the page until more is asked for. */
const PAGE = 150;

export class Log {
  /** @type {Record<string, string>} */
  sides = {};
  /** @type {((moment: number) => void) | null} Winds the table back to a heading, where there is a game to replay. */
  onReplay = null;
  /** @type {Entry[]} */
  #entries = [];
  #first = 0;
  #list = h("ol", { "aria-live": "polite", "aria-relevant": "additions" });
  #earlier = h(
    "button",
    { class: "link earlier", hidden: true, onclick: () => this.#showEarlier() },
    "Show earlier events",
  );
  element = h("div", { class: "log", tabindex: 0 }, h("h2", { class: "spoken" }, "Log"), this.#earlier, this.#list);
  #following = true;

  /**
   * @param {string} game
   * @param {Stage} stage
   */
  constructor(game, stage) {
    this.game = game;
    this.stage = stage;
    const { element } = this;
    let [top, height] = [0, 0];
    element.addEventListener("scroll", () => {
      // The log also scrolls when the prompt above it changes size, and that is not the reader's doing.
      const byReader = element.scrollTop < top && element.clientHeight === height;
      if (element.scrollHeight - element.scrollTop - element.clientHeight < 24) this.#following = true;
      else if (byReader) this.#following = false;
      top = element.scrollTop;
    });
    new ResizeObserver(() => {
      if (this.#following) this.toEnd();
      [top, height] = [element.scrollTop, element.clientHeight];
    }).observe(element);
  }

  /** @param {Entry[]} entries Lines that are in the page already stay as they are. */
  set(entries) {
    let same = 0;
    while (same < entries.length && entries[same] === this.#entries[same]) same++;
    if (same === entries.length && same === this.#entries.length) return;
    this.#entries = [...entries];
    if (
      same <= this.#first ||
      entries.length - same > PAGE ||
      (this.#following && entries.length - this.#first > 2 * PAGE)
    ) {
      this.#first = same = Math.max(0, entries.length - PAGE);
      fill(this.#list);
    }
    while (this.#list.children.length > same - this.#first) this.#list.lastChild?.remove();
    const added = entries.slice(same);
    this.#list.ariaLive = added.length > 5 ? "off" : "polite";
    this.#list.append(...added.map((entry) => this.line(entry)));
    this.#earlier.hidden = this.#first === 0;
    if (this.#following) this.toEnd();
  }

  toEnd() {
    this.#following = true;
    this.element.scrollTop = this.element.scrollHeight;
  }

  /** @param {Entry} entry */
  line(entry) {
    const { kind = "note", side, hexes = [], totals = [] } = entry;
    if (kind === "turn" || kind === "phase") {
      const rewind =
        this.onReplay &&
        iconButton("replay", "Replay from here", () => this.onReplay?.(this.#entries.indexOf(entry) + 1));
      // The replay's own slider is the keyboard's way, and a long log would be hundreds of tab stops.
      if (rewind) rewind.tabIndex = -1;
      return h(
        "li",
        { "data-kind": kind },
        h(kind === "turn" ? "h2" : "h3", {}, emblem(side), entry.text, diceOf(entry)),
        rewind,
      );
    }
    // Not a <button>, which could not run on from one line to the next.
    const show = {
      role: "button",
      tabindex: 0,
      title: "Show on the map",
      onclick: () => this.#point(hexes),
      onkeydown: press,
    };
    const words = h("span", { class: "words", ...(hexes.length > 0 && show) }, entry.text);
    const citation = h("span", { class: "citation" }, ruleLink(this.game, entry.rule), houseMark(entry.source));
    const reasons =
      totals.length > 0 &&
      h(
        "details",
        { class: "reasons" },
        h("summary", {}, totalsLine(totals)),
        totals.map((total) => sum(total)),
      );
    return h(
      "li",
      { "data-kind": kind },
      emblem(side, side && (this.sides[side] ?? side)) ?? h("span"),
      h("div", {}, kind === "umpire" && h("span", { class: "tag" }, "umpire"), words, " ", citation, reasons),
      diceOf(entry),
    );
  }

  /** @param {string[]} hexes */
  #point(hexes) {
    this.stage.map.reveal(hexes);
    this.stage.map.flash(hexes);
  }

  #showEarlier() {
    const from = Math.max(0, this.#first - PAGE);
    const height = this.element.scrollHeight;
    this.#list.ariaLive = "off";
    this.#list.prepend(...this.#entries.slice(from, this.#first).map((entry) => this.line(entry)));
    this.#first = from;
    this.#earlier.hidden = from === 0;
    this.element.scrollTop = this.element.scrollHeight - height;
  }
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (!(event.target instanceof HTMLElement) || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  event.target.click();
}
