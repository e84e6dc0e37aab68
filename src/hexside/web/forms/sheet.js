/** A form, filled in whole and sent whole. A refusal is shown at its foot, and changes nothing that was entered. */

import { fill, h } from "../dom.js";
import { faultLine } from "../parts/form.js";
import { icon } from "../parts/icons.js";
import { messageOf } from "../parts/toast.js";
import { fieldLine, wanted } from "./fields.js";

/** @import { Field, Form, Setting, Values } from "../types.js" */
/** @import { Drafts } from "./drafts.js" */

/**
 * @typedef {object} Clerk
 * @property {(values: Values) => Promise<unknown>} submit Rejects with the reason for a refusal.
 * @property {Drafts} drafts
 */

export class Sheet {
  /** @type {Values} Only what the player has changed. */
  #entered;
  /** @type {Map<Field, HTMLElement>} */
  #lines = new Map();
  /** @type {Map<HTMLElement, Field[]>} Each tally, and what it counts. */
  #tallies = new Map();
  #total = h("output", { class: "total" });
  #fault = faultLine();

  /**
   * @param {Form} form
   * @param {Clerk} clerk
   * @param {(() => unknown) | null} back
   */
  constructor(form, clerk, back) {
    this.form = form;
    this.clerk = clerk;
    this.#entered = { ...clerk.drafts.read(form) };
    const overall = h("span", { class: "tally" });
    this.#tallies.set(overall, form.fields);
    const leave = () => {
      clerk.drafts.carry({ ...form.given, ...this.#entered });
      clerk.drafts.write(form, null);
      back?.();
    };
    const buttons = h(
      "div",
      { class: "row" },
      back && h("button", { type: "button", class: "back", onclick: leave }, icon("back"), "Back"),
      h("button", { class: "primary", "data-key": "submit" }, form.submit),
    );
    this.element = h(
      "form",
      { class: "sheet", "aria-label": form.title, onsubmit: (event) => this.#submit(event), onkeydown },
      groupsOf(form.fields).map((fields) => this.#group(fields)),
      h("footer", {}, this.#fault, this.#total, overall, buttons),
    );
    this.#count();
  }

  /** @param {Field} field */
  #value({ key, choices, default: usual }) {
    if (choices.length === 1) return choices[0];
    const unticked = typeof choices[0] === "boolean" ? false : undefined;
    return this.#entered[key] ?? this.form.given[key] ?? usual ?? unticked;
  }

  /** @param {Field[]} fields */
  #group(fields) {
    const tally = h("span", { class: "tally" });
    this.#tallies.set(tally, fields);
    const lines = fields.map((field) => {
      const line = fieldLine(field, this.#value(field), (value) => this.#set(field, value));
      this.#lines.set(field, line);
      return line;
    });
    const { group } = fields[0];
    return h("section", { role: "group", "aria-label": group }, group && h("h3", {}, group, tally), lines);
  }

  /**
   * @param {Field} field
   * @param {Setting} value
   */
  #set(field, value) {
    this.#entered[field.key] = value;
    this.clerk.drafts.write(this.form, this.#entered);
    this.#lines.get(field)?.classList.remove("refused");
    this.#count();
  }

  #count() {
    const { fields, budget } = this.form;
    for (const [place, counted] of this.#tallies) fill(place, this.#tally(counted));
    if (budget == null && !fields.some(({ price }) => price)) return;
    const spent = fields.reduce((sum, field) => sum + (field.price ?? 0) * (Number(this.#value(field)) || 0), 0);
    const left = (budget ?? spent) - spent;
    this.#total.classList.toggle("over", left < 0);
    fill(
      this.#total,
      h("b", {}, budget == null ? `${spent} points` : `${spent} of ${budget} points`),
      left !== 0 && h("span", {}, left < 0 ? `${-left} too many` : `${left} left`),
      budget != null && h("progress", { max: budget, value: spent, "aria-hidden": "true" }),
    );
  }

  /** @param {Field[]} fields Of those that offer the same words, how many have each word but the first. */
  #tally(fields) {
    const worded = fields.filter(({ choices }) => typeof choices[0] === "string");
    const alike = worded.filter(({ choices }) => String(choices) === String(worded.at(-1)?.choices));
    if (alike.length < 2) return "";
    return alike[0].choices
      .slice(1)
      .flatMap((word) => {
        const count = alike.filter((field) => this.#value(field) === word).length;
        return count ? `${count} ${word}` : [];
      })
      .join(" · ");
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    event.preventDefault();
    const { fields } = this.form;
    const lacking = fields.find((field) => !field.choices.some((choice) => choice === this.#value(field)));
    if (lacking) return this.#refuse(`${lacking.label}: ${wanted(lacking)}`, [lacking]);
    this.#refuse("", []);
    try {
      await this.clerk.submit(Object.fromEntries(fields.map((field) => [field.key, this.#value(field) ?? ""])));
    } catch (error) {
      const cause = messageOf(error);
      const named = fields.filter(({ label }) => cause.toLowerCase().startsWith(`${label.toLowerCase()}: `));
      this.#refuse(cause, named.length === 1 ? named : []);
    }
  }

  /**
   * @param {string} cause
   * @param {Field[]} blamed
   */
  #refuse(cause, blamed) {
    fill(this.#fault, cause);
    for (const [field, line] of this.#lines) line.classList.toggle("refused", blamed.includes(field));
    this.#lines.get(blamed[0])?.scrollIntoView({ block: "center" });
  }
}

/** @param {KeyboardEvent} event Enter, pressed to finish a number, must not send a form that is half done. */
function onkeydown(event) {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
}

/** @param {Field[]} fields */
function groupsOf(fields) {
  /** @type {Field[][]} */
  const groups = [];
  fields.forEach((field, place) => {
    if (place === 0 || field.group !== fields[place - 1].group) groups.push([]);
    groups.at(-1)?.push(field);
  });
  return groups;
}
