/** Which of the two looks a side wears: blue and rounded, or red and square. */

/** @type {Map<string, number>} */
const places = new Map();
const USUAL = ["allied", "german"];

/** A game's own sides take the looks in their order, except that the usual two keep theirs. @param {string[]} sides */
export function meetSides(sides) {
  const free = [0, 1].filter((place) => !sides.includes(USUAL[place]));
  [...new Set(sides)].filter((side) => !USUAL.includes(side)).forEach((side, n) => places.set(side, free[n] ?? 1));
}

/** @param {string | null | undefined} side */
export function campOf(side) {
  if (!side) return undefined;
  return (places.get(side) ?? USUAL.indexOf(side)) > 0 ? "red" : "blue";
}
