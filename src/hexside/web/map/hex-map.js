/** `<hex-map>`: a board, its counters and a prompt's options. It reports what is chosen, and knows no rules. */

import { assign, h, svg } from "../dom.js";
import { iconButton } from "../parts/icons.js";
import { Camera } from "./camera.js";
import { Cursor } from "./cursor.js";
import { RADIUS, boxOf, centre, clamp, grow, inside } from "./geometry.js";
import { watchGestures } from "./gestures.js";
import { Layers } from "./layers.js";
import { drawPreview, drawSight } from "./marks.js";
import { READABLE } from "./stacks.js";

/** @import {Drawing, LogEvent, Option, Point, Pointer, Preview, Scene, Sight} from "./types.js" */

/** The view is at rest, and is drawn sharp, once it has been still for this long. */
const REST_MS = 140;
const ZOOM_STEP = Math.SQRT2;
const COMFORTABLE = 0.6;
const KEYS =
  "Arrow keys move the cursor, and with Shift the map. N goes to the next piece or hex that is offered, " +
  "and S to the next counter in the stack; with Shift, back. Enter chooses. Plus and minus zoom; 0 shows the whole map.";
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class HexMap extends HTMLElement {
  #camera = new Camera(() => this.#moved());
  #surface = h("div", { class: "map-surface" });
  #voice = h("div", { class: "spoken", "aria-live": "polite", "aria-atomic": "true" });
  #buttons = h(
    "div",
    { class: "map-buttons" },
    button("plus", "Zoom in", () => this.zoomBy(ZOOM_STEP)),
    button("minus", "Zoom out", () => this.zoomBy(1 / ZOOM_STEP)),
    button("whole", "Show the whole map", () => this.fit()),
  );
  #resizes = new ResizeObserver(() => this.#measure());
  /** @type {Layers | null} */
  #layers = null;
  /** @type {Cursor | null} */
  #cursor = null;
  /** The last framing asked for. It is made again on a resize, until the view is moved. @type {(() => void) | null} */
  #framing = null;
  /** @type {"pan" | "sight" | "paint" | "carry"} With `carry`, a drag that starts on a counter takes it along. */
  #tool = "pan";
  #frame = 0;
  #restTimer = 0;
  #shown = false;
  #touching = false;
  #travelled = false;

  constructor() {
    super();
    /** @type {(pixel: Point | null) => import("./types.js").Spot | null} */
    const spot = (pixel) => (pixel && this.#layers?.stacks.spotAt(this.#camera.toMap(pixel))) ?? null;
    /** @type {(from: Point, to: Point, done: boolean) => void} */
    const stroke = (from, to, done) => {
      this.#emit("stroke", { from: this.#camera.toMap(from), to: this.#camera.toMap(to), done });
      if (done && !this.#touching) this.#cursor?.hover(spot(to));
    };
    this.#surface.addEventListener("contextmenu", (event) => this.#tool === "paint" && event.preventDefault());
    watchGestures(this.#surface, this.#camera, {
      drawsLines: (from) => (this.#tool === "carry" ? Boolean(spot(from)?.piece) : this.#tool !== "pan"),
      hover: (at) => this.#cursor?.hover(spot(at)),
      tap: (at, by) => (this.#tool === "paint" ? stroke(at, at, true) : this.#cursor?.tap(spot(at), by)),
      line: (from, to, done) => {
        if (this.#tool === "paint") stroke(from, to, done);
        else if (this.#tool === "carry") this.#emit("carry", { from: spot(from), to: spot(to)?.hex ?? null, done });
        else this.#cursor?.line(spot(from)?.hex, spot(to)?.hex, done);
      },
    });
    // A counter that held the focus would take it out of the map when it left the board.
    this.#surface.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (this.#touching) return;
      this.focus({ preventScroll: true });
      this.toggleAttribute("data-by-mouse", true);
    });
    // Escape and the page's own keys would otherwise frame a map that only the mouse has used.
    this.addEventListener("keyup", ({ key }) => ["Tab", "m"].includes(key) && this.removeAttribute("data-by-mouse"));
    this.#surface.addEventListener("pointerdown", (event) => (this.#touching = event.pointerType !== "mouse"));
    this.#surface.addEventListener("focusin", (event) => this.#follow(event.target));
    // Screen readers press a counter with a click that no pointer made.
    this.#surface.addEventListener("click", (event) => {
      if (event.detail === 0 && this.#follow(event.target)) this.#cursor?.choose("keyboard");
    });
    this.addEventListener("keydown", (event) => this.#press(event));
  }

  connectedCallback() {
    if (!this.#surface.parentNode) this.prepend(this.#surface, this.#buttons, this.#voice);
    this.#announce();
    this.#resizes.observe(this);
    this.#redraw();
  }

  disconnectedCallback() {
    this.#resizes.disconnect();
    this.#layers?.tiles.release();
  }

  /**
   * @template {keyof import("./types.js").Reports} Name
   * @param {Name} name
   * @param {(detail: import("./types.js").Reports[Name]) => unknown} listener
   */
  on(name, listener) {
    this.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  get tool() {
    return this.#tool;
  }

  set tool(tool) {
    if (tool !== this.#tool) this.#cursor?.line(undefined, undefined, true);
    this.#tool = tool;
    this.#announce();
  }

  /** @param {Drawing} drawing */
  setBoard(drawing) {
    this.#layers?.tiles.release();
    this.#layers?.overview?.element.remove();
    const layers = (this.#layers = new Layers(drawing, this.#camera, () => this.#redraw()));
    this.#cursor = new Cursor(layers, {
      emit: (name, detail) => this.#emit(name, detail),
      say: (text) => this.#voice.replaceChildren(text),
      reveal: (hex) => this.reveal([hex]),
      sighting: () => this.#tool === "sight",
    });
    this.#voice.replaceChildren();
    this.#surface.replaceChildren(...layers.elements);
    if (layers.overview) this.append(layers.overview.element);
    this.#camera.sheet = layers.grid.sheet;
    this.#shown = false;
    this.#announce();
    this.fit();
  }

  /** Paints the same hexes anew, and leaves the view where it is. @param {Drawing} drawing */
  revise(drawing) {
    this.#layers?.revise(drawing);
    this.#redraw();
  }

  /** @param {Drawing["picture"]} picture */
  setPicture(picture) {
    this.#layers?.picture.show(picture, this.#layers.grid);
  }

  /** What a brush has passed over so far. @param {string} d @param {"area" | "line"} kind */
  setTrace(d, kind) {
    this.#layers?.preview.replaceChildren(svg("path", { d, class: `map-trace ${kind}` }));
  }

  /** @param {Scene} scene */
  setScene(scene) {
    this.#keepingFocus(() => this.#layers?.setScene(scene));
    this.toggleAttribute("data-night", Boolean(scene.night));
    this.#cursor?.refresh();
  }

  /** @param {Option[]} options @param {string[]} [focusIds] */
  setOptions(options, focusIds = []) {
    this.#keepingFocus(() => this.#layers?.setOptions(options, focusIds));
  }

  /** @param {Preview | null} preview */
  setPreview(preview) {
    this.#layers?.preview.replaceChildren(...(preview ? drawPreview(this.#layers.grid, preview) : []));
  }

  /** @param {Sight | null} sight */
  setSight(sight) {
    this.#layers?.sight.replaceChildren(...(sight ? drawSight(this.#layers.grid, sight) : []));
  }

  /** @param {Pointer | null} pointer */
  setPointer(pointer) {
    this.#layers?.setPointer(pointer);
  }

  /** @param {LogEvent} event @param {number} ms */
  async playEvent(event, ms) {
    const layers = this.#layers;
    const labels = event.hexes?.length ? event.hexes : event.pieces?.flatMap((id) => layers?.stacks.find(id)?.hex ?? []);
    await layers?.effects.play(event.kind, layers.grid.all(labels), ms);
  }

  /** @param {string[]} hexes */
  flash(hexes) {
    void this.playEvent({ hexes }, 1100);
  }

  /** Pans no further than it must to bring hexes into view. @param {string[]} hexes */
  reveal(hexes) {
    const points = this.#centres(hexes);
    if (!points.length || !this.#measure()) return;
    const { x, y, zoom } = this.#camera.goal;
    const [across, down] = [this.#camera.width / zoom / 2, this.#camera.height / zoom / 2];
    const view = { left: x - across, right: x + across, top: y - down, bottom: y + down };
    if (points.every((point) => inside(grow(view, -0.8 * RADIUS), point))) return;
    const box = grow(boxOf(points), 3 * RADIUS);
    /** @type {(now: number, low: number, high: number, half: number) => number} */
    const nearest = (now, low, high, half) =>
      high - low > 2 * half ? (low + high) / 2 : clamp(now, high - half, low + half);
    const pose = { x: nearest(x, box.left, box.right, across), y: nearest(y, box.top, box.bottom, down), zoom };
    this.#camera.go(this.#camera.snug(pose), this.#shown);
  }

  /** @param {string} label @param {number} [zoom] At 1 a hex is 100 pixels across. By default, counters can be read. */
  centreOn(label, zoom) {
    const [point] = this.#centres([label]);
    if (point) this.#frameBy(() => ({ ...point, zoom: zoom ?? Math.max(this.#camera.goal.zoom, COMFORTABLE) }));
  }

  /** @param {string} label */
  goTo(label) {
    this.centreOn(label);
    this.flash([label]);
  }

  /** @param {string[]} [labels] By default, all the hexes, without the sheet's margin. */
  fit(labels) {
    const points = this.#centres(labels);
    this.#frameBy(() => {
      const whole = this.#camera.framing(grow(this.#layers?.grid.box ?? this.#camera.sheet, RADIUS / 5));
      if (!points.length) return whole;
      const pose = this.#camera.framing(grow(boxOf(points), 2.5 * RADIUS));
      return pose.zoom <= whole.zoom ? whole : { ...pose, zoom: Math.min(pose.zoom, Math.max(1.25, whole.zoom)) };
    });
  }

  /**
   * On a large map, frames some hexes, if they will all fit at a zoom where counters can be read.
   * @param {string[]} labels
   * @param {boolean} [always] Otherwise only from too far off to read them.
   * @returns {boolean} Whether it did.
   */
  closeIn(labels, always = false) {
    const points = this.#centres(labels);
    if (!points.length || !this.#layers?.grid.large || !this.#measure()) return false;
    if (!always && this.#camera.goal.zoom >= READABLE) return false;
    const pose = this.#camera.framing(grow(boxOf(points), 1.5 * RADIUS));
    if (pose.zoom < 1.2 * READABLE) return false;
    this.#camera.go(this.#camera.snug({ ...pose, zoom: Math.min(pose.zoom, COMFORTABLE) }), this.#shown);
    return true;
  }

  /** @param {number} factor */
  zoomBy(factor) {
    const { x, y, zoom } = this.#camera.goal;
    this.#camera.go({ x, y, zoom: zoom * factor }, this.#shown);
  }

  /** A hex's centre and radius in the window, or the map's middle if there is no such hex. @param {string} label */
  screenPoint(label) {
    const { x, y } = this.#camera.toScreen(this.#centres([label])[0] ?? this.#camera);
    const { left, top } = this.#surface.getBoundingClientRect();
    return { x: left + x, y: top + y, radius: RADIUS * this.#camera.zoom };
  }

  /** Where the open stack is in the window, if there is one. */
  fanBox() {
    return this.#layers?.stacks.fanned ? this.#layers.stacks.fanElement.getBoundingClientRect() : null;
  }

  /** @param {string[]} [labels] */
  #centres(labels) {
    return this.#layers?.grid.all(labels).map(centre) ?? [];
  }

  /** @param {() => import("./camera.js").Pose} pose */
  #frameBy(pose) {
    this.#measure();
    this.#camera.go(this.#camera.snug(pose()), this.#shown);
    this.#framing = () => {
      const framing = this.#framing;
      this.#camera.go(this.#camera.snug(pose()));
      this.#framing = framing;
    };
  }

  /** @returns {boolean} Whether the map has a size yet. */
  #measure() {
    const { clientWidth: width, clientHeight: height } = this;
    if (width && height && (width !== this.#camera.width || height !== this.#camera.height)) {
      Object.assign(this.#camera, { width, height });
      if (this.#framing) this.#framing();
      else this.#moved();
    }
    return this.#camera.width > 0;
  }

  #moved() {
    this.#framing = null;
    this.#travelled = true;
    clearTimeout(this.#restTimer);
    this.#restTimer = this.#shown ? window.setTimeout(() => this.#rest(), REST_MS) : 0;
    this.#redraw();
  }

  #rest() {
    this.#restTimer = 0;
    this.#redraw();
  }

  #redraw() {
    this.removeAttribute("data-painted");
    if (!this.#frame) this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const gliding = this.#camera.advance();
    this.#frame = 0;
    if (!this.#layers || !this.isConnected || !this.#camera.width) return;
    if (gliding) this.#moved();
    const { painted, dressed } = this.#layers.show(!this.#restTimer);
    this.#shown = true;
    if (!dressed) this.#redraw();
    this.toggleAttribute("data-painted", painted && dressed && !this.#restTimer);
    if (this.#travelled) this.#emit("camera", { zoom: this.#camera.zoom });
    this.#travelled = false;
  }

  /** @param {() => void} change */
  #keepingFocus(change) {
    if (this.#surface.contains(document.activeElement)) this.focus({ preventScroll: true });
    change();
    this.#redraw();
  }

  /** Brings the cursor to a counter or hex that was given the focus. @param {EventTarget | null} target */
  #follow(target) {
    const element = target instanceof Element ? target.closest("[data-piece], [data-hex]") : null;
    const hex = element?.getAttribute("data-at") ?? element?.getAttribute("data-hex");
    if (!element || !hex) return false;
    this.#cursor?.go({ hex, piece: element.getAttribute("data-piece") });
    return true;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [cursor, camera] = [this.#cursor, this.#camera];
    if (!cursor || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLButtonElement) return;
    const { key, shiftKey } = event;
    const arrow = ARROWS[key];
    if (arrow && shiftKey) camera.pan(-120 * arrow[0], -120 * arrow[1]);
    else if (arrow) cursor.step(arrow[0], arrow[1], camera);
    else if (key.toLowerCase() === "n") cursor.nextOffer(shiftKey ? -1 : 1);
    else if (key.toLowerCase() === "s") cursor.nextInStack(shiftKey ? -1 : 1);
    else if (key === "Enter" && cursor.spot) cursor.choose("keyboard");
    else if (key === "+" || key === "=") this.zoomBy(ZOOM_STEP);
    else if (key === "-" || key === "_") this.zoomBy(1 / ZOOM_STEP);
    else if (key === "0") this.fit();
    else {
      if (key === "Escape") this.#layers?.stacks.fan(null);
      if (key === "Escape" && this.#tool === "sight") cursor.line(undefined, undefined, true);
      return;
    }
    this.removeAttribute("data-by-mouse");
    event.preventDefault();
    event.stopPropagation();
  }

  #announce() {
    assign(this, {
      role: "application",
      tabindex: 0,
      "aria-label": `Map${this.#layers ? `: ${this.#layers.drawing.about.title}` : ""}`,
      "aria-description": KEYS,
      "data-tool": this.#tool,
    });
  }

  /** @param {string} name @param {object} detail */
  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
  }
}

/** The keyboard has keys for these, so they are no tab stops. @type {typeof iconButton} */
function button(name, label, press) {
  const element = Object.assign(iconButton(name, label, press), { tabIndex: -1 });
  element.classList.add("repeats");
  element.addEventListener("mousedown", (event) => event.preventDefault());
  return element;
}

customElements.define("hex-map", HexMap);
