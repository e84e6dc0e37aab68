/** The prompt: what is wanted, how to answer, and every answer as a button. */

import { fill, h, keepingFocus } from "../dom.js";
import { counterImage } from "../map/counter.js";
import { icon } from "../parts/icons.js";
import { previewCard } from "../parts/odds.js";
import { houseMark } from "../parts/sources.js";
import { ruleLink } from "../rules/rules.js";
import { folded, nameOf, sentence } from "../words.js";
import { orderButton, orderControl } from "./order-button.js";

/** @import { Child } from "../dom.js" */
/** @import { Option, Prompt } from "../types.js" */
/** @import { Orders } from "./orders.js" */

/** What a click on each kind of highlight does. */
const HINTS = new Map([
  ["pick", "choose a unit"],
  ["move", "go there"],
  ["far", "go there, at a price"],
  ["retreat", "fall back there"],
  ["attack", "see the odds"],
  ["plain", "choose it"],
]);
const FILTER_FROM = 12;
const MOST_COUNTERS = 8;

export class PromptBox {
  #question = h("div", { class: "question", "aria-live": "polite", "aria-atomic": "true", tabindex: -1 });
  #answers = h("div", { class: "answers" });
  element = h("section", { class: "prompt paper", "aria-label": "What is wanted" }, this.#question, this.#answers);
  #listOpen = false;

  /** @param {Orders} orders */
  constructor(orders) {
    this.orders = orders;
  }

  /**
   * @param {Prompt} prompt
   * @param {boolean} mayGoBack
   */
  ask(prompt, mayGoBack) {
    const { orders } = this;
    const onMap = prompt.options.filter((option) => orders.hexOf(option));
    const buttons = prompt.options.filter((option) => !orders.hexOf(option));
    const focus = (prompt.focus ?? []).flatMap((id) => orders.stage.pieces.get(id) ?? []).slice(0, MOST_COUNTERS);
    const counters = focus.map((piece) => h("span", { title: nameOf(piece) }, counterImage(piece, 44)));
    const back = h("button", { class: "back", "data-key": "back", onclick: () => orders.back() }, icon("back"), "Back");
    this.#draw(
      [
        counters.length > 0 && h("div", { class: "focus", "aria-hidden": "true" }, counters),
        h("p", { class: "asked" }, sentence(prompt.text)),
        h("p", { class: "cite" }, ruleLink(orders.game, prompt.rule), houseMark(prompt.source)),
      ],
      [
        prompt.preview && h("div", { class: "attack-card" }, h("h3", {}, sentence(prompt.preview.title)), previewCard(prompt.preview)),
        onMap.length > 0 && hints(onMap),
        h("div", { class: "buttons" }, buttons.map((option) => orderControl(option, orders)), mayGoBack && back),
        onMap.length > 0 && this.#list(onMap),
      ],
    );
    this.element.dataset.asking = "";
  }

  /** @param {...Child} content The first is read out; the rest are controls. */
  tell(...content) {
    this.#draw(content.slice(0, 1), content.slice(1));
    delete this.element.dataset.asking;
  }

  focusChoices() {
    const list = this.#answers.querySelector("details");
    if (list) list.open = true;
    this.#answers.querySelector("details")?.dispatchEvent(new Event("toggle"));
    (this.#firstOf(".all-choices .order") ?? this.#firstOf("button") ?? this.#question).focus();
  }

  /**
   * @param {Child[]} question
   * @param {Child[]} answers
   */
  #draw(question, answers) {
    const inList = Boolean(document.activeElement?.closest(".all-choices"));
    const redraw = () => {
      const words = h("div", {}, ...question);
      // A screen reader would say the same words again.
      if (!words.isEqualNode(this.#question.firstChild)) fill(this.#question, words);
      fill(this.#answers, ...answers);
    };
    keepingFocus(this.element, redraw, () => (inList && this.#firstOf("summary")) || this.#question);
    this.element.scrollTop = 0;
    this.#firstOf(".cued")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} selector */
  #firstOf(selector) {
    return /** @type {HTMLElement | null} */ (this.#answers.querySelector(`${selector}:not(:disabled)`));
  }

  /** @param {Option[]} options Those on the map, for whoever cannot or would rather not point at it. */
  #list(options) {
    const { orders } = this;
    const filter = h("input", { type: "search", placeholder: "Filter by name or hex", "aria-label": "Filter the choices" });
    const items = h("ul");
    /** @param {Option} option */
    const item = (option) => {
      const hex = orders.hexOf(option) ?? "";
      const act = () => (option.tone === "attack" ? orders.offer(hex, [option]) : orders.give(option));
      const button = orderButton(option, orders, act);
      if (!option.label.includes(hex)) button.append(h("span", { class: "aside" }, hex));
      return h("li", {}, button);
    };
    const draw = () => {
      const words = folded(filter.value);
      fill(items, options.filter((option) => folded(`${option.label} ${orders.hexOf(option)}`).includes(words)).map(item));
    };
    const ontoggle = () => {
      this.#listOpen = list.open;
      if (list.open && !items.hasChildNodes()) draw();
    };
    const list = h(
      "details",
      { class: "all-choices", open: this.#listOpen, ontoggle, oninput: draw },
      h("summary", { "data-key": "list" }, `Choose from a list (${options.length})`),
      options.length >= FILTER_FROM && filter,
      items,
    );
    if (list.open) draw();
    return list;
  }
}

/** @param {Option[]} options */
function hints(options) {
  /** @type {Set<string>} */
  const tones = new Set(options.map(({ tone }) => (tone && HINTS.has(tone) ? tone : "plain")));
  const lines = [...HINTS].filter(([tone]) => tones.has(tone));
  return h(
    "ul",
    { class: "hints", "aria-label": "On the map" },
    lines.map(([tone, hint]) => h("li", {}, "Click", h("i", { "data-order": tone, role: "img", "aria-label": "a highlight" }), `to ${hint}`)),
  );
}
