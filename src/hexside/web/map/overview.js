/** The whole of a large map in a corner, with its counters as dots. A click or drag goes there. */

import { h } from "../dom.js";
import { campOf } from "../sides.js";
import { centre, clamp } from "./geometry.js";

/** @import {Camera} from "./camera.js" */
/** @import {Grid} from "./geometry.js" */
/** @import {Piece} from "./types.js" */

const LONG_SIDE = 190;

export class Overview {
  #canvas = h("canvas");
  #frame = h("div", { class: "map-overview-frame" });
  element = h("div", { class: "map-overview", "aria-hidden": "true", hidden: "" }, this.#canvas, this.#frame);
  #grid;
  #scale;

  /** @param {Grid} grid @param {Camera} camera */
  constructor(grid, camera) {
    const { left, top, right, bottom } = grid.sheet;
    this.#grid = grid;
    this.#scale = LONG_SIDE / Math.max(right - left, bottom - top);
    this.#canvas.width = 2 * Math.round((right - left) * this.#scale);
    this.#canvas.height = 2 * Math.round((bottom - top) * this.#scale);
    this.#canvas.style.width = `${this.#canvas.width / 2}px`;

    /** @param {PointerEvent} event */
    const go = (event) => {
      const box = this.#canvas.getBoundingClientRect();
      const [x, y] = [left + (event.clientX - box.left) / this.#scale, top + (event.clientY - box.top) / this.#scale];
      camera.go({ x, y, zoom: camera.zoom });
    };
    this.element.addEventListener("pointerdown", (event) => {
      this.element.setPointerCapture(event.pointerId);
      go(event);
    });
    this.element.addEventListener("pointermove", (event) => {
      if (this.element.hasPointerCapture(event.pointerId)) go(event);
    });
  }

  /** @param {HTMLCanvasElement} backdrop @param {Piece[]} pieces */
  draw(backdrop, pieces) {
    const pen = this.#canvas.getContext("2d");
    if (!pen) return;
    const { left, top } = this.#grid.sheet;
    this.element.hidden = false;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(backdrop, 0, 0, this.#canvas.width, this.#canvas.height);
    for (const piece of pieces) {
      const hex = this.#grid.hex(piece.hex);
      if (!hex || piece.kind === "marker") continue;
      const { x, y } = centre(hex);
      pen.fillStyle = campOf(piece.side) === "red" ? "#a51d14" : "#12459c";
      pen.fillRect(2 * (x - left) * this.#scale - 2, 2 * (y - top) * this.#scale - 2, 4, 4);
    }
  }

  /** @param {Camera} camera */
  show({ view }) {
    const { left, top, right, bottom } = this.#grid.sheet;
    const [west, east] = [view.left, view.right].map((x) => (clamp(x, left, right) - left) * this.#scale);
    const [north, south] = [view.top, view.bottom].map((y) => (clamp(y, top, bottom) - top) * this.#scale);
    this.#frame.style.transform = `translate(${west}px, ${north}px)`;
    this.#frame.style.width = `${Math.round(east - west)}px`;
    this.#frame.style.height = `${Math.round(south - north)}px`;
    const whole = view.left <= left + 1 && view.right >= right - 1 && view.top <= top + 1 && view.bottom >= bottom - 1;
    this.element.classList.toggle("map-idle", whole);
  }
}
