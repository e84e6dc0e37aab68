/** Settlements, single buildings, and the signs for what else stands in a hex. */

import { DIRECTIONS, bearing, between, centre, corner, distance, grow } from "../geometry.js";
import { pick, series } from "./chance.js";
import { paced, trace } from "./curves.js";

/** @import {Plate} from "./plate.js" */
/** @import {Survey} from "./survey.js" */
/** @import {Hex, Point} from "../types.js" */
/** @typedef {Point & {turn: number, length: number, depth: number, roof: string}} House */

/** How many houses, how far from the hex's centre, and how long. The largest first. */
const SETTLEMENTS = [
  { word: "city", houses: 46, reach: 43, size: 11.5, dot: 40 },
  { word: "town", houses: 34, reach: 38, size: 9.5, dot: 30 },
  { word: "village", houses: 15, reach: 30, size: 9, dot: 14 },
  { word: "hamlet", houses: 5, reach: 19, size: 7.5, dot: 9 },
];
/** @type {Record<string, string>} */
const ROOFS = { "wooden-building": "#a06a38", "stone-building": "#858b93", church: "#6c7482", chateau: "#5f6f88" };

/** @param {Hex} hex */
export const isBuilding = (hex) => Object.hasOwn(ROOFS, hex.terrain);

/** @param {Hex} hex */
export const settlementOf = (hex) =>
  SETTLEMENTS.find(({ word }) => hex.terrain === word || hex.features?.includes(word));

/** Houses line the roads first, and then fill in behind. @param {Survey} survey @param {Hex} hex @param {typeof SETTLEMENTS[number]} plan */
function build({ roadsides, banks, palette }, hex, { houses, reach, size }) {
  const [luck, middle] = [series(hex), centre(hex)];
  const streets = roadsides.near(middle, reach + 12).sort((a, b) => distance(a, middle) - distance(b, middle));
  const frontage = streets.flatMap(({ x, y, heading }) =>
    [-1, 1].map((side) => ({
      x: x - side * 8.5 * Math.sin(heading),
      y: y + side * 8.5 * Math.cos(heading),
      turn: heading,
    })),
  );
  const grain = streets[0]?.heading ?? luck() * 3;
  const behind = Array.from({ length: 12 * houses }, (_, n) => {
    const [angle, out] = [luck() * 6.3, reach * Math.sqrt((n + 1) / (12 * houses))];
    const turn = grain + (luck() < 0.4 ? Math.PI / 2 : 0) + luck() * 0.2;
    return { x: middle.x + out * Math.cos(angle), y: middle.y + out * Math.sin(angle), turn };
  });
  /** @type {House[]} */
  const built = [];
  for (const site of [...frontage, ...behind]) {
    if (built.length === houses) break;
    if (distance(site, middle) > reach || built.some((house) => distance(house, site) < size * 1.02)) continue;
    if (roadsides.near(site, 7.6).length || banks.near(site, 10).length) continue;
    built.push({
      ...site,
      length: size * (0.8 + 0.35 * luck()),
      depth: size * (0.54 + 0.14 * luck()),
      roof: pick(palette.roofs, luck()),
    });
  }
  return built;
}

/** A pitched roof from above, shaded on the side away from the light. @param {Plate} plate @param {House} house */
function paintHouse(plate, house) {
  const { length, depth, turn, roof } = house;
  const [x, y] = [-length / 2, -depth / 2];
  const outline = new Path2D(`M${x} ${y}h${length}v${depth}h${-length}Z`);
  plate.at({ x: house.x + depth * 0.17, y: house.y + depth * 0.2 }, turn, () => plate.fill(outline, "#221a10", 0.35));
  plate.at(house, turn, () => {
    const dark = Math.cos(turn) - Math.sin(turn) > 0 ? -y : y;
    plate.fill(outline, roof);
    plate.fill(new Path2D(`M${x} 0h${length}v${dark}h${-length}Z`), "#1c1008", 0.27);
    if (depth > 12) {
      plate.stroke(new Path2D(`M${x} 0h${length}`), "#1c1008", depth, 0.16, [0.7, 3]);
      plate.stroke(new Path2D(`M${x + 1} 0h${length - 2}`), "#fff3dc", 1, 0.5);
      plate.fill(new Path2D(`M${x * 0.55} -5h4.5v4h-4.5Z`), "#3d2d24");
    }
    plate.stroke(outline, "#33231a", depth > 12 ? 1.2 : 0.55, 0.85);
  });
}

