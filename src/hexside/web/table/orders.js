/** Turns clicks on the map and in the prompt into the options that the prompt offers. */

import { NO_HOVER, forThisScreen } from "../device.js";
import { h } from "../dom.js";
import { iconButton } from "../parts/icons.js";
import { oddsBar, previewCard } from "../parts/odds.js";
import { complain } from "../parts/toast.js";
import { ruleLink } from "../rules/rules.js";
import { sentence } from "../words.js";
import { meanings } from "./clicks.js";
import { orderControl } from "./order-button.js";
import { PromptBox } from "./prompt.js";

/** @import { Child } from "../dom.js" */
/** @import { Clerk } from "../forms/sheet.js" */
/** @import { Preview, Prompt, Refusal } from "../types.js" */
/** @import { Order } from "./clicks.js" */
/** @import { Stage } from "./stage.js" */

/**
 * Whoever answers for the prompt: the server, or a lesson's script.
 * @typedef {object} Referee
 * @property {(order: Order) => unknown} play
 * @property {() => unknown} [back] Undoes one pick.
 * @property {(action: string) => Promise<Preview | null>} preview
 * @property {(hex: string, piece: string | null) => Promise<Refusal>} whyNot
 * @property {(action: string) => unknown} [turn] Turns to another of the seat's questions.
 * @property {Clerk} [clerk] Takes a form whole. Without one, its fields are asked one at a time.
 * @property {string} [only] The one action that a lesson allows.
 */

const DOUBLE_CLICK_MS = 400;
/** A pointer that only passes over a hex asks the server nothing. */
const GLANCE_MS = 40;

export class Orders {
  /** @type {{prompt: Prompt, referee: Referee} | null} */
  #open = null;
  /** @type {Map<string, Promise<Preview | null>>} */
  #previews = new Map();
  /** Counts what was pointed at, so that a late answer about something else is dropped. */
  #glance = 0;
  #lastClick = { hex: "", time: 0 };

