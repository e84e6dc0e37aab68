/** What is drawn on the map besides counters: objectives, offered hexes, previews and sight lines. */

import { svg } from "../dom.js";
import { liveryOf } from "./counter.js";
import { bearing, between, centre, corner, distance, hexData, pathData } from "./geometry.js";
import { drawEmblem, star } from "./symbols.js";
import { tag } from "./tag.js";

/** @import {Grid} from "./geometry.js" */
/** @import {Hexside, Objective, Option, Point, Preview, Sight} from "./types.js" */

/** @type {(grid: Grid, sides?: Hexside[]) => string} */
export const sidesData = (grid, sides = []) =>
  sides
    .map((side) => grid.ends(side))
    .map((ends) => (ends.length ? pathData(ends) : ""))
    .join("");

/** A line with a casing, so that it shows on any ground. @param {string} d @param {string} kind */
export function cased(d, kind) {
  return svg("g", { class: kind }, svg("path", { class: "map-casing", d }), svg("path", { class: "map-core", d }));
}

/** @param {Objective} objective */
export function describeObjective({ name, holder, points }) {
  const worth = points ? `, ${points} ${points === 1 ? "point" : "points"}` : "";
  return `Objective ${name}${worth}, ${holder ? `held by the ${holder} side` : "held by neither side"}`;
}

/** A gold rim, open below, where the place's name is. @param {Point} hex */
export function drawRim(hex) {
  const [first, ...rest] = [4, 5, 6, 7, 8, 9].map((n) => corner(hex, n, 0.98));
  const ends = [between(first, rest[0], 0.35), between(rest[4], rest[3], 0.35)];
  return cased(pathData([ends[0], ...rest.slice(0, 4), ends[1]]), "map-prize");
}

/** A medal at the hex's left corner, where no counter covers it. @param {Grid} grid @param {Objective} objective */
export function drawObjective(grid, objective) {
  const hex = grid.hex(objective.hex);
  if (!hex) return [];
  const { x, y } = centre(hex);
  const { card, emblem } = liveryOf(objective.holder);
  const medal = svg("g", { transform: `translate(${x - 44} ${y})` });
  if (objective.points)
    medal.append(svg("g", { transform: "scale(.8)" }, tag(String(objective.points), { x: 0, y: 21 }, "map-points")));
  medal.append(
    svg("circle", { class: "map-medal", r: 10.5, fill: card }),
    ...(emblem ? drawEmblem(emblem, 0, 6.8) : [svg("path", { d: star(4, 7.5, 2.8), fill: "#9a7415" })]),
  );
  const meaning = { role: "img", "aria-label": describeObjective(objective) };
  const data = { "data-objective": hex.label, "data-holder": objective.holder ?? undefined };
  return [svg("g", { class: "map-objective", ...data, ...meaning }, medal)];
}

/**
 * @param {Grid} grid @param {Option[]} options
 * @param {{in: (hex: string) => unknown[], offersIn: (hex: string) => boolean}} stacks
 */
export function drawOptions(grid, options, stacks) {
  /** @type {Map<string, Option[]>} */
  const byHex = new Map();
  for (const option of options) {
    if (option.hex && !option.piece) byHex.set(option.hex, [...(byHex.get(option.hex) ?? []), option]);
  }
  return [...byHex].flatMap(([label, here]) => {
    const hex = grid.hex(label);
    if (!hex) return [];
    const { x, y } = centre(hex);
    const note = here.find((option) => option.note)?.note;
    const occupied = stacks.in(hex.label).length > 0;
    const element = svg("g", {
      class: `map-option${occupied ? " map-occupied" : ""}${stacks.offersIn(hex.label) ? " map-behind" : ""}`,
      "data-hex": label,
      "data-tone": here[0].tone ?? "plain",
      role: "button",
      tabindex: -1,
      "aria-label": [...here.map((option) => option.label), ...(note ? [note] : [])].join("; "),
    });
    // Drawn well inside an empty hex, so that walls and rivers on its sides still show.
    const d = hexData(hex, occupied ? 0.96 : 0.82);
    element.append(svg("path", { class: "map-option-edge", d }), svg("path", { class: "map-option-face", d }));
    if (note) element.append(tag(note, { x, y: y + (occupied ? -39 : 0) }, "map-note"));
    return [element];
  });
}

