/** A scenario and its map while they are edited. Each change is sent to the server in its turn, and can be undone. */

import { Refused } from "../api.js";
import { complain } from "../parts/toast.js";

/** @import { Bench } from "../workshop/routes.js" */
/** @import { Fixtures, Keys, Sketch, Standing } from "../workshop/types.js" */
/** @typedef {{drawing: Sketch} | {scenario: Record<string, any>}} Version Of one or the other. */
/** @typedef {"drawing" | "scenario" | "typed" | "status"} Changed A field that was `typed` in already shows its value. */

const AGAIN_MS = 3000;

export class Draft {
  /** @type {Version[]} */
  past = [];
  /** @type {Version[]} */
  future = [];
  /** Why the last change could not be saved. */
  trouble = "";

  /** @type {((what: Changed) => void)[]} */
  #listeners = [];
  #queue = Promise.resolve();
  #waiting = 0;
  /** @type {Sketch} */
  #savedDrawing;

  /**
   * @param {Bench} bench
   * @param {string} name
   * @param {Standing & Fixtures} opened
   */
  constructor(bench, name, opened) {
    this.bench = bench;
    this.name = name;
    /** @type {Fixtures} */
    this.fixtures = opened;
    /** @type {Standing} */
    this.now = opened;
    /** @type {Sketch} */
    this.drawing = this.#savedDrawing = opened.drawing;
  }

  get saved() {
    return this.#waiting === 0 && !this.trouble;
  }

  /** Takes over the history of an earlier visit, if nothing has changed since. @param {Draft} earlier */
  follow({ bench, name, fixtures, now, past, future }) {
    const same = bench.path === this.bench.path && name === this.name && fixtures.map === this.fixtures.map;
    if (same && now.stamp === this.now.stamp) Object.assign(this, { past, future });
  }

  /** @param {(what: Changed) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  async settled() {
    while (this.#waiting > 0) await this.#queue;
  }

  /** It shows at once, and is saved behind the scenes. @param {Sketch} drawing */
  redraw(drawing) {
    if (drawing === this.drawing) return;
    this.#remember({ drawing: this.drawing });
    this.#showDrawing(drawing);
  }

  /** Rejects if the server refuses it. @param {() => object} order Made in its turn, from what earlier ones have left. */
  order(order) {
    return this.#changeScenario(() => ({ order: order() }), "scenario");
  }

  /**
   * @param {Keys} keys
   * @param {unknown} value Undefined removes it.
   * @param {Changed} what
   */
  async write(keys, value, what) {
    const edit = () => {
      const scenario = structuredClone(this.now.scenario);
      const holder = keys.slice(0, -1).reduce((outer, key) => (outer[key] ??= {}), scenario);
      const last = keys[keys.length - 1];
      if (value !== undefined) holder[last] = value;
      else if (Array.isArray(holder)) holder.splice(Number(last), 1);
      else delete holder[last];
      return { scenario };
    };
    await this.#changeScenario(edit, what).catch((error) => {
      complain(error);
      this.#tell("scenario");
    });
  }

  undo = () => this.#travel(this.past, this.future);
  redo = () => this.#travel(this.future, this.past);

  /** @type {(from: Version[], to: Version[]) => Promise<void>} */
  async #travel(from, to) {
    await this.settled();
    const version = from.pop();
    if (!version) return;
    to.push("drawing" in version ? { drawing: this.drawing } : { scenario: this.now.scenario });
    if ("drawing" in version) this.#showDrawing(version.drawing);
    else await this.#inTurn(() => this.#send(version), "scenario").catch(complain);
  }

  /** @param {Version} version */
  #remember(version) {
    this.past.push(version);
    this.future.length = 0;
  }

  /** @type {(edit: () => object, what: Changed) => Promise<void>} */
  #changeScenario(edit, what) {
    return this.#inTurn(async () => {
      const { scenario } = this.now;
      await this.#send(edit());
      if (JSON.stringify(scenario) !== JSON.stringify(this.now.scenario)) this.#remember({ scenario });
    }, what);
  }

  /** @param {Sketch} drawing */
  #showDrawing(drawing) {
    this.drawing = drawing;
    this.#tell("drawing");
    this.#inTurn(() => this.#saveDrawing(), "typed").catch(complain);
  }

  /** Strokes that were made while the last was on its way go together. */
  async #saveDrawing() {
    const { drawing } = this;
    if (drawing === this.#savedDrawing) return;
    try {
      await this.#send({ drawing });
      this.#savedDrawing = drawing;
    } catch (error) {
      if (this.trouble) throw error;
      this.drawing = this.#savedDrawing;
      this.#tell("drawing");
      throw error;
    }
  }

  /** A server that is away is waited for, so that no work is lost. @param {object} edit */
  async #send(edit) {
    for (;;) {
      try {
        this.now = await this.bench.edit(this.name, { ...edit, stamp: this.now.stamp, map: this.fixtures.map });
        this.trouble = "";
        return;
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        const away = [0, 429, 502, 503].includes(error.status);
        this.trouble = away || [401, 404, 409].includes(error.status) ? error.message : "";
        if (!away) throw error;
        this.#tell("status");
        await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
      }
    }
  }

  /** @type {(task: () => Promise<void>, what: Changed) => Promise<void>} */
  #inTurn(task, what) {
    this.#waiting++;
    this.#tell("status");
    const done = this.#queue.then(task).finally(() => {
      this.#waiting--;
      this.#tell("status");
    });
    this.#queue = done.then(() => this.#tell(what)).catch(() => {});
    return done;
  }

  /** @param {Changed} what */
  #tell(what) {
    for (const listener of this.#listeners) listener(what);
  }
}
