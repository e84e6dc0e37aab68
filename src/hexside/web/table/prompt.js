/** The prompt: what is wanted, how to answer, and every answer as a button. */

import { fill, h, keepingFocus, svg } from "../dom.js";
import { sameForm } from "../forms/drafts.js";
import { Sheet } from "../forms/sheet.js";
import { counterImage } from "../map/counter.js";
import { icon } from "../parts/icons.js";
import { previewCard } from "../parts/odds.js";
import { houseMark } from "../parts/sources.js";
import { ruleLink } from "../rules/rules.js";
import { folded, nameOf, sentence } from "../words.js";
import { attackChoice } from "./attack-choice.js";
import { orderButton, orderControl } from "./order-button.js";

/** @import { Child } from "../dom.js" */
/** @import { Option, Prompt } from "../types.js" */
/** @import { Orders, Referee } from "./orders.js" */

/** What a click on each kind of highlight does. */
const HINTS = new Map([
  ["pick", "Click a unit ringed in yellow."],
  ["move", "Click a hex outlined in white."],
  ["far", "An amber hex has a catch. Point at it to see."],
  ["retreat", "Click a violet hex to fall back there."],
  ["attack", "Click a red target to see the odds."],
  ["own", "Click a unit ringed in red. You see the odds before you commit."],
  ["plain", "Click what is marked in yellow."],
]);
/** So few choices are always listed, as one of them may lie unseen in a stack. */
const SHORT_LIST = 5;
const FILTER_FROM = 12;
const MOST_COUNTERS = 8;

export class PromptBox {
  #question = h("div", { class: "question", "aria-live": "polite", "aria-atomic": "true", tabindex: -1 });
  #answers = h("div", { class: "answers" });
  #elsewhere = h("nav", { class: "elsewhere", "aria-label": "Your other questions", hidden: true });
  element = h(
    "section",
    { class: "prompt paper", "aria-label": "What is wanted" },
    this.#question,
    this.#elsewhere,
    this.#answers,
  );
  /** @type {(prompt: Prompt) => void} Called when another question takes the box. */
  onAsk = () => {};
  #listOpen = false;
  /** @type {Sheet | null} */
  #sheet = null;

  /** @param {Orders} orders */
  constructor(orders) {
    this.orders = orders;
  }

  /**
   * @param {Prompt} prompt
   * @param {Referee} referee
   */
  ask(prompt, referee) {
    const { form, elsewhere = [] } = prompt;
    const { clerk, turn } = referee;
    const mayGoBack = Boolean(prompt.picks && referee.back);
    keepingFocus(
      this.element,
      () => this.#offerOthers(turn ? elsewhere : [], turn),
      () => this.#question,
    );
    // A form that is being filled in stays as it is, whatever else has changed.
    if (form && this.#sheet?.element.isConnected && sameForm(form, this.#sheet.form)) return;
    this.onAsk(prompt);
    if (form && clerk) {
      // Fields that were given one at a time are picks too, and are no earlier question to go back to.
      const asked = form.fields.filter(({ key, choices }) => key in form.given && choices.length > 1).length;
      this.#sheet = new Sheet(form, clerk, mayGoBack && (prompt.picks ?? 0) > asked ? () => this.orders.back() : null);
      this.#draw(this.#wording(form.title, prompt), [this.#sheet.element]);
    } else this.#offer(prompt, mayGoBack);
    this.element.dataset.asking = "";
  }

  /**
   * @param {string} text
   * @param {Prompt} prompt
   */
  #wording(text, { rule, source }) {
    return [
      h("p", { class: "asked" }, sentence(text)),
      h("p", { class: "cite" }, ruleLink(this.orders.game, rule), houseMark(source)),
    ];
  }

  /**
   * @param {NonNullable<Prompt["elsewhere"]>} others
   * @param {Referee["turn"]} [turn]
   */
  #offerOthers(others, turn) {
    const buttons = others.map(({ action, label }) =>
      h(
        "button",
        { "data-action": action, "data-key": action, onclick: () => turn?.(action) },
        sentence(label),
        icon("forward"),
      ),
    );
    this.#elsewhere.hidden = others.length === 0;
    fill(this.#elsewhere, others.length > 0 && h("p", { class: "kicker" }, "Also waiting for you"), buttons);
  }

