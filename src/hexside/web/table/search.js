/** Finds a place, a hex or a unit, and takes the map there. */

import { fill, h } from "../dom.js";
import { icon } from "../parts/icons.js";
import { folded, titled } from "../words.js";

/** @import { Drawing, Piece } from "../types.js" */
/** @typedef {Omit<Drawing, "picture">} Sheet */
/** @typedef {{drawing: Sheet, pieces: Map<string, Piece>, focus: () => void, goTo: (hex: string) => void}} Searched */

/** @typedef {{name: string, key: string, kind: string, hex: string}} Find */

const MOST = 10;

/** @param {Searched} stage */
export function searchBox(stage) {
  /** @type {WeakMap<Sheet, Find[]>} */
  const gazetteers = new WeakMap();
  /** @type {Find[]} */
  let found = [];
  let chosen = 0;
  const list = h("ul", { id: "finds", class: "menu paper", role: "listbox", "aria-label": "Matches", hidden: true });
  const field = h("input", {
    type: "search",
    role: "combobox",
    placeholder: "Place, hex or unit",
    autocomplete: "off",
    "aria-label": "Find a place, hex or unit",
    "aria-controls": list.id,
    "aria-expanded": "false",
    oninput: look,
    onfocus: look,
    onblur: close,
    onkeydown,
  });

  function look() {
    const words = folded(field.value);
    if (!words) return close();
    const places = gazetteers.get(stage.drawing) ?? gazetteer(stage.drawing);
    gazetteers.set(stage.drawing, places);
    const units = [...stage.pieces.values()].flatMap(({ name, hex, group, kind }) =>
      name && hex && kind !== "marker" ? find(name, group ?? "Unit", hex, `${name} ${group ?? ""}`) : [],
    );
    found = ranked([...places, ...units], words);
    chosen = 0;
    draw();
  }

  function draw() {
    const items = found.map((each, place) => {
      // On mousedown, as a click would come after the field had lost the focus and closed the list.
      const attributes = {
        id: `find-${place}`,
        role: "option",
        "aria-selected": String(place === chosen),
        onmousedown: () => go(each),
      };
      return h(
        "li",
        attributes,
        h("b", {}, each.name),
        h("span", {}, each.kind, each.name !== each.hex && ` · ${each.hex}`),
      );
    });
    const none = { class: "empty", role: "option", "aria-disabled": "true" };
    fill(list, items.length > 0 ? items : h("li", none, "Nothing on this map has that name.")).hidden = false;
    field.ariaExpanded = "true";
    field.setAttribute("aria-activedescendant", items.length > 0 ? `find-${chosen}` : "");
  }

  function close() {
    found = [];
    fill(list).hidden = true;
    field.ariaExpanded = "false";
    field.removeAttribute("aria-activedescendant");
  }

  /** @param {Find | undefined} target */
  function go(target) {
    field.value = "";
    close();
    stage.focus();
    if (target) stage.goTo(target.hex);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
    if (event.key === "Escape") go(undefined);
    else if (event.key === "Enter" && found.length > 0) go(found[chosen]);
    else if (step && found.length > 0) {
      chosen = (chosen + step + found.length) % found.length;
      draw();
    } else return;
    event.preventDefault();
  }

  return {
    element: h("div", { class: "search" }, h("label", {}, icon("search"), field), list),
    open: () => field.focus(),
  };
}

/** @type {(name: string, kind: string, hex: string, words?: string) => Find} */
const find = (name, kind, hex, words = name) => ({ name, kind, hex, key: folded(words) });

/** @param {Sheet} drawing */
function gazetteer({ hexes, captions = [], edges = [], lines = [] }) {
  /** @type {<T>(chain: readonly T[]) => T} */
  const middle = (chain) => chain[chain.length >> 1];
  const stretches = [
    ...edges.flatMap(({ name, feature, sides }) => (name ? find(name, titled(feature), middle(sides)[0]) : [])),
    ...lines.flatMap(({ name, feature, hexes }) => (name ? find(name, titled(feature), middle(hexes)) : [])),
    ...captions.map(({ text, at }) => find(text, "Area", at)),
  ];
  return [
    ...hexes.flatMap(({ name, label }) => (name ? find(name, "Place", label) : [])),
    ...stretches.filter(({ key }, place) => stretches.findIndex((other) => other.key === key) === place),
    ...hexes.map(({ label, name, terrain }) => find(label, name ?? titled(terrain), label)),
  ];
}

/**
 * @param {Find[]} all
 * @param {string} words
 */
function ranked(all, words) {
  const parts = words.split(" ");
  /** @param {Find} find */
  const rank = ({ key }) =>
    key === words ? 0 : key.startsWith(words) ? 1 : key.includes(` ${words}`) ? 2 : key.includes(words) ? 3 : 4;
  const matches = all.filter(({ key }) => parts.every((part) => key.includes(part)));
  return matches.sort((a, b) => rank(a) - rank(b)).slice(0, MOST);
}
