/** What kind of screen this is. */

export const STILL = matchMedia("(prefers-reduced-motion: reduce)");
export const NO_HOVER = matchMedia("(hover: none)");

/** @param {string} text Directions for a mouse, which are put as a finger would follow them. */
export function forThisScreen(text) {
  return NO_HOVER.matches ? text.replaceAll(/\bClick\b/g, "Tap").replaceAll(/\bclick\b/g, "tap") : text;
}