/** One building that fills its hex, beside the road if there is one. @param {Plate} plate @param {Hex} hex */
function paintBuilding(plate, hex) {
  const [luck, middle, roof] = [series(hex), centre(hex), ROOFS[hex.terrain]];
  const [street] = plate.survey.roadsides.near(middle, 100).sort((a, b) => distance(a, middle) - distance(b, middle));
  const turn = street ? street.heading : luck() * 3;
  if (street && distance(street, middle) < 22) {
    const side = Math.sign((middle.y - street.y) * Math.cos(turn) - (middle.x - street.x) * Math.sin(turn)) || 1;
    const beside = { x: street.x - 21 * side * Math.sin(turn), y: street.y + 21 * side * Math.cos(turn) };
    return paintHouse(plate, { ...beside, length: 48, depth: 24, roof, turn });
  }
  /** @type {(along: number, across: number, length: number, depth: number, crosswise?: boolean) => void} */
  const wing = (along, across, length, depth, crosswise) => {
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    const at = { x: middle.x + along * cos - across * sin, y: middle.y + along * sin + across * cos };
    paintHouse(plate, { ...at, length, depth, roof, turn: turn + (crosswise ? Math.PI / 2 : 0) });
  };
  if (hex.terrain === "church") {
    wing(10, 0, 46, 17, true);
    wing(2, 0, 62, 24);
    plate.at(middle, turn, () => {
      plate.fill(new Path2D("M-36-11h22v22h-22Z"), "#565d6b");
      plate.fill(new Path2D("M-36 11h22v-22Z"), "#1c1008", 0.3);
      plate.stroke(new Path2D("M-36-11h22v22h-22Zl22 22m0-22l-22 22"), "#24262c", 1.1);
    });
    plate.at(middle, 0, () => plate.stroke(new Path2D("M0-8V9M-5.5-2.5H5.5"), "#f6edcf", 2.6));
  } else {
    if (hex.terrain === "stone-building" || luck() < 0.4) wing(luck() < 0.5 ? 14 : -14, 10, 32, 20, true);
    wing(0, -4, 50 + 6 * luck(), 27);
  }
}

/** A great house: wings that run on into the neighbouring hexes of it, and a pavilion. @param {Plate} plate @param {Hex} hex */
function paintWings(plate, hex) {
  const { grid } = plate.survey;
  const middle = centre(hex);
  for (const near of DIRECTIONS.slice(0, 3).flatMap((d) => grid.toward(hex, d) ?? [])) {
    if (near.terrain !== hex.terrain) continue;
    const wing = { length: distance(middle, centre(near)), depth: 30, turn: bearing(middle, centre(near)) };
    paintHouse(plate, { ...between(middle, centre(near)), ...wing, roof: ROOFS.chateau });
  }
}

/** @param {Plate} plate @param {Hex} hex */
function paintPavilion(plate, hex) {
  plate.at(centre(hex), 0, () => {
    plate.fill(new Path2D("M-17-16h42v42h-42Z"), "#221a10", 0.3);
    plate.fill(new Path2D("M-21-21h42v42h-42Z"), ROOFS.chateau);
    plate.fill(new Path2D("M-21 21h42v-42Z"), "#1c1008", 0.25);
    plate.stroke(new Path2D("M-21-21h42v42h-42Zl42 42m0-42l-42 42"), "#24262c", 1.2);
  });
}

/** The heading of the way nearest a hex's centre, and where it passes. @param {Plate} plate @param {Hex} hex */
function wayThrough({ survey }, hex) {
  const middle = centre(hex);
  const [step] = survey.roadsides.near(middle, 30).sort((a, b) => distance(a, middle) - distance(b, middle));
  return step ? { x: step.x - middle.x, y: step.y - middle.y, heading: step.heading } : { x: 0, y: 0, heading: 0 };
}

