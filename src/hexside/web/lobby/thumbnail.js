/** A scenario's map with its opening position, drawn when it comes into view. */

import * as api from "../api.js";
import { h } from "../dom.js";
import "../map/hex-map.js";
import { theatre } from "../table/stage.js";

/** @import { HexMap } from "../map/hex-map.js" */

/** One at a time, so that a shelf of large maps does not hold up the page or the server. */
let drawn = Promise.resolve();

/** @param {string} scenario */
export function thumbnail(scenario) {
  const frame = h("div", { class: "thumbnail", "aria-hidden": "true", inert: true });
  const watcher = new IntersectionObserver((sightings) => {
    if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    drawn = drawn.then(() => draw(frame, scenario)).catch(() => frame.classList.add("failed"));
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
  const [drawing, view] = await Promise.all([api.board(scenario), api.opening(scenario)]);
  if (!frame.isConnected) return;
  const map = /** @type {HexMap} */ (document.createElement("hex-map"));
  map.interactive = false;
  frame.append(map);
  map.setBoard(drawing);
  map.setScene({ ...view, night: false, overlays: view.overlays.filter(({ shown }) => shown !== false) });
  map.fit(theatre(drawing, view));
}
