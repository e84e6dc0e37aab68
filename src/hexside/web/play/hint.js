/** The hint: what the veteran would do in the player's place, and why. */

import { fill, h } from "../dom.js";
import { iconButton } from "../parts/icons.js";
import { oddsBar } from "../parts/odds.js";
import { messageOf } from "../parts/toast.js";
import { sentence } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Advice, Option } from "../types.js" */

export class Hint {
  element = h("section", { class: "hint paper", "aria-label": "Hint", "aria-live": "polite", hidden: true });
  /** Counts the askings and closings, so that a late answer is dropped. */
  #turn = 0;
  #unfolded = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /**
   * @param {Promise<Advice>} coming
   * @param {(steps: Option[]) => unknown} follow
   */
  async open(coming, follow) {
    const turn = ++this.#turn;
    this.table.showPrompt();
    this.#show(h("p", { class: "note" }, "The veteran is thinking…"));
    try {
      const advice = await coming;
      if (turn === this.#turn) this.#advise(advice, follow);
    } catch (error) {
      if (turn === this.#turn) this.#show(h("p", { class: "note" }, messageOf(error)));
    }
  }

  /** False if it was not open. */
  close() {
    this.#turn++;
    if (this.element.hidden) return false;
    fill(this.element).hidden = true;
    this.table.stage.map.setPreview(null);
    return true;
  }

  /**
   * @param {Advice} advice
   * @param {(steps: Option[]) => unknown} follow
   */
  #advise({ steps, preview, reason, plan, grounds, prospects }, follow) {
    const { orders, stage } = this.table;
    const rows = prospects.map((each) =>
      h(
        "tr",
        { class: each.plan === plan ? "chosen" : "" },
        h("th", { scope: "row" }, each.plan),
        h("td", {}, `${each.percent}%`),
      ),
    );
    const hexes = steps.flatMap((step) => orders.hexOf(step) ?? []);
    const words = steps
      .map(({ label, hex }) => sentence(hex && !label.includes(hex) ? `${label} at ${hex}` : label))
      .join(" › ")
      .replaceAll("… ›", " ›");
    // A plan of one order has that order for its name.
    const named = plan && !steps.some(({ label }) => plan.includes(label));
    const more = h(
      "details",
      { open: this.#unfolded, ontoggle: () => (this.#unfolded = more.open) },
      h("summary", {}, named ? `Its plan: ${plan}` : "What it foresees"),
      grounds && h("p", {}, grounds),
      rows.length > 0 && h("table", {}, h("caption", {}, "Your chance to win, as it judges each plan"), rows),
    );
    this.#show(
      h(
        "p",
        { class: "advised" },
        h("span", {}, words),
        h("button", { class: "primary", onclick: () => follow(steps) }, "Do that"),
      ),
      h("p", {}, reason),
      preview.odds?.length ? oddsBar(preview.odds) : null,
      (grounds || rows.length > 0) && more,
    );
    if (hexes.some((hex) => !stage.onScreen(hex))) stage.map.reveal(hexes);
    stage.map.setPreview(preview);
    stage.map.flash(hexes);
  }

  /** @param {...Child} body */
  #show(...body) {
    const close = iconButton("close", "Close the hint", () => this.close());
    fill(this.element, h("header", {}, h("h2", { class: "kicker" }, "The veteran’s hint"), close), ...body);
    this.element.hidden = false;
  }
}