/** An arrow through points, with rounded bends. @param {Point[]} points @param {string} kind @param {number} short How far it stops from each end. */
export function arrow(points, kind, short = 0) {
  const last = points.length - 1;
  if (last < 1 || !distance(points[last], points[last - 1]) || !distance(points[0], points[1])) return svg("g");
  const start = between(points[0], points[1], 26 / distance(points[0], points[1]));
  const end = between(points[last], points[last - 1], (short + 14) / distance(points[last], points[last - 1]));
  const bends = points.slice(1, last).map((bend, n) => {
    const [from, to] = [between(bend, points[n], 0.4), between(bend, points[n + 2], 0.4)];
    return `L${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`;
  });
  const element = cased(`M${start.x} ${start.y}${bends.join("")}L${end.x} ${end.y}`, `map-arrow ${kind}`);
  const turn = (bearing(points[last - 1], points[last]) * 180) / Math.PI;
  const transform = `translate(${end.x} ${end.y}) rotate(${turn})`;
  element.append(svg("path", { class: "map-head", d: "M-5-11 16 0-5 11-1 0Z", transform }));
  return element;
}

/** @param {Grid} grid @param {Preview} preview */
export function drawPreview(grid, { path, cost, firers, target }) {
  /** @type {SVGElement[]} */
  const parts = [];
  const points = grid.all(path).map(centre);
  if (points.length > 1) {
    const end = points[points.length - 1];
    parts.push(arrow(points, "map-march", 11));
    if (typeof cost === "number") parts.push(tag(String(cost), end, "map-cost"));
  }
  const aim = grid.hex(target);
  if (aim) {
    const { x, y } = centre(aim);
    parts.push(...grid.all(firers).map((firer) => arrow([centre(firer), { x, y }], "map-shot", 24)));
    const ring = `M${x - 42} ${y}a42 42 0 1 0 84 0a42 42 0 1 0-84 0`;
    parts.push(cased(`${ring}M${x - 47} ${y}h15M${x + 47} ${y}h-15M${x} ${y - 47}v15M${x} ${y + 47}v-15`, "map-aim"));
  }
  return parts;
}

/** @param {Grid} grid @param {Omit<Sight, "clear"> & {clear?: boolean}} sight Not yet judged if `clear` is missing. */
export function drawSight(grid, { start, end, clear, hexes, sides }) {
  const ends = grid.all([start, end]).map(centre);
  if (ends.length < 2) return [];
  const verdict = clear === undefined ? "pending" : clear ? "clear" : "blocked";
  return [
    svg(
      "g",
      { class: "map-sight", "data-sight": verdict },
      ...grid.all(hexes).map((hex) => svg("path", { class: "map-blocker", d: hexData(hex, 0.95) })),
      cased(sidesData(grid, sides), "map-blocking-side"),
      cased(pathData(ends), "map-sight-line"),
      ...ends.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 6 })),
    ),
  ];
}

/** The "click here" cue of a lesson. @param {Point} at @param {number} from The direction that its arrow comes from. */
export function drawPointer({ x, y }, from) {
  return svg(
    "g",
    { class: "map-pointer", transform: `translate(${x} ${y}) rotate(${60 * from})` },
    cased("M-44 0a44 44 0 1 0 88 0a44 44 0 1 0-88 0", "map-pointer-ring"),
    svg("path", { class: "map-pointer-arrow", d: "M0-38-17-60H-7V-82H7V-60H17Z" }),
  );
}
