/** A card that stands beside a hex and follows it as the map moves, or on the map as near as it can to a button. */

import { fill, h } from "../dom.js";
import { clamp, distance, grow, overlap } from "../map/geometry.js";

/** @import { Child } from "../dom.js" */
/** @import { HexMap } from "../map/hex-map.js" */
/** @import { Box } from "../map/types.js" */

const MARGIN = 8;
const MOST_WEIGHED = 40;

export class Callout {
  /** @type {string | Element | null} The hex or button that it is about, while it is open. */
  subject = null;
  /** @type {string[]} Hexes that it should rather not cover. */
  #clear = [];
  /** @type {string[]} Those that matter less: the other targets. */
  #others = [];
  /** @type {Element | null} */
  #opener = null;
  /** A card in which something was unfolded stays put, lest a button slide under the pointer. */
  #pinned = false;

  /**
   * @param {HexMap} map
   * @param {string} kind
   * @param {boolean} spills Whether it may lie over the docks, where the map has no room for it.
   */
  constructor(map, kind, spills) {
    this.map = map;
    this.spills = spills;
    this.element = h("div", { class: `callout paper ${kind}`, hidden: true });
    this.element.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("summary")) this.#pin(true);
    });
    map.on("camera", () => {
      if (this.#pinned) this.#pin(false);
      this.#place();
    });
    map.on("fan", () => this.#place());
    new ResizeObserver(() => this.#place()).observe(this.element);
  }

  /**
   * @param {string | Element} subject
   * @param {Child} content
   */
  open(subject, content) {
    if (!this.element.contains(document.activeElement)) this.#opener = document.activeElement;
    this.subject = subject;
    this.#clear = [];
    this.#others = [];
    this.#pin(false);
    fill(this.element, content).hidden = false;
    this.#place();
  }

  /**
   * @param {string[]} hexes
   * @param {string[]} [others]
   */
  keepClearOf(hexes, others = []) {
    [this.#clear, this.#others] = [hexes, others];
    this.#place();
  }

  /** False if it was not open. */
  close() {
    if (!this.subject) return false;
    if (this.element.contains(document.activeElement) && this.#opener instanceof HTMLElement) this.#opener.focus();
    this.subject = null;
    fill(this.element).hidden = true;
    return true;
  }

  /** @param {boolean} pinned */
  #pin(pinned) {
    const { element } = this;
    this.#pinned = pinned;
    element.style.maxHeight = pinned ? `${innerHeight - element.getBoundingClientRect().top - MARGIN}px` : "";
  }

  #place() {
    const { map, element, subject } = this;
    if (!subject || this.#pinned) return;
    /** @param {string} hex */
    const box = (hex) => {
      const { x, y, radius } = map.screenPoint(hex);
      return grow({ left: x, right: x, top: y, bottom: y }, 0.85 * radius);
    };
    const own = typeof subject === "string" ? box(subject) : subject.getBoundingClientRect();
    const [frame, fan] = [map.getBoundingClientRect(), map.fanBox()];
    const others = this.#others.map(box).filter((each) => overlap(each, frame));
    const room = this.spills ? { left: 0, top: frame.top, right: innerWidth, bottom: innerHeight } : frame;
    const { x, y } = bestSpot(element.offsetWidth, element.offsetHeight, grow(room, -MARGIN), {
      own: grow(own, MARGIN),
      frame,
      dear: [...this.#clear.map(box), ...(fan ? [fan] : [])],
      others: others.slice(0, MOST_WEIGHED),
    });
    element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }
}

/** How much of the first lies under the second, from 0 to 1. @type {(a: Box, b: Box) => number} */
function share(a, b) {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return across > 0 && down > 0 ? (across * down) / ((a.right - a.left) * (a.bottom - a.top)) : 0;
}

/**
 * The top left corner, near the card's own hex, at which it hides the least.
 * @param {number} width
 * @param {number} height
 * @param {Box} room
 * @param {{own: Box, frame: Box, dear: Box[], others: Box[]}} scene
 */
function bestSpot(width, height, room, { own, frame, dear, others }) {
  const middle = { x: (own.left + own.right) / 2, y: (own.top + own.bottom) / 2 };
  const hindrances = [own, ...dear.slice(0, MOST_WEIGHED / 4), ...others.slice(0, MOST_WEIGHED / 4)];
  const xs = [middle.x - width / 2, ...hindrances.flatMap(({ left, right }) => [right, left - width])];
  const ys = [middle.y - height / 2, ...hindrances.flatMap(({ top, bottom }) => [bottom, top - height])];
  let best = { x: 0, y: 0, harm: Infinity };
  for (const x of new Set(xs.map((left) => Math.max(room.left, Math.min(left, room.right - width))))) {
    for (const y of new Set(ys.map((top) => Math.max(room.top, Math.min(top, room.bottom - height))))) {
      const card = { left: x, top: y, right: x + width, bottom: y + height };
      /** @param {Box[]} boxes */
      const hidden = (boxes) => boxes.reduce((sum, each) => sum + share(each, card), 0);
      const gap = distance(middle, { x: clamp(middle.x, x, card.right), y: clamp(middle.y, y, card.bottom) });
      const askew = distance(middle, { x: x + width / 2, y: y + height / 2 });
      const covering = 20 * share(own, card) + 4 * hidden(dear) + Math.min(3, hidden(others));
      const harm = covering + 4 * (1 - share(card, frame)) + gap / 100 + askew / 2000;
      if (harm < best.harm) best = { x, y, harm };
    }
  }
  return best;
}
