/** Which part of the map is in view. */

import { STILL } from "../device.js";
import { clamp } from "./geometry.js";

/** @import {Box, Point} from "./types.js" */
/** @typedef {Point & {zoom: number}} Pose The map point at the middle of the view, and pixels to a map unit. */

const CLOSEST = 3;
const GLIDE_MS = 240;

export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  width = 0;
  height = 0;
  /** @type {Box} */
  sheet = { left: 0, top: 0, right: 1, bottom: 1 };

  /** @type {{from: Pose, to: Pose, start: number} | null} */
  #glide = null;
  #moved;

  /** @param {() => void} moved */
  constructor(moved) {
    this.#moved = moved;
  }

  /** @returns {Box} */
  get view() {
    const [across, down] = [this.width / this.zoom / 2, this.height / this.zoom / 2];
    return { left: this.x - across, right: this.x + across, top: this.y - down, bottom: this.y + down };
  }

  /** Where the map's origin is on the screen, on a whole device pixel so that tiles stay sharp. */
  get origin() {
    /** @type {(pixels: number) => number} */
    const whole = (pixels) => Math.round(pixels * devicePixelRatio) / devicePixelRatio;
    return { x: whole(this.width / 2 - this.x * this.zoom), y: whole(this.height / 2 - this.y * this.zoom) };
  }

  /** Where the camera will be when it has stopped gliding. @returns {Pose} */
  get goal() {
    return this.#glide?.to ?? { x: this.x, y: this.y, zoom: this.zoom };
  }

  /** @param {Point} pixel */
  toMap({ x, y }) {
    return { x: this.x + (x - this.width / 2) / this.zoom, y: this.y + (y - this.height / 2) / this.zoom };
  }

  /** @param {Point} point */
  toScreen({ x, y }) {
    return { x: (x - this.x) * this.zoom + this.width / 2, y: (y - this.y) * this.zoom + this.height / 2 };
  }

  /** The pose that shows all of a box. @param {Box} box @returns {Pose} */
  framing({ left, top, right, bottom }) {
    const zoom = Math.min(this.width / (right - left), this.height / (bottom - top));
    return { x: (left + right) / 2, y: (top + bottom) / 2, zoom: zoom || 1 };
  }

  /** The nearest pose that wastes no part of the view on the table beside the map. @param {Pose} pose @returns {Pose} */
  snug({ x, y, zoom }) {
    const { left, top, right, bottom } = this.sheet;
    const across = Math.min(this.width / zoom, right - left) / 2;
    const down = Math.min(this.height / zoom, bottom - top) / 2;
    return { x: clamp(x, left + across, right - across), y: clamp(y, top + down, bottom - down), zoom };
  }

  /** @param {Pose} pose @param {boolean} [glide] */
  go(pose, glide = false) {
    const to = this.#allowed(pose);
    const from = { x: this.x, y: this.y, zoom: this.zoom };
    this.#glide = glide && !STILL.matches ? { from, to, start: performance.now() } : null;
    if (!this.#glide) Object.assign(this, to);
    this.#moved();
  }

  /** @param {number} across @param {number} down In pixels, the way that the map moves. */
  pan(across, down) {
    this.go({ x: this.x - across / this.zoom, y: this.y - down / this.zoom, zoom: this.zoom });
  }

  /** @param {number} factor @param {Point} pixel The point that stays where it is. */
  zoomAt(factor, pixel) {
    const fixed = this.toMap(pixel);
    const { zoom } = this.#allowed({ ...fixed, zoom: this.zoom * factor });
    this.go({ x: fixed.x - (pixel.x - this.width / 2) / zoom, y: fixed.y - (pixel.y - this.height / 2) / zoom, zoom });
  }

  /** Moves a glide on by a frame. @returns {boolean} Whether it has further to go. */
  advance() {
    if (!this.#glide) return false;
    const { from, to, start } = this.#glide;
    const eased = 1 - (1 - clamp((performance.now() - start) / GLIDE_MS, 0, 1)) ** 3;
    this.x = from.x + (to.x - from.x) * eased;
    this.y = from.y + (to.y - from.y) * eased;
    this.zoom = from.zoom * (to.zoom / from.zoom) ** eased;
    if (eased === 1) this.go(to);
    return eased < 1;
  }

  /** The map can be pulled some way past its edge, out from under a panel, but never out of sight. @param {Pose} pose */
  #allowed(pose) {
    const { left, top, right, bottom } = this.sheet;
    const whole = this.framing(this.sheet).zoom;
    const zoom = clamp(pose.zoom, Math.min(whole * 0.8, CLOSEST), CLOSEST);
    const across = Math.min((0.2 * this.width) / zoom, (right - left) / 2);
    const down = Math.min((0.2 * this.height) / zoom, (bottom - top) / 2);
    return { x: clamp(pose.x, left + across, right - across), y: clamp(pose.y, top + down, bottom - down), zoom };
  }
}
