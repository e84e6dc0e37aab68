/** The map, and all that floats over it: its buttons, the hex's details, cards and the running commentary. */

import * as api from "../api.js";
import { fill, h } from "../dom.js";
import "../map/hex-map.js";
import { overlaySample } from "../map/overlays.js";
import { diceOf } from "../parts/dice.js";
import { check } from "../parts/form.js";
import { emblem, iconButton } from "../parts/icons.js";
import { menu } from "../parts/menu.js";
import { Callout } from "./callout.js";
import { hexDetails } from "./details.js";
import { SightTool } from "./sight.js";

/** @import { HexMap } from "../map/hex-map.js" */
/** @import { Drawing, Entry, Overlay, Piece, View } from "../types.js" */

const CAPTION_MS = 3500;

export class Stage {
  map = /** @type {HexMap} */ (document.createElement("hex-map"));
  /** @type {View | null} */
  view = null;
  /** @type {Map<string, Piece>} */
  pieces = new Map();
  /** A strip along the foot of the map, for the replay slider. */
  foot = h("div", { class: "foot" });
  /** A strip along its head, for news of the connection. */
  banner = h("div", { class: "banner", role: "status" });

  /** @type {Map<string, Drawing>} The maps that have been fetched, by the name that a view gives them. */
  #boards = new Map();
  /** @type {Map<string, boolean>} The overlays that the player has switched. */
  #switched = new Map();
  /** @type {string | null} */
  #inspected = null;
  /** @type {string | null} The piece that is pointed at there. */
  #pointed = null;
  #details = h("div", { class: "details paper", "aria-hidden": "true" });
  #caption = h("div", { class: "caption", "aria-hidden": "true" });
  #captionTimer = 0;
  #layers = menu(
    iconButton("layers", "Map overlays", () => {}),
    () => this.#switches(),
  );

  /**
   * @param {string} scenario
   * @param {Drawing} drawing The scenario's own map.
   */
  constructor(scenario, drawing) {
    this.scenario = scenario;
    this.#boards.set("", drawing);
    this.drawing = drawing;
    this.hexes = new Map(drawing.hexes.map((hex) => [hex.label, hex]));
    this.card = new Callout(this.map, "card", true);
    this.tip = new Callout(this.map, "tip", false);
    this.sight = new SightTool(scenario, this.map, () => this.#paint());
    this.element = h(
      "div",
      { class: "stage" },
      this.map,
      this.card.element,
      h("div", { class: "map-tools" }, this.#layers, this.sight.button),
      h("div", { class: "head" }, this.banner, this.sight.readout, this.#caption),
      this.#details,
      this.tip.element,
      this.foot,
    );
    this.map.setBoard(drawing);
    this.map.on("point", ({ hex, piece }) => this.inspect(hex, piece));
    this.map.on("choose", ({ hex, piece }) => this.inspect(hex, piece));
  }

  /** @param {View} view Fetches the map that it is on. That must be done before it is shown. */
  async prepare({ board }) {
    if (!this.#boards.has(board)) this.#boards.set(board, await api.board(this.scenario, board));
  }

  /** @param {View} view */
  show(view) {
    const drawing = this.#boards.get(view.board);
    if (!drawing) throw new Error(`The map ${view.board} was not fetched.`);
    const first = !this.view || drawing !== this.drawing;
    if (drawing !== this.drawing) this.#unfold(drawing);
    this.view = view;
    this.pieces = new Map(view.pieces.map((piece) => [piece.id, piece]));
    this.#layers.hidden = view.overlays.length === 0 && !drawing.picture?.digest;
    this.sight.button.hidden = !view.sight;
    this.sight.inset = view.surveyed;
    this.sight.storeys = view.storeys;
    this.#paint();
    if (first) this.frame();
    this.inspect(this.#inspected, this.#pointed);
  }

  /** Shows a small map whole, and of a large one the part where the armies are. */
  frame() {
    this.map.fit(this.view ? theatre(this.drawing, this.view) : undefined);
  }

  /** @param {string | null} hex */
  stackAt(hex) {
    return hex ? (this.view?.pieces.filter((piece) => piece.hex === hex) ?? []) : [];
  }

  /**
   * @param {string | null} label
   * @param {string | null} [piece]
   */
  inspect(label, piece = null) {
    [this.#inspected, this.#pointed] = [label, piece];
    const hex = label && this.hexes.get(label);
    fill(this.#details, hex && this.view && hexDetails(hex, this.stackAt(label), piece, this.view));
    if (!hex) return;
    const at = pointOn(this.map, hex.label);
    const { offsetWidth: width, offsetHeight: height } = this.#details;
    const covered = at.x - 2 * at.radius < width + 24 && at.y - at.radius < height + 24;
    this.#details.classList.toggle("moved", covered);
  }

  /** @param {string} hex */
  goTo(hex) {
    this.map.goTo(hex);
    this.inspect(hex);
  }

  /** @param {string} hex */
  onScreen(hex) {
    const at = pointOn(this.map, hex);
    return at.x > 0 && at.y > 0 && at.x < this.map.clientWidth && at.y < this.map.clientHeight;
  }

  focus() {
    this.map.focus();
  }

  /** Closes the card, or else the sight tool. False if neither was open. */
  dismiss() {
    return this.card.close() || this.sight.putAway();
  }

  /**
   * @param {Entry} entry
   * @param {number} ms
   */
  narrate(entry, ms) {
    const line = h("p", { "data-kind": entry.kind }, emblem(entry.side), diceOf(entry), h("span", {}, entry.text));
    fill(this.#caption, line);
    clearTimeout(this.#captionTimer);
    this.#captionTimer = setTimeout(() => this.hush(), ms + CAPTION_MS);
    if (entry.hexes?.length) this.map.reveal(entry.hexes);
    return this.map.playEvent(entry, ms);
  }

  /** Shades what the hex under the pointer cannot see. */
  shade() {
    if (this.view?.sight && this.#inspected) this.sight.shade(this.#inspected);
  }

  hush() {
    fill(this.#caption);
  }

  /** @param {Drawing} drawing */
  #unfold(drawing) {
    this.card.close();
    this.tip.close();
    this.sight.putAway();
    this.#inspected = null;
    this.drawing = drawing;
    this.hexes = new Map(drawing.hexes.map((hex) => [hex.label, hex]));
    this.map.setBoard(drawing);
  }

  #paint() {
    if (!this.view) return;
    const { pieces, objectives, night } = this.view;
    const overlays = this.view.overlays.filter((each) => this.#shown(each)).map((each) => ({ ...each, shown: true }));
    this.map.setScene({ pieces, objectives, night, overlays: [...overlays, ...this.sight.overlays] });
  }

  /** @param {Overlay} overlay */
  #shown(overlay) {
    return this.#switched.get(overlay.id) ?? overlay.shown ?? true;
  }

  #switches() {
    const overlays = (this.view?.overlays ?? []).map((overlay) => {
      const box = h("input", { type: "checkbox", checked: this.#shown(overlay) });
      box.addEventListener("change", () => {
        this.#switched.set(overlay.id, box.checked);
        this.#paint();
      });
      return h("label", { class: "check" }, box, h("span", {}, overlay.title), overlaySample(overlay));
    });
    const { style } = this.map;
    const scan = h("input", { type: "checkbox", checked: style.getPropertyValue("--picture") !== "0" });
    scan.addEventListener("change", () => style.setProperty("--picture", String(Number(scan.checked))));
    const picture =
      this.drawing.picture?.digest && check(scan, "The scan of the map");
    return [picture, ...overlays];
  }
}

const LARGE_MAP = 600;

/**
 * The hexes worth showing first, or undefined for all of them.
 * @param {Drawing} drawing
 * @param {View} view
 */
function theatre(drawing, view) {
  const held = [...view.pieces, ...view.objectives].flatMap(({ hex }) => hex ?? []);
  return drawing.hexes.length > LARGE_MAP && held.length > 1 ? held : undefined;
}

/**
 * A hex's centre and radius, from the map's own corner.
 * @param {HexMap} map
 * @param {string} hex
 */
function pointOn(map, hex) {
  const { x, y, radius } = map.screenPoint(hex);
  const { left, top } = map.getBoundingClientRect();
  return { x: x - left, y: y - top, radius };
}