  /**
   * @param {Prompt} prompt
   * @param {boolean} mayGoBack
   */
  #offer(prompt, mayGoBack) {
    const { orders } = this;
    const onMap = prompt.options.filter((option) => orders.hexOf(option));
    const offMap = prompt.options.filter((option) => !orders.hexOf(option));
    const attacks = offMap.filter((option) => option.tone === "attack" && orders.allows(option));
    const buttons = offMap.filter((option) => !attacks.includes(option)).map((option) => orderButton(option, orders));
    const standing = attacks.length === 0 && prompt.preview;
    const focus = (prompt.focus ?? []).flatMap((id) => orders.stage.pieces.get(id) ?? []).slice(0, MOST_COUNTERS);
    const counters = focus.map((piece) => h("span", { title: nameOf(piece) }, counterImage(piece, 44)));
    const back = h("button", { class: "back", "data-key": "back", onclick: () => orders.back() }, icon("back"), "Back");
    this.#draw(
      [
        counters.length > 0 && h("div", { class: "focus", "aria-hidden": "true" }, counters),
        this.#wording(prompt.text, prompt),
      ],
      [
        standing && h("div", { class: "attack-card" }, h("h3", {}, sentence(standing.title)), previewCard(standing)),
        hints(
          onMap.filter((option) => orders.allows(option)),
          onMap.some((option) => orders.isCued(option)),
          ({ piece }) => orders.stage.pieces.get(piece ?? "")?.side === orders.stage.view?.side,
        ),
        attacks.length > 0 && (attacks.length > 1 ? attackChoice(attacks, orders) : orderControl(attacks[0], orders)),
        h(
          "div",
          { class: onMap.length + attacks.length > 0 && prompt.input !== "several" ? "buttons secondary" : "buttons" },
          buttons,
          mayGoBack && back,
        ),
        onMap.length > 0 && this.#list(onMap),
      ],
    );
  }

  /** @param {...Child} content The first is read out; the rest are controls. */
  tell(...content) {
    this.#offerOthers([]);
    this.#draw(content.slice(0, 1), content.slice(1));
    delete this.element.dataset.asking;
  }

  /** The form that is shown has been dealt with. */
  fileForm() {
    this.#sheet = null;
  }

  focusChoices() {
    const list = this.#answers.querySelector("details");
    if (list) list.open = true;
    // The browser sends its own toggle later, and the items are wanted now.
    list?.dispatchEvent(new Event("toggle"));
    (
      this.#firstOf(".all-choices .order") ??
      this.#firstOf(".sheet input") ??
      this.#firstOf("button") ??
      this.#question
    ).focus();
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
    const filter = h("input", {
      type: "search",
      placeholder: "Filter by name or hex",
      "aria-label": "Filter the choices",
    });
    const items = h("ul");
    const short = options.length <= SHORT_LIST;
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
      fill(
        items,
        options.filter((option) => folded(`${option.label} ${orders.hexOf(option)}`).includes(words)).map(item),
      );
    };
    const ontoggle = () => {
      if (!short) this.#listOpen = list.open;
      if (list.open && !items.hasChildNodes()) draw();
    };
    const list = h(
      "details",
      { class: "all-choices", open: short || this.#listOpen, ontoggle, oninput: draw },
      h("summary", { "data-key": "list" }, `Choose from a list (${options.length})`),
      options.length >= FILTER_FROM && filter,
      items,
    );
    if (list.open) draw();
    return list;
  }
}

/**
 * @param {Option[]} options
 * @param {boolean} cued Whether a lesson points at one of them.
 * @param {(option: Option) => boolean} own Whether it is on one of the seat's own pieces.
 */
function hints(options, cued, own) {
  if (options.length === 0) return null;
  if (cued) return h("p", { class: "hints" }, "Click where the orange arrow points.");
  const tones = new Set(
    options.map(({ tone = "" }, place) =>
      tone === "attack" && own(options[place]) ? "own" : HINTS.has(tone) ? tone : "plain",
    ),
  );
  const lines = [...HINTS].filter(([tone]) => tones.has(tone));
  return h(
    "ul",
    { class: "hints", "aria-label": "On the map" },
    lines.map(([tone, hint]) => h("li", {}, swatch(tone), hint)),
  );
}

/** @param {string} tone */
function swatch(tone) {
  const d = tone === "pick" || tone === "own" ? "M5 3h14v14H5z" : "M7 2h10l5 8-5 8H7l-5-8z";
  const frame = { viewBox: "0 0 24 20", "data-order": tone === "own" ? "attack" : tone, "aria-hidden": "true" };
  return svg("svg", frame, svg("path", { d }), svg("path", { d }));
}
