/** The prompt: what is wanted, how to answer, and every answer as a button. */

import { forThisScreen } from "../device.js";
import { fill, h, keepingFocus } from "../dom.js";
import { sameForm } from "../forms/drafts.js";
import { Sheet } from "../forms/sheet.js";
import { counterImage } from "../map/counter.js";
import { icon } from "../parts/icons.js";
import { previewCard } from "../parts/odds.js";
import { houseMark } from "../parts/sources.js";
import { ruleLink } from "../rules/rules.js";
import { nameOf, sentence } from "../words.js";
import { attackChoice } from "./attack-choice.js";
import { ChoiceList } from "./choice-list.js";
import { directions } from "./directions.js";
import { orderButton, orderControl, previewTitle } from "./order-button.js";

/** @import { Child } from "../dom.js" */
/** @import { Prompt } from "../types.js" */
/** @import { Orders, Referee } from "./orders.js" */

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
  #list;
  /** @type {Sheet | null} */
  #sheet = null;

  /** @param {Orders} orders */
  constructor(orders) {
    this.orders = orders;
    this.#list = new ChoiceList(orders);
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
   * @param {HTMLElement | false} [back]
   */
  #wording(text, { rule, source }, back) {
    return [
      h("h2", { class: "asked" }, forThisScreen(sentence(text))),
      h("p", { class: "cite" }, back, ruleLink(this.orders.game, rule), houseMark(source)),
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
    // Beside other choices, a bold "done" would look like advice.
    const leading = prompt.input === "several" || prompt.options.length === 1;
    const standing = attacks.length === 0 && prompt.preview;
    const focus = (prompt.focus ?? []).flatMap((id) => orders.stage.pieces.get(id) ?? []).slice(0, MOST_COUNTERS);
    const counters = focus.map((piece) => h("span", { title: nameOf(piece) }, counterImage(piece, 44)));
    const back = h("button", { class: "back", "data-key": "back", onclick: () => orders.back() }, icon("back"), "Back");
    this.#draw(
      [
        counters.length > 0 && h("div", { class: "focus", "aria-hidden": "true" }, counters),
        this.#wording(prompt.text, prompt, mayGoBack && back),
      ],
      [
        standing && h("div", { class: "attack-card" }, previewTitle(standing, orders.game), previewCard(standing)),
        directions(onMap, prompt.input, orders),
        attacks.length > 0 && (attacks.length > 1 ? attackChoice(attacks, orders) : orderControl(attacks[0], orders)),
        h("div", { class: leading ? "buttons" : "buttons secondary" }, buttons),
        onMap.length > 0 && this.#list.of(onMap),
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
}
