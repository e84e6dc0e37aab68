/** Mouse, wheel and touch, turned into taps, drags, pans and zooms. */

import { between, clamp, distance } from "./geometry.js";

/** @import {Camera} from "./camera.js" */
/** @import {Point} from "./types.js" */
/**
 * Points are pixels from the map's top left.
 * @typedef {object} Hand
 * @property {(from: Point) => boolean} drawsLines Whether a drag from there draws a line rather than panning.
 * @property {(at: Point | null) => void} hover
 * @property {(at: Point, by: "mouse" | "touch") => void} tap
 * @property {(from: Point, to: Point, done: boolean) => void} line
 */

/** A press that strays fewer pixels than this is still a tap. */
const SLOP = { mouse: 5, touch: 10 };

/** @param {HTMLElement} surface @param {Camera} camera @param {Hand} hand */
export function watchGestures(surface, camera, hand) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {{start: Point, doing: "tap" | "pan" | "line", primary: boolean} | null} */
  let press = null;

  /** @param {MouseEvent} event */
  const pixel = (event) => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  /** @param {PointerEvent} event */
  const device = (event) => (event.pointerType === "mouse" ? "mouse" : "touch");

  surface.addEventListener("pointerdown", (event) => {
    if (event.button > (hand.drawsLines(pixel(event)) ? 2 : 1)) return;
    fingers.set(event.pointerId, pixel(event));
    press = { start: pixel(event), doing: fingers.size > 1 ? "pan" : "tap", primary: event.button === 0 };
    if (event.isTrusted) surface.setPointerCapture(event.pointerId);
  });

  surface.addEventListener("pointermove", (event) => {
    const [was, now] = [fingers.get(event.pointerId), pixel(event)];
    if (!was || !press) return device(event) === "mouse" ? hand.hover(now) : undefined;
    if (press.doing === "tap") {
      if (distance(press.start, now) < SLOP[device(event)]) return;
      press.doing = press.primary && hand.drawsLines(press.start) ? "line" : "pan";
    }
    fingers.set(event.pointerId, now);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      camera.pan((now.x - was.x) / 2, (now.y - was.y) / 2);
      camera.zoomAt(Math.max(1, distance(now, other)) / Math.max(1, distance(was, other)), between(now, other));
    } else if (press.doing === "line") hand.line(press.start, now, false);
    else camera.pan(now.x - was.x, now.y - was.y);
  });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!fingers.delete(event.pointerId) || !press || fingers.size) return;
    const { doing, start, primary } = press;
    press = null;
    if (event.type === "pointercancel") return;
    if (doing === "line") hand.line(start, pixel(event), true);
    else if (doing === "tap" && primary) hand.tap(start, device(event));
  };
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
  surface.addEventListener("pointerleave", (event) => {
    if (device(event) === "mouse") hand.hover(null);
  });

  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    // A pinch on a trackpad arrives as a slow wheel with Ctrl held.
    const pixels = event.deltaY * (event.deltaMode ? 32 : 1) * (event.ctrlKey ? 5 : 1);
    camera.zoomAt(2 ** (-clamp(pixels, -150, 150) / 400), pixel(event));
  };
  surface.addEventListener("wheel", wheel, { passive: false });
}
