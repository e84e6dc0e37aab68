/** An order as a control. An attack is a card, whose button waits until the odds are on it. */

import { fill, h } from "../dom.js";
import { counterImage } from "../map/counter.js";
import { previewCard } from "../parts/odds.js";
import { messageOf } from "../parts/toast.js";
import { ruleLink } from "../rules/rules.js";
import { sentence } from "../words.js";

/** @import { Order } from "./clicks.js" */
/** @import { Orders } from "./orders.js" */

const HOLD_MS = 500;

/**
 * @param {Order} order
 * @param {Orders} orders
 * @param {() => unknown} [act]
 */
export function orderButton(order, orders, act = () => orders.give(order)) {
  // A finger reads a button's preview by holding it, and lifting it then is no press.
  let [touched, reading] = [0, false];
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
      onclick: () => reading || act(),
      onpointerdown: ({ timeStamp }) => ([touched, reading] = [timeStamp, false]),
      onpointerup: ({ pointerType, timeStamp }) =>
        (reading = pointerType === "touch" && timeStamp - touched > HOLD_MS && Boolean(orders.stage.tip.subject)),
      onkeydown: () => (reading = false),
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
 * @param {boolean} [brief] For one of several attacks, which share a card.
 */
export function orderControl(order, orders, armed, brief = false) {
  const button = orderButton(order, orders);
  if (!orders.needsConfirming(order) || button.disabled) return button;
  const body = h("div", {}, h("p", { class: "note" }, order.tone === "attack" ? "Working out the odds…" : "Looking…"));
  const load = () =>
    orders.preview(order).then(
      (preview) => {
        fill(body, preview && [previewTitle(preview, orders.game), previewCard(preview, brief)]);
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
