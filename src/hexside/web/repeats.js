/** Keeps a double click or a held key from acting twice. A button of the class `repeats` may be clicked fast. */

// The second click of a double click would land on whichever button took the first one's place.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target instanceof Element && event.target.closest("button:not(.repeats)")) {
      swallow(event);
    }
  },
  { capture: true },
);

// Likewise Enter, held a moment too long, would answer the next prompt, or confirm an attack unread.
document.addEventListener(
  "keydown",
  (event) => {
    if (event.repeat && event.key === "Enter") swallow(event);
  },
  { capture: true },
);

/** @param {Event} event */
function swallow(event) {
  event.stopPropagation();
  event.preventDefault();
}
