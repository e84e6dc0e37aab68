/** The order of battle: every piece that the seat knows of, by side and formation. */

import { fill, h, keepingFocus, tinted } from "../dom.js";
import { counterImage } from "../map/counter.js";
import { emblem } from "../parts/icons.js";
import { nameOf } from "../words.js";

/** @import { Piece, View } from "../types.js" */
/** @import { Stage } from "./stage.js" */

/** A small army is listed in full. In a larger one, a formation's counters are drawn when it is opened. */
const OPEN_UP_TO = 40;

export class Forces {
  element = h("div", { class: "pane forces" });
  /** @type {View | null} */
  #view = null;
  /** @type {Map<string, boolean>} */
  #opened = new Map();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    this.draw();
  }

  draw() {
    const view = this.#view;
    // Emptied while out of sight, so that it never names a unit which has since hidden.
    if (!view || this.element.hidden) return void fill(this.element);
    const units = view.pieces.filter(({ kind }) => kind !== "marker");
    const sides = Object.entries(view.sides).map(([side, title]) => {
      const own = units.filter((piece) => piece.side === side);
      const groups = [...new Set(own.map(groupOf))];
      const formations = groups.map((group) =>
        this.#formation(
          `${side}/${group}`,
          group,
          own.filter((piece) => groupOf(piece) === group),
          units.length <= OPEN_UP_TO,
        ),
      );
      return h(
        "section",
        { class: "panel" },
        h("header", {}, h("h2", {}, emblem(side), title), h("span", { class: "count" }, own.length)),
        formations,
      );
    });
    keepingFocus(this.element, () => fill(this.element, sides));
  }

  /**
   * @param {string} key
   * @param {string} title
   * @param {Piece[]} pieces
   * @param {boolean} openAtFirst
   */
  #formation(key, title, pieces, openAtFirst) {
    const list = h("ul");
    const draw = () => {
      this.#opened.set(key, details.open);
      if (details.open && !list.hasChildNodes())
        fill(
          list,
          pieces.map((piece) => this.#unit(piece)),
        );
    };
    const details = h(
      "details",
      { class: "formation", open: this.#opened.get(key) ?? openAtFirst, ontoggle: draw },
      h(
        "summary",
        { "data-key": key },
        h("span", { class: "label" }, title),
        h("span", { class: "count" }, pieces.length),
      ),
      list,
    );
    draw();
    return tinted(details, pieces.find(({ face }) => face.colour)?.face.colour);
  }

  /** @param {Piece} piece */
  #unit(piece) {
    const { hex, id } = piece;
    const facts = (piece.details ?? []).map((pair) => pair.join(" ")).join(", ");
    const content = [
      h("span", { "aria-hidden": "true" }, counterImage(piece, 34)),
      h("span", { class: "label" }, nameOf(piece)),
      h("span", { class: "count" }, hex ?? "off map"),
    ];
    const attributes = { class: "cell", title: facts, "data-key": id };
    return h(
      "li",
      {},
      hex
        ? h("button", { ...attributes, onclick: () => this.stage.goTo(hex) }, content)
        : h("div", attributes, content),
    );
  }
}

/** @param {Piece} piece */
function groupOf(piece) {
  return piece.group ?? (piece.name ? "Other units" : "Unidentified");
}
