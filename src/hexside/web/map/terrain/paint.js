/** The order in which a map's inks go down. */

import { paintBuildings, paintYards } from "./buildings.js";
import { paintBarriers, paintCrossings, paintRivers, paintWays } from "./courses.js";
import { paintBeaches, paintFarmland, paintOpenGround, paintOpenWater, paintWetland, paintWoods } from "./cover.js";
import { paintLettering } from "./lettering.js";
import { paintContours, paintLevels, paintShading } from "./relief.js";
import { paintGrain, paintGrid, paintMargin, paintSurroundings, rectangle } from "./sheet.js";

/** @import {Plate} from "./plate.js" */

const COUNTRY = [
  paintLevels,
  paintOpenGround,
  paintFarmland,
  paintWetland,
  paintBeaches,
  paintYards,
  paintWoods,
  paintShading,
  paintContours,
  paintRivers,
  paintOpenWater,
  paintBarriers,
  paintWays,
  paintCrossings,
  paintBuildings,
];

/** The terrain alone. @param {Plate} plate */
export function paintCountry(plate) {
  for (const paint of COUNTRY) paint(plate);
}

/** @param {Plate} plate */
export function paintSheet(plate) {
  const { box, sheet } = plate.survey.grid;
  plate.fill(rectangle(sheet), plate.palette.paper);
  plate.within(rectangle(box), () => {
    paintCountry(plate);
    paintSurroundings(plate);
    if (plate.cut.rough) return;
    paintGrid(plate);
    paintLettering(plate);
  });
  paintMargin(plate);
  paintGrain(plate);
}
