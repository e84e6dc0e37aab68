/** Works out what a click on the map could mean. */

/** @import { Option, Piece, Prompt } from "../types.js" */

/** @typedef {Option & {afresh?: boolean}} Order With `afresh`, the picks so far are undone first. */

/**
 * @param {Prompt} prompt
 * @param {string} hex
 * @param {Piece | undefined} piece The counter under the pointer.
 * @param {Piece[]} stack
 * @returns {{orders: Order[], sure: boolean}} `sure` is false if the orders are a guess, from the rest of the stack.
 */
export function meanings(prompt, hex, piece, stack) {
  const ofHex = prompt.options.filter((option) => option.hex === hex && !option.piece);
  const direct = [...(piece ? ordersFor(prompt, piece) : []), ...ofHex];
  if (direct.length > 0) return { orders: direct, sure: true };
  const orders = stack.flatMap((each) => ordersFor(prompt, each));
  return { orders, sure: !piece || piece.kind === "marker" };
}

/**
 * @param {Prompt} prompt
 * @param {Piece} piece
 * @returns {Order[]}
 */
function ordersFor(prompt, { id }) {
  const own = prompt.options.filter((option) => option.piece === id);
  if (own.length > 0 || !prompt.picks || prompt.focus?.includes(id)) return own;
  return (prompt.instead ?? []).filter((option) => option.piece === id).map((option) => ({ ...option, afresh: true }));
}
