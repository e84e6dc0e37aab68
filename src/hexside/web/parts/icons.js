/** Line icons on a 24-unit square, and the emblem that tells each side apart without its colour. */

import { h, svg } from "../dom.js";
import { campOf } from "../sides.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  book: "M12 6c-2-1.6-5-2-8-1.5v14c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-14c-3-.5-6-.1-8 1.5zv14",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  close: "M6 6l12 12M18 6L6 18",
  die: "M5 5h14v14H5zM9 9v.1M15 9v.1M12 12v.1M9 15v.1M15 15v.1",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 100 6 3 3 0 000-6z",
  forward: "M9 5l7 7-7 7",
  hand: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  help: "M8 9a4 4 0 116 3.5c-1.5.8-2 1.5-2 3M12 19.5v.1",
  layers: "M12 4l9 5-9 5-9-5zM3 14l9 5 9-5",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M6 12h12",
  paper: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6",
  pause: "M9 5v14M15 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  play: "M8 5l11 7-11 7z",
  plus: "M6 12h12M12 6v12",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7z",
  redo: "M16 4l5 5-5 5M21 9H10a5.5 5.5 0 000 11h4",
  replay: "M4 12a8 8 0 108-8 8 8 0 00-6.5 3.4M5 3v5h5M12 8v4l3 2",
  search: "M10 4a6 6 0 100 12 6 6 0 000-12zM14.5 14.5L20 20",
  skip: "M5 5l10 7-10 7zM19 5v14",
  table: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
  up: "M5 15l7-7 7 7",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 010 11h-4",
  whole: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
};

const STAR = "M12 1.5l2.7 7.6 8 .2-6.4 4.9 2.3 7.7-6.6-4.6-6.6 4.6 2.3-7.7L1.3 9.3l8-.2z";
const CROSS = "M9 2h6v7h7v6h-7v7H9v-7H2V9h7z";
const LOZENGE = "M12 2l10 10-10 10L2 12z";
const DISC = "M3 12a9 9 0 1018 0 9 9 0 10-18 0z";
const EMBLEMS = new Map([
  ["allied", STAR],
  ["german", CROSS],
]);

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return h("button", { type: "button", class: "square", title: label, "aria-label": label, onclick }, icon(name));
}

/**
 * @param {string | null | undefined} side
 * @param {string} [title] For a screen reader, where no words beside the emblem name the side.
 */
export function emblem(side, title) {
  if (!side) return null;
  const label = title ? { role: "img", "aria-label": title } : { "aria-hidden": "true" };
  const camp = campOf(side);
  const shape = svg("path", { d: EMBLEMS.get(side) ?? (camp === "red" ? LOZENGE : DISC) });
  return svg("svg", { class: "emblem", "data-camp": camp, viewBox: "0 0 24 24", ...label }, shape);
}
