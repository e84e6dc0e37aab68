/** The terrain, as square tiles that a worker paints for the zoom at which the view comes to rest. */

import { h } from "../dom.js";
import { distance, inside } from "./geometry.js";

/** @import {Camera} from "./camera.js" */
/** @import {Box, Drawing} from "./types.js" */
/** @import {Order} from "./terrain/press.js" */
/** @typedef {{zoom: number, density: number, drawing: Drawing, element: HTMLElement, tiles: Map<string, HTMLCanvasElement>}} Level */

/** Device pixels along a tile's side. */
const TILE = 384;
const BACKDROP = 800;
const LEVELS_KEPT = 3;

/** @type {Map<number, {resolve: (bitmap: ImageBitmap) => void, reject: (error: Error) => void}>} */
const awaited = new Map();
let serial = 0;

/** One worker paints for every map on the page. It starts at once, to be ready when the first board arrives. */
const press = new Worker(new URL("./terrain/press.js", import.meta.url), { type: "module" });
press.addEventListener("message", ({ data: { ticket, bitmap, error } }) => {
  if (bitmap) awaited.get(ticket)?.resolve(bitmap);
  else awaited.get(ticket)?.reject(new Error(`The terrain could not be painted: ${error}`));
  awaited.delete(ticket);
});

press.addEventListener("error", (event) => {
  throw new Error(`The terrain could not be painted: ${event.message ?? "its script did not load"}`);
});

/** @param {Order} order */
function send(order) {
  press.postMessage(order);
}

/** @param {number} board @param {import("./terrain/plate.js").Cut} cut @returns {Promise<ImageBitmap>} */
function order(board, cut) {
  const ticket = ++serial;
  send({ board, ticket, cut });
  return new Promise((resolve, reject) => awaited.set(ticket, { resolve, reject }));
}

/** The worker keeps the last map that was painted whole, as the next picture is often of the same one. */
const easel = { board: ++serial, drawing: /** @type {Drawing | null} */ (null) };

/** Part of a map as one picture. @param {Drawing} drawing @param {Box} box @param {number} zoom @param {number} density */
export async function paintWhole(drawing, { left, top, right, bottom }, zoom, density) {
  const [x, y, width, height] = [left, top, right - left, bottom - top].map((n) => Math.round(n * zoom * density));
  if (drawing !== easel.drawing) send({ board: easel.board, drawing });
  easel.drawing = drawing;
  const canvas = h("canvas", { width, height });
  const bitmap = await order(easel.board, { x, y, width, height, zoom, density });
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
  return canvas;
}

/** @type {{drawing: Drawing, board: number} | null} */
let expected = null;

/** Lets the worker study a large map while the page's code is still on its way. @param {Drawing} drawing */
export function expectMap(drawing) {
  if (expected) send({ board: expected.board, forget: true });
  expected = { drawing, board: ++serial };
  send(expected);
}

export class Tiles {
  element = h("div", { class: "map-terrain" });
  /** The whole sheet, coarsely, under the tiles. */
  backdrop = h("canvas", { class: "map-backdrop" });

  /** The last is the one being painted. @type {Level[]} */
  #levels = [];
  /** The last level that filled the view. @type {Level | null} */
  #standIn = null;
  #board = ++serial;
  #lodged = false;
  #printing = 0;
  #backdropState = "wanted";
  #drawing;
  #sheet;
  #changed;

