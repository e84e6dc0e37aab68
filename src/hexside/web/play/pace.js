/** How long each event is shown, and the controls that hurry or hold it. */

import { STILL } from "../device.js";
import { h } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @import { Entry } from "../types.js" */
/** @import { Table } from "../table/table.js" */

/** @type {Record<string, number>} Each multiplies the time that an event is shown. */
const SPEEDS = { slow: 1.8, normal: 1, fast: 0.4, instant: 0 };
const SHOWN_MS = {
  note: 600,
  turn: 1000,
  phase: 600,
  move: 750,
  fire: 1000,
  loss: 1000,
  objective: 1100,
  result: 600,
  umpire: 1400,
};
const READING_DICE_MS = 500;
const ACTED_MS = 600;
const OWN_MOVE_MS = 220;
/** However many events one update brings, they take no longer than this. */
const LONGEST_MS = 15_000;

export class Pace {
  skipping = false;
  paused = false;
  #wake = () => {};

  skip() {
    this.skipping = true;
    this.pause(false);
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    this.#wake();
  }

  /** Whether events are not shown at all. */
  get hurried() {
    return this.#factor === 0;
  }

  get #factor() {
    return this.skipping || document.hidden ? 0 : (SPEEDS[recall("speed", "normal")] ?? 1);
  }

  /**
   * Acts events out on the table, one at a time.
   * @param {Table} table
   * @param {Entry[]} before The log so far.
   * @param {Entry[]} entries
   * @param {boolean} own Whether they follow from the player's own action, whose move needs no showing.
   * @returns {Promise<number>} How much longer the last should stay, if others are to follow it.
   */
  async perform(table, before, entries, own) {
    const times = entries.map(({ kind = "note", dice }, place) =>
      own && place === 0 && !dice?.length ? OWN_MOVE_MS : SHOWN_MS[kind] + (dice?.length ? READING_DICE_MS : 0),
    );
    const squeeze = Math.min(1, LONGEST_MS / times.reduce((a, b) => a + b, 0));
    let rest = 0;
    for (const [place, entry] of entries.entries()) {
      await this.dwell(rest);
      if (this.hurried) return 0;
      const time = times[place] * squeeze;
      const acted = entry.hexes?.length && !STILL.matches ? Math.min(time, ACTED_MS) : 0;
      table.log.set([...before, ...entries.slice(0, place + 1)]);
      await table.stage.narrate(entry, acted * this.#factor);
      rest = time - acted;
    }
    return rest;
  }

  /** @param {number} ms At normal speed. */
  async dwell(ms) {
    if (ms * this.#factor > 0) await this.#sleep(ms * this.#factor);
    while (this.paused) await this.#sleep(1000);
  }

  /** @param {number} ms */
  #sleep(ms) {
    return new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, ms);
    });
  }
}

export function speedControl() {
  const now = recall("speed", "normal");
  const choices = Object.keys(SPEEDS).map((speed) => h("option", { value: speed, selected: speed === now }, speed));
  const select = h("select", { "data-key": "speed", onchange: () => remember("speed", select.value) }, choices);
  return h("label", { class: "speed" }, "Speed", select);
}
