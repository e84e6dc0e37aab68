/** A card that stands beside a hex and follows it as the map moves. */

import { fill, h } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @import { HexMap } from "../map/hex-map.js" */

const MARGIN = 8;

/**
 * A hex's centre and radius, from the map's own corner.
 * @param {HexMap} map
 * @param {string} hex
 */
export function pointOn(map, hex) {
  const { x, y, radius } = map.screenPoint(hex);
  const { left, top } = map.getBoundingClientRect();
  return { x: x - left, y: y - top, radius };
}

export class Callout {
  /** @type {string | null} */
  hex = null;
  /** @type {string[]} Hexes that it should rather not cover. */
  #clear = [];
  /** @type {Element | null} */
  #opener = null;

  /**
   * @param {HexMap} map
   * @param {string} kind
   */
  constructor(map, kind) {
    this.map = map;
    this.element = h("div", { class: `callout paper ${kind}`, hidden: true });
    map.addEventListener("camera", () => this.#place());
    new ResizeObserver(() => this.#place()).observe(this.element);
  }

  /**
   * @param {string} hex
   * @param {Child} content
   */
  open(hex, content) {
    if (!this.element.contains(document.activeElement)) this.#opener = document.activeElement;
    this.hex = hex;
    this.#clear = [];
    fill(this.element, content).hidden = false;
    this.#place();
  }

  /** @param {string[]} hexes */
  keepClearOf(hexes) {
    this.#clear = hexes;
    this.#place();
  }

  /** False if it was not open. */
  close() {
    if (!this.hex) return false;
    if (this.element.contains(document.activeElement) && this.#opener instanceof HTMLElement) this.#opener.focus();
    this.hex = null;
    fill(this.element).hidden = true;
    return true;
  }

  #place() {
    const at = this.hex && pointOn(this.map, this.hex);
    if (!at) return;
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const points = [at, ...this.#clear.map((hex) => pointOn(this.map, hex))];
    const gap = at.radius + MARGIN;
    const [beside, level] = [at.x - width / 2, at.y - height / 2];
    const spots = [
      [at.x + gap, level],
      [at.x - gap - width, level],
      [beside, at.y + gap],
      [beside, at.y - gap - height],
    ].map(([x, y]) => ({
      x: Math.max(MARGIN, Math.min(x, this.map.clientWidth - width - MARGIN)),
      y: Math.max(MARGIN, Math.min(y, this.map.clientHeight - height - MARGIN)),
    }));
    /** @param {{x: number, y: number}} spot Covering its own hex is worse than covering all the others. */
    const harm = ({ x, y }) =>
      points.reduce((sum, point, place) => {
        const reach = point.radius * 0.7;
        const covered =
          point.x + reach > x && point.x - reach < x + width && point.y + reach > y && point.y - reach < y + height;
        return sum + (covered ? (place ? 1 : points.length) : 0);
      }, 0);
    const best = spots.reduce((a, b) => (harm(b) < harm(a) ? b : a));
    this.element.style.translate = `${Math.round(best.x)}px ${Math.round(best.y)}px`;
  }
}
