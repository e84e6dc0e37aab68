/** One seat at the table: it shows the server's updates in order, and sends the player's answers. */

import { Refused } from "../api.js";
import { fill, h } from "../dom.js";
import { Drafts, sameForm } from "../forms/drafts.js";
import { confirmed } from "../parts/dialog.js";
import { complain, toast } from "../parts/toast.js";
import { Bookmarks } from "./bookmarks.js";
import { isPerson } from "./company.js";
import { Hint } from "./hint.js";
import { Link } from "./link.js";
import { Pace } from "./pace.js";
import { recap } from "./recap.js";
import { Replay } from "./replay.js";
import { rollForm } from "./roll.js";
import { keyOf } from "./tickets.js";
import { idleCard, waitingCard } from "./waiting.js";

/** @import { Chair } from "../api.js" */
/** @import { Order } from "../table/clicks.js" */
/** @import { Referee } from "../table/orders.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Entry, Option, Update, Values, View } from "../types.js" */

/**
 * @typedef {object} Host
 * @property {(view: View) => boolean} settled All that came is shown. True if the host has taken the prompt over.
 * @property {(view: View) => void} changed
 * @property {(update: Update, first: boolean) => void} heard At once, however far behind the table is.
 * @property {(error: Error) => void} ended
 */

export class Sitting {
  /** @type {View | null} The one on the table, which may be behind the server's. */
  view = null;
  /** @type {Entry[]} */
  log = [];
  pace = new Pace();

  /** @type {(Update & {first: boolean})[]} */
  #queue = [];
  #draining = false;
  #sending = false;
  #online = true;
  #left = false;
  /** An action waits for the previews that are on their way, which it would make illegal by overtaking them. */
  #previewed = Promise.resolve();
  /** The answer to the last action had this counter, so any view before it is stale. */
  #awaited = 0;
  /** Whether the next update follows from the player's own action. */
  #own = false;
  /** What the prompt's place shows, so that it is not drawn again under the player's hand. */
  #showing = "";
  /** @type {Replay | null} */
  #replay = null;

  /**
   * @param {Chair} chair
   * @param {Table} table
   * @param {Host} host
   * @param {boolean} present Whether the player was at this table all along, in another seat, and so missed nothing.
   */
  constructor(chair, table, host, present) {
    const sitter = chair.as ? `${chair.holder}:${chair.as}` : chair.seat;
    this.bookmarks = new Bookmarks(chair.game, sitter);
    if (present) this.bookmarks.move("watched", Number.MAX_SAFE_INTEGER);
    this.drafts = new Drafts(keyOf(chair.game, `drafts:${sitter}`));
    this.chair = chair;
    this.table = table;
    this.host = host;
    this.hint = new Hint(table);
    fill(table.hint, this.hint.element);
    table.state = "busy";
    table.orders.tell();
    table.log.onReplay = (moment) => this.#openReplay(moment);
    this.link = new Link(chair, {
      update: (update, first) => this.#receive({ ...update, first }),
      lost: () => this.#setOnline(false),
      ended: (error) => host.ended(error),
    });
  }

  leave() {
    this.#left = true;
    this.hint.close();
    this.#replay?.close();
    this.link.close();
    this.table.log.onReplay = null;
    this.pace.skip();
    this.table.orders.withdraw();
    this.table.stage.hush();
  }

  undo() {
    const { allowed, reason } = this.view?.undo ?? {};
    if (this.#replay) toast("Leave the replay first.");
    else if (allowed) this.#back();
    else toast(reason ?? "There is nothing to undo.");
  }

  askForHint() {
    if (this.#replay) toast("Leave the replay first.");
    else if (!this.view?.prompt || !this.#current) toast("There is nothing for you to decide just now.");
    else this.hint.open(this.chair.hint(), (steps) => this.#follow(steps));
  }

  /** @param {Option[]} steps */
  #follow(steps) {
    return this.#send(async (at) => {
      this.bookmarks.move("decided", this.log.length);
      for (const { action } of steps) ({ at } = await this.chair.play(action, at));
      return { at };
    });
  }

  /** False if no replay was open. */
  closeReplay() {
    const replay = this.#replay;
    replay?.close();
    return Boolean(replay);
  }

  toggleReplay() {
    if (!this.closeReplay()) this.#openReplay(this.log.length);
  }

  /** @param {number} moment */
  #openReplay(moment) {
    if (this.#replay) return this.#replay.goTo(moment);
    this.#showing = "";
    this.hint.close();
    this.table.state = "replay";
    fill(this.table.recap);
    this.#replay = new Replay(this.chair, this.table, this.log, moment, () => {
      this.#replay = null;
      if (this.#left) return;
      this.#lay();
      this.#drain();
    });
    this.pace.skip();
  }

