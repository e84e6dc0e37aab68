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
  const show = () => orders.foresee(order);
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
  if (order.tone !== "attack" || button.disabled) return button;
  const body = h("div", {}, h("p", { class: "note" }, "Working out the odds…"));
  const load = () =>
    orders.preview(order).then(
      (preview) => {
        const title =
          preview && h("h3", {}, h("span", {}, sentence(preview.title)), ruleLink(orders.game, preview.rule));
        fill(body, title, preview && previewCard(preview));
        button.disabled = false;
        armed?.();
      },
      (error) => fill(body, h("p", { class: "note" }, messageOf(error)), h("button", { onclick: load }, "Try again")),
    );
  button.disabled = true;
  load();
  return h("div", { class: "attack-card" }, body, button);
}
