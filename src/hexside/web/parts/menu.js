/** A button that drops a small panel below itself. */

import { fill, h } from "../dom.js";
import { complain } from "./toast.js";

/** @import { Child } from "../dom.js" */

/**
 * @param {HTMLButtonElement} button
 * @param {() => Child} content Built afresh at each opening. A click on a link or button in it closes it.
 */
export function menu(button, content) {
  const panel = h("div", { class: "menu paper", hidden: true });
  const holder = h("div", { class: "menu-holder" }, button, panel);

  /** @param {Event} event */
  const elsewhere = ({ target }) => target instanceof Node && !holder.contains(target) && show(false);

  /** @param {boolean} open */
  function show(open) {
    if (!open && panel.contains(document.activeElement)) button.focus();
    panel.hidden = !open;
    button.setAttribute("aria-expanded", String(open));
    fill(panel, open && content());
    for (const type of ["pointerdown", "focusin"]) {
      if (open) document.addEventListener(type, elsewhere, true);
      else document.removeEventListener(type, elsewhere, true);
    }
  }

  button.setAttribute("aria-expanded", "false");
  button.addEventListener("click", () => show(panel.hidden));
  panel.addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("a, button") && show(false),
    true,
  );
  holder.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || panel.hidden) return;
    event.stopPropagation();
    show(false);
  });
  return holder;
}

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [kind] `spare` is for what the top bar has, where there is room.
 */
export function item(label, act, kind = "") {
  return h("button", { class: `line ${kind}`, onclick: () => Promise.resolve(act()).catch(complain) }, label);
}
