/** Elements built from data, which always stays text. */

/** @typedef {Record<string, string | number | undefined>} Attributes */

/** @param {Element} element @param {Attributes} attributes An undefined value removes the attribute. */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  assign(element, attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  assign(element, attributes);
  element.append(...children);
  return element;
}

/** A few characters on a rounded tag. @param {string} text @param {{x: number, y: number}} at @param {string} kind */
export function tag(text, { x, y }, kind) {
  const width = Math.max(19, 10 + 8.8 * text.length);
  return svg(
    "g",
    { class: `map-tag ${kind}` },
    svg("rect", { x: x - width / 2, y: y - 9.5, width, height: 19, rx: 9.5 }),
    svg("text", { x, y: y + 4.6 }, text),
  );
}

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");
