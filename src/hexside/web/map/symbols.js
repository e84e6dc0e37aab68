/** Unit symbols, marker pictures and national emblems. */

import { svg } from "../dom.js";

/** @typedef {{line?: string, solid?: string, text?: string}} Symbol */

const CROSS = "M-23-14 23 14M-23 14 23-14";
const TRACKS = "M-9-7.5H9a7.5 7.5 0 0 1 0 15H-9a7.5 7.5 0 0 1 0-15Z";
const SLASH = "M-23 14 23-14";
const WEDGE = "M-23 14 0-14 23 14";
/** @type {(x: number, y: number, r: number) => string} */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;

/** Drawn in a box 46 by 28 about the origin. @type {Record<string, Symbol>} */
export const UNITS = {
  infantry: { line: CROSS },
  airborne: { line: `${CROSS}M-8 12q4-8 8 0q4-8 8 0` },
  glider: { line: `${CROSS}M-8 9.5H8` },
  commando: { line: CROSS, solid: "M0-13 3-6 1.5 6H6V8.5H1.5V13H-1.5V8.5H-6V6H-1.5L-3-6Z" },
  mechanised: { line: CROSS + TRACKS },
  motorised: { line: `${CROSS}M0-14V14` },
  bicycle: { line: CROSS + disc(0, 8.5, 3.6) },
  armour: { line: TRACKS },
  "assault-gun": { line: TRACKS, solid: disc(0, 0, 3.6) },
  "tank-destroyer": { line: `${WEDGE}M-5 1H5a4.5 4.5 0 0 1 0 9H-5a4.5 4.5 0 0 1 0-9Z` },
  "anti-tank": { line: WEDGE },
  "anti-air": { line: "M-23 14Q0-18 23 14" },
  recon: { line: SLASH },
  "armoured-recon": { line: SLASH + TRACKS },
  engineer: { line: "M-13 6V-5H13V6M0-5V6" },
  artillery: { solid: disc(0, 0, 5.5) },
  "heavy-weapons": { line: CROSS, solid: "M-23-14H-15V14H-23Z" },
  "machine-gun": { line: "M0 10V-9M-6-3 0-10 6-3M-7 3H7M-7 10H7" },
  mortar: { line: `M0 3V-10M-6-4 0-10.5 6-4${disc(0, 7, 3.8)}` },
  garrison: { line: "M-16 8V-7H-9.5V-1H-3.2V-7H3.2V-1H9.5V-7H16V8Z" },
  leader: { line: "M-12 1 0-8 12 1M-12 9 0 0 12 9" },
  hq: { text: "HQ" },
  trains: { line: disc(0, 0, 9) + "M-9 0H9M0-9V9M-6.4-6.4 6.4 6.4M-6.4 6.4 6.4-6.4" },
};

/** @param {number} points @param {number} outer @param {number} inner @param {number} [x] */
export function star(points, outer, inner, x = 0) {
  const tips = Array.from({ length: 2 * points }, (_, n) => {
    const [angle, reach] = [(n * Math.PI) / points, n % 2 ? inner : outer];
    return `${(x + reach * Math.sin(angle)).toFixed(1)} ${(-reach * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${tips.join("L")}Z`;
}

const SPAN = "M-26-16-18-8H18L26-16M-26 16-18 8H18L26 16";

/** Drawn within 28 of the origin. @type {Record<string, Symbol & {paper: string, ink: string}>} */
export const MARKERS = {
  fire: { paper: "#f7dc6a", ink: "#9c2314", line: `${disc(0, 0, 16)}M0-26V-8M0 26V8M-26 0H-8M26 0H8` },
  impact: { paper: "#b5341f", ink: "#fff0bd", solid: star(9, 28, 13) },
  position: { paper: "#dcc79a", ink: "#4b3a1e", line: "M-26 14V0H-15V-13H-5V-2H5V-13H15V0H26V14" },
  wreck: {
    paper: "#5b554c",
    ink: "#f3e3d0",
    line: "M-18 6H18a8 8 0 0 1 0 16H-18a8 8 0 0 1 0-16ZM-12 5V-4H9V5M9-1 26 3M-4-10q-7-5 0-9t2-8",
  },
  assault: { paper: "#8f1d1d", ink: "#fff4e0", line: "M-20 20 19-19M5-20H20V-5M20 20-19-19M-5-20H-20V-5" },
  observer: { paper: "#e9f0f2", ink: "#23445c", line: "M-26 0Q0-28 26 0Q0 28-26 0Z", solid: disc(0, 0, 7.5) },
  bridge: { paper: "#d6e6ee", ink: "#23374a", line: SPAN },
  "blown-bridge": {
    paper: "#f3e3d0",
    ink: "#9c2314",
    line: "M-28-17-20-9H-13M28-17 20-9H13M-28 17-20 9H-13M28 17 20 9H13",
    solid: star(7, 17, 6),
  },
  entry: { paper: "#f1ead2", ink: "#33402a", solid: "M-24-8H2V-21L26 0 2 21V8H-24Z" },
  flag: { paper: "#f1ead2", ink: "#7a2a1c", line: "M-16 25V-24", solid: "M-16-24 24-11-16 3Z" },
};

/** @param {Symbol} symbol @param {string} ink @param {number} weight */
export function drawSymbol({ line, solid, text }, ink, weight) {
  /** @type {SVGElement[]} */
  const parts = [];
  if (line) parts.push(svg("path", { d: line, fill: "none", stroke: ink, "stroke-width": weight }));
  if (solid) parts.push(svg("path", { d: solid, fill: ink }));
  if (text) parts.push(svg("text", { y: 7.5, "font-size": 21, fill: ink }, `${text} `));
  return parts;
}

/** An emblem about `size` in radius. @param {string} emblem @param {number} x @param {number} size */
export function drawEmblem(emblem, x, size) {
  /** @type {(rings: string[]) => SVGElement[]} */
  const roundel = (rings) => rings.map((fill, n) => svg("circle", { cx: x, r: size * (1 - 0.33 * n), fill }));
  const arms = `M${x - size} 0h${2 * size}M${x} ${-size}V${size}`;
  const draw = {
    star: () => [svg("path", { d: star(5, 1.1 * size, 0.43 * size, x), fill: "#fbf7e8" })],
    roundel: () => roundel(["#274377", "#fbf7e8", "#b5281f"]),
    cockade: () => roundel(["#b5281f", "#fbf7e8", "#274377"]),
    cross: () => [
      svg("path", { d: arms, stroke: "#fbf7e8", "stroke-width": 0.88 * size }),
      svg("path", { d: arms, stroke: "#17181a", "stroke-width": 0.44 * size }),
    ],
  }[emblem];
  return draw?.() ?? [];
}
