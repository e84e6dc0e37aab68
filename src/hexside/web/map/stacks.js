/** The counters on the map: stacked, fanned out, and drawn in full only where they can be read. */

import { STILL } from "../device.js";
import { assign, svg } from "../dom.js";
import { describePiece, drawBlock, drawCounter, liveryOf } from "./counter.js";
import { boxOf, centre, grow, inside } from "./geometry.js";
import { UNIT, stacked } from "./piles.js";
import { tag } from "./tag.js";

/** @import {Grid} from "./geometry.js" */
/** @import {Place} from "./piles.js" */
/** @import {Box, Option, Piece, Point, Spot} from "./types.js" */
/**
 * @typedef {{piece: Piece, hex: string, element: SVGGElement, place: Place, drawn: string, look: string}} Counter
 */

const FAN_STEP = 75;
const FAN_COLUMNS = 4;
/** Below this zoom a counter's print cannot be read. */
export const READABLE = 0.32;
const SLIDE_MS = 260;

/** @type {(place: Place) => string} */
const transformOf = ({ x, y, size }) => `translate(${x}px, ${y}px) scale(${size / 100})`;

export class Stacks {
  #unitLayer = svg("g");
  /** For what is drawn over the units, and must not hide a marker's figures. */
  between = svg("g");
  /** Markers stand out beyond their hex, so they lie above the units of every hex. */
  #markerLayer = svg("g");
  element = svg("g", { class: "map-stacks" }, this.#unitLayer, this.between, this.#markerLayer);
  /** The open stack, which lies above everything else. */
  fanElement = svg("g", { class: "map-fan" });
  /** @type {string | null} */
  fanned = null;

  /** @type {Map<string, Counter>} */
  #counters = new Map();
  /** Each hex's counters, from the bottom up. @type {Map<string, Counter[]>} */
  #piles = new Map();
  /** @type {Map<string, Option>} */
  #offered = new Map();
  /** @type {Set<string>} */
  #focus = new Set();
  /** @type {Box | null} */
  #tray = null;
  #far = false;
  /** @type {Box} */
  #view;
  #grid;

  /** @param {Grid} grid */
  constructor(grid) {
    this.#grid = grid;
    this.#view = grid.sheet;
  }

  /** @param {Piece[]} pieces */
  setPieces(pieces) {
    const before = this.#counters;
    this.#counters = new Map();
    for (const piece of pieces) {
      const hex = this.#grid.hex(piece.hex)?.label;
      if (!hex) continue;
      const counter = before.get(piece.id) ?? {
        element: svg("g", { class: "map-piece", "data-piece": piece.id, role: "button", tabindex: -1 }),
        place: { x: 0, y: 0, size: 0 },
        drawn: "",
      };
      const look = JSON.stringify([piece.side, piece.kind, piece.face, piece.storey]);
      this.#counters.set(piece.id, Object.assign(counter, { piece, hex, look }));
    }
    for (const [id, { element }] of before) if (!this.#counters.has(id)) element.remove();
    this.#arrange();
  }

  /** @param {Option[]} options @param {string[]} focus */
  setOptions(options, focus) {
    this.#offered = new Map();
    for (const option of options) {
      if (option.piece && !this.#offered.has(option.piece)) this.#offered.set(option.piece, option);
    }
    this.#focus = new Set(focus);
    this.#arrange();
  }

  /** The pieces in a hex, from the top down. @param {string} hex */
  in(hex) {
    return (this.#piles.get(hex) ?? []).map((counter) => counter.piece).reverse();
  }

  /** @param {string | null | undefined} id */
  find(id) {
    return id ? this.#counters.get(id) : undefined;
  }

  /** @param {string} hex */
  offersIn(hex) {
    return this.in(hex).some((piece) => this.#offered.has(piece.id));
  }

  /** Whether some counter in a hex is covered by another. @param {string} hex */
  canFan(hex) {
    const pieces = this.in(hex);
    const markers = pieces.filter((piece) => piece.kind === "marker").length;
    return !this.#far && (pieces.length - markers > 1 || markers > 2);
  }

  /** @param {string | null} hex */
  fan(hex) {
    const wanted = hex && this.canFan(hex) ? hex : null;
    if (wanted === this.fanned) return;
    const closed = this.fanned;
    this.fanned = wanted;
    this.#tray = null;
    if (closed) this.#lay(closed);
    this.fanElement.replaceChildren();
    if (wanted) this.#lay(wanted);
  }

  /** The hex and counter at a point of the map. @param {Point} point @returns {Spot | null} */
  spotAt(point) {
    const onTray = this.#tray && inside(this.#tray, point);
    const hex = onTray ? this.fanned : this.#grid.under(point)?.label;
    if (!hex) return null;
    const hit = [...(this.#piles.get(hex) ?? [])].reverse().find(({ place }) => {
      const reach = place.size / 2 + (onTray ? 5 : 2);
      return Math.abs(point.x - place.x) <= reach && Math.abs(point.y - place.y) <= reach;
    });
    return { hex, piece: hit?.piece.id ?? null };
  }

  /**
   * Draws the counters in and near the view, for as long as there is time.
   * @param {Box} view @param {number} zoom @param {number} limit The most counters to draw in full.
   * @returns {boolean} Whether all are done.
   */
  show(view, zoom, limit) {
    this.#view = view;
    const far = zoom < (this.#grid.large ? READABLE : READABLE / 2);
    if (far !== this.#far) {
      this.#far = far;
      this.element.classList.toggle("map-far", far);
      this.#arrange();
    }
    if (this.#far) return true;
    for (const margin of [60, 350, 1500]) {
      const near = grow(view, margin);
      for (const counter of this.#counters.values()) {
        if (counter.drawn.startsWith("full") || !inside(near, counter.place)) continue;
        if (limit-- <= 0) return false;
        this.#draw(counter, true);
        this.#name(counter);
      }
    }
    return true;
  }

  /** A stack keeps the scene's order, bottom first, except that what the prompt is about comes to the top of its storey. */
  #arrange() {
    /** @type {(counter: Counter) => number} */
    const rank = ({ piece }) =>
      (this.#offered.has(piece.id) ? 8 : 0) + (this.#focus.has(piece.id) ? 4 : 0) + (piece.kind === "marker" ? 0 : 1);
    const counters = [...this.#counters.values()].sort(
      (a, b) => (a.piece.storey ?? 0) - (b.piece.storey ?? 0) || rank(a) - rank(b),
    );
    this.#piles = new Map();
    for (const counter of counters) this.#piles.set(counter.hex, [...(this.#piles.get(counter.hex) ?? []), counter]);
    if (this.fanned && !this.canFan(this.fanned)) this.fanned = this.#tray = null;
    this.fanElement.replaceChildren();
    for (const hex of this.#piles.keys()) this.#lay(hex);
    for (const counter of counters) {
      const { piece, element, hex } = counter;
      const option = this.#offered.get(piece.id);
      assign(element, {
        "data-at": hex,
        "data-side": piece.side ?? undefined,
        "data-tone": option && (option.tone ?? "plain"),
        "data-focus": this.#focus.has(piece.id) ? "" : undefined,
      });
      const full = counter.drawn ? counter.drawn.startsWith("full") : !this.#grid.large;
      this.#draw(counter, full && !this.#far);
      this.#name(counter);
    }
  }

  /** It ends with what is printed on it, by which a player may call it by voice. @param {Counter} counter */
  #name({ piece, element, hex }) {
    const printed = element.textContent?.trim();
    const parts = [`${describePiece(piece)}, in ${hex}`, this.#offered.get(piece.id)?.label, printed && `Reads ${printed}`];
    assign(element, { "aria-label": parts.filter(Boolean).join(". ") });
  }

  /** What a prompt adds to a counter: a halo, and perhaps a note. @param {Counter} counter */
  #trim({ piece }) {
    const option = this.#offered.get(piece.id);
    return option || this.#focus.has(piece.id) ? `+${option?.note ?? ""}` : "";
  }

  /** @param {Counter} counter @param {boolean} full */
  #draw(counter, full) {
    const { piece, element } = counter;
    const trim = this.#trim(counter);
    const drawn = `${full ? "full" : "block"}${counter.look}${trim}`;
    if (drawn === counter.drawn) return;
    counter.drawn = drawn;
    const d = liveryOf(piece.side, piece.face.nation).shape;
    const halo = trim ? ["map-halo-edge", "map-halo"].map((kind) => svg("path", { class: kind, d })) : [];
    element.replaceChildren(...halo, full ? drawCounter(piece) : drawBlock(piece));
    if (full && trim.length > 1) {
      element.append(svg("g", { transform: "scale(1.6)" }, tag(trim.slice(1), { x: 0, y: -39 }, "map-note")));
    }
  }

  /** @param {string} label */
  #lay(label) {
    const [pile, hex] = [this.#piles.get(label), this.#grid.hex(label)];
    if (!pile || !hex) return;
    const open = label === this.fanned;
    const units = pile.filter(({ piece }) => piece.kind !== "marker");
    const markers = pile.filter(({ piece }) => piece.kind === "marker");
    const order = open ? [...markers, ...units] : [...units, ...markers];
    const places = open
      ? this.#spread(centre(hex), order.length)
      : stacked(
          centre(hex),
          units.map(({ piece }) => piece.storey ?? 0),
          markers.map(({ piece }) => piece.face),
        );
    this.#piles.set(label, open ? order : [...units, ...markers]);
    if (open) {
      const margin = order.some(({ piece }) => piece.storey) ? 18 : 9;
      const { left, top, right, bottom } = (this.#tray = grow(boxOf(places), UNIT / 2 + margin));
      this.fanElement.append(
        svg("rect", { class: "map-tray", x: left, y: top, width: right - left, height: bottom - top, rx: 9 }),
      );
    }
    if (open) file(this.fanElement, order);
    else {
      file(this.#unitLayer, units);
      file(this.#markerLayer, markers);
    }
    order.forEach((counter, n) => {
      counter.element.classList.toggle("map-covered", !open && n < units.length - 1);
      this.#put(counter, places[n]);
    });
  }

  /** Rows that run toward the middle of the view. The top counter stays under the pointer. @param {Point} at @param {number} count */
  #spread(at, count) {
    const across = at.x + FAN_STEP * Math.min(count, FAN_COLUMNS) > this.#view.right ? -1 : 1;
    const down = at.y + FAN_STEP * Math.ceil(count / FAN_COLUMNS) > this.#view.bottom ? -1 : 1;
    return Array.from({ length: count }, (_, n) => ({
      x: at.x + across * FAN_STEP * (n % FAN_COLUMNS),
      y: at.y + down * (FAN_STEP + 12) * Math.floor(n / FAN_COLUMNS),
      size: UNIT,
    })).reverse();
  }

  /** @param {Counter} counter @param {Place} place */
  #put(counter, place) {
    const [from, to] = [transformOf(counter.place), transformOf(place)];
    if (from === to) return;
    const seen = counter.place.size && (inside(this.#view, place) || inside(this.#view, counter.place));
    const near = Math.hypot(place.x - counter.place.x, place.y - counter.place.y) < 3 * FAN_STEP;
    counter.place = place;
    counter.element.style.transform = to;
    if (seen && !STILL.matches) {
      counter.element.animate({ transform: [from, to] }, { duration: near ? 150 : SLIDE_MS, easing: "ease-out" });
    }
  }
}

/** Puts counters in a layer, in this order, and keeps the keyboard's focus. @param {SVGGElement} layer @param {Counter[]} counters */
function file(layer, counters) {
  const elements = counters.map(({ element }) => element);
  if (elements.every((it, n) => it.parentNode === layer && (n === 0 || it.previousSibling === elements[n - 1]))) return;
  const focused = elements.find((it) => it === document.activeElement);
  layer.append(...elements);
  focused?.focus({ preventScroll: true });
}

/** The counters as part of a picture, where none can be pressed. @param {Grid} grid @param {Piece[]} pieces */
export function drawStacks(grid, pieces) {
  const stacks = new Stacks(grid);
  stacks.setPieces(pieces);
  for (const counter of stacks.element.querySelectorAll(".map-piece")) assign(counter, { role: "img", tabindex: undefined });
  return stacks.element;
}
