/** Several ways to make one attack, such as with more or less support. What they have in common is shown once. */

import { fill, h } from "../dom.js";
import { alike, oddsBar, sum, termTable } from "../parts/odds.js";
import { messageOf } from "../parts/toast.js";
import { sentence } from "../words.js";
import { orderButton } from "./order-button.js";

/** @import { Option, Preview } from "../types.js" */
/** @import { Orders } from "./orders.js" */

/**
 * @param {Option[]} options
 * @param {Orders} orders
 */
export function attackChoice(options, orders) {
  const choice = h("div", { class: "attack-choice" }, h("p", { class: "note" }, "Working out the odds…"));
  async function load() {
    try {
      const answers = await Promise.all(options.map((option) => orders.preview(option)));
      const previews = answers.map((answer, place) => answer ?? { title: options[place].label });
      const { common, own } = compared(previews);
      const cards = options.map((option, place) =>
        h("div", { class: "attack-card" }, h("div", {}, own(previews[place], option)), orderButton(option, orders)),
      );
      fill(choice, h("div", { class: "shared" }, common), cards);
    } catch (error) {
      fill(choice, h("p", { class: "note" }, messageOf(error)), h("button", { onclick: load }, "Try again"));
    }
  }
  load();
  return choice;
}

/** @param {Preview[]} previews */
function compared(previews) {
  /** @type {<T>(of: (preview: Preview) => T[] | undefined) => T[]} */
  const inAll = (of) =>
    (of(previews[0]) ?? []).filter((item) => previews.every((each) => of(each)?.some((other) => alike(item, other))));
  /** @param {string} label */
  const sharedTerms = (label) => inAll(({ totals }) => totals?.find((total) => total.label === label)?.terms);
  /** @param {string} text */
  const note = (text) => h("p", { class: "note" }, text);
  const [title] = inAll((preview) => [preview.title]);
  const whole = inAll(({ totals }) => totals);
  const notes = inAll((preview) => preview.notes);
  const common = [
    title && h("h3", {}, sentence(title)),
    (previews[0].totals ?? []).map((total) =>
      whole.includes(total) ? sum(total) : termTable(sharedTerms(total.label), true),
    ),
    notes.map(note),
  ];
  /** @type {(preview: Preview, option: Option) => (HTMLElement | HTMLElement[] | false)[]} */
  const own = (preview, option) => [
    !title && preview.title !== option.label && h("h3", {}, sentence(preview.title)),
    (preview.totals ?? [])
      .filter((total) => !whole.some((other) => alike(total, other)))
      .map((total) => sum(total, sharedTerms(total.label))),
    Boolean(preview.odds?.length) && oddsBar(preview.odds ?? []),
    (preview.notes ?? []).filter((text) => !notes.includes(text)).map(note),
  ];
  return { common, own };
}
