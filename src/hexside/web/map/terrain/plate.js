/** One tile being painted: its pen, the part of the map that it covers, and the strokes that all painters use. */

import { grow } from "../geometry.js";
import { cropped, trace } from "./curves.js";

/** @import {Curve} from "./curves.js" */
/** @import {Survey} from "./survey.js" */
/** @import {Box, Point} from "../types.js" */
/**
 * @typedef {OffscreenCanvasRenderingContext2D | CanvasRenderingContext2D} Pen
 * @typedef {object} Cut A rectangle of the map, in device pixels.
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {number} zoom
 * @property {number} density Device pixels to a CSS pixel.
 * @property {boolean} [rough] It will be stretched, so it has no lettering and no grid.
 */

/** Stamps at the scale last painted. @type {{scale: number, images: Map<string, OffscreenCanvas>}} */
let stamps = { scale: 0, images: new Map() };

export class Plate {
  /** @param {Pen} pen @param {Survey} survey @param {Cut} cut */
  constructor(pen, survey, cut) {
    this.pen = pen;
    this.survey = survey;
    this.palette = survey.palette;
    this.cut = cut;
    this.zoom = cut.zoom;
    const scale = (this.scale = cut.zoom * cut.density);
    /** @type {Box} */
    this.box = {
      left: cut.x / scale,
      top: cut.y / scale,
      right: (cut.x + cut.width) / scale,
      bottom: (cut.y + cut.height) / scale,
    };
    /** Whether there is room for single trees, houses and tufts. */
    this.detailed = cut.zoom >= (survey.large ? 0.3 : 0.12);
    pen.setTransform(scale, 0, 0, scale, -cut.x, -cut.y);
    pen.lineCap = pen.lineJoin = "round";
  }

  /** A width in map units that is never thinner than some pixels. @param {number} units @param {number} pixels */
  atLeast(units, pixels) {
    return Math.max(units, pixels / this.zoom);
  }

  /** @param {Curve[]} curves */
  crop(curves) {
    return cropped(curves, grow(this.box, 70));
  }

  /** The part of some terrains' outline that this tile needs. @param {string[]} words */
  terrain(...words) {
    if (!words.some((word) => this.survey.terrains.has(word))) return null;
    const loops = this.crop(this.survey.region(words.join(), (hex) => words.includes(hex.terrain)));
    return loops.length ? { loops, path: trace(loops) } : null;
  }

  /** @param {Path2D} path @param {string} colour @param {number} [alpha] */
  fill(path, colour, alpha = 1) {
    this.pen.fillStyle = colour;
    this.pen.globalAlpha = alpha;
    this.pen.fill(path);
    this.pen.globalAlpha = 1;
  }

  /** @param {Path2D} path @param {string} colour @param {number} width @param {number} [alpha] @param {number[]} [dashes] */
  stroke(path, colour, width, alpha = 1, dashes = []) {
    const { pen } = this;
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.globalAlpha = alpha;
    pen.lineCap = dashes.length ? "butt" : "round";
    pen.setLineDash(dashes);
    pen.stroke(path);
    pen.setLineDash([]);
    pen.globalAlpha = 1;
  }

  /** @param {Path2D} path @param {() => void} paint */
  within(path, paint) {
    this.pen.save();
    this.pen.clip(path);
    paint();
    this.pen.restore();
  }

  /** Paints about another origin. @param {Point} at @param {number} turn @param {() => void} paint @param {number} [size] */
  at({ x, y }, turn, paint, size = 1) {
    this.pen.save();
    this.pen.translate(x, y);
    this.pen.rotate(turn);
    this.pen.scale(size, size);
    paint();
    this.pen.restore();
  }

  /**
   * Copies a small picture, which is drawn only once for each scale.
   * @param {string} name @param {Point} at @param {number} reach @param {(pen: Pen) => void} draw
   */
  stamp(name, at, reach, draw) {
    const { scale } = this;
    if (stamps.scale !== scale) stamps = { scale, images: new Map() };
    const half = Math.ceil(reach * scale);
    let image = stamps.images.get(name);
    if (!image) {
      stamps.images.set(name, (image = new OffscreenCanvas(2 * half, 2 * half)));
      const pen = image.getContext("2d", { willReadFrequently: true });
      pen?.setTransform(scale, 0, 0, scale, half, half);
      if (pen) draw(pen);
    }
    const [x, y] = [Math.round(at.x * scale) - half, Math.round(at.y * scale) - half];
    this.pen.drawImage(image, x / scale, y / scale, (2 * half) / scale, (2 * half) / scale);
  }
}
