/** The umpire's two rulings: correcting a number, and taking back an entry. */

import { Refused } from "../api.js";
import { fill, h } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { faultLine, field, submitting } from "../parts/form.js";
import { folded, sentence } from "../words.js";

/** @import { Chair } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { Figure, Seat } from "../types.js" */

const MOST_LISTED = 60;
const LONGEST_REASON = 500;

/**
 * @param {Chair} chair
 * @param {Seat[]} seats
 */
export async function openCorrection(chair, seats) {
  /** @param {Figure} figure */
  const wayTo = ({ path }) => sentence(path.map((step) => stepName(step, seats)).join(" › "));
  const figures = (await chair.numbers())
    .map((figure) => ({ ...figure, key: ` ${folded(`${wayTo(figure)} ${figure.path.join(" ")}`)}` }))
    .sort((a, b) => a.path.length - b.path.length);
  /** @type {Figure | null} */
  let chosen = null;
  const search = h("input", {
    type: "search",
    autofocus: true,
    placeholder: "Search: a unit, a place, score…",
    "aria-label": "Find a number",
    oninput: list,
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && event.preventDefault(),
  });
  const found = h("ul", { class: "figures", "aria-label": "Numbers" });
  const name = h("p", { class: "chosen" }, "Choose a number above.");
  const value = h("input", { type: "number", step: "any", required: true, disabled: true });

  function list() {
    const words = folded(search.value).split(" ");
    const matches = figures.filter(({ key }) => words.every((word) => key.includes(` ${word}`)));
    const more = matches.length - MOST_LISTED;
    fill(
      found,
      matches.slice(0, MOST_LISTED).map((figure) => h("li", {}, line(figure))),
      more > 0 && h("li", { class: "empty" }, `And ${more} more. Search to narrow them down.`),
      matches.length === 0 && h("li", { class: "empty" }, "No number has those words."),
    );
  }

  /** @param {Figure} figure */
  function line(figure) {
    const onclick = () => {
      chosen = figure;
      fill(name, h("b", {}, wayTo(figure)), ` is now ${figure.value}.`);
      Object.assign(value, { disabled: false, value: figure.value });
      value.focus();
      value.select();
    };
    return h(
      "button",
      { type: "button", class: "line", onclick },
      h("span", {}, wayTo(figure)),
      h("b", {}, figure.value),
    );
  }

  list();
  const fields = [search, found, name, field("New value", value)];
  openRuling(chair, "Correct a number", fields, "Correct it", () => {
    if (!chosen) throw new Error("Choose a number first.");
    return { correct: chosen.path, value: value.valueAsNumber };
  });
}

/**
 * @param {string | number} step Of the way to a number. Places in a list are shown counting from 1.
 * @param {Seat[]} seats
 */
function stepName(step, seats) {
  if (typeof step === "number") return `no. ${step + 1}`;
  return seats.find(({ id }) => id === step)?.title ?? step.replaceAll("_", " ");
}

/**
 * @param {Chair} chair
 * @param {Seat[]} seats
 */
export function openTakeBack(chair, seats) {
  const whose = h(
    "select",
    { autofocus: true },
    seats.map(({ id, title }) => h("option", { value: id }, title)),
  );
  const fields = [
    h("p", {}, "This undoes the seat's last entry and all that followed from it, rolls included."),
    field("Whose entry", whose),
  ];
  openRuling(chair, "Take back an entry", fields, "Take it back", () => ({ take_back: whose.value }));
}

/**
 * @param {Chair} chair
 * @param {string} title
 * @param {Child[]} fields
 * @param {string} verb
 * @param {() => object} read
 */
function openRuling(chair, title, fields, verb, read) {
  const reason = h("input", { maxlength: LONGEST_REASON, autocomplete: "off" });
  const fault = faultLine();
  const send = h("button", { class: "primary" }, verb);
  const onsubmit = submitting(send, fault, async () => {
    // The table may still be showing earlier moves, so its counter will not do.
    await chair.play({ ...read(), reason: reason.value }, (await chair.view()).at).catch((error) => {
      const overtaken = error instanceof Refused && error.status === 409;
      throw overtaken ? new Error("Someone acted at that very moment. Try again.") : error;
    });
    dialog.close();
  });

  const form = h(
    "form",
    { onsubmit },
    ...fields,
    field("Reason", reason, h("small", {}, "Every player reads it in the log.")),
    fault,
    h("div", { class: "row end" }, send),
  );
  const dialog = openDialog(title, "ruling", form);
}
