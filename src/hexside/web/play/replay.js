/** The slider that winds the table back to any moment of the game. */

import { fill, h } from "../dom.js";
import { icon, iconButton } from "../parts/icons.js";
import { complain } from "../parts/toast.js";
import { Pace, speedControl } from "./pace.js";

/** @import { Chair } from "../api.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Entry } from "../types.js" */

const BEAT_MS = 120;

export class Replay {
  #open = true;
  #fetching = false;
  /** @type {Pace | null} While it plays by itself. */
  #running = null;
  #place = h("output");
  #run = iconButton("play", "Play", () => (this.#running ? this.#stop() : this.#play()));

  /**
   * @param {Chair} chair
   * @param {Table} table
   * @param {Entry[]} log
   * @param {number} moment How many events have happened at the one to show first.
   * @param {() => void} closed
   */
  constructor(chair, table, log, moment, closed) {
    this.chair = chair;
    this.table = table;
    this.log = log;
    this.closed = closed;
    const range = { type: "range", min: 0, max: log.length, value: moment, "aria-label": "Moment of the game" };
    this.slider = h("input", { ...range, oninput: () => this.#step(0) });
    const buttons = [
      iconButton("back", "One event back", () => this.#step(-1)),
      this.#run,
      iconButton("forward", "One event on", () => this.#step(1)),
    ];
    for (const button of buttons) button.classList.add("repeats");
    fill(
      table.stage.foot,
      h("div", { class: "replay", role: "group", "aria-label": "Replay" }, buttons, this.slider, this.#place),
    );
    table.orders.tell(
      h("p", { class: "asked" }, "Replay: press play, or drag the slider to any moment."),
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary", onclick: () => this.close() }, "Back to the game"),
        speedControl(),
      ),
    );
    this.slider.focus();
    this.#show();
  }

  close() {
    this.#open = false;
    this.#stop();
    fill(this.table.stage.foot);
    this.table.stage.hush();
    this.closed();
  }

  /** @param {number} moment */
  goTo(moment) {
    this.#step(moment - this.slider.valueAsNumber);
  }

  /** @param {number} by */
  #step(by) {
    this.#stop();
    this.slider.valueAsNumber += by;
    this.#show();
  }

  /** One request at a time: while the slider is dragged, the moments between are passed over. */
  async #show() {
    const moment = this.slider.valueAsNumber;
    fill(this.#place, `${moment} / ${this.log.length}`);
    this.slider.ariaValueText = this.log[moment - 1]?.text ?? "The start";
    if (this.#fetching) return;
    this.#fetching = true;
    const view = await this.chair.replay(moment).then(this.table.prepared).catch(complain);
    this.#fetching = false;
    if (!view || !this.#open) return this.#stop();
    this.table.show(view);
    this.table.log.set(this.log.slice(0, moment));
    this.table.log.toEnd();
    this.slider.dataset.shown = String(moment);
    if (moment !== this.slider.valueAsNumber) await this.#show();
    else if (!this.#running) this.table.stage.map.flash(this.log[moment - 1]?.hexes ?? []);
  }

  async #play() {
    const pace = (this.#running = new Pace());
    this.#label("pause", "Pause");
    if (this.slider.valueAsNumber === this.log.length) this.slider.valueAsNumber = 0;
    await this.#show();
    for (let moment; this.#running === pace && (moment = this.slider.valueAsNumber) < this.log.length;) {
      const rest = await pace.perform(this.table, this.log.slice(0, moment), [this.log[moment]], false);
      if (this.#running !== pace) return;
      this.slider.valueAsNumber = moment + 1;
      await Promise.all([this.#show(), pace.dwell(rest), new Promise((resolve) => setTimeout(resolve, BEAT_MS))]);
    }
    if (this.#running === pace) this.#stop();
  }

  #stop() {
    this.#running?.skip();
    this.#running = null;
    this.#label("play", "Play");
  }

  /**
   * @param {"play" | "pause"} picture
   * @param {string} words
   */
  #label(picture, words) {
    fill(this.#run, icon(picture));
    this.#run.title = this.#run.ariaLabel = words;
  }
}
