/** A game's rules and tables, with a list of contents and a filter. */

import { fill, h } from "../dom.js";
import { check } from "../parts/form.js";
import { prose } from "../parts/prose.js";
import { legend, sourceMark } from "../parts/sources.js";
import { figure, folded, rowTitle } from "../words.js";

/** @import { Chart, Rule, Rulebook, Source } from "../types.js" */

/** @param {Rulebook} book */
export function rulebookView(book) {
  const words = h("input", { type: "search", placeholder: "Search the rules", "aria-label": "Search the rules" });
  const ours = h("input", { type: "checkbox", onclick: () => (owned.checked = false) });
  const owned = h("input", { type: "checkbox", onclick: () => (ours.checked = false) });
  const corrected = book.tables.some(({ rows }) => rows.some(({ source }) => source === "owner"));
  const contents = h("nav", { "aria-label": "Chapters" });
  const text = h("div", { class: "rulebook-text", tabindex: 0, role: "region", "aria-label": "Rules" });

  /** @type {(source: Source, ...parts: unknown[]) => boolean} */
  const wanted = (source, ...parts) =>
    (!ours.checked || source === "house") &&
    (!owned.checked || source === "owner") &&
    folded(parts.join(" ")).includes(folded(words.value));

  function draw() {
    const chapters = book.chapters.map(({ title, rules }) => ({
      title,
      parts: rules.filter((each) => wanted(each.source, each.id, each.title, each.text, each.note)).map(rule),
    }));
    const charts = book.tables
      .map((each) => ({
        ...each,
        rows: each.rows.filter((row) => wanted(row.source, each.title, row.id, Object.values(row.cells))),
      }))
      .filter(({ rows }) => rows.length > 0);
    const sections = [...chapters, { title: "Tables", parts: charts.map(chart) }]
      .filter(({ parts }) => parts.length > 0)
      .map(({ title, parts }) => ({ title, body: h("section", {}, h("h2", {}, title), parts) }));
    const preface = book.introduction && !words.value && !ours.checked && !owned.checked && prose(book.introduction);
    fill(
      text,
      preface,
      sections.length > 0 ? sections.map(({ body }) => body) : h("p", {}, "No rule has those words."),
    );
    fill(
      contents,
      sections.map(({ title, body }) => h("button", { class: "line", onclick: () => turnTo(body) }, title)),
    );
  }

  /** @param {HTMLElement} part */
  function turnTo(part) {
    text.scrollTop += part.getBoundingClientRect().top - text.getBoundingClientRect().top - 12;
    part.tabIndex = -1;
    part.focus({ preventScroll: true });
  }

  /** @param {string} id Of a rule or a table. */
  function open(id) {
    const found = [...text.querySelectorAll("article")].find((article) => article.dataset.rule === id);
    found?.classList.add("cited");
    if (found) turnTo(found);
  }

  draw();
  const filters = h(
    "div",
    { class: "filters", oninput: draw },
    words,
    check(ours, "Only our house rules"),
    corrected && check(owned, "Only corrected rows"),
  );
  return { body: h("div", { class: "rulebook" }, h("aside", {}, filters, contents, legend()), text), open };
}

/** @param {Rule} rule */
function rule({ id, title, source, text, note }) {
  return h(
    "article",
    { "data-rule": id },
    h("h3", {}, /\d/.test(id) && h("span", { class: "number" }, id), title, sourceMark(source)),
    prose(text),
    note && h("p", { class: "note" }, note),
  );
}

/** @param {Chart} chart */
function chart({ id, title, columns, rows }) {
  const headings = ["", ...Object.values(columns), "Source"];
  const lines = rows.map((row) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, rowTitle(row.id)),
      Object.keys(columns).map((key) => h("td", {}, worded(row.cells[key]))),
      h("td", {}, sourceMark(row.source), row.note && h("span", { class: "note" }, row.note)),
    ),
  );
  const head = headings.map((heading) => (heading ? h("th", { scope: "col" }, heading) : h("td")));
  const table = h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, lines));
  return h("article", { "data-rule": id }, h("h3", {}, title), h("div", { class: "chart", tabindex: 0 }, table));
}

/**
 * @param {unknown} cell
 * @returns {string}
 */
function worded(cell) {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  if (typeof cell === "number") return figure(cell);
  if (Array.isArray(cell)) return cell.map(worded).join(", ");
  if (cell && typeof cell === "object")
    return Object.entries(cell)
      .map(([key, value]) => `${key} ${worded(value)}`)
      .join(", ");
  return String(cell ?? "–");
}
