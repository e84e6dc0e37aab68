/** One board's layers, from the terrain up, kept in step with the camera. */

import { assign, h, svg } from "../dom.js";
import { Effects } from "./effects.js";
import { Grid, centre, clamp } from "./geometry.js";
import { drawObjective, drawOptions, drawPointer, drawRim } from "./marks.js";
import { drawOverlay } from "./overlays.js";
import { Overview } from "./overview.js";
import { PictureLayer } from "./picture.js";
import { Stacks } from "./stacks.js";
import { Tiles } from "./tiles.js";

/** @import {Camera} from "./camera.js" */
/** @import {Drawing, Option, Pointer, Scene} from "./types.js" */

export class Layers {
  effects = new Effects();
  picture = new PictureLayer();
  preview = svg("g", { class: "map-preview" });
  sight = svg("g");
  cursor = svg("g", { class: "map-cursor" });
  /** @type {Scene} */
  scene = { pieces: [] };
  /** @type {Option[]} */
  options = [];

  #overlays = svg("g");
  #rims = svg("g");
  #objectives = svg("g");
  #offers = svg("g");
  #cue = svg("g");
  /** @type {Pointer | null} */
  #pointer = null;
  #svg;
  #plane;
  #camera;
  /** The zoom that the SVG was last laid out for. In between, it is only stretched. */
  #laidAt = 0;
  #overlaysDrawn = "";
  #overviewStale = true;

  /** @param {Drawing} drawing @param {Camera} camera @param {() => void} changed */
  constructor(drawing, camera, changed) {
    this.#camera = camera;
    this.drawing = drawing;
    this.grid = new Grid(drawing);
    this.stacks = new Stacks(this.grid);
    this.tiles = new Tiles(drawing, this.grid.sheet, changed);
    this.overview = this.grid.large ? new Overview(this.grid, camera) : null;
    const { left, top, right, bottom } = this.grid.sheet;
    this.#svg = svg("svg", { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, role: "group" });
    this.stacks.between.append(this.#offers, this.preview);
    this.#svg.append(this.picture.element, this.#overlays, this.#rims, this.stacks.element, this.#objectives);
    this.#svg.append(this.sight, this.cursor, this.stacks.fanElement, this.effects.element, this.#cue);
    this.#plane = h("div", { class: "map-plane" }, this.#svg);
    this.elements = [this.tiles.element, h("div", { class: "map-night" }), this.#plane];
    this.picture.show(drawing.picture, this.grid);
  }

  /** The same hexes, painted otherwise. @param {Drawing} drawing */
  revise(drawing) {
    this.drawing = drawing;
    this.grid = new Grid(drawing);
    this.tiles.revise(drawing);
    this.#overviewStale = true;
  }

  /** @param {Scene} scene */
  setScene(scene) {
    const { pieces, objectives = [], overlays = [] } = (this.scene = scene);
    this.stacks.setPieces(pieces);
    this.#rims.replaceChildren(...this.grid.all(objectives.map(({ hex }) => hex)).map(drawRim));
    this.#objectives.replaceChildren(...objectives.flatMap((objective) => drawObjective(this.grid, objective)));
    const drawn = JSON.stringify(overlays);
    if (drawn !== this.#overlaysDrawn)
      this.#overlays.replaceChildren(...overlays.map((each) => drawOverlay(this.grid, each)));
    this.#overlaysDrawn = drawn;
    this.#overviewStale = true;
    this.#markOffers();
  }

  /** @param {Option[]} options @param {string[]} focus */
  setOptions(options, focus) {
    this.options = options;
    this.stacks.setOptions(options, focus);
    this.#markOffers();
  }

  /** @param {Pointer | null} pointer */
  setPointer(pointer) {
    this.#pointer = pointer;
    const hex = this.grid.hex(this.stacks.find(pointer?.piece)?.hex ?? pointer?.hex);
    const from = [0, 3, 1, 5, 2, 4].find((direction) => {
      const near = hex && this.grid.toward(hex, direction);
      return near && this.stacks.in(near.label).length === 0;
    });
    this.#cue.replaceChildren(...(hex ? [drawPointer(centre(hex), from ?? 0)] : []));
  }

  /**
   * @param {boolean} resting
   * @returns {{painted: boolean, dressed: boolean}} Whether the terrain, and the counters, are complete.
   */
  show(resting) {
    const { zoom, origin, view } = this.#camera;
    const { left, top, right, bottom } = this.grid.sheet;
    const stretch = zoom / this.#laidAt;
    if (stretch !== 1 && (resting || stretch < 0.5 || stretch > 4)) {
      this.#laidAt = zoom;
      // Lines grow bolder from far off, or they would thin away to nothing.
      const boldness = String(clamp(Math.round(0.5 / zoom), 1, 4));
      for (const layer of [this.#overlays, this.#rims, this.preview]) layer.style.setProperty("--boldness", boldness);
      this.#cue.style.setProperty("--boldness", String(clamp(1 / zoom, 1, 2)));
      assign(this.#svg, { width: (right - left) * zoom, height: (bottom - top) * zoom });
    }
    const corner = `translate(${Math.round(origin.x + left * zoom)}px, ${Math.round(origin.y + top * zoom)}px)`;
    this.#plane.style.transform = `${corner} scale(${zoom / this.#laidAt})`;
    // Drawing even one counter in full repaints the whole layer, which would cost a moving view a frame or two.
    const dressed = this.stacks.show(view, this.#laidAt, resting ? 80 : 0);
    const painted = this.tiles.show(this.#camera, resting);
    if (this.overview && this.#overviewStale && this.tiles.hasBackdrop) {
      this.overview.draw(this.tiles.backdrop, this.scene.pieces);
      this.#overviewStale = false;
    }
    this.overview?.show(this.#camera);
    return { painted: painted && !(this.overview && this.#overviewStale), dressed };
  }

  #markOffers() {
    this.#offers.replaceChildren(...drawOptions(this.grid, this.options, this.stacks));
    this.setPointer(this.#pointer);
  }
}
