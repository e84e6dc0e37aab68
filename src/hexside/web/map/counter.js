/**
 * A cardboard counter, 100 across about the origin. It needs no style sheet, so it can stand anywhere.
 * Each text ends in a space, which is not drawn, and parts it from the next when the counter is read as a whole.
 * A unit's parts have no transforms: a browser weighs each one on every frame, and a map has hundreds of counters.
 */

import { svg } from "../dom.js";
import { campOf } from "../sides.js";
import { MARKERS, UNITS, drawEmblem, drawSymbol } from "./symbols.js";

/** @import {Badge, Face, Piece} from "./types.js" */
/** @typedef {{card: string, edge: string, ink: string, emblem: string, shape: string}} Livery */

const DARK = "#1b1a17";
const LIGHT = "#fbf7e8";
// Each starts from the origin and goes on in relative steps, so that `shifted` can move it.
const ROUNDED = "M0 0m-37-50h74q13 0 13 13v74q0 13-13 13h-74q-13 0-13-13v-74q0-13 13-13z";
const CLIPPED = "M0 0m-39-50h78l11 11v78l-11 11h-78l-11-11v-78z";
const SQUARE = "M0 0m-50-50h100v100h-100z";
/** @type {(shape: string, x: number, y: number) => string} */
const shifted = (shape, x, y) => shape.replace("M0 0", `M${x} ${y}`);

/** @type {Record<string, Livery>} */
const LIVERIES = {
  us: { card: "#66773a", edge: "#333d1a", ink: LIGHT, emblem: "star", shape: ROUNDED },
  british: { card: "#cba868", edge: "#6b5327", ink: DARK, emblem: "roundel", shape: ROUNDED },
  canadian: { card: "#8f6239", edge: "#472d15", ink: LIGHT, emblem: "roundel", shape: ROUNDED },
  french: { card: "#4a6fa5", edge: "#213653", ink: LIGHT, emblem: "cockade", shape: ROUNDED },
  german: { card: "#a7b0b1", edge: "#4a5254", ink: DARK, emblem: "cross", shape: CLIPPED },
  ss: { card: "#34363b", edge: "#111214", ink: LIGHT, emblem: "cross", shape: CLIPPED },
  luftwaffe: { card: "#92b0cb", edge: "#3d5469", ink: DARK, emblem: "cross", shape: CLIPPED },
  blue: { card: "#4a6fa5", edge: "#213653", ink: LIGHT, emblem: "", shape: ROUNDED },
  red: { card: "#a5483c", edge: "#532019", ink: LIGHT, emblem: "", shape: CLIPPED },
  neutral: { card: "#e6dcc0", edge: "#776c50", ink: DARK, emblem: "", shape: SQUARE },
};
/** @type {Record<string, string>} */
const BADGE_COLOURS = { plain: "#2d3742", good: "#276b34", mixed: "#96600a", bad: "#ad2318" };
const LETTERING = {
  "font-family": '"Roboto Condensed", "Arial Narrow", "Liberation Sans Narrow", sans-serif-condensed, sans-serif',
  "font-weight": 700,
  "text-anchor": "middle",
  "text-rendering": "geometricPrecision",
  "stroke-linejoin": "round",
};

/** @param {string | null | undefined} side @param {string} [nation] */
export function liveryOf(side, nation = "") {
  const own = side === "allied" ? "us" : side;
  return LIVERIES[nation] ?? LIVERIES[own ?? ""] ?? LIVERIES[campOf(side) ?? "neutral"];
}

/** Black or white, whichever reads on a `#rrggbb` colour. @param {string} colour */
function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 135 ? DARK : LIGHT;
}

const ruler = document.createElement("canvas").getContext("2d");
if (ruler) ruler.font = `700 100px ${LETTERING["font-family"]}`;

/**
 * Text that is made smaller, and then narrower, until it fits.
 * @param {string} text @param {number} y @param {number} size @param {number} room @param {string} fill
 * @param {number} [x]
 */
function fitted(text, y, size, room, fill, x = 0) {
  const width = ((ruler?.measureText(text).width ?? 50 * text.length) * size) / 100;
  const shrink = Math.max(0.72, Math.min(1, room / width));
  const squeeze = width * shrink > room + 1 ? { textLength: room, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { x, y: y + 0.35 * size * shrink, "font-size": size * shrink, fill, ...squeeze }, `${text} `);
}

/** @param {string} shape @param {string} card @param {string} edge */
function cardboard(shape, card, edge) {
  return [
    svg("path", { d: shifted(shape, 5.5, 7.5), fill: "#14100a", "fill-opacity": 0.3 }),
    svg("path", { d: shifted(shape, 2, 3), fill: edge }),
    svg("path", { d: shape, fill: card, stroke: edge, "stroke-width": 1.6 }),
  ];
}

