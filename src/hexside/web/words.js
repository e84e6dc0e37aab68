/** Turns ids and figures into words. */

/** @import { Piece, View } from "./types.js" */

/** @param {string} text An id such as `stone-building`. */
export function titled(text) {
  return sentence(text.replaceAll(/[-_]/g, " "));
}

/** @param {string} id Of a table's row. One that is a name stays as it is. */
export function rowTitle(id) {
  return /^[a-z][a-z-]*$/.test(id) ? titled(id) : id;
}

/** @param {string} text */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/** @param {number} value */
export function figure(value) {
  return String(Math.round(value * 100) / 100).replace("-", "−");
}

/** @param {number} value */
export function signed(value) {
  return value < 0 ? figure(value) : `+${figure(value)}`;
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/** @param {Piece} piece */
export function nameOf(piece) {
  return piece.name ?? piece.face.label ?? (piece.kind === "marker" ? "Marker" : "Concealed unit");
}

/**
 * @param {View} view
 * @param {string} seat
 */
export function seatTitle(view, seat) {
  return view.seats.find(({ id }) => id === seat)?.title ?? titled(seat);
}

/** @param {string} text For comparing: `Amblève` is found by `ambleve`, and `St.-Vith` by `st vith`. */
export function folded(text) {
  const plain = text.normalize("NFD").replaceAll(/\p{M}/gu, "").toLowerCase();
  return plain
    .replaceAll("ß", "ss")
    .replaceAll(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** @param {string} time In ISO 8601. */
export function ago(time) {
  const minutes = (Date.now() - Date.parse(time)) / 60_000;
  const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  if (!(minutes >= 1)) return "just now";
  if (minutes < 60) return relative.format(-Math.floor(minutes), "minute");
  if (minutes < 24 * 60) return relative.format(-Math.floor(minutes / 60), "hour");
  return relative.format(-Math.floor(minutes / (24 * 60)), "day");
}
