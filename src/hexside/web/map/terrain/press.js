/** The worker that paints terrain, so that no frame of a pan or zoom waits for it. */

import { paintSheet } from "./paint.js";
import { Plate } from "./plate.js";
import { Survey } from "./survey.js";

/**
 * Lodges a drawing, asks for a cut of it, or forgets it.
 * @typedef {{board: number, drawing?: import("../types.js").Drawing, ticket?: number,
 *   cut?: import("./plate.js").Cut, forget?: boolean}} Order
 */

/** @type {Map<number, Survey>} */
const surveys = new Map();

addEventListener("message", (/** @type {MessageEvent<Order>} */ { data: { board, drawing, ticket, cut, forget } }) => {
  try {
    if (drawing) surveys.set(board, new Survey(drawing));
    if (forget) surveys.delete(board);
    if (!cut) return;
    const survey = surveys.get(board);
    const canvas = new OffscreenCanvas(cut.width, cut.height);
    // Thousands of small paths are drawn sooner by the processor than they can be sent to a graphics card.
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    if (!survey || !pen) throw new Error(survey ? "there is no canvas" : "the map could not be read");
    paintSheet(new Plate(pen, survey, cut));
    const bitmap = canvas.transferToImageBitmap();
    postMessage({ ticket, bitmap }, { transfer: [bitmap] });
  } catch (error) {
    if (!cut) throw error;
    postMessage({ ticket, error: error instanceof Error ? error.stack : String(error) });
  }
});
