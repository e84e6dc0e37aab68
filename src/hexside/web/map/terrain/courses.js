/** Things that run across the map: rivers, scarps, walls, roads and their bridges. */

import { bearing, between, centre, distance, grow, inside, overlap } from "../geometry.js";
import { chance, pick } from "./chance.js";
import { crown } from "./cover.js";
import { paced, trace } from "./curves.js";
import { CROSSINGS, ROADS, WATERS } from "./network.js";

/** @import {Course} from "./network.js" */
/** @import {Plate} from "./plate.js" */
/** @import {Survey} from "./survey.js" */
/** @typedef {{width: number, least: number, core: string, casing?: string, dashes?: number[]}} Paving `least` is in pixels. */

/** Width in map units, and at least in pixels. @type {Record<string, [number, number]>} */
const CHANNELS = { "major-river": [14, 3.4], river: [8, 2], canal: [6.5, 1.8], stream: [2.8, 0.75] };

/** @type {Record<string, Paving>} */
const PAVINGS = {
  "primary-road": { width: 5.6, least: 1.7, core: "#cf4f35", casing: "#5a2519" },
  "secondary-road": { width: 4.2, least: 1.1, core: "#efc35e", casing: "#70562a" },
  causeway: { width: 4, least: 1, core: "#fbf1d2", casing: "#6a5638" },
  road: { width: 4, least: 1, core: "#fbf1d2", casing: "#6a5638" },
  track: { width: 1.9, least: 0.6, core: "#75583a", dashes: [7, 3.5] },
  path: { width: 1.5, least: 0.5, core: "#75583a", dashes: [2.5, 3] },
};
/** @type {Record<string, Paving>} */
const CLOSE_PAVINGS = {
  ...PAVINGS,
  "primary-road": { width: 17, least: 2, core: "#b9b5ab", casing: "#66625a" },
  "secondary-road": { width: 14, least: 2, core: "#d3cbb8", casing: "#776c56" },
  causeway: { width: 13, least: 2, core: "#ecdfbd", casing: "#8b7650" },
  road: { width: 13, least: 2, core: "#ecdfbd", casing: "#8b7650" },
  track: { width: 7.5, least: 1, core: "#cdbd8c", casing: "#9c8151" },
  path: { width: 2.6, least: 0.8, core: "#8b6d42", dashes: [6, 5] },
};

/** Whole courses, since dashes and steps are counted from their start. @param {Plate} plate @param {Course[]} courses @param {string} feature */
const touching = (plate, courses, feature) =>
  courses.filter((course) => course.feature === feature && overlap(course.box, grow(plate.box, 30)));

/** @param {Plate} plate @param {Course[]} courses @param {number} gap */
const stepsOn = (plate, courses, gap) =>
  courses
    .flatMap(({ points }) => paced(points, gap))
    .filter((step) => inside(grow(plate.box, 26), step))
    .map((step) => ({ ...step, luck: chance(Math.round(step.x), Math.round(step.y)) }));

/** @param {Plate} plate */
export function paintRivers(plate) {
  const { palette, survey } = plate;
  // A frontier's wash goes under the river that it follows.
  plate.stroke(trace(plate.crop(touching(plate, survey.edges, "border"))), "#b0609a", plate.atLeast(17, 4.5), 0.24);
  const rivers = WATERS.map((feature) => {
    const [units, pixels] = CHANNELS[feature];
    const width = plate.atLeast(survey.close ? units + 7 : units, pixels);
    return { feature, width, path: trace(plate.crop(touching(plate, survey.edges, feature))) };
  });
  for (const { feature, path, width } of plate.detailed ? rivers : []) {
    plate.stroke(path, feature === "canal" ? "#8d8468" : palette.marsh, width + (feature === "canal" ? 5.5 : 8), 0.55);
  }
  for (const { path, width } of rivers)
    plate.stroke(path, palette.bank, width + plate.atLeast(width > 5 ? 2 : 0.8, 0.5), 0.85);
  for (const { path, width } of rivers) plate.stroke(path, palette.water, width - 0.4);
  for (const { path, width } of rivers)
    if (width > 6 && plate.detailed) plate.stroke(path, palette.shallows, width * 0.36, 0.35);
}