  /**
   * @param {Stage} stage
   * @param {string} game
   */
  constructor(stage, game) {
    this.stage = stage;
    this.game = game;
    this.prompt = new PromptBox(this);
    stage.map.on("choose", ({ hex, piece, by }) => hex && !stage.sight.inHand && this.#click(hex, piece, by));
    stage.map.on("point", ({ hex, piece }) => this.#hover(stage.sight.inHand ? null : hex, piece));
  }

  /**
   * @param {Prompt} prompt
   * @param {Referee} referee
   */
  ask(prompt, referee) {
    this.#clear();
    this.#open = { prompt, referee };
    this.stage.map.setOptions(prompt.options, prompt.focus ?? []);
    this.stage.map.setPreview(prompt.preview ?? null);
    this.prompt.ask(prompt, referee);
    this.#bringIntoView(prompt);
  }

  /** @param {...Child} content Stands in the prompt's place while nothing is asked. */
  tell(...content) {
    this.withdraw();
    this.prompt.tell(...content);
  }

  /** Takes the options off the map. */
  withdraw() {
    this.#clear();
    this.stage.map.setOptions([], []);
  }

  /** @param {Order} order */
  give(order) {
    const referee = this.#open?.referee;
    this.stage.card.close();
    this.stage.tip.close();
    this.#glance++;
    if (NO_HOVER.matches) this.stage.inspect(null);
    referee?.play(order);
  }

  back() {
    if (this.#open?.prompt.picks) this.#open.referee.back?.();
  }

  /** @param {Order} order */
  allows(order) {
    return this.#open?.referee.only === undefined || this.isCued(order);
  }

  /** A finger cannot point at a hex to learn its catch, so it is shown that first. @param {Order} order */
  needsConfirming({ tone }) {
    return tone === "attack" || (tone === "far" && NO_HOVER.matches);
  }

  /** @param {Order} order */
  isCued(order) {
    return !order.afresh && this.#open?.referee.only === order.action;
  }

  /** @param {Order} order */
  preview({ action, afresh }) {
    if (!this.#open || afresh) return Promise.resolve(null);
    const answer = this.#previews.get(action) ?? this.#open.referee.preview(action);
    this.#previews.set(action, answer);
    answer.catch(() => this.#previews.delete(action));
    return answer;
  }

  /** @param {Order} order */
  hexOf({ hex, piece }) {
    return (piece ? this.stage.pieces.get(piece)?.hex : hex) ?? null;
  }

  /**
   * Shows what an order would do, for a button under the pointer.
   * @param {Order | null} order
   * @param {Element} [button]
   */
  foresee(order, button) {
    const hex = order && this.hexOf(order);
    if (hex && !this.stage.card.subject && !this.stage.onScreen(hex)) this.stage.map.reveal([hex]);
    if (hex && order.tone === "pick" && !this.stage.card.subject) this.stage.map.flash([hex]);
    // An attack that is not on the map has its odds in the prompt already.
    const subject = hex ?? (order?.tone === "attack" ? null : button);
    if (order || !this.stage.card.subject) this.#glanceAt(order ? [order] : [], subject);
  }

  /**
   * Opens a card beside the hex, with a control for each order.
   * @param {string} hex
   * @param {Order[]} orders
   */
  async offer(hex, orders) {
    const { card, map, tip } = this.stage;
    const takeFocus = () => {
      if (!list.contains(document.activeElement))
        list.querySelector("button.order")?.closest("button")?.focus({ preventScroll: true });
    };
    const several = orders.filter((order) => this.needsConfirming(order)).length > 1;
    const list = h(
      "div",
      { class: several ? "choices several" : "choices" },
      orders.map((order) => orderControl(order, this, takeFocus, several)),
    );
    const content = this.#card(hex, this.#placeName(hex), list);
    tip.close();
    card.open(hex, content);
    takeFocus();
    const preview = await this.#quietPreview(orders[0]);
    if (!preview || !list.isConnected) return;
    map.setPreview(preview);
    card.keepClearOf([...(preview.firers ?? []), ...(preview.path ?? [])]);
  }

  /**
   * @param {string} hex
   * @param {string | null} id
   * @param {string} [by]
   */
  #click(hex, id, by) {
    const last = this.#lastClick;
    this.#lastClick = { hex, time: performance.now() };
    if (by !== "keyboard" && last.hex === hex && this.#lastClick.time - last.time < DOUBLE_CLICK_MS) return;
    const { orders, sure } = this.#meanings(hex, id);
    const wasOffering = this.stage.card.element.querySelector(".choices");
    this.stage.card.close();
    if (orders.length === 1 && sure && !this.needsConfirming(orders[0])) this.give(orders[0]);
    else if (orders.length > 0) this.offer(hex, orders);
    else if (wasOffering) this.foresee(null);
    else if (id && this.#open?.prompt.picks && this.#open.referee.back && this.#open.prompt.focus?.at(-1) === id)
      this.back();
    else this.#explain(hex, id);
  }

  /**
   * @param {string | null} hex
   * @param {string | null} id
   */
  #hover(hex, id) {
    if (!this.stage.card.subject) this.#glanceAt(hex ? this.#meanings(hex, id).orders : [], hex);
  }

  /**
   * @param {string} hex
   * @param {string | null} id
   */
  #meanings(hex, id) {
    if (!this.#open) return { orders: [], sure: true };
    const { orders, sure } = meanings(this.#open.prompt, hex, this.stage.pieces.get(id ?? ""), this.stage.stackAt(hex));
    return { orders: orders.filter((order) => this.allows(order)), sure };
  }

  /**
   * @param {Order[]} orders
   * @param {string | Element | null} [subject] A hex or a button.
   */
  async #glanceAt(orders, subject) {
    const glance = ++this.#glance;
    const { map, tip, card } = this.stage;
    const worth = orders.filter(({ tone }) => tone !== "pick").slice(0, 3);
    if (worth.length > 0) await new Promise((resolve) => setTimeout(resolve, GLANCE_MS));
    if (glance !== this.#glance) return;
    const titled = async (/** @type {Order} */ order) => {
      const preview = await this.#quietPreview(order);
      return preview ? [{ ...preview, title: worth.length > 1 ? order.label : preview.title }] : [];
    };
    const previews = (await Promise.all(worth.map(titled))).flat();
    if (glance !== this.#glance) return;
    const [first] = previews;
    map.setPreview(first ?? this.#open?.prompt.preview ?? null);
    const telling = previews.some(({ odds, totals, notes }) => odds?.length || totals?.length || notes?.length);
    if (!subject || !telling || card.subject) return void tip.close();
    const lines = previews.map((preview) => [
      h("h2", {}, sentence(preview.title)),
      previews.length > 1 && preview.odds?.length ? oddsBar(preview.odds) : previewCard(preview),
    ]);
    tip.open(subject, lines);
    const targets = this.#open?.prompt.options.filter(({ tone }) => tone === "attack") ?? [];
    const others = new Set(targets.flatMap((option) => this.hexOf(option) ?? []));
    tip.keepClearOf([...(first.firers ?? []), ...(first.path ?? [])], [...others]);
  }

  /** @param {Order} order A preview that is only a courtesy may fail unremarked. */
  #quietPreview(order) {
    return this.preview(order).catch(() => null);
  }

  /**
   * @param {string} hex
   * @param {string | null} id
   */
  async #explain(hex, id) {
    const open = this.#open;
    const { card, sight, view } = this.stage;
    const refusal = await open?.referee.whyNot(hex, id).catch(complain);
    if (open !== this.#open || !(refusal || view?.sight)) return;
    const words = refusal ? forThisScreen(sentence(refusal.text)) : "";
    const shade = () => card.close() && sight.shade(hex);
    const body = [
      refusal &&
        h("p", { class: "why-not", role: "alert" }, words, " ", ruleLink(this.game, refusal.rule)),
      view?.sight && h("button", { onclick: shade }, "Shade what it cannot see"),
    ];
    card.open(hex, this.#card(hex, refusal ? "Why not?" : this.#placeName(hex), ...body));
  }

  /**
   * @param {string} hex
   * @param {string} title
   * @param {...(HTMLElement | false | void)} body
   */
  #card(hex, title, ...body) {
    const close = iconButton("close", "Close", () => this.stage.card.close() && this.foresee(null));
    const parts = body.flatMap((part) => part || []);
    return h(
      "div",
      { role: "group", "aria-label": `${title}, hex ${hex}` },
      h("header", {}, h("h2", {}, title), close),
      parts,
    );
  }

  /** @param {string} hex */
  #placeName(hex) {
    return [hex, this.stage.hexes.get(hex)?.name].filter(Boolean).join(" ");
  }

  /** @param {Prompt} prompt Moves the map only if what the question is about cannot be seen, or cannot be read. */
  #bringIntoView({ options, focus = [] }) {
    const { stage } = this;
    const focused = focus.flatMap((id) => stage.pieces.get(id)?.hex ?? []);
    const offered = options.flatMap((option) => this.hexOf(option) ?? []);
    const hexes = focused.length > 0 ? focused : offered;
    if (stage.map.closeIn([...focused, ...offered]) || stage.map.closeIn(focused)) return;
    const seen = hexes.filter((hex) => stage.onScreen(hex)).length;
    if (focused.length === 0 && seen < hexes.length / 3 && stage.map.closeIn(hexes, true)) return;
    if (hexes.length > 0 && seen === 0) stage.map.reveal(hexes.slice(0, 1));
  }

  #clear() {
    this.#open = null;
    this.#previews = new Map();
    this.#glance++;
    this.stage.card.close();
    this.stage.tip.close();
    this.stage.map.setPreview(null);
  }
}
