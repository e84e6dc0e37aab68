/** Tabs over panes, with the arrow keys that a screen reader's user expects. */

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @typedef {{title: string, body: HTMLElement, opened?: () => void}} Pane */

/**
 * @param {string} label
 * @param {Pane[]} panes
 * @param {string} [memo] A key under which this window remembers the open tab.
 */
export function tabs(label, panes, memo) {
  const buttons = panes.map(({ title, body }, place) => {
    body.id = `pane-${title.toLowerCase()}`;
    body.role = "tabpanel";
    body.tabIndex = 0;
    body.ariaLabel = title;
    return h("button", { role: "tab", "aria-controls": body.id, onclick: () => open(place) }, title);
  });

  /** @param {number} chosen */
  function open(chosen) {
    panes.forEach(({ body }, place) => {
      body.hidden = place !== chosen;
      buttons[place].ariaSelected = String(place === chosen);
      buttons[place].tabIndex = place === chosen ? 0 : -1;
    });
    if (memo) remember(memo, chosen, "window");
    panes[chosen].opened?.();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown({ key }) {
    const step = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
    if (!step) return;
    const next = (panes.findIndex(({ body }) => !body.hidden) + step + panes.length) % panes.length;
    open(next);
    buttons[next].focus();
  }

  const bodies = panes.map(({ body }) => body);
  const whole = h(
    "div",
    { class: "tabs" },
    h("div", { role: "tablist", "aria-label": label, onkeydown }, buttons),
    bodies,
  );
  open(memo ? Math.min(recall(memo, 0, "window"), panes.length - 1) : 0);
  return whole;
}
