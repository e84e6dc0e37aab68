/** Several ways to make one attack, such as with more or less support: a table, with a column and a button for each. */

import { fill, h } from "../dom.js";
import { likelihood } from "../parts/odds.js";
import { houseMark } from "../parts/sources.js";
import { messageOf } from "../parts/toast.js";
import { figure, sentence, signed } from "../words.js";
import { orderButton, previewTitle } from "./order-button.js";

/** @import { Child } from "../dom.js" */
/** @import { Chance, Option, Preview, Total } from "../types.js" */
/** @import { Orders } from "./orders.js" */

/** More ways than this go on to a further table. */
const COLUMNS = 3;

/**
 * @param {Option[]} options
 * @param {Orders} orders
 */
export function attackChoice(options, orders) {
  const choice = h("div", { class: "attack-choice" }, note("Working out the odds…"));
  async function load() {
    try {
      const answers = await Promise.all(options.map((option) => orders.preview(option)));
      const previews = answers.map((answer, place) => answer ?? { title: options[place].label });
      const [title] = inAll(previews.map(({ title }) => [title]));
      const [rule] = inAll(previews.map(({ rule }) => [rule]));
      const notes = inAll(previews.map(({ notes = [] }) => notes));
      const tables = options.flatMap((_, place) =>
        place % COLUMNS
          ? []
          : comparison(options.slice(place, place + COLUMNS), previews.slice(place, place + COLUMNS), orders),
      );
      const own = previews.flatMap((preview, place) =>
        (preview.notes ?? []).filter((text) => !notes.includes(text)).map((text) => `${options[place].label}: ${text}`),
      );
      fill(choice, (title || rule) && previewTitle({ title, rule }, orders.game), tables, [...notes, ...own].map(note));
    } catch (error) {
      fill(choice, note(messageOf(error)), h("button", { onclick: load }, "Try again"));
    }
  }
  load();
  return choice;
}

/** @param {string} text */
const note = (text) => h("p", { class: "note" }, text);

/** @type {(a: unknown, b: unknown) => boolean} */
const alike = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {<T>(lists: T[][]) => T[]} */
const inAll = (lists) => lists[0].filter((item) => lists.every((list) => list.some((other) => alike(item, other))));

/** @type {(heading: Child, cells: Child[], kind?: string) => HTMLElement} */
const row = (heading, cells, kind) =>
  h(
    "tr",
    { class: kind },
    h("th", { scope: "row" }, heading),
    cells.map((cell) => h("td", {}, cell)),
  );

/**
 * @param {Option[]} options
 * @param {Preview[]} previews
 * @param {Orders} orders
 */
function comparison(options, previews, orders) {
  const totals = aligned(
    previews.map(({ totals = [] }) => totals),
    ({ label }) => label,
  );
  const chances = aligned(
    previews.map(({ odds = [] }) => odds),
    ({ outcome }) => outcome,
  );
  const buttons = options.map((option) => h("td", {}, orderButton(option, orders)));
  return h(
    "table",
    {},
    totals.map(({ first, each }) => h("tbody", {}, sums(first, each))),
    h(
      "tbody",
      { class: "chances" },
      chances.map(({ first, each }) => odds(first, each)),
    ),
    h("tfoot", {}, h("tr", {}, h("td"), buttons)),
  );
}

/**
 * Lines up the items of several lists by name, keeping each list's order as far as it can.
 * @template T
 * @param {T[][]} lists
 * @param {(item: T) => string} nameOf
 */
function aligned(lists, nameOf) {
  /** @type {{first: T, each: (T | undefined)[]}[]} */
  const lines = [];
  lists.forEach((list, column) => {
    let next = 0;
    for (const item of list) {
      let place = lines.findIndex(({ first, each }) => nameOf(first) === nameOf(item) && !each[column]);
      if (place < 0) lines.splice((place = next), 0, { first: item, each: lists.map(() => undefined) });
      lines[place].each[column] = item;
      next = place + 1;
    }
  });
  return lines;
}

/**
 * @param {Total} total
 * @param {(Total | undefined)[]} each
 */
function sums({ label }, each) {
  const terms = aligned(
    each.map((total) => total?.terms ?? []),
    (term) => term.label,
  );
  return [
    ...terms.map(({ first, each }, place) =>
      row(
        [sentence(first.label), " ", houseMark(first.source)],
        each.map((term) => term && (place ? signed : figure)(term.value)),
        "term",
      ),
    ),
    row(
      sentence(label),
      each.map((total) => total && figure(total.value)),
      "sum-line",
    ),
  ];
}

/**
 * @param {Chance} chance
 * @param {(Chance | undefined)[]} each
 */
function odds({ outcome, tone }, each) {
  const cells = each.map((chance) => {
    if (!chance) return "–";
    const bar = h("i", { "data-luck": tone });
    bar.style.width = `${chance.percent}%`;
    return [...likelihood(chance.percent, chance.fraction), bar];
  });
  return row(sentence(outcome), cells);
}
