/** One line of a form: a tick box, a number with its steppers, a row of buttons, or a list. */

import { h } from "../dom.js";
import { icon } from "../parts/icons.js";
import { counted, sentence } from "../words.js";

/** @import { Field, Setting } from "../types.js" */
/** @typedef {(field: Field, value: Setting | undefined, set: (value: Setting) => void) => HTMLElement} Control */

/** More letters than this will not fit on a row of buttons. */
const ROW_OF_LETTERS = 30;
let serial = 0;

/** @type {Control} */
export function fieldLine(field, value, set) {
  const { choices, key } = field;
  const line = controlFor(choices)(field, value, set);
  line.classList.add("entry");
  line.dataset.field = key;
  const price = field.price && `${counted(field.price, "point")}${typeof choices[0] === "number" ? " each" : ""}`;
  const note = [price, field.help].filter(Boolean).join(" · ");
  if (note) line.append(h("small", {}, note));
  line.classList.toggle("noted", Boolean(note));
  return line;
}

/** @param {Setting[]} choices */
function controlFor(choices) {
  if (choices.length === 1) return settled;
  if (choices.every((choice) => typeof choice === "boolean")) return tickBox;
  if (choices.every((choice) => typeof choice === "number")) return stepper;
  return choices.length <= 5 && choices.join("").length <= ROW_OF_LETTERS ? buttonRow : list;
}

/** @param {Setting} choice */
function spelled(choice) {
  return sentence(typeof choice === "boolean" ? (choice ? "yes" : "no") : String(choice));
}

/** @param {Field} field What to say of a value that it does not take. */
export function wanted({ choices }) {
  if (controlFor(choices) !== stepper) return "it needs an answer.";
  const numbers = ordered(choices);
  const [least, most] = [numbers[0], numbers[numbers.length - 1]];
  return most - least < numbers.length
    ? `give a whole number from ${least} to ${most}.`
    : `give one of ${numbers.join(", ")}.`;
}

/** @param {Setting[]} choices */
const ordered = (choices) => choices.map(Number).sort((a, b) => a - b);

/** @type {Control} */
function settled({ label, choices }) {
  return h("div", {}, h("span", { class: "label" }, label), h("b", {}, spelled(choices[0])));
}

/** @type {Control} */
function tickBox({ label, key }, value, set) {
  const box = h("input", { type: "checkbox", checked: value === true, "data-key": key });
  box.addEventListener("change", () => set(box.checked));
  return h("label", {}, h("span", { class: "label" }, label), box);
}

/** @type {Control} */
function stepper({ label, key, choices }, value, set) {
  const numbers = ordered(choices);
  const id = `field-${++serial}`;
  const box = h("input", {
    id,
    inputmode: "numeric",
    placeholder: "?",
    autocomplete: "off",
    "data-key": key,
    value: String(value ?? ""),
  });
  /** Whatever is not a number is kept as it was typed, to be refused by name. */
  const read = () => (/^\s*-?\d+\s*$/.test(box.value) ? Number(box.value) : box.value);
  /** @param {number} way */
  function step(way) {
    const now = read();
    const rising = way > 0 ? numbers : numbers.toReversed();
    const next =
      typeof now === "number" ? (rising.find((each) => (each - now) * way > 0) ?? rising.at(-1)) : numbers[0];
    box.value = String(next);
    set(read());
  }
  box.addEventListener("input", () => set(read()));
  box.addEventListener("focus", () => box.select());
  box.addEventListener("keydown", (event) => {
    const way = Number(event.key === "ArrowUp") - Number(event.key === "ArrowDown");
    if (!way) return;
    event.preventDefault();
    step(way);
  });
  /** @type {(way: number, picture: "minus" | "plus", name: string) => HTMLElement} */
  const button = (way, picture, name) =>
    h(
      "button",
      { type: "button", class: "square repeats", tabindex: -1, "aria-label": name, onclick: () => step(way) },
      icon(picture),
    );
  return h(
    "div",
    {},
    h("label", { class: "label", for: id }, label),
    h("span", { class: "stepper" }, button(-1, "minus", "Fewer"), box, button(1, "plus", "More")),
  );
}

/** @type {Control} */
function buttonRow({ label, key, choices }, value, set) {
  const name = `field-${++serial}`;
  const buttons = choices.map((choice, place) => {
    const attributes = { type: "radio", name, value: String(choice), "data-key": `${key}/${place}` };
    const radio = h("input", { ...attributes, checked: choice === value, onchange: () => set(choice) });
    return h("label", {}, radio, spelled(choice));
  });
  return h(
    "div",
    { role: "radiogroup", "aria-label": label },
    h("span", { class: "label" }, label),
    h("span", { class: "segments" }, buttons),
  );
}

/** @type {Control} */
function list({ label, key, choices }, value, set) {
  const select = h(
    "select",
    { "data-key": key, onchange: () => set(choices[select.selectedIndex - 1]) },
    h("option", { disabled: true, hidden: true, selected: value === undefined }, "Choose…"),
    choices.map((choice) => h("option", { value: String(choice), selected: choice === value }, spelled(choice))),
  );
  return h("label", {}, h("span", { class: "label" }, label), select);
}
