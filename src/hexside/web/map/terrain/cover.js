/** What covers the ground: fields, bocage, wetland, woods and open water. */

import { between, grow, inside } from "../geometry.js";
import { chance, pick, wander } from "./chance.js";
import { paced, strewn, trace } from "./curves.js";

/** @import {Pen, Plate} from "./plate.js" */
/** @import {Point} from "../types.js" */

/** Terrains that are painted here or by their buildings. Any other gets a plain fill. */
const KNOWN = new Set(
  `clear open rolling fields crops sea lake beach swamp marsh flooded bocage orchard brush woods forest
  river graveyard village town city wooden-building stone-building church chateau`.split(/\s+/),
);

/** The plots of a crooked lattice that touch the tile. @param {Plate} plate @param {number} size */
function plots({ box }, size) {
  const slant = 0.3;
  /** @type {(column: number, row: number) => Point} */
  const post = (column, row) => {
    const x = (column + slant * row + 0.55 * (chance(column, row, 11) - 0.5)) * size;
    const y = (row - slant * column + 0.55 * (chance(column, row, 12) - 0.5)) * size;
    return wander({ x, y }, size * 0.7, size * 5);
  };
  const { left, top, right, bottom } = grow(box, 2.5 * size);
  const span = size * (1 + slant ** 2);
  const near = grow(box, 1.8 * size);
  const found = [];
  for (let row = Math.floor((top + slant * left) / span); row * span < bottom + slant * right; row++) {
    for (let column = Math.floor((left - slant * bottom) / span); column * span < right - slant * top; column++) {
      const first = post(column, row);
      if (!inside(near, first)) continue;
      const points = [first, post(column + 1, row), post(column + 1, row + 1), post(column, row + 1)];
      found.push({ points, closed: true, luck: chance(column, row, 13), whim: chance(column, row, 14) });
    }
  }
  return found;
}

/** @param {Plate} plate @param {ReturnType<typeof plots>[number]} plot @param {number} count @param {number} alpha */
function furrows(plate, { points, whim }, count, alpha) {
  const [a, b, c, d] = whim < 0.5 ? points : [...points.slice(1), points[0]];
  const rows = Array.from({ length: count }, (_, n) => (n + 0.5) / count);
  const lines = rows.map((share) => ({ points: [between(a, b, share), between(d, c, share)], closed: false }));
  plate.stroke(trace(lines), plate.palette.furrow, plate.survey.close ? 1.1 : 0.6, alpha);
}

/** Short marks strewn over a terrain. @param {Plate} plate @param {import("./curves.js").Curve[]} loops @param {number} gap @param {(x: number, y: number, luck: number) => string} mark */
function marks(plate, loops, gap, mark) {
  return new Path2D(
    strewn(loops, grow(plate.box, gap + 14), gap)
      .map(({ x, y, luck }) => mark(x, y, luck))
      .join(""),
  );
}

/** @type {(x: number, y: number) => string} */
const tuft = (x, y) => `M${x - 5} ${y}h10M${x} ${y}v-5.5M${x - 1.8} ${y}l-2-4M${x + 1.8} ${y}l2-4`;

