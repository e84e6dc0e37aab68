/** The parts of a small form: labelled controls, and a place for a refusal. */

import { fill, h } from "../dom.js";
import { messageOf } from "./toast.js";

/** @import { Child } from "../dom.js" */

/** @type {(title: Child, control: HTMLElement, note?: Child) => HTMLElement} */
export const field = (title, control, note) => h("label", { class: "field" }, h("span", {}, title), control, note);

/** @type {(box: HTMLElement, ...words: Child[]) => HTMLElement} */
export const check = (box, ...words) => h("label", { class: "check" }, box, h("span", {}, ...words));

/** It takes no room until it is filled. */
export const faultLine = () => h("p", { class: "fault", role: "alert" });

/**
 * A form's listener, which holds its button until the deed is done, and says why if it fails.
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} fault
 * @param {() => Promise<unknown>} deed
 */
export function submitting(button, fault, deed) {
  return async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    button.disabled = true;
    await deed().catch((error) => {
      fill(fault, messageOf(error));
      button.disabled = false;
    });
  };
}

/** @param {string[]} problems */
export function problemList(problems) {
  const items = problems.map((problem) => h("li", {}, problem.trim()));
  return items.length > 0 && h("ul", { class: "problems" }, items);
}
