/** A scenario's map with its opening position, drawn when it comes into view. */

import * as api from "../api.js";
import { h } from "../dom.js";
import { boxOf, centre, clamp, distance, RADIUS } from "../map/geometry.js";
import "../map/hex-map.js";

/** @import { HexMap } from "../map/hex-map.js" */
/** @import { Box } from "../map/types.js" */
/** @import { Drawing, View } from "../types.js" */

/** One at a time, so that a shelf of large maps does not hold up the page or the server. */
let drawn = Promise.resolve();
const PATIENCE_MS = 8000;

/** @param {string} scenario */
export function thumbnail(scenario) {
  const frame = h("div", { class: "thumbnail", "aria-hidden": "true", inert: true });
  const watcher = new IntersectionObserver((sightings) => {
    if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    drawn = drawn.then(() => draw(frame, scenario)).catch(() => frame.replaceChildren());
  });
  watcher.observe(frame);
  return frame;
}

/**
 * @param {HTMLElement} frame
 * @param {string} scenario
 */
async function draw(frame, scenario) {
  if (!frame.isConnected) return;
  const view = await api.opening(scenario);
  const drawing = await api.board(scenario, view.board);
  if (!frame.isConnected) return;
  const map = /** @type {HexMap} */ (document.createElement("hex-map"));
  map.interactive = false;
  frame.append(map);
  map.setBoard(drawing);
  map.setScene({ ...view, night: false, overlays: view.overlays.filter(({ shown }) => shown !== false) });
  const crop = () => map.centreOn(...cropping(drawing, view, frame.clientWidth, frame.clientHeight));
  new ResizeObserver(() => frame.clientWidth && crop()).observe(frame);
  await new Promise((resolve) => {
    new MutationObserver(() => map.hasAttribute("data-painted") && resolve(null)).observe(map, { attributes: true });
    addEventListener("hashchange", resolve, { once: true });
    setTimeout(resolve, PATIENCE_MS);
  });
  frame.classList.add("drawn");
}

/**
 * The middle hex and the zoom at which the map fills its frame, with as much of the armies in it as will fit.
 * @param {Drawing} drawing
 * @param {View} view
 * @param {number} width
 * @param {number} height
 * @returns {[string, number]}
 */
function cropping(drawing, view, width, height) {
  const all = drawing.hexes;
  const labels = new Set(view.pieces.map(({ hex }) => hex));
  const held = all.filter(({ label }) => labels.has(label));
  const crowd = (held.length > 0 ? held : all).map(centre);
  const [sheet, armies] = [boxOf(all.map(centre)), boxOf(crowd)];
  /** @type {(box: Box, margin: number) => number[]} */
  const zooms = (box, margin) => [width / (box.right - box.left + margin), height / (box.bottom - box.top + margin)];
  const zoom = Math.max(...zooms(sheet, 0), Math.min(...zooms(armies, 12 * RADIUS)));
  const [across, down] = [width / zoom / 2, height / zoom / 2];
  /** @param {"x" | "y"} axis */
  const median = (axis) => crowd.map((point) => point[axis]).sort((a, b) => a - b)[crowd.length >> 1];
  const x = clamp(median("x"), sheet.left + across, sheet.right - across);
  const y = clamp(median("y"), sheet.top + down, sheet.bottom - down);
  const middle = all.reduce((a, b) => (distance(centre(b), { x, y }) < distance(centre(a), { x, y }) ? b : a));
  return [middle.label, zoom];
}