/** A tree from above, lit from the north-west. @param {Plate} plate @param {Point} at @param {number} radius @param {string} colour */
export function crown(plate, at, radius, colour) {
  const { glint } = plate.palette;
  plate.stamp(`crown ${radius} ${colour}${glint}`, at, radius * 1.6, (pen) => {
    /** @type {(x: number, y: number, size: number, fill: string, alpha: number) => void} */
    const puff = (x, y, size, fill, alpha) => {
      pen.beginPath();
      for (let n = 0; n < 7; n++) {
        const [angle, reach] = [n * 0.9 + radius, size * (0.5 + 0.14 * chance(n, Math.round(radius * 9)))];
        const [cx, cy] = [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
        pen.moveTo(cx + size * 0.45, cy);
        pen.arc(cx, cy, size * 0.45, 0, 7);
      }
      pen.moveTo(x + size * 0.5, y);
      pen.arc(x, y, size * 0.5, 0, 7);
      Object.assign(pen, { fillStyle: fill, globalAlpha: alpha }).fill();
    };
    puff(radius * 0.26, radius * 0.3, radius, "#1d2a14", 0.2);
    puff(0, 0, radius, colour, 1);
    puff(0, 0, radius, "#1d2a14", 0.24);
    puff(-radius * 0.1, -radius * 0.12, radius * 0.88, colour, 1);
    puff(-radius * 0.34, -radius * 0.2, radius * 0.32, glint, 0.2);
    puff(radius * 0.04, -radius * 0.42, radius * 0.27, glint, 0.17);
    puff(radius * 0.16, radius * 0.16, radius * 0.25, "#1d2a14", 0.07);
  });
}

/** A conifer, as map makers draw it: from the side. @param {Plate} plate @param {Point} at @param {number} size @param {string} colour */
function fir(plate, at, size, colour) {
  const { glint } = plate.palette;
  plate.stamp(`fir ${size} ${colour}`, at, size * 1.25, (/** @type {Pen} */ pen) => {
    pen.scale(size / 10, size / 10);
    Object.assign(pen, { fillStyle: "#22352a", globalAlpha: 0.2 }).fill(new Path2D("M-4 7 4-3 10 9Z"));
    Object.assign(pen, { fillStyle: colour, globalAlpha: 1 }).fill(
      new Path2D("M0-11 4-3H2.4L5.6 2.5H3.8L7 8H-7L-3.8 2.5H-5.6L-2.4-3H-4Z"),
    );
    Object.assign(pen, { fillStyle: glint, globalAlpha: 0.42 }).fill(
      new Path2D("M0-11V-4L-4-3ZM-2.4-3H0V1L-5.6 2.5ZM-3.8 2.5H0V5.5L-7 8Z"),
    );
  });
}

/** @param {Plate} plate */
export function paintOpenGround(plate) {
  const { palette, survey, detailed } = plate;
  const open = detailed && !(survey.large && plate.zoom < 0.45) ? plate.terrain("clear", "open") : null;
  if (open && survey.close) {
    const grass = marks(plate, open.loops, 21, (x, y, luck) =>
      luck < 0.5 ? `M${x} ${y}l-1.5-3M${x + 1.5} ${y}l.4-4M${x + 3} ${y}l1.8-2.6` : "",
    );
    plate.stroke(grass, palette.hedge, 0.7, 0.36);
  } else if (open) {
    for (const plot of plots(plate, 36)) {
      plate.fill(trace([plot]), pick(palette.meadows, plot.luck), survey.large ? 0.4 : 0.7);
      if (plot.luck < 0.22 && plate.zoom > 0.55 && !survey.large) furrows(plate, plot, 9, 0.13);
    }
  }
  const rolling = plate.terrain("rolling");
  if (rolling) {
    plate.fill(rolling.path, palette.rolling, 0.85);
    const knolls = detailed && marks(plate, rolling.loops, 30, (x, y) => `M${x - 9} ${y + 2}q8-9 16 0m-4-3q4-3 8 2`);
    if (knolls) plate.stroke(knolls, palette.contour, 1, 0.5);
  }
  for (const word of survey.terrains) {
    const other = KNOWN.has(word) ? null : plate.terrain(word);
    if (other)
      plate.fill(other.path, `hsl(${[...word].reduce((hue, c) => hue * 31 + c.charCodeAt(0), 0) % 360} 26% 70%)`);
  }
}

/** @param {Plate} plate */
export function paintFarmland(plate) {
  const { palette, survey, detailed } = plate;
  const fields = plate.terrain("fields", "crops");
  if (fields) {
    plate.fill(fields.path, palette.crops[0]);
    plate.within(fields.path, () => {
      for (const plot of detailed ? plots(plate, survey.close ? 72 : 32) : []) {
        plate.fill(trace([plot]), pick(palette.crops, plot.luck));
        furrows(plate, plot, survey.close ? 15 : 8, 0.42);
        plate.stroke(trace([plot]), palette.furrow, 0.8, 0.4);
      }
    });
    plate.stroke(fields.path, palette.furrow, 1.2, 0.6);
  }

  const bocage = plate.terrain("bocage");
  if (bocage) {
    plate.fill(bocage.path, palette.pastures[0]);
    const pastures = detailed ? plots(plate, 25) : [];
    plate.within(bocage.path, () => {
      for (const plot of pastures) plate.fill(trace([plot]), pick(palette.pastures, plot.luck));
      for (const { points, whim } of pastures) {
        const hedge = whim < 0.85 ? [points[3], points[0], points[1]] : points.slice(0, 2);
        plate.stroke(trace([{ points: hedge, closed: false }]), palette.hedge, 1.4, 0.58);
        for (const { x, y } of plate.zoom > 0.45 ? paced(hedge, 4.6) : []) {
          const luck = chance(Math.round(x), Math.round(y));
          if (luck < 0.42) crown(plate, { x, y }, luck < 0.1 ? 2.9 : 1.9, palette.crowns[2]);
        }
      }
    });
    plate.stroke(bocage.path, palette.hedge, 2, 0.85);
  }

  const orchard = plate.terrain("orchard");
  if (orchard) {
    plate.fill(orchard.path, palette.grove);
    plate.stroke(orchard.path, palette.hedge, 0.9, 0.5);
    const [gap, radius] = survey.close ? [21, 6.6] : [13, 3.6];
    for (const tree of trees(plate, orchard.loops, gap, 0.06)) crown(plate, tree, radius, palette.crowns[1]);
  }

  const graveyard = plate.terrain("graveyard");
  if (graveyard) {
    plate.fill(graveyard.path, palette.pastures[1]);
    const graves = strewn(graveyard.loops, grow(plate.box, 30), 15, 0.1);
    const crosses = new Path2D(graves.map(({ x, y }) => `M${x} ${y - 4.5}v9M${x - 3} ${y - 1.5}h6`).join(""));
    plate.stroke(crosses, "#f8f4e6", 3.4);
    plate.stroke(crosses, "#4a4741", 1.5);
  }

  const brush = plate.terrain("brush");
  if (brush) {
    plate.fill(brush.path, palette.scrub);
    for (const bush of trees(plate, brush.loops, 10, 1.3)) {
      if (bush.luck < 0.7) crown(plate, bush, bush.luck < 0.25 ? 3.8 : 2.4, palette.crowns[3] ?? palette.crowns[0]);
    }
  }
}

/** Places for trees, clear of roads and rivers. @param {Plate} plate @param {import("./curves.js").Curve[]} loops @param {number} gap @param {number} disorder */
function trees({ detailed, zoom, box, survey }, loops, gap, disorder) {
  if (!detailed || (survey.large && zoom < 0.45)) return [];
  const room = survey.close ? 14 : 7;
  return strewn(loops, grow(box, 2 * gap), gap, disorder).filter(
    (tree) => !survey.roadsides.near(tree, room).length && !survey.banks.near(tree, room).length,
  );
}

/** @param {Plate} plate */
export function paintWetland(plate) {
  const { palette, detailed } = plate;
  const marsh = plate.terrain("swamp", "marsh") && plate.terrain("swamp", "marsh", "river");
  if (marsh) {
    plate.fill(marsh.path, palette.marsh);
    plate.stroke(marsh.path, palette.marsh, 6, 0.5);
    const pools = marks(plate, marsh.loops, 15, (x, y, luck) =>
      luck < 0.55 ? `M${x - 6} ${y + 3}h${7 + 12 * luck}` : "",
    );
    if (detailed) plate.within(marsh.path, () => plate.stroke(pools, palette.water, 2.6, 0.85));
    if (detailed) plate.stroke(marks(plate, marsh.loops, 19, tuft), palette.reed, 0.95);
  }
  const flood = plate.terrain("flooded");
  if (flood) {
    plate.stroke(flood.path, palette.marsh, 8, 0.75);
    plate.fill(flood.path, palette.flood);
    plate.within(flood.path, () => {
      if (!detailed) return;
      plate.stroke(
        trace(plots(plate, 42).map(({ points }) => ({ points: points.slice(0, 3), closed: false }))),
        palette.reed,
        1.2,
        0.17,
      );
      const ripples = marks(plate, flood.loops, 11, (x, y, luck) =>
        luck < 0.6 ? `M${x - 5} ${y}h${5 + 13 * luck}` : "",
      );
      plate.stroke(ripples, palette.bank, 0.8, 0.42);
      plate.stroke(
        marks(plate, flood.loops, 37, (x, y, luck) => (luck < 0.5 ? tuft(x, y) : "")),
        palette.reed,
        0.8,
        0.75,
      );
    });
    plate.stroke(flood.path, palette.bank, 0.9, 0.55);
  }
}

/** Woods are broadleaved, and forest is darker and of firs. @param {Plate} plate */
export function paintWoods(plate) {
  const { palette, survey } = plate;
  const wooded = plate.terrain("woods", "forest");
  if (!wooded) return;
  const forest = plate.terrain("forest");
  plate.fill(wooded.path, survey.terrains.has("woods") ? palette.woods : palette.forest);
  if (forest && survey.terrains.has("woods")) plate.fill(forest.path, palette.forest);
  plate.stroke(wooded.path, palette.firs[0], plate.atLeast(1, 0.6), 0.45);
  const [gap, radii] = survey.close ? [16, [9.5, 11, 13]] : [12.5, [5.8, 6.8, 7.8]];
  const firs = new Set(forest ? strewn(forest.loops, grow(plate.box, 2 * gap), gap, 0.75).map(({ luck }) => luck) : []);
  for (const tree of trees(plate, wooded.loops, gap, 0.75)) {
    const size = pick(radii, (tree.luck * 37) % 1);
    if (firs.has(tree.luck)) fir(plate, tree, size * 1.05, pick(palette.firs, tree.luck));
    else crown(plate, tree, size, pick(palette.crowns, tree.luck));
  }
}

/** @param {Plate} plate */
export function paintBeaches(plate) {
  const sand = plate.survey.terrains.has("beach") && plate.terrain("beach", "sea");
  if (!sand) return;
  plate.stroke(sand.path, plate.palette.sand, 7, 0.55);
  plate.fill(sand.path, plate.palette.sand);
  const beach = plate.detailed && plate.terrain("beach");
  if (beach)
    plate.stroke(
      marks(plate, beach.loops, 5, (x, y, luck) => (luck < 0.6 ? `M${x} ${y}h.1` : "")),
      "#a98a4c",
      1,
      0.5,
    );
}

/** @param {Plate} plate */
export function paintOpenWater(plate) {
  const { palette } = plate;
  const lake = plate.terrain("lake", "river");
  if (lake) {
    plate.fill(lake.path, palette.water);
    plate.within(lake.path, () => plate.stroke(lake.path, palette.shallows, 10, 0.4));
    plate.stroke(lake.path, palette.bank, plate.atLeast(1.2, 0.6));
  }
  const sea = plate.terrain("sea");
  if (!sea) return;
  plate.stroke(sea.path, "#b79f68", 9, 0.3);
  plate.fill(sea.path, palette.sea);
  plate.within(sea.path, () => {
    for (const width of [132, 100, 72, 48, 29, 14]) plate.stroke(sea.path, palette.shallows, width, 0.17);
    plate.stroke(sea.path, "#fff", 6, 0.75);
    if (!plate.detailed) return;
    /** @type {(x: number, y: number, luck: number) => string} */
    const wave = (x, y, luck) => (luck < 0.5 ? `M${x - 9} ${y}q3 3 6 0q3 3 6 0q3 3 6 0` : "");
    plate.stroke(marks(plate, sea.loops, 34, wave), "#fff", 0.9, 0.42);
  });
  plate.stroke(sea.path, palette.bank, plate.atLeast(1.1, 0.6), 0.9);
}
