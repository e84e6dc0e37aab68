/** A form for any part of a scenario's file, made from the shape that the server gives. */

import { fill, h } from "../dom.js";
import { asked } from "../parts/dialog.js";
import { check, field } from "../parts/form.js";
import { rowTitle } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Keys, Shape } from "../workshop/types.js" */
/** @import { Draft } from "./draft.js" */

const SCALARS = ["flag", "number", "date", "choice", "text", "any"];
/** A field with such a key, if it names a counter, offers the others. */
const STOCK_KEYS = ["counter", "type"];

export class Fields {
  /** The parts that are unfolded, so that they stay so when the form is drawn again. @type {Set<string>} */
  #open = new Set();

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  /** The fields of the record that these keys lead to. @param {Keys} keys @returns {Child} */
  of(keys) {
    let { shape } = this.draft.fixtures;
    let value = this.draft.now.scenario;
    for (const key of keys) {
      shape = shape.item ?? shape.fields?.find((field) => field.key === key) ?? shape;
      value = value[key];
    }
    return shape.kind === "record" && this.#record(shape, value, keys);
  }

  /** The entries under one of the scenario's own keys, if it has any. @param {string} key */
  entries(key) {
    const shape = this.draft.fixtures.shape.fields?.find((field) => field.key === key);
    const value = this.draft.now.scenario[key];
    if (!shape?.item || shape.hidden || !isFolded(shape) || Object.keys(value ?? {}).length === 0) return [];
    return [!!shape.help && h("p", { class: "note" }, shape.help), ...this.#inside(shape, value, [key]).slice(0, -1)];
  }

  /** @type {(shape: Shape, value: any, keys: Keys) => HTMLElement[]} */
  #record({ fields = [] }, value, keys) {
    const shown = fields.filter(({ hidden }) => !hidden).sort((a, b) => Number(isFolded(a)) - Number(isFolded(b)));
    return shown.map((field) => this.#field(this.#label(field.key), field, value[field.key], [...keys, field.key]));
  }

  /** @type {(title: string, shape: Shape, value: any, keys: Keys, removable?: boolean) => HTMLElement} */
  #field(title, shape, value, keys, removable = false) {
    const help = shape.help && h("small", {}, shape.help);
    const remove = removable && this.#button("Remove", keys, () => undefined);
    if (!isFolded(shape)) {
      const control = this.#control(shape, value, keys);
      control.dataset.key = JSON.stringify(keys);
      if (shape.kind === "flag") return check(control, title, help);
      const line = h(
        "label",
        { class: control instanceof HTMLTextAreaElement ? "field tall" : "field" },
        h("span", {}, title),
        control,
        help,
      );
      return remove ? h("div", { class: "removable" }, line, remove) : line;
    }
    const id = JSON.stringify(keys);
    const inside = h("div");
    const details = h("details", { open: this.#open.has(id) }, h("summary", { "data-key": id }, title), inside);
    const unfold = () => {
      if (details.open) this.#open.add(id);
      else this.#open.delete(id);
      // As it is now, since typing in a field does not draw the form again.
      const now = keys.reduce((outer, key) => outer?.[key], this.draft.now.scenario);
      if (details.open && !inside.firstChild) fill(inside, help, this.#inside(shape, now, keys), remove);
    };
    details.addEventListener("toggle", unfold);
    unfold();
    return details;
  }

  /** @type {(shape: Shape, value: any, keys: Keys) => (HTMLElement | false)[]} */
  #inside(shape, value, keys) {
    const { item, records } = shape;
    if (item) {
      const entries = Object.entries(value ?? {}).map(([key, inner], place) => {
        const caption = shape.kind === "map" ? this.#title(key) : captionOf(inner, place);
        const title = [caption, this.draft.drawing.hexes.find(({ label }) => label === caption)?.name].join(" ").trim();
        return this.#field(
          title,
          { ...item, required: true },
          inner,
          [...keys, shape.kind === "map" ? key : place],
          true,
        );
      });
      const add = async () => {
        const now = keys.reduce((outer, key) => outer?.[key], this.draft.now.scenario);
        if (shape.kind === "list") return [...(now ? Object.values(now) : []), this.#blank(item)];
        const name = await asked("Add an entry", "Its name", "Add");
        return name ? { [name]: this.#blank(item), ...now } : now;
      };
      return [...entries, this.#button("Add", keys, add)];
    }
    if (value === undefined) return [this.#button("Add", keys, () => this.#blank(shape))];
    const optional = shape.required === false && this.#button("Remove", keys, () => undefined);
    if (!records) return [...this.#record(shape, value, keys), optional];
    const record = records.find(({ tag }) => tag && value[tag[0]] === tag[1]) ?? records[0];
    const kinds = records.map((each) => h("option", { selected: each === record }, this.#label(each.tag?.[1] ?? "")));
    const kind = h(
      "select",
      { onchange: () => this.draft.write(keys, this.#blank(records[kind.selectedIndex]), "scenario") },
      kinds,
    );
    return [
      field("Kind", kind),
      ...this.#record(record, value, keys),
    ];
  }

  /** A new date starts as the scenario's first. @param {Shape} shape */
  #blank(shape) {
    const [date] = /\d{4}-\d\d-\d\d/.exec(JSON.stringify([this.draft.now.scenario, new Date()])) ?? [""];
    return blank(shape, date);
  }

  /** @param {string} key Of a field, or of a kind of record. */
  #label(key) {
    return this.draft.fixtures.labels[key] ?? this.#title(key);
  }

  /** @param {string} key It may be a side. */
  #title(key) {
    return this.draft.fixtures.sides[key] ?? rowTitle(key.replaceAll("_", "-"));
  }

  /** @type {(label: string, keys: Keys, value: () => unknown) => HTMLElement} */
  #button(label, keys, value) {
    return h(
      "button",
      { class: "link", onclick: async () => this.draft.write(keys, await value(), "scenario") },
      label,
    );
  }

  /** @type {(shape: Shape, value: any, keys: Keys) => HTMLElement} */
  #control(shape, value, keys) {
    const write = (/** @type {unknown} */ given) => this.draft.write(keys, given, "typed");
    const { kind, usual, required, item } = shape;
    const sides = Object.keys(this.draft.fixtures.sides);
    const choices = shape.choices ?? (keys.at(-1) === "side" && sides.includes(value) ? sides : null);
    if (kind === "flag") {
      const box = h("input", { type: "checkbox", checked: value ?? usual, onchange: () => write(box.checked) });
      return box;
    }
    const { stock } = this.draft.fixtures;
    const counter = STOCK_KEYS.includes(String(keys.at(-1))) && stock.find(({ id }) => id === value);
    if (counter) {
      const own = stock.filter(({ side }) => [null, counter.side ?? side].includes(side));
      const options = own.map(({ id, title }) => h("option", { value: id, selected: id === value }, title));
      const select = h("select", { onchange: () => this.draft.write(keys, select.value, "scenario") }, options);
      return select;
    }
    if (choices) {
      const values = required || usual != null ? choices : [undefined, ...choices];
      const options = values.map((each) =>
        h("option", { selected: each === (value ?? usual ?? undefined) }, this.#title(String(each ?? "–"))),
      );
      const select = h("select", { onchange: () => write(values[select.selectedIndex]) }, options);
      return select;
    }
    const text = (/** @type {unknown} */ each) => (Array.isArray(each) ? each.join(", ") : String(each ?? ""));
    const colour = keys.at(-1) === "colour" && /^#[0-9a-f]{6}$/i.test(value);
    const type = colour ? "color" : kind === "number" || kind === "date" ? kind : "text";
    const long = ["briefing", "summary"].includes(String(keys.at(-1)));
    const input = long
      ? h("textarea", { rows: keys.at(-1) === "briefing" ? 7 : 2 })
      : h("input", { type, min: shape.least });
    Object.assign(input, { value: text(value), placeholder: text(usual) });
    input.addEventListener("change", () => {
      const typed = input.value.trim();
      if (!typed && !required) return write(undefined);
      if (!item) return write(parsed(shape, typed));
      const parts = typed.split(",").map((part) => part.trim());
      return write(parts.filter(Boolean).map((part) => parsed(item, part)));
    });
    return input;
  }
}

/** A list of plain values fits on one line. @param {Shape} shape */
const isFolded = ({ kind, item }) => !SCALARS.includes(kind === "list" && item ? item.kind : kind);

/** @type {(shape: Shape, text: string) => unknown} */
function parsed({ kind }, text) {
  const number = Number(text.replace("−", "-"));
  if (kind === "number") return text && Number.isFinite(number) ? number : text;
  if (kind !== "any") return text;
  return text === "true" || text === "false" ? text === "true" : String(number) === text ? number : text;
}

/** The least that has this shape. @type {(shape: Shape, date: string) => unknown} */
function blank({ kind, least, choices, item, length = 0, fields = [], records, tag }, date) {
  if (records) return blank(records[0], date);
  if (kind === "list") return Array.from({ length }, () => item && blank(item, date));
  if (kind === "map" || kind === "record") {
    const needed = fields.filter(({ required }) => required).map((field) => [field.key, blank(field, date)]);
    return Object.fromEntries([...(tag ? [tag] : []), ...needed]);
  }
  return { flag: false, number: least ?? 0, date, choice: choices?.[0] }[String(kind)] ?? "";
}

/** @type {(entry: any, place: number) => string} */
function captionOf(entry, place) {
  return String(entry.name || entry.title || entry.hex || entry.date || entry.sheet || `Entry ${place + 1}`);
}
