/** The sight tool: the line between two hexes, and the shade over all that a hex cannot see. */

import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { iconButton } from "../parts/icons.js";
import { complain } from "../parts/toast.js";
import { counted, sentence } from "../words.js";

/** @import { HexMap } from "../map/hex-map.js" */
/** @import { Overlay } from "../types.js" */

export class SightTool {
  /** @type {Overlay[]} */
  overlays = [];
  button = iconButton("eye", "Line of sight", () => this.toggle());
  readout = h("div", { class: "sight-readout paper", role: "status" });

  /** The map that is on the table, if it is not the scenario's own. */
  inset = "";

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
    /** @type {(type: string, listener: (detail: any) => unknown) => void} */
    const on = (type, listener) =>
      map.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
    /** @type {string | null} */
    let pointed = null;
    let traced = false;
    on("point", ({ hex }) => (pointed = hex));
    on("pointerdown", () => (traced = false));
    on("sightline", ({ start, end }) => {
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
    const seen = await api.visible(this.scenario, this.inset, start).catch(complain);
    if (!seen || this.#eye !== start) return;
    this.overlays = [{ id: "in-sight", title: `In sight of ${start}`, style: "shroud", hexes: [start, ...seen] }];
    if (this.#asked !== before) return this.repaint();
    const others = seen.filter((hex) => hex !== start).length;
    const next = this.inHand ? "Click another hex for the line to it." : "The rest is shaded.";
    this.#say(`From ${start}: ${counted(others, "hex", "hexes")} in sight`, next);
    this.repaint();
  }

  /**
   * @param {string} start
   * @param {string} end
   */
  async #trace(start, end) {
    const line = `${start} to ${end}`;
    this.#asked = line;
    const sight = await api.sight(this.scenario, this.inset, start, end).catch(complain);
    if (!sight || this.#asked !== line) return;
    if (this.#eye && this.#eye !== start) this.#unshade();
    this.map.setSight({ start, end, clear: sight.clear, hexes: sight.hexes ?? [], sides: sight.sides ?? [] });
    this.#say(`${line}: ${sight.clear ? "clear" : "blocked"}, range ${sight.range}`, sentence(sight.reason));
  }

  /**
   * @param {string} heading
   * @param {string} text
   */
  #say(heading, text) {
    const close = iconButton("close", "Put the sight tool away", () => this.putAway());
    fill(this.readout, h("p", {}, h("b", {}, heading), h("span", {}, text)), close);
  }
}
