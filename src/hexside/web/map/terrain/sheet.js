/** What makes the map a printed sheet: the grid, the margin with its title, scale and compass, and the paper. */

import { HALF, centre, clamp, corner, grow, inside, outlines } from "../geometry.js";
import { isBuilding } from "./buildings.js";
import { chance } from "./chance.js";
import { curve, trace } from "./curves.js";
import { SANS, SERIF } from "./lettering.js";

/** @import {Plate} from "./plate.js" */
/** @import {Box} from "../types.js" */

/** @param {Box} box */
export const rectangle = ({ left, top, right, bottom }) => new Path2D(`M${left} ${top}H${right}V${bottom}H${left}Z`);

/** @param {Plate} plate */
export function paintGrid(plate) {
  const { pen, zoom, palette, survey } = plate;
  if (zoom < 0.2) return;
  const hexes = survey.grid.within(grow(plate.box, 55));
  const sides = hexes.map((hex) => ({ points: [0, 1, 2, 3].map((n) => corner(hex, n)), closed: false }));
  const [lines, weight] = [trace(sides), Math.min(0.9, 1.3 / zoom) + 0.2 / zoom];
  // A pale line beside the dark one keeps the grid in sight among trees and hedges.
  if (zoom > 0.45) plate.at({ x: weight * 0.7, y: weight }, 0, () => plate.stroke(lines, "#fffbe6", weight, 0.34));
  plate.stroke(lines, palette.ink, weight, clamp(zoom * 0.55, 0.12, 0.3));
  if (zoom < (survey.large ? 0.6 : 0.48)) return;
  const size = Math.min(plate.atLeast(7.2, 7), 12 / zoom);
  Object.assign(pen, { font: `${size}px ${SANS}`, textAlign: "center", textBaseline: "middle", lineWidth: size / 4 });
  Object.assign(pen, { fillStyle: "rgb(40 36 26 / 66%)", strokeStyle: "rgb(251 246 228 / 42%)" });
  for (const hex of hexes) {
    const { x, y } = centre(hex);
    pen.strokeText(hex.label, x, y - HALF + size * 0.95);
    pen.fillText(hex.label, x, y - HALF + size * 0.95);
    if (!survey.close) continue;
    // On a roof, the figure would be taken for a storey.
    if (survey.stepped && hex.height && hex.height > 0 && !isBuilding(hex)) {
      pen.strokeText(`+${hex.height}`, x, y + 8 + size);
      pen.fillText(`+${hex.height}`, x, y + 8 + size);
    }
    // Lines of sight run between these dots.
    plate.stroke(new Path2D(`M${x} ${y}h.01`), "#fffdf2", 3.4, 0.85);
    Object.assign(pen, { strokeStyle: "rgb(251 246 228 / 42%)", lineWidth: size / 4 });
  }
}

/** Pales the country that lies outside the hexes. @param {Plate} plate */
export function paintSurroundings(plate) {
  const { grid } = plate.survey;
  const rim = plate.crop(plate.survey.once("rim", () => outlines(grid.hexes).map((loop) => curve(loop, true))));
  const outside = trace(rim.map(({ points }) => ({ points: [...points].reverse(), closed: true })));
  outside.addPath(rectangle(grow(plate.box, 20)));
  plate.fill(outside, plate.palette.paper, 0.42);
  plate.stroke(trace(rim), plate.palette.ink, plate.atLeast(1, 0.4), 0.4);
}

/** @param {Plate} plate */
export function paintMargin(plate) {
  const { pen, palette, survey } = plate;
  const { box, sheet } = survey.grid;
  const { left, top, right, bottom } = plate.box;
  if (inside(box, { x: left, y: top }) && inside(box, { x: right, y: bottom })) return;
  const size = (box.left - sheet.left) / 58;
  const { title, metres, north = 0, credit } = survey.drawing.about;
  plate.stroke(rectangle(box), palette.ink, size);
  pen.lineJoin = "miter";
  plate.stroke(rectangle(grow(box, 5 * size)), palette.ink, 2.4 * size);
  pen.lineJoin = "round";

  /** @type {(text: string, x: number, y: number, font: string, align: CanvasTextAlign, room?: number) => void} */
  const write = (text, x, y, font, align, room) =>
    Object.assign(pen, { font, textAlign: align, textBaseline: "alphabetic", fillStyle: palette.ink }).fillText(
      text,
      x,
      y,
      room,
    );
  const width = (box.right - box.left) / size;
  const heading = () => {
    pen.letterSpacing = "5px";
    write(title.toUpperCase(), 0, -21, `700 23px ${SERIF}`, "center", width - 110);
  };
  plate.at({ x: (box.left + box.right) / 2, y: box.top }, 0, heading, size);

  const footing = () => {
    const note = [metres ? `One hex is ${metres.toLocaleString("en")} metres across.` : "", credit ?? ""].join(" ");
    write(note.trim(), -width, 34, `italic 12px ${SERIF}`, "left", Math.max(60, width - 380));
    if (!metres) return;
    const perUnit = (metres * size) / (2 * HALF);
    const decade = 10 ** Math.floor(Math.log10(70 * perUnit));
    const step = ([5, 2].find((n) => n * decade <= 70 * perUnit) ?? 1) * decade;
    const length = step / perUnit;
    for (let n = 0; n <= 4; n++) {
      const x = (n - 4) * length - 74;
      const figure = step >= 500 ? (n * step) / 1000 : n * step;
      write(String(figure), x, 42, `10px ${SERIF}`, "center");
      if (n === 4) break;
      const bar = rectangle({ left: x, right: x + length, top: 23, bottom: 28 });
      plate.fill(bar, n % 2 ? "#fbf6e4" : palette.ink);
      plate.stroke(bar, palette.ink, 0.8);
    }
    write(step >= 500 ? "km" : "m", -68, 29, `italic 11px ${SERIF}`, "left");
  };
  plate.at({ x: box.right, y: box.bottom }, 0, footing, size);

  const compass = () => {
    plate.stroke(new Path2D("M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0"), palette.ink, 0.7);
    for (let quarter = 0; quarter < 4; quarter++) {
      plate.fill(new Path2D("M0 0V-15L3.4-3.4Z"), quarter ? palette.ink : "#9c2314");
      plate.stroke(new Path2D("M0 0V-15L-3.4-3.4Z"), palette.ink, 0.6);
      pen.rotate(Math.PI / 2);
    }
    write("N", 0, -16.5, `700 10px ${SERIF}`, "center");
  };
  plate.at({ x: box.right - 22 * size, y: box.top - 29 * size }, (north * Math.PI) / 180, compass, size);
}

/** @type {OffscreenCanvas | undefined} */
let grain;

function makeGrain() {
  const side = 192;
  const specks = new ImageData(side, side);
  for (let n = 0; n < side * side; n++) {
    const [x, y] = [n % side, Math.floor(n / side)];
    const tooth = chance(x, y) + 0.6 * chance(x >> 2, y >> 1, 1) - 0.8;
    specks.data.set(tooth > 0 ? [255, 252, 240, tooth * 24] : [70, 52, 24, -tooth * 19], 4 * n);
  }
  const image = new OffscreenCanvas(side, side);
  image.getContext("2d", { willReadFrequently: true })?.putImageData(specks, 0, 0);
  return image;
}

/** @param {Plate} plate */
export function paintGrain({ pen, cut }) {
  grain ??= makeGrain();
  pen.resetTransform();
  pen.globalCompositeOperation = "source-atop";
  for (let y = 0; y < cut.height; y += grain.height) {
    for (let x = 0; x < cut.width; x += grain.width) pen.drawImage(grain, x, y);
  }
}
