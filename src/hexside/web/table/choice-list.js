/** The options that are on the map, as buttons, for whoever cannot or would rather not point at it. */

import { fill, h } from "../dom.js";
import { folded } from "../words.js";
import { orderButton } from "./order-button.js";

/** @import { Option } from "../types.js" */
/** @import { Orders } from "./orders.js" */

/** So few choices are always listed, as one of them may lie unseen in a stack. */
const SHORT_LIST = 5;
const FILTER_FROM = 12;

export class ChoiceList {
  /** Whether the player left the last long list open. */
  #open = false;

  /** @param {Orders} orders */
  constructor(orders) {
    this.orders = orders;
  }

  /** @param {Option[]} options */
  of(options) {
    const words = { type: "search", placeholder: "Filter by name or hex", "aria-label": "Filter the choices" };
    const [filter, items] = [h("input", words), h("ul")];
    const short = options.length <= SHORT_LIST;
    /** @param {Option} option */
    const wanted = (option) => folded(`${option.label} ${this.orders.hexOf(option)}`).includes(folded(filter.value));
    const draw = () => fill(items, options.filter(wanted).map(this.#item));
    const ontoggle = () => {
      if (!short) this.#open = list.open;
      if (list.open && !items.hasChildNodes()) draw();
    };
    const list = h(
      "details",
      { class: "all-choices", open: short || this.#open, ontoggle, oninput: draw },
      h("summary", { "data-key": "list" }, `Choose from a list (${options.length})`),
      options.length >= FILTER_FROM && filter,
      items,
    );
    if (list.open) draw();
    return list;
  }

  /** @param {Option} option */
  #item = (option) => {
    const { orders } = this;
    const { label, note } = option;
    const hex = orders.hexOf(option) ?? "";
    // A note that repeats a name from the label is how the map calls the place.
    const named = Boolean(note && /^\p{Lu}/u.test(note) && label.includes(note));
    const act = () => (orders.needsConfirming(option) ? orders.offer(hex, [option]) : orders.give(option));
    const button = orderButton(named ? { ...option, note: null } : option, orders, act);
    if (!named && !label.includes(hex)) button.append(h("span", { class: "aside" }, hex));
    return h("li", {}, button);
  };
}