/** @param {Plate} plate @param {string} colour */
function dot(plate, colour) {
  plate.stroke(new Path2D("M0 0h.01"), "#241f18", plate.atLeast(19, 9));
  plate.stroke(new Path2D("M0 0h.01"), colour, plate.atLeast(16, 7));
}

/** The trodden ground of settlements, which goes under their roads. @param {Plate} plate */
export function paintYards(plate) {
  const { palette, survey } = plate;
  const yards = plate.terrain("village", "town", "city", ...Object.keys(ROOFS));
  if (!yards) return;
  plate.stroke(yards.path, palette.yard, 6, 0.45);
  plate.fill(yards.path, palette.yard, survey.close ? 0.8 : 1);
  const streets = plate.terrain("town", "city");
  if (!streets) return;
  plate.fill(streets.path, plate.detailed ? palette.street : "#c0735a");
  plate.stroke(streets.path, "#6d5643", plate.atLeast(1, 0.7), 0.7);
}

/** @type {Record<string, (plate: Plate, hex: Hex) => void>} */
const SIGNS = {
  fortified(plate) {
    const rim = [...DIRECTIONS, 0].map((d) => corner({ x: 0, y: 0 }, d, 0.86));
    const parapet = trace([{ points: rim, closed: true }]);
    plate.fill(parapet, "#8f2a1c", 0.1);
    plate.stroke(parapet, "#8f2a1c", 1.7);
    for (const step of paced(rim, 43 / 4)) {
      plate.at(step, step.heading, () => plate.fill(new Path2D("M-3 0 0-5.5 3 0Z"), "#8f2a1c"));
    }
    plate.at({ x: 15, y: -13 }, 0, () => sign(plate, "M-8 5V-2L-4-6H4L8-2V5Z", "M-4-1H4"));
  },
  battery: (plate) =>
    plate.at({ x: -13, y: -11 }, 0, () => {
      const wheel = "M-3.5 3a5.5 5.5 0 1 1 11 0a5.5 5.5 0 1 1-11 0Z";
      sign(plate, `M-13-8-12-10.5 7-4 5.5 1ZM4 0 14 6.5 13 8.5 2 4Z${wheel}`, "M2 3h.1");
    }),
  radar: (plate) =>
    plate.at({ x: -13, y: -10 }, 0, () =>
      sign(plate, "M-8-11A11 11 0 0 0-2 2L-6 10H6L2 3A11 11 0 0 0 9 2L1.5-4 6-10 4.5-11 0-5Z"),
    ),
  chateau: (plate) =>
    plate.at({ x: 13, y: 12 }, 0, () =>
      sign(plate, "M-11 7V-4L-8-11-5-4V-2H-3L0-6 3-2H5V-4L8-11 11-4V7Z", "M0 6V2M-8 0v1M8 0v1"),
    ),
  harbour(plate) {
    const anchor = new Path2D("M0-7V9M-4.5-3H4.5M-8 3Q-6 9 0 9Q6 9 8 3M0-7a2.2 2.2 0 1 1 .1 0");
    plate.at({ x: -17, y: -15 }, 0, () => {
      plate.stroke(anchor, "#f8efd4", 5);
      plate.stroke(anchor, "#1d4460", 2);
    });
  },
  airfield(plate) {
    const runways = new Path2D("M-32 12 32-14M-18-24 20 26");
    plate.stroke(runways, "#67645c", 9.5, 1, [99, 1]);
    plate.stroke(runways, "#bdb9ad", 7.5, 1, [99, 1]);
    plate.stroke(runways, "#fff", 0.9, 1, [4, 3]);
  },
  "two-storeys": (plate) => dot(plate, "#f5cf3d"),
  "three-storeys": (plate) => dot(plate, "#d9331f"),
  steeple(plate) {
    const spire = new Path2D("M0-14 10 8H-10Z");
    plate.fill(spire, "#f5cf3d");
    plate.stroke(spire, "#241f18", 1.5);
  },
  archway(plate, hex) {
    const way = wayThrough(plate, hex);
    plate.at(way, way.heading, () => {
      plate.fill(new Path2D("M-26-7H26V7H-26Z"), "#ecdfbd", 0.6);
      plate.stroke(new Path2D("M-26-7H26M-26 7H26"), "#241f18", 1.6, 1, [4, 3]);
    });
  },
  bridge(plate, hex) {
    const way = wayThrough(plate, hex);
    plate.at(way, way.heading, () => {
      const parapets = new Path2D("M-44-17-35-10H35L44-17M-44 17-35 10H35L44 17");
      plate.fill(new Path2D("M-34-8H37V17H-34Z"), "#10202c", 0.25);
      plate.fill(new Path2D("M-38-10H38V10H-38Z"), "#e2dac4");
      plate.stroke(parapets, "#4a463f", 6);
      plate.stroke(parapets, "#cfcbc0", 3.6, 1, [6, 1, 4, 1]);
    });
  },
  precipitous(plate) {
    for (let n = 0; n < 26; n++) {
      const hachure = new Path2D(`M-3-27H3L0 ${n % 2 ? -37 : -42}Z`);
      plate.at({ x: 0, y: 0 }, (n * Math.PI) / 13, () => plate.fill(hachure, "#5c3f1c", 0.9));
    }
  },
  /** Dragon's teeth, which run on toward the neighbours that have them too. */
  "west-wall"(plate, hex) {
    const linked = DIRECTIONS.filter((d) => plate.survey.grid.toward(hex, d)?.features?.includes("west-wall"));
    const arms = linked.length ? linked.slice(0, 2) : [0];
    for (const d of arms.length > 1 ? arms : [arms[0], arms[0] + 3]) {
      plate.at({ x: 0, y: 0 }, (d * Math.PI) / 3, () => {
        plate.stroke(new Path2D("M0 0V-43.3"), "#6c6a70", 19, plate.detailed ? 0.2 : 0.6, [99, 1]);
        const teeth = [-8, -18, -28, -38].map((y) => `M-8 ${y}h6.5l-3.2-6ZM1.5 ${y + 4}h6.5l-3.2-6Z`);
        if (plate.detailed) plate.fill(new Path2D(teeth.join("")), "#403e44");
      });
    }
  },
};

