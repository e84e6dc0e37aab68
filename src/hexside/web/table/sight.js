/** The sight tool: the line between two hexes, and the shade over all that a hex cannot see. */

import * as api from "../api.js";
import { forThisScreen } from "../device.js";
import { fill, h } from "../dom.js";
import { iconButton } from "../parts/icons.js";
import { complain } from "../parts/toast.js";
import { counted, sentence } from "../words.js";

/** @import { HexMap } from "../map/hex-map.js" */
/** @import { Overlay } from "../types.js" */

/** @param {string} place As the server names it: `N9+10`. */
const worded = (place) => place.replace(/\+\d+$/, " (storey $&)");

export class SightTool {
  /** @type {Overlay[]} */
  overlays = [];
  button = iconButton("eye", "Line of sight", () => this.toggle());
  readout = h("div", { class: "sight-readout paper", role: "status" });

  /** The map whose lines hold, if it is not the scenario's own. */
  inset = "";
  /** @type {Record<string, number[]>} The upper storeys of each hex that has any. */
  storeys = {};

  /** @type {Map<string, number>} The storey that the player has chosen in a hex. */
  #chosen = new Map();
  /** @type {string | null} The hex whose view is shaded. */
  #eye = null;
  /** The line last asked for: answers may come out of order. */
  #asked = "";

  /**
   * @param {string} scenario
   * @param {HexMap} map
   * @param {() => void} repaint
   */
  constructor(scenario, map, repaint) {
    this.scenario = scenario;
    this.map = map;
    this.repaint = repaint;
    this.button.ariaPressed = "false";
    /** @type {string | null} */
    let pointed = null;
    let traced = false;
    map.on("point", ({ hex }) => (pointed = hex));
    map.addEventListener("pointerdown", () => (traced = false));
    map.on("sightline", ({ start, end }) => {
      traced = true;
      this.#trace(start, end);
    });
    map.addEventListener("click", ({ target }) => {
      const onButton = target instanceof Element && target.closest("button");
      if (this.inHand && pointed && !traced && !onButton) this.shade(pointed);
    });
  }

  get inHand() {
    return this.map.tool === "sight";
  }

  toggle() {
    if (this.button.hidden || (this.inHand && this.putAway())) return;
    this.map.tool = "sight";
    this.button.ariaPressed = "true";
    this.#say("Line of sight", "Drag from one hex to another, or click a hex to shade what it cannot see.");
  }

  /** False if there was nothing to put away. */
  putAway() {
    if (!this.inHand && !this.#eye) return false;
    this.map.tool = "pan";
    this.button.ariaPressed = "false";
    this.#asked = "";
    this.map.setSight(null);
    fill(this.readout);
    this.#unshade();
    return true;
  }

  #unshade() {
    this.#eye = null;
    this.overlays = [];
    this.repaint();
  }

  /** @param {string} start */
  async shade(start) {
    this.#eye = start;
    const before = this.#asked;
    const seen = await api.visible(this.scenario, this.inset, this.#place(start)).catch(complain);
    if (!seen || this.#eye !== start) return;
    this.overlays = [{ id: "in-sight", title: `In sight of ${start}`, style: "shroud", hexes: [start, ...seen] }];
    if (this.#asked !== before) return this.repaint();
    const others = seen.filter((hex) => hex !== start).length;
    const next = this.inHand ? "Click another hex for the line to it." : "The rest is shaded.";
    const heading = `From ${worded(this.#place(start))}: ${counted(others, "hex", "hexes")} in sight`;
    this.#say(heading, next, this.#stairs(start, () => this.shade(start)));
    this.repaint();
  }

  /**
   * @param {string} start
   * @param {string} end
   */
  async #trace(start, end) {
    const [from, to] = [this.#place(start), this.#place(end)];
    const line = `${worded(from)} to ${worded(to)}`;
    this.#asked = line;
    const sight = await api.sight(this.scenario, this.inset, from, to).catch(complain);
    if (!sight || this.#asked !== line) return;
    if (this.#eye && this.#eye !== start) this.#unshade();
    this.map.setSight({ start, end, clear: sight.clear, hexes: sight.hexes ?? [], sides: sight.sides ?? [] });
    const stairs = [start, end].flatMap((hex) => this.#stairs(hex, () => this.#trace(start, end)));
    this.#say(`${line}: ${sight.clear ? "clear" : "blocked"}, range ${sight.range}`, sentence(sight.reason), stairs);
  }

  /** A hex, or its chosen storey if that still stands. @param {string} hex */
  #place(hex) {
    const storey = this.#chosen.get(hex) ?? 0;
    return this.storeys[hex]?.includes(storey) ? `${hex}+${storey}` : hex;
  }

  /**
   * A button for each storey of a hex, if it has several.
   * @param {string} hex
   * @param {() => unknown} again
   */
  #stairs(hex, again) {
    if (!this.storeys[hex]) return [];
    const buttons = [0, ...this.storeys[hex]].map((storey) => {
      const place = storey ? `${hex}+${storey}` : hex;
      const onclick = () => this.#chosen.set(hex, storey) && again();
      const state = { "aria-pressed": String(place === this.#place(hex)) };
      return h("button", { ...state, onclick }, storey ? `+${storey}` : "Ground");
    });
    return [h("span", { class: "storeys", role: "group", "aria-label": `Storeys of ${hex}` }, hex, buttons)];
  }

  /**
   * @param {string} heading
   * @param {string} text
   * @param {HTMLElement[]} [stairs]
   */
  #say(heading, text, stairs = []) {
    const close = iconButton("close", "Put the sight tool away", () => this.putAway());
    fill(this.readout, h("p", {}, h("b", {}, heading), h("span", {}, forThisScreen(text)), stairs), close);
  }
}