  /** @param {Drawing} drawing @param {Box} sheet @param {() => void} changed */
  constructor(drawing, sheet, changed) {
    this.#drawing = drawing;
    this.#sheet = sheet;
    this.#changed = changed;
    // Until it is painted it is blank paper, of the sheet's shape.
    const shape = (sheet.bottom - sheet.top) / (sheet.right - sheet.left);
    Object.assign(this.backdrop, { width: BACKDROP, height: Math.floor(BACKDROP * shape) });
    this.element.append(this.backdrop);
    if (expected?.drawing === drawing) [this.#board, this.#lodged, expected] = [expected.board, true, null];
    this.#lodge();
  }

  get hasBackdrop() {
    return this.#backdropState === "painted";
  }

  /** The old tiles stay in sight until the new have been painted. @param {Drawing} drawing */
  revise(drawing) {
    [this.#drawing, this.#lodged, this.#backdropState] = [drawing, false, "wanted"];
  }

  /** Lets the worker forget this map until it is shown again. */
  release() {
    if (this.#lodged) send({ board: this.#board, forget: true });
    this.#lodged = false;
  }

  /**
   * @param {Camera} camera @param {boolean} resting
   * @returns {boolean} Whether all in view is painted and sharp.
   */
  show(camera, resting) {
    const { zoom, origin } = camera;
    if (resting || !this.#levels.length) this.#choose(zoom);
    const level = this.#levels[this.#levels.length - 1];
    const sharp = level.zoom === zoom;
    // While the view zooms out, a fine level would need ever more tiles, each to be thrown away.
    const missing = zoom > level.zoom * 0.7 ? this.#missing(level, camera, 0) : null;
    const covered = missing?.length === 0;
    if (this.#backdropState === "wanted" && (covered || !resting)) this.#paintBackdrop();
    const wanted = covered && sharp && resting ? this.#missing(level, camera, 1) : sharp && missing ? missing : [];
    for (const tile of wanted
      .filter(({ key }) => !level.tiles.has(key))
      .slice(0, Math.max(0, (resting && !covered ? 4 : 1) - this.#printing))) {
      this.#paint(level, tile);
    }
    // Each layer in view costs a frame some milliseconds, so an older level shows only until its successor is whole.
    if (covered) this.#standIn = level;
    for (const each of this.#levels) {
      each.element.hidden = each !== level && each !== this.#standIn;
      if (each.element.hidden) continue;
      each.element.style.transform = `translate(${origin.x}px, ${origin.y}px) scale(${zoom / each.zoom / each.density})`;
    }
    const { left, top, right } = this.#sheet;
    const corner = `translate(${origin.x + left * zoom}px, ${origin.y + top * zoom}px)`;
    this.backdrop.style.transform = `${corner} scale(${((right - left) * zoom) / this.backdrop.width})`;
    this.backdrop.hidden = covered;
    return covered && sharp;
  }

  /** @param {number} zoom */
  #choose(zoom) {
    const [density, drawing] = [devicePixelRatio, this.#drawing];
    const found = this.#levels.find(
      (level) => level.zoom === zoom && level.density === density && level.drawing === drawing,
    );
    if (found && found === this.#levels.at(-1)) return;
    const level = found ?? { zoom, density, drawing, element: h("div", { class: "map-level" }), tiles: new Map() };
    this.#levels = [...this.#levels.filter((other) => other !== level), level];
    this.element.append(level.element);
    if (this.#levels.length <= LEVELS_KEPT) return;
    const [oldest] = this.#levels.splice(this.#levels[0] === this.#standIn ? 1 : 0, 1);
    oldest.element.remove();
  }

  /** The unpainted tiles in view, or within a ring round it, nearest first. @param {Level} level @param {Camera} camera @param {number} ring */
  #missing(level, { view, x, y }, ring) {
    const span = TILE / level.zoom / level.density;
    const sheet = this.#sheet;
    /** @type {(low: number, high: number, first: number, last: number) => number[]} */
    const range = (low, high, first, last) => [
      Math.max(Math.floor(low / span) - ring, Math.floor(first / span)),
      Math.min(Math.floor(high / span) + ring, Math.floor(last / span)),
    ];
    const [west, east] = range(view.left, view.right, sheet.left, sheet.right);
    const [north, south] = range(view.top, view.bottom, sheet.top, sheet.bottom);
    const missing = [];
    for (let row = north; row <= south; row++) {
      for (let column = west; column <= east; column++) {
        const key = `${column},${row}`;
        const far = distance({ x, y }, { x: (column + 0.5) * span, y: (row + 0.5) * span });
        if (!level.tiles.get(key)?.parentNode) missing.push({ key, column, row, far });
      }
    }
    if (ring) forgetBeyond(level, { left: west - 2, right: east + 2, top: north - 2, bottom: south + 2 });
    return missing.sort((a, b) => a.far - b.far);
  }

  /** @param {Level} level @param {{key: string, column: number, row: number}} tile */
  async #paint(level, { key, column, row }) {
    const canvas = h("canvas", { width: TILE, height: TILE });
    level.tiles.set(key, canvas);
    const { zoom, density } = level;
    const bitmap = await this.#print({ x: column * TILE, y: row * TILE, width: TILE, height: TILE, zoom, density });
    const span = TILE / zoom / density;
    const opaque = [0, 1].every((n) => inside(this.#sheet, { x: (column + n) * span, y: (row + n) * span }));
    canvas.getContext("bitmaprenderer", { alpha: !opaque })?.transferFromImageBitmap(bitmap);
    canvas.style.left = `${column * TILE}px`;
    canvas.style.top = `${row * TILE}px`;
    if (level.tiles.get(key) === canvas) level.element.append(canvas);
  }

  async #paintBackdrop() {
    this.#backdropState = "ordered";
    const { left, top, right, bottom } = this.#sheet;
    const zoom = BACKDROP / Math.max(right - left, bottom - top);
    const [width, height] = [Math.floor((right - left) * zoom), Math.floor((bottom - top) * zoom)];
    const bitmap = await this.#print({ x: left * zoom, y: top * zoom, width, height, zoom, density: 1, rough: true });
    Object.assign(this.backdrop, { width, height });
    this.backdrop.getContext("bitmaprenderer", { alpha: false })?.transferFromImageBitmap(bitmap);
    this.#backdropState = "painted";
  }

  #lodge() {
    if (!this.#lodged) send({ board: this.#board, drawing: this.#drawing });
    this.#lodged = true;
  }

  /** @param {import("./terrain/plate.js").Cut} cut @returns {Promise<ImageBitmap>} */
  async #print(cut) {
    this.#lodge();
    this.#printing++;
    try {
      return await order(this.#board, cut);
    } finally {
      this.#printing--;
      this.#changed();
    }
  }
}

/** @param {Level} level @param {Box} kept In columns and rows. */
function forgetBeyond({ tiles }, kept) {
  for (const [key, canvas] of tiles) {
    const [column, row] = key.split(",").map(Number);
    if (column >= kept.left && column <= kept.right && row >= kept.top && row <= kept.bottom) continue;
    canvas.remove();
    tiles.delete(key);
  }
}
