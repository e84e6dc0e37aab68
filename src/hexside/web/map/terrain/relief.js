/** High ground: a tint and a contour for each level, and light from the north-west. */

import { COLUMN, HALF, clamp, grow } from "../geometry.js";
import { swell } from "./chance.js";
import { trace } from "./curves.js";

/** @import {Plate} from "./plate.js" */
/** @import {Survey} from "./survey.js" */

const SUNLIGHT = [255, 252, 228];

/** The map's heights in order, and which of them is the plain. @param {Survey} survey */
function levelsOf(survey) {
  return survey.once("levels", () => {
    /** @type {Map<number, number>} */
    const counts = new Map();
    for (const { height = 0 } of survey.grid.hexes) counts.set(height, (counts.get(height) ?? 0) + 1);
    const levels = [...counts.keys()].sort((a, b) => a - b);
    return { levels, plain: levels.findIndex((level) => counts.get(level) === Math.max(...counts.values())) };
  });
}

/** @param {Plate} plate @param {number} level */
const above = (plate, level) =>
  trace(plate.crop(plate.survey.region(`level ${level}`, (hex) => (hex.height ?? 0) >= level)));

/** @param {Plate} plate */
export function paintLevels(plate) {
  const { pen, palette, box } = plate;
  const { levels, plain } = levelsOf(plate.survey);
  const crowding = Math.min(1, palette.heights.length / (levels.length - 1 - plain));
  pen.fillStyle = plain && plate.detailed ? palette.hollow : palette.ground;
  pen.fillRect(box.left - 9, box.top - 9, box.right - box.left + 18, box.bottom - box.top + 18);
  // From far off the shading tells the lie of the land, and outlining every level would only delay the first view.
  for (let n = Math.max(1, plain); n < levels.length && plate.detailed; n++) {
    plate.fill(
      above(plate, levels[n]),
      palette.heights[Math.ceil((n - plain) * crowding - 1e-6) - 1] ?? palette.ground,
    );
  }
}

/** @param {Plate} plate */
export function paintContours(plate) {
  const { palette, survey } = plate;
  if (!plate.detailed) return;
  for (const level of levelsOf(survey).levels.slice(1)) {
    const path = above(plate, level);
    if (survey.close) plate.stroke(path, "#f6e9bd", 4.2, 0.5);
    plate.stroke(path, palette.contour, plate.atLeast(survey.close ? 1.8 : 1.1, 0.5), survey.close ? 0.95 : 0.5);
  }
}

/** @param {Plate} plate */
export function paintShading(plate) {
  const { image, left, top, step } = plate.survey.once("shading", () => shade(plate.survey));
  plate.pen.drawImage(image, left, top, image.width * step, image.height * step);
}

/** A coarse picture of light and shadow, which blurs as it is enlarged. @param {Survey} survey */
function shade(survey) {
  const { left, top, right, bottom } = grow(survey.grid.box, 50);
  const step = Math.max(6, Math.sqrt(((right - left) * (bottom - top)) / 80000));
  const [width, height] = [Math.ceil((right - left) / step), Math.ceil((bottom - top) / step)];
  const { levels } = levelsOf(survey);
  const rise = survey.close ? 26 : levels.length > 2 ? 15 : 12;
  let heights = new Float32Array(width * height);
  for (const hex of survey.land.hexes) {
    const [x, y] = [hex.x * COLUMN - left, hex.y * HALF - top];
    const lumps = hex.terrain === "sea" || hex.terrain === "lake" ? 0 : hex.terrain === "rolling" ? 13 : 3;
    const level = levels.indexOf(hex.height ?? 0) * rise;
    for (let row = Math.max(0, Math.ceil((y - HALF) / step)); row < height && row * step <= y + HALF; row++) {
      const half = 50 - (25 * Math.abs(row * step - y)) / HALF;
      for (
        let column = Math.max(0, Math.ceil((x - half) / step));
        column < width && column * step <= x + half;
        column++
      ) {
        heights[row * width + column] =
          level + lumps * swell((column * step + row * step * 0.4) / 75, (row * step) / 65, 7);
      }
    }
  }
  for (let pass = 0; pass < Math.max(1, 520 / step ** 2); pass++) heights = blurred(blurred(heights, 1), width);

  const picture = new ImageData(width, height);
  for (let n = width + 1; n < heights.length - width - 1; n++) {
    const light = (heights[n + width + 1] - heights[n - width - 1]) / step;
    const ink = light > 0 ? SUNLIGHT : survey.palette.shadow;
    for (let channel = 0; channel < 3; channel++) picture.data[4 * n + channel] = ink[channel];
    picture.data[4 * n + 3] = clamp(Math.abs(light) * 50, 0, 80);
  }
  const image = new OffscreenCanvas(width, height);
  image.getContext("2d", { willReadFrequently: true })?.putImageData(picture, 0, 0);
  return { image, step, left: left - step / 2, top: top - step / 2 };
}

/** @param {Float32Array} values @param {number} stride */
function blurred(values, stride) {
  return values.map((value, n) => ((values[n - stride] ?? value) + 2 * value + (values[n + stride] ?? value)) / 4);
}