  /** @param {Update & {first: boolean}} update */
  #receive(update) {
    if (update.first) {
      this.#queue = [];
      this.#awaited = 0;
      this.#showing = "";
      this.#setOnline(true);
    }
    if (update.view.at !== this.view?.at) this.hint.close();
    this.#queue.push(update);
    this.host.heard(update, update.first);
    this.#drain();
  }

  async #drain() {
    if (this.#draining) return;
    this.#draining = true;
    try {
      for (let next; !this.#left && !this.#replay && (next = this.#queue.shift());) await this.#present(next);
    } catch (error) {
      // A map did not come. The link starts again from the server's own state, as soon as there is a server.
      if (!(error instanceof Refused)) throw error;
      if (error.status === 0) this.link.refresh();
      else this.host.ended(error);
      return;
    } finally {
      this.#draining = false;
    }
    this.#settle();
  }

  /** @param {Update & {first: boolean}} update */
  async #present({ view, keep, events, first }) {
    const own = this.#own;
    const before = this.log.slice(0, keep);
    // While several seats decide at once, the others' doings must not take the prompt from under the player.
    const undisturbed =
      this.view?.prompt && (view.at === this.view.at || (!own && sameForm(view.prompt?.form, this.view.prompt.form)));
    this.#own = false;
    let rest = 0;
    await this.table.prepared(view);
    if (this.#left) return;
    if (first && !undisturbed) await this.#catchUp(view, events);
    else if (!undisturbed && events.length > 0) {
      this.#mark("busy");
      if (own && events.length <= 3) this.#withdraw();
      else this.#wait(own ? view : (this.view ?? view));
      rest = await this.pace.perform(this.table, before, events, own);
    }
    this.view = view;
    this.log = [...before, ...events];
    if (!this.#left) this.bookmarks.move("watched", this.log.length);
    if (this.#left || this.#replay || (this.#queue.length > 0 && !rest)) return;
    this.#lay();
    if (view.prompt || view.roll || !rest) return;
    if (!view.result) this.#wait(view);
    await this.pace.dwell(rest);
  }

  /**
   * Shows what happened while the seat was away, from the server's replay.
   * @param {View} view
   * @param {Entry[]} log
   */
  async #catchUp(view, log) {
    const { pace, table } = this;
    const from = this.bookmarks.read("watched", log.length);
    if (pace.hurried || log.slice(from).every(({ kind }) => kind === "turn" || kind === "phase")) return;
    this.#wait({ ...view, waiting: [] });
    for (let place = from; place <= log.length && !pace.hurried; place++) {
      const [past, rest] = await Promise.all([
        this.chair
          .replay(place)
          .then(table.prepared)
          .catch(() => null),
        place > from ? pace.perform(table, log.slice(0, place - 1), [log[place - 1]], false) : 0,
      ]);
      if (!past || this.#left || this.#replay) return;
      table.show(past);
      table.log.set(log.slice(0, place));
      this.bookmarks.move("watched", place);
      if (place < log.length) await pace.dwell(rest);
    }
  }

  #lay() {
    if (!this.view) return;
    this.table.show(this.view);
    this.table.log.set(this.log);
    this.host.changed(this.view);
  }

  #settle() {
    const { view, table } = this;
    if (!view || this.#left || this.#replay || this.#draining || this.#sending || view.at < this.#awaited) return;
    const watching = !isPerson(view, view.seat);
    if (view.prompt || view.roll || view.result || watching) this.pace.skipping = false;
    if (this.host.settled(view)) {
      this.#showing = "";
      return this.#mark(view.result ? "over" : "waiting");
    }
    const { prompt, roll } = view;
    if (watching ? !roll : !prompt && !roll) {
      this.#wait(view, idleCard(view));
      return this.#mark("waiting");
    }
    const question = `${view.at}/${roll ? this.log.length : ""}`;
    if (this.#showing !== question) {
      fill(table.recap, recap(this.log, this.bookmarks.read("decided", this.log.length), view, table.log));
      if (prompt && !watching) table.orders.ask(prompt, this.#referee);
      else if (roll) {
        const send = (/** @type {number[]} */ faces) => this.#send((at) => this.chair.roll(faces, at));
        const giveUp = watching || this.chair.as ? null : () => this.#giveUpDice().catch(complain);
        table.orders.tell(...rollForm(roll, table.game, send, giveUp));
      }
    }
    this.#showing = question;
    this.#mark("ready");
  }

  async #giveUpDice() {
    const question = "It will roll for every seat, for the rest of the game.";
    if (await confirmed("Let the server roll?", question, "Let it roll")) await this.chair.answer("typed-dice", false);
  }

  /** @returns {Referee} */
  get #referee() {
    return {
      play: (order) => this.#play(order),
      back: () => this.#back(),
      turn: (action) => {
        this.drafts.carry({});
        this.table.orders.prompt.fileForm();
        this.#send((at) => this.chair.play(action, at));
      },
      clerk: { drafts: this.drafts, submit: (values) => this.#submit(values) },
      preview: (action) => this.#preview(action),
      whyNot: (hex, piece) => this.chair.whyNot(hex, piece),
    };
  }

  /** The server takes a form as one pick to a field, and taking those back one by one would show nothing. */
  #back() {
    const prompt = this.view?.prompt;
    return this.#send((at) => this.chair.undo(at, Boolean(prompt?.form && prompt.picks)));
  }

  /** @param {Values} values */
  async #submit(values) {
    const form = this.view?.prompt?.form;
    /** @type {unknown} */
    let refusal = new Error("The game has just moved on. Nothing is lost: send it again.");
    const request = async (/** @type {number} */ at) => {
      const answer = await this.chair.play(values, at);
      refusal = null;
      this.bookmarks.move("decided", this.log.length);
      if (form) this.drafts.write(form, null);
      // The next question may be a form just like it, which must open afresh.
      this.table.orders.prompt.fileForm();
      return answer;
    };
    await this.#send(request, (error) => (refusal = error));
    if (refusal) throw refusal;
  }

  /** Whether the prompt on the table is the one that the server has. */
  get #current() {
    return Boolean(this.view && this.#online && !this.#sending && !this.#draining && this.view.at >= this.#awaited);
  }

  /** @param {string} action */
  async #preview(action) {
    if (this.#sending || (this.view?.at ?? 0) < this.#awaited) throw new Error("The question has changed.");
    const answer = this.chair.preview(action);
    this.#previewed = Promise.allSettled([this.#previewed, answer]).then(() => {});
    return answer;
  }

  /** @param {Order} order */
  #play({ action, afresh, tone }) {
    return this.#send(async (at) => {
      if (tone !== "pick") this.bookmarks.move("decided", this.log.length);
      return this.chair.play(action, afresh ? (await this.chair.undo(at, true)).at : at);
    });
  }

  /**
   * @param {(at: number) => Promise<{at: number}>} request Its effect is shown when it comes back over the link.
   * @param {(error: unknown) => void} [refused]
   */
  async #send(request, refused = complain) {
    const { view } = this;
    if (!view || !this.#current) return;
    this.#sending = this.#own = true;
    this.#mark("busy");
    try {
      await this.#previewed;
      this.#awaited = (await request(view.at)).at;
    } catch (error) {
      this.#own = false;
      this.#showing = "";
      const status = error instanceof Refused ? error.status : 0;
      if (status === 409 || status === 401) this.link.refresh();
      else refused(error);
    }
    this.#sending = false;
    this.#settle();
  }

  /**
   * @param {View} view
   * @param {(HTMLElement | false)[] | null} [idle]
   */
  #wait(view, idle) {
    const showing = JSON.stringify([Boolean(idle), view.waiting, view.seats, view.names]);
    if (this.#showing !== showing) this.table.orders.tell(...(idle ?? waitingCard(view, this.pace)));
    this.#showing = showing;
  }

  #withdraw() {
    this.#showing = "";
    this.table.orders.withdraw();
  }

  /** @param {"ready" | "busy" | "waiting" | "over"} state */
  #mark(state) {
    if (!this.#replay && !this.#left) this.table.state = this.#online ? state : "offline";
  }

  /** @param {boolean} online */
  #setOnline(online) {
    if (online === this.#online && !online) return;
    this.#online = online;
    fill(
      this.table.stage.banner,
      !online && h("p", {}, "The server is not answering. Your game is saved. Reconnecting…"),
    );
    this.#mark("busy");
  }
}
