/** Modal dialogs. They leave the page when they close. */

import { h } from "../dom.js";
import { field } from "./form.js";
import { iconButton } from "./icons.js";

/** @import { Child } from "../dom.js" */

/**
 * @param {string} title
 * @param {string} kind A class for the style sheet.
 * @param {...Child} content
 */
export function openDialog(title, kind, ...content) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      class: `paper ${kind}`,
      "aria-label": title,
      onclose: () => dialog.remove(),
      onmousedown: (/** @type {MouseEvent} */ event) => event.target === dialog && event.detail < 2 && dialog.close(),
    },
    h(
      "header",
      {},
      h("h2", {}, title),
      iconButton("close", "Close", () => dialog.close()),
    ),
    h("div", { class: "dialog-body" }, ...content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(title, question, yes) {
  const dialog = openDialog(
    title,
    "question",
    h("p", {}, question),
    h(
      "form",
      { method: "dialog", class: "row end" },
      h("button", { autofocus: true }, "Cancel"),
      h("button", { class: "danger", value: "yes" }, yes),
    ),
  );
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/**
 * @param {string} title
 * @param {string} label
 * @param {string} yes
 * @returns {Promise<string>} Empty if it was closed with no answer.
 */
export function asked(title, label, yes) {
  const input = h("input", { required: true, maxlength: 80, autofocus: true });
  const dialog = openDialog(
    title,
    "question",
    h(
      "form",
      { method: "dialog" },
      field(label, input),
      h("div", { class: "row end" }, h("button", { class: "primary", value: "yes" }, yes)),
    ),
  );
  const answer = () => (dialog.returnValue === "yes" ? input.value.trim() : "");
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(answer())));
}
