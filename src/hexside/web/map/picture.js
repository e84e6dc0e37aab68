/** A scan of the map, laid so that its hexes fall on ours, with our grid over it. */

import { svg } from "../dom.js";
import { COLUMN, HALF, corner, pathData } from "./geometry.js";

/** @import {Grid} from "./geometry.js" */
/** @import {Picture} from "./types.js" */

/** @param {Picture} picture */
export const addressOf = ({ digest }) => `/api/pictures/${digest}`;

export class PictureLayer {
  element = svg("g", { class: "map-picture" });
  #shown = "";

  /** A picture that this server lacks leaves the drawn terrain in sight. @param {Picture | null | undefined} picture @param {Grid} grid */
  async show(picture, grid) {
    const wanted = picture?.digest ? JSON.stringify([picture.digest, picture.fit]) : "";
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    this.element.replaceChildren();
    if (!picture?.digest) return;
    const loaded = Object.assign(new Image(), { src: addressOf(picture) });
    const arrived = await new Promise((resolve) => {
      loaded.onload = () => resolve(true);
      loaded.onerror = () => resolve(false);
    });
    if (!arrived || wanted !== this.#shown) return;
    const { origin, across, down } = picture.fit;
    const toPixels = [...across.map((n) => n / COLUMN), ...down.map((n) => n / HALF), ...origin];
    const transform = String(new DOMMatrix(toPixels).inverse());
    const sides = grid.hexes.map((hex) => pathData([0, 1, 2, 3].map((n) => corner(hex, n))));
    const { left: x, top: y, right, bottom } = grid.box;
    const [width, height] = [right - x, bottom - y];
    const image = svg("image", {
      href: loaded.src,
      width: loaded.naturalWidth,
      height: loaded.naturalHeight,
      transform,
    });
    const framed = svg("svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` }, image);
    this.element.replaceChildren(framed, svg("path", { d: sides.join("") }));
  }
}
