/** An order as a control. An attack is a card, whose button waits until the odds are on it. */

import { fill, h } from "../dom.js";
import { counterImage } from "../map/counter.js";
import { previewCard } from "../parts/odds.js";
import { messageOf } from "../parts/toast.js";
import { ruleLink } from "../rules/rules.js";
import { sentence } from "../words.js";

/** @import { Order } from "./clicks.js" */
/** @import { Orders } from "./orders.js" */

/**
 * @param {Order} order
 * @param {Orders} orders
 * @param {() => unknown} [onclick]
 */
export function orderButton(order, orders, onclick = () => orders.give(order)) {
  const piece = order.piece ? orders.stage.pieces.get(order.piece) : undefined;
  const show = (/** @type {Event} */ { target }) => orders.foresee(order, /** @type {Element} */ (target));
  const hide = () => orders.foresee(null);
  return h(
    "button",
    {
      class: orders.isCued(order) ? "order cued" : "order",
      "data-action": order.action,
      "data-key": order.action,
      "data-order": order.tone ?? "plain",
      disabled: !orders.allows(order),
      onclick,
      onpointerenter: show,
      onfocus: show,
      onpointerleave: hide,
      onblur: hide,
    },
    piece && h("span", { "aria-hidden": "true" }, counterImage(piece, 32)),
    h("span", { class: "label" }, order.afresh ? `Switch to ${order.label}` : sentence(order.label)),
    order.note && h("span", { class: "aside" }, order.note),
  );
}

/**
 * @param {Order} order
 * @param {Orders} orders
 * @param {() => void} [armed] Called once the odds are shown, and the button will work.
 */
export function orderControl(order, orders, armed) {
  const button = orderButton(order, orders);
  if (!orders.needsConfirming(order) || button.disabled) return button;
  const body = h("div", {}, h("p", { class: "note" }, order.tone === "attack" ? "Working out the odds…" : "Looking…"));
  const load = () =>
    orders.preview(order).then(
      (preview) => {
        fill(body, preview && [previewTitle(preview, orders.game), previewCard(preview)]);
        button.disabled = false;
        armed?.();
      },
      (error) => fill(body, h("p", { class: "note" }, messageOf(error)), h("button", { onclick: load }, "Try again")),
    );
  button.disabled = true;
  load();
  return h("div", { class: "attack-card" }, body, button);
}

/**
 * @param {{title?: string, rule?: string}} preview
 * @param {string} game
 */
export function previewTitle({ title = "", rule }, game) {
  return h("h3", { class: "preview-title" }, h("span", {}, sentence(title)), ruleLink(game, rule));
}