/** @param {string} shape */
function bevel(shape) {
  const turn = (/** @type {number} */ way) => {
    const [far, near] = [47.5 * way, 38 * way];
    const bend = shape === ROUNDED ? `Q${far} ${far} ` : shape === CLIPPED ? "L" : `V${far}L`;
    return { d: `M${far} ${-near}V${near}${bend}${near} ${far}H${-near}`, fill: "none", "stroke-width": 3 };
  };
  return [
    svg("path", { ...turn(-1), stroke: "#fff", "stroke-opacity": 0.38 }),
    svg("path", { ...turn(1), stroke: "#000", "stroke-opacity": 0.2 }),
  ];
}

/** @param {string} size @param {string} ink */
function echelon(size, ink) {
  const step = size[0] === "X" ? 9.5 : size[0] === "o" ? 8 : 6;
  const marks = [...size].map((mark, n) => {
    const x = (n - (size.length - 1) / 2) * step;
    return mark === "X" ? `M${x - 3} -24l6 7m0-7l-6 7` : mark === "o" ? `M${x} -20.5h.1` : `M${x} -23.5v7`;
  });
  const weight = size[0] === "o" ? 6 : 2.3;
  return svg("path", { d: marks.join(""), stroke: ink, "stroke-width": weight, "stroke-linecap": "round" });
}

/** @param {Face} face @param {Livery} livery */
function unitFace(face, { ink, emblem, shape }) {
  if (!face.symbol && !face.label && !face.values) {
    const ring = { r: 31, fill: "#000", "fill-opacity": 0.13, stroke: ink, "stroke-opacity": 0.4, "stroke-width": 2 };
    return [svg("circle", ring), ...drawEmblem(emblem, 0, 22)];
  }
  /** @type {SVGElement[]} */
  const parts = [];
  if (face.colour) {
    const band =
      shape === ROUNDED ? "M-49-28V-37Q-49-49-37-49H37Q49-49 49-37V-28Z" : "M-49-28V-39L-39-49H39L49-39V-28Z";
    parts.push(svg("path", { d: band, fill: face.colour }));
  }
  if (face.flipped) parts.push(svg("path", { d: "M-49 17H49V39L42 46H-42L-49 39Z", fill: "#f8efd4" }));
  if (face.label) parts.push(fitted(face.label, -37.5, 19, 82, face.colour ? inkOn(face.colour) : ink));
  if (face.symbol) {
    const fill = face.colour || "#f4eed9";
    const box = svg("rect", { x: -23, y: -14, width: 46, height: 28, fill, stroke: inkOn(fill), "stroke-width": 2.4 });
    const symbol = UNITS[face.symbol] ?? { text: face.symbol.slice(0, 3).toUpperCase() };
    parts.push(box, ...drawSymbol(symbol, inkOn(fill), 2.3));
  }
  if (face.size) parts.push(echelon(face.size, ink));
  if (face.values) parts.push(fitted(face.values, 31, 32, 86, face.flipped ? "#a02015" : ink));
  return [...parts, ...drawEmblem(emblem, -36.5, 8.8)];
}

/** @param {Face} face @param {Livery} livery */
function marker(face, livery) {
  const picture = MARKERS[face.symbol ?? ""];
  const { paper, ink } = picture ?? { paper: face.colour || "#f1ead2", ink: inkOn(face.colour || "#f1ead2") };
  const lines = [face.values, face.label].flatMap((line) => line || []);
  /** @type {SVGElement[]} */
  const parts = [...cardboard(livery.shape, livery.card, livery.edge)];
  parts.push(svg("path", { d: livery.shape, fill: paper, transform: "scale(.88)" }));
  const symbol = picture ?? UNITS[face.symbol ?? ""];
  if (symbol) {
    // Two lines of figures matter more than the picture, which becomes a watermark behind them.
    const transform = lines.length === 1 ? "translate(0 -19) scale(.8)" : "scale(1.3)";
    const look = { transform, opacity: lines.length === 2 ? 0.14 : undefined, "stroke-linecap": "round" };
    parts.push(svg("g", look, ...drawSymbol(symbol, ink, picture ? 5.5 : 4)));
  }
  if (lines.length === 2) parts.push(fitted(lines[0], -20, 48, 82, ink), fitted(lines[1], 22, 42, 82, ink));
  else if (lines.length) parts.push(symbol ? fitted(lines[0], 23, 40, 80, ink) : fitted(lines[0], 0, 52, 80, ink));
  return parts;
}

/** @param {number} hits */
function pips(hits) {
  const pip = { cx: 37, r: 6.3, fill: "#d3261a", stroke: LIGHT, "stroke-width": 2 };
  if (hits <= 3) return Array.from({ length: hits }, (_, n) => svg("circle", { ...pip, cy: 8 - 13.5 * n }));
  const count = svg("text", { x: 37, y: 5, "font-size": 18, fill: LIGHT }, `${hits} `);
  return [svg("circle", { ...pip, cy: -1, r: 11 }), count];
}

/** Chips along the bottom edge, and then in a row below. @param {Badge[]} badges */
function chips(badges) {
  let [x, y] = [-52, 55];
  return badges.map(({ text, tone = "plain" }) => {
    const width = Math.max(22, 10 + 9.5 * text.length);
    if (x + width > 62) [x, y] = [-52, y + 22];
    const fill = BADGE_COLOURS[tone] ?? BADGE_COLOURS.plain;
    const chip = svg(
      "g",
      { class: "counter-badge" },
      svg("rect", { x, y: y - 10, width, height: 21, rx: 6, fill, stroke: LIGHT, "stroke-width": 1.8 }),
      fitted(text, y + 0.5, 18, width - 6, LIGHT, x + width / 2),
    );
    x += width + 2;
    return chip;
  });
}

