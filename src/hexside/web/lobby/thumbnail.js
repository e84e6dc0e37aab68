/** A scenario's map with its opening position, drawn when it comes into view. */

import * as api from "../api.js";
import { h, svg } from "../dom.js";
import { Grid, RADIUS, boxOf, centre, clamp, inside } from "../map/geometry.js";
import { drawOverlay } from "../map/overlays.js";
import { drawStacks } from "../map/stacks.js";
import { paintWhole } from "../map/tiles.js";

/** @import { Box } from "../map/types.js" */
/** @import { Drawing, View } from "../types.js" */

/** They are fetched side by side, and drawn one at a time in the page's order. */
let drawn = Promise.resolve();

/** @param {string} scenario */
export function thumbnail(scenario) {
  const frame = h("div", { class: "thumbnail", "aria-hidden": "true", inert: true, "data-scenario": scenario });
  watcher.observe(frame);
  return frame;
}

const watcher = new IntersectionObserver((sightings) => {
  for (const { target, isIntersecting } of sightings) {
    if (!isIntersecting) continue;
    watcher.unobserve(target);
    const coming = opening(target.getAttribute("data-scenario") ?? "").catch(() => null);
    // A picture that fails is only missed.
    drawn = drawn.then(async () => draw(target, await coming)).catch(() => {});
  }
});

/** @param {string} scenario */
async function opening(scenario) {
  const view = await api.opening(scenario);
  return { view, drawing: await api.board(scenario, view.board) };
}

/**
 * @param {Element} frame
 * @param {{drawing: Drawing, view: View} | null} position
 */
async function draw(frame, position) {
  if (!position || !frame.isConnected) return;
  const { drawing, view } = position;
  const grid = new Grid(drawing);
  const box = cropping(grid, view, frame.clientWidth / frame.clientHeight);
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const terrain = paintWhole(drawing, box, frame.clientWidth / width, devicePixelRatio);
  const pieces = view.pieces.filter(({ hex }) => grid.all([hex ?? ""]).some((at) => inside(box, centre(at))));
  const overlays = view.overlays.filter(({ shown }) => shown !== false).map((overlay) => drawOverlay(grid, overlay));
  const cover = { viewBox: `${box.left} ${box.top} ${width} ${height}`, preserveAspectRatio: "xMidYMid slice" };
  frame.append(await terrain, svg("svg", cover, overlays, drawStacks(grid, pieces)));
  frame.classList.add("drawn");
}

/**
 * The part of the map that fills a frame of this shape, with as much of the armies in it as will fit.
 * @param {Grid} grid
 * @param {View} view
 * @param {number} shape Its width over its height.
 * @returns {Box}
 */
function cropping(grid, view, shape) {
  const held = grid.all([...new Set(view.pieces.flatMap(({ hex }) => hex ?? []))]);
  const crowd = (held.length > 0 ? held : grid.hexes).map(centre);
  const [sheet, armies] = [boxOf(grid.hexes.map(centre)), boxOf(crowd)];
  /** @type {(box: Box, margin: number) => number[]} */
  const widths = (box, margin) => [box.right - box.left + margin, (box.bottom - box.top + margin) * shape];
  const across = Math.min(...widths(sheet, RADIUS), Math.max(...widths(armies, 12 * RADIUS))) / 2;
  const down = across / shape;
  /** @param {"x" | "y"} axis */
  const median = (axis) => crowd.map((point) => point[axis]).sort((a, b) => a - b)[crowd.length >> 1];
  const x = clamp(median("x"), sheet.left + across, sheet.right - across);
  const y = clamp(median("y"), sheet.top + down, sheet.bottom - down);
  return { left: x - across, right: x + across, top: y - down, bottom: y + down };
}