/** @param {Plate} plate @param {Course[]} courses @param {{ink: string, gap: number, length: number, brink: number}} style */
function scarp(plate, courses, { ink, gap, length, brink }) {
  const hachures = stepsOn(plate, courses, gap).map(({ x, y, heading, luck }) => {
    const [dx, dy, reach] = [Math.cos(heading), Math.sin(heading), length * (0.55 + 0.45 * luck)];
    const half = gap * 0.36;
    const points = [
      { x: x - dx * half, y: y - dy * half },
      { x: x + dx * half, y: y + dy * half },
      { x: x - dy * reach, y: y + dx * reach },
    ];
    return { points, closed: true };
  });
  const slope = courses.map(({ points }) => ({
    closed: false,
    points: paced(points, 5).map(({ x, y, heading }) => ({
      x: x - Math.sin(heading) * length * 0.4,
      y: y + Math.cos(heading) * length * 0.4,
    })),
  }));
  plate.stroke(trace(slope), "#d2bd8e", length * 0.85, 0.9);
  plate.fill(trace(hachures), ink, 0.9);
  plate.stroke(trace(courses), ink, brink);
}

/** @param {Plate} plate @param {Course[]} courses @param {number} gap @param {number[]} radii */
function planted(plate, courses, gap, radii) {
  const { crowns } = plate.palette;
  for (const step of stepsOn(plate, courses, gap))
    crown(plate, step, pick(radii, step.luck), crowns[step.luck < 0.3 ? 0 : 2]);
}

/** @type {Record<string, (plate: Plate, courses: Course[], path: Path2D) => void>} */
const BARRIERS = {
  bluff: (plate, courses) => scarp(plate, courses, { ink: "#80602f", gap: 3.8, length: 14, brink: 1.3 }),
  cliff: (plate, courses) => scarp(plate, courses, { ink: "#3f352c", gap: 4.4, length: 12, brink: 2.8 }),
  wall(plate, _, path) {
    plate.at({ x: 1.5, y: 2 }, 0, () => plate.stroke(path, "#1d1a14", 6, 0.28));
    plate.stroke(path, "#55514a", 6);
    plate.stroke(path, "#cfcbc0", 4, 1, [6, 1, 3.5, 1, 5, 1]);
  },
  gate(plate, courses) {
    for (const { points } of courses) {
      const [a, b] = [points[0], points[points.length - 1]];
      plate.at(between(a, b), bearing(a, b), () => {
        plate.fill(new Path2D("M-10-5H10V6H-10Z"), plate.palette.yard);
        plate.stroke(new Path2D("M-10 0H10M-5-3V3M0-3V3M5-3V3"), "#6b3d17", 1.8);
        plate.fill(new Path2D("M-16-4h7v8h-7ZM9-4h7v8h-7Z"), "#3b3833");
      });
    }
  },
  "blind-wall": (plate, _, path) => plate.stroke(path, "#14120f", plate.atLeast(12, 4)),
  hillock(plate, _, path) {
    plate.stroke(path, "#7b5a2c", 17, 0.85, [1.6, 2.6]);
    plate.stroke(path, "#d9bf86", 6);
  },
  hedge(plate, courses, path) {
    plate.stroke(path, plate.palette.hedge, 4);
    planted(plate, courses, 4, [3.6, 4.4]);
  },
  bocage(plate, courses, path) {
    plate.stroke(path, "#6f5733", 13, 0.85);
    plate.stroke(path, "#a78a57", 10);
    planted(plate, courses, 5, [4.4, 5.2, 6.4]);
  },
  "tree-line": (plate, courses) => planted(plate, courses, 12.5, [7, 8.5]),
  border(plate, _, path) {
    plate.stroke(path, "#5d2a52", plate.atLeast(1.4, 0.5), 0.75, [11, 4, 2, 4]);
  },
};

