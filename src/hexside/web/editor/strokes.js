/** What a brush does to a map. Each function gives a new one, or the same if nothing changes. */

import { DIRECTIONS, between, centre, corner, cornerKey, distance } from "../map/geometry.js";

/** @import {Grid} from "../map/geometry.js" */
/** @import {Hex, Hexside, Line, Point} from "../map/types.js" */
/** @import {Sketch} from "../workshop/types.js" */

/** @type {(side: Hexside) => string} The same from either hex. */
const keyOf = (side) => [...side].sort().join("/");

/** @type {(hexes: string[]) => Hexside[]} */
export const linksOf = (hexes) => hexes.slice(1).map((hex, place) => [hexes[place], hex]);

/** @type {(drawing: Sketch, labels: string[], change: (hex: Hex) => Partial<Hex>) => Sketch} */
export function withHexes(drawing, labels, change) {
  const wanted = new Set(labels);
  const hexes = drawing.hexes.map((hex) => {
    const changes = wanted.has(hex.label) ? Object.entries(change(hex)) : [];
    const differs = changes.some(
      ([key, value]) => String(value || "") !== String(hex[/** @type {keyof Hex} */ (key)] || ""),
    );
    return differs ? { ...hex, ...Object.fromEntries(changes) } : hex;
  });
  return hexes.some((hex, place) => hex !== drawing.hexes[place]) ? { ...drawing, hexes } : drawing;
}

/** @type {(drawing: Sketch, links: Hexside[], cuts: (feature: string) => boolean) => Sketch} */
export function withoutLinks(drawing, links, cuts) {
  const gone = new Set(links.map(keyOf));
  const lines = drawing.lines.flatMap((line) => {
    if (!cuts(line.feature) || !linksOf(line.hexes).some((link) => gone.has(keyOf(link)))) return [line];
    const parts = [[line.hexes[0]]];
    for (const link of linksOf(line.hexes)) {
      if (gone.has(keyOf(link))) parts.push([]);
      parts[parts.length - 1].push(link[1]);
    }
    return parts.filter((hexes) => hexes.length > 1).map((hexes) => ({ ...line, hexes }));
  });
  const same = lines.length === drawing.lines.length && lines.every((line, place) => line === drawing.lines[place]);
  return same ? drawing : { ...drawing, lines };
}

/** One kind of road replaces another, but runs beside a railway. @type {(drawing: Sketch, links: Hexside[], feature: string) => Sketch} */
export function withLinks(drawing, links, feature) {
  const rivals = (/** @type {string} */ other) => other !== feature && ![other, feature].includes("railway");
  const cleared = withoutLinks(drawing, links, rivals);
  /** @type {Line[]} */
  const lines = [...cleared.lines];
  const laid = new Set(lines.flatMap((line) => (line.feature === feature ? linksOf(line.hexes).map(keyOf) : [])));
  const before = laid.size;
  for (const [from, to] of links) {
    if (laid.has(keyOf([from, to]))) continue;
    laid.add(keyOf([from, to]));
    const place = lines.findLastIndex((line) => line.feature === feature && !line.name && line.hexes.at(-1) === from);
    if (place < 0) lines.push({ feature, hexes: [from, to] });
    else lines[place] = { ...lines[place], hexes: [...lines[place].hexes, to] };
  }
  return laid.size > before ? { ...drawing, lines } : cleared;
}

/** @type {(drawing: Sketch, sides: Hexside[], feature: string) => Sketch} */
export function withoutSides(drawing, sides, feature) {
  const gone = new Set(sides.map(keyOf));
  const touched = drawing.edges.filter(
    (edge) => edge.feature === feature && edge.sides.some((side) => gone.has(keyOf(side))),
  );
  const edges = drawing.edges
    .map((edge) =>
      touched.includes(edge) ? { ...edge, sides: edge.sides.filter((side) => !gone.has(keyOf(side))) } : edge,
    )
    .filter((edge) => edge.sides.length > 0);
  return touched.length > 0 ? { ...drawing, edges } : drawing;
}

/** @type {(drawing: Sketch, sides: Hexside[], feature: string) => Sketch} */
export function withSides(drawing, sides, feature) {
  const present = new Set(drawing.edges.flatMap((edge) => (edge.feature === feature ? edge.sides.map(keyOf) : [])));
  const added = sides.filter((side) => !present.has(keyOf(side)) && present.add(keyOf(side)));
  if (added.length === 0) return drawing;
  const home = drawing.edges.findLast((edge) => edge.feature === feature && !edge.name);
  const edges = drawing.edges.map((edge) => (edge === home ? { ...edge, sides: [...edge.sides, ...added] } : edge));
  return { ...drawing, edges: home ? edges : [...edges, { feature, sides: added }] };
}

/** Points close enough together to miss no hex. @type {(from: Point, to: Point) => Point[]} */
export function along(from, to) {
  const steps = Math.max(1, Math.ceil(distance(from, to) / 6));
  return Array.from({ length: steps + 1 }, (_, step) => between(from, to, step / steps));
}

/** Each is a neighbour of the last. @type {(grid: Grid, from: Hex, to: Hex) => string[]} */
export function straight(grid, from, to) {
  // Nudged, so that a line along a hexside keeps to one side of it.
  const hexes = along(centre(from), centre(to)).flatMap(
    ({ x, y }) => grid.under({ x: x + 0.3, y: y + 0.7 })?.label ?? [],
  );
  return [...new Set(hexes)];
}

/** The hexside whose middle is nearest, and how near. Its first hex is the one that the point is in. @param {Grid} grid @param {Point} point */
export function nearestSide(grid, point) {
  const hex = grid.under(point);
  const sides = hex ? DIRECTIONS.flatMap((direction) => grid.toward(hex, direction) ?? []) : [];
  const measured = sides.map((near) => ({
    side: /** @type {Hexside} */ ([hex?.label, near.label]),
    gap: distance(point, between(centre(hex ?? near), centre(near))),
  }));
  return measured.sort((a, b) => a.gap - b.gap).at(0);
}

/**
 * The unbroken run of hexsides, from corner to corner, that keeps nearest to a drag. A drag that turns back unwinds it.
 * @type {(grid: Grid, points: Point[]) => Hexside[]}
 */
export function sidesAlong(grid, points) {
  /** @type {{key: number, side: Hexside | null}[]} Each corner that is passed, with the hexside that led to it. */
  const passed = [];
  for (const point of points) {
    const hex = grid.under(point);
    if (!hex) continue;
    const keys = DIRECTIONS.map((d) => cornerKey(corner(hex, d)));
    const gaps = DIRECTIONS.map((d) => distance(point, corner(hex, d)));
    const goal = gaps.indexOf(Math.min(...gaps));
    let at = keys.indexOf(passed.at(-1)?.key ?? NaN);
    if (at < 0) passed.push({ key: keys[(at = goal)], side: null });
    while (at !== goal) {
      const next = (at + ((goal - at + 6) % 6 <= 3 ? 1 : 5)) % 6;
      const beyond = grid.toward(hex, next === (at + 1) % 6 ? at : next);
      if (passed.at(-2)?.key === keys[next]) passed.pop();
      else passed.push({ key: keys[next], side: beyond ? [hex.label, beyond.label] : null });
      at = next;
    }
  }
  return passed.flatMap(({ side }) => (side ? [side] : []));
}
