/** Builds elements. Whatever is passed as text stays text. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] `onclick` and its like are listeners; false and null leave an attribute out.
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(dress(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * Replaces an element's children, leaving out the blanks that `condition && node` gives.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const present = children.flat(2).filter((child) => child !== false && child != null && child !== "");
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
function dress(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Touches only the attributes that differ.
 * @param {Element} element
 * @param {Record<string, string | number | undefined>} attributes An undefined value removes the attribute.
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/**
 * @template {HTMLElement} E
 * @param {E} element
 * @param {string | undefined} colour A formation's colour, which the style sheet reads as `--formation`.
 */
export function tinted(element, colour) {
  if (colour) element.style.setProperty("--formation", colour);
  return element;
}

/** @param {string} text */
export function spoken(text) {
  return h("span", { class: "spoken" }, text);
}

/**
 * Redraws part of the page, and keeps the keyboard's place in it: on the control with the same `data-key`, or else on
 * the fallback.
 * @param {HTMLElement} part
 * @param {() => void} redraw
 * @param {() => HTMLElement | null} [fallback]
 */
export function keepingFocus(part, redraw, fallback) {
  const before = document.activeElement;
  const inside = before instanceof HTMLElement && part.contains(before);
  redraw();
  if (!inside || part.contains(document.activeElement)) return;
  const controls = /** @type {HTMLElement[]} */ ([...part.querySelectorAll("[data-key]:not(:disabled)")]);
  const twin = controls.find((control) => control.dataset.key === before.dataset.key);
  (twin ?? fallback?.())?.focus({ preventScroll: true });
}

/** @param {Event} event Whether a key is meant for a field or a dialog, and so is no shortcut. */
export function isTyping({ target }) {
  const field = target instanceof Element && target.closest("input:not([type=range], [type=checkbox]), select, textarea, .sheet");
  return Boolean(field || document.querySelector("dialog[open]"));
}