/** @param {Plate} plate */
export function paintBarriers(plate) {
  for (const feature of new Set(plate.survey.edges.map((edge) => edge.feature))) {
    const courses = WATERS.includes(feature) ? [] : touching(plate, plate.survey.edges, feature);
    if (!courses.length) continue;
    if (Object.hasOwn(BARRIERS, feature)) BARRIERS[feature](plate, courses, trace(courses));
    else plate.stroke(trace(courses), plate.palette.ink, plate.atLeast(3, 1), 0.7);
  }
}

/** @param {Plate} plate */
export function paintWays(plate) {
  const { survey, palette } = plate;
  for (const feature of new Set(survey.ways.map((way) => way.feature))) {
    if (ROADS.includes(feature)) continue;
    const path = trace(touching(plate, survey.ways, feature));
    const size = survey.close ? 2 : 1;
    plate.stroke(path, palette.ink, plate.atLeast(1.4 * size, 0.5), 0.8);
    if (feature === "railway" && plate.detailed) plate.stroke(path, palette.ink, 6 * size, 0.8, [1.1, 9 / size]);
  }
  const pavings = survey.close ? CLOSE_PAVINGS : PAVINGS;
  const roads = [...ROADS].reverse().map((feature) => {
    const paving = pavings[feature];
    const path = trace(touching(plate, survey.ways, feature));
    return { ...paving, feature, path, width: plate.atLeast(paving.width, paving.least) };
  });
  for (const { feature, path, width, casing } of roads) {
    if (feature === "causeway") {
      plate.stroke(path, "#c9bf8c", width + 7);
      plate.stroke(path, "#6a5638", width + 9, 0.8, [1, 3]);
    }
    if (casing) plate.stroke(path, casing, width + plate.atLeast(2, 0.8), plate.detailed ? 0.9 : 0.55);
  }
  for (const { path, width, core, dashes } of roads) {
    if (dashes && plate.detailed) plate.stroke(path, palette.ground, width + 2.4, 0.55);
    plate.stroke(path, core, width, dashes && !plate.detailed ? 0.5 : 1, plate.detailed ? dashes : []);
  }
}

/** Each bridge and ford, where its road meets the water. @param {Survey} survey */
function crossingsOf({ drawing, grid, roadsides, banks }) {
  const edges = drawing.edges.filter(({ feature }) => CROSSINGS.includes(feature));
  return edges.flatMap(({ feature, sides }) =>
    sides.flatMap((side) => {
      const [a, b] = grid.all(side).map(centre);
      if (!b) return [];
      const middle = between(a, b);
      const water = banks.near(middle, 34);
      /** @type {(step: import("../types.js").Point) => number} */
      const miss = (step) => Math.min(40, ...water.map((each) => distance(each, step))) + distance(step, middle) / 8;
      const [best] = roadsides.near(middle, 28).sort((one, other) => miss(one) - miss(other));
      return [{ feature, ...(best ?? { ...middle, heading: bearing(a, b) }) }];
    }),
  );
}

/** @param {Plate} plate */
export function paintCrossings(plate) {
  const { survey, palette } = plate;
  if (!plate.detailed) return;
  for (const crossing of survey.once("crossings", () => crossingsOf(survey))) {
    if (!inside(grow(plate.box, 40), crossing)) continue;
    const paint = () => {
      if (crossing.feature === "ford")
        return plate.stroke(new Path2D("M-11-3H12M-11 3H12"), palette.ink, 2, 0.85, [2.4, 2.4]);
      plate.fill(new Path2D("M-8-4H10V7H-8Z"), "#10202c", 0.25);
      plate.fill(new Path2D("M-9-4.5H9V4.5H-9Z"), "#ece4cf");
      plate.stroke(new Path2D("M-12.5-8-9-4.5H9L12.5-8M-12.5 8-9 4.5H9L12.5 8"), palette.ink, 1.7);
    };
    plate.at(crossing, crossing.heading, paint, survey.close ? 1.9 : 1);
  }
}
