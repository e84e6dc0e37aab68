import { Grid } from "../geometry.js";

export class Survey {
  /** @param {import("../types.js").Drawing} drawing */
  constructor(drawing) {
    this.grid = new Grid(drawing);
  }
}