/** An arrowhead beyond the counter's edge, toward a hexside. @param {number} facing */
function prow(facing) {
  const [sin, cos] = [Math.sin((facing * Math.PI) / 3), Math.cos((facing * Math.PI) / 3)];
  const edge = 50 / Math.max(Math.abs(sin), Math.abs(cos));
  /** @type {(out: number, across: number) => string} */
  const at = (out, across) => `${(edge + out) * sin + across * cos} ${across * sin - (edge + out) * cos}`;
  const d = `M${at(21, 0)}L${at(-4, 17)}L${at(2, 0)}L${at(-4, -17)}Z`;
  return svg("path", { class: "counter-prow", d, fill: "#d3261a", stroke: LIGHT, "stroke-width": 3 });
}

/** A tab on the top edge, with the height of its floor. @param {number} storey */
function storeyTab(storey) {
  const fill = storey > 10 ? "#c8321f" : "#f5cf3d";
  return svg(
    "g",
    { class: "counter-storey" },
    svg("path", { d: "M-50-48V-68Q-50-74-44-74H2Q8-74 8-68V-48Z", fill, stroke: DARK, "stroke-width": 2 }),
    fitted(`+${storey}`, -61, 26, 52, inkOn(fill), -21),
  );
}

/** @param {Piece} piece */
export function drawCounter({ face, side, kind, storey }) {
  const livery = liveryOf(side, face.nation);
  const { shape, card, edge } = livery;
  const parts =
    kind === "marker"
      ? marker(face, livery)
      : [...cardboard(shape, card, edge), ...unitFace(face, livery), ...bevel(shape)];
  if (face.spent) {
    parts.push(svg("path", { d: shape, fill: "#55524c", "fill-opacity": 0.46 }));
    parts.push(svg("circle", { cx: 42, cy: -43, r: 11, fill: "#38352f", stroke: LIGHT, "stroke-width": 1.6 }));
    parts.push(svg("path", { d: "M36.5-43l4 4.5 7-9", fill: "none", stroke: LIGHT, "stroke-width": 2.8 }));
  }
  if (face.concealed) {
    parts.push(svg("path", { d: shape, fill: "none", stroke: LIGHT, "stroke-width": 4, "stroke-dasharray": "10 8" }));
    parts.push(svg("circle", { cx: -44, cy: -44, r: 11, fill: LIGHT, stroke: edge, "stroke-width": 1.6 }));
    parts.push(svg("text", { x: -44, y: -37, "font-size": 20, fill: DARK }, "?"));
  }
  if (face.active) parts.push(svg("path", { d: shape, fill: "none", stroke: "#ff8a1e", "stroke-width": 5.5 }));
  if (storey) parts.unshift(storeyTab(storey));
  if (typeof face.facing === "number") parts.push(prow(face.facing));
  return svg("g", LETTERING, ...parts, ...pips(face.hits ?? 0), ...chips(face.badges ?? []));
}

/** A counter seen from far off: its formation's colour, in a rim that tells the side. @param {Piece} piece */
export function drawBlock({ face, side, kind }) {
  const { card, shape } = liveryOf(side, face.nation);
  const fill = face.colour || (kind === "marker" ? MARKERS[face.symbol ?? ""]?.paper : "") || card;
  const round = shape === ROUNDED;
  const rim = { stroke: round ? "#1a56b0" : "#111214", "stroke-width": 18, rx: round ? 36 : 0 };
  return svg("rect", { x: -52, y: -52, width: 104, height: 104, fill, ...rim });
}

/** What a screen reader says of a piece. @param {Piece} piece */
export function describePiece({ name, side, kind, face, storey, details = [] }) {
  const printed = [face.label, face.symbol?.replaceAll("-", " ")].filter(Boolean).join(" ");
  const states = /** @type {const} */ (["flipped", "spent", "active", "concealed"]).filter((state) => face[state]);
  return [
    name || printed || (kind === "marker" ? "Marker" : "Unknown unit"),
    side,
    storey ? `upstairs at +${storey}` : "",
    face.values,
    face.hits ? `${face.hits} ${face.hits === 1 ? "hit" : "hits"}` : "",
    ...states,
    ...(face.badges ?? []).map((badge) => badge.title),
    ...details.map(([label, value]) => `${label} ${value}`),
  ]
    .filter(Boolean)
    .join(", ");
}

/** A counter by itself, for panels and menus. @param {Piece} piece @param {number} pixels */
export function counterImage(piece, pixels) {
  const frame = { viewBox: "-57 -56 120 124", width: pixels, height: pixels, overflow: "visible" };
  const meaning = { class: "counter-image", role: "img", "aria-label": describePiece(piece) };
  return svg("svg", { ...frame, ...meaning }, drawCounter(piece));
}