/** @param {Plate} plate @param {string} shape @param {string} [slits] */
function sign(plate, shape, slits = "") {
  plate.stroke(new Path2D(shape), "#f8efd4", 3.2, 0.9);
  plate.fill(new Path2D(shape), "#3b3833");
  plate.stroke(new Path2D(slits), "#f8efd4", 1.5);
}

/** @param {Plate} plate */
export function paintBuildings(plate) {
  const { survey } = plate;
  for (const hex of survey.terrains.has("chateau") ? survey.grid.within(grow(plate.box, 130)) : []) {
    if (hex.terrain === "chateau") paintWings(plate, hex);
  }
  for (const hex of survey.grid.within(grow(plate.box, 60))) {
    const plan = settlementOf(hex);
    if (plan && plate.detailed) {
      for (const house of survey.once(`houses ${hex.label}`, () => build(survey, hex, plan))) paintHouse(plate, house);
    } else if (plan && plan.dot < 20) {
      plate.at(centre(hex), 0, () => plate.stroke(new Path2D("M0 0h.1"), "#6e3526", 1.7 * plan.dot));
    }
    if (hex.terrain === "chateau") paintPavilion(plate, hex);
    else if (isBuilding(hex)) paintBuilding(plate, hex);
    for (const feature of hex.features ?? []) {
      if (SETTLEMENTS.some(({ word }) => word === feature)) continue;
      const paint = Object.hasOwn(SIGNS, feature) ? SIGNS[feature] : () => sign(plate, "M0-24 6-18 0-12-6-18Z");
      plate.at(centre(hex), 0, () => paint(plate, hex));
    }
  }
}
