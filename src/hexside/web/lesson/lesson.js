/** A guided lesson: the real table, stepped through a script, with the learner making the moves. */

import * as api from "../api.js";
import { forThisScreen } from "../device.js";
import { fill, h, keepingFocus } from "../dom.js";
import { icon } from "../parts/icons.js";
import { previewCard } from "../parts/odds.js";
import { prose } from "../parts/prose.js";
import { Pace } from "../play/pace.js";
import { Table } from "../table/table.js";
import { seatTitle, sentence } from "../words.js";

/** @import { Course, Cue, Frame, Page } from "../types.js" */

/** How long a move that plays by itself waits, when there is nothing new to read. */
const BEAT_MS = 350;

/** @type {Page} */
export async function lessonPage(root, [game, name, number = "1"], leaving) {
  const course = await api.lesson(game, name);
  const chapter = course.chapters[Number(number) - 1];
  if (!chapter) throw new Error(`This lesson has no chapter ${number}.`);
  const scenario = api.pinned(chapter.frames[0].view);
  const drawing = await api.board(scenario);
  if (leaving.aborted) return;
  const table = new Table(scenario, drawing, leaving);
  table.element.classList.add("teaching");
  await Promise.all(chapter.frames.map(({ view }) => table.prepared(view)));
  fill(root, table.element);
  await new Lesson(table, course, Number(number) - 1, `#/lesson/${game}/${name}`, leaving).turnTo(0);
}

class Lesson {
  #place = -1;
  #pace = new Pace();

  /**
   * @param {Table} table
   * @param {Course} course
   * @param {number} chapter
   * @param {string} address
   * @param {AbortSignal} leaving
   */
  constructor(table, course, chapter, address, leaving) {
    this.table = table;
    this.course = course;
    this.chapter = chapter;
    this.frames = course.chapters[chapter].frames;
    this.address = address;
    this.leaving = leaving;
    table.keys.set("pagedown", () => this.#next());
    table.keys.set("pageup", () => this.#back());
    table.keys.set("f", () => this.#pace.skip());
  }

  /** @param {number} place */
  async turnTo(place) {
    const { table, frames } = this;
    const frame = frames[place];
    const onward = place > 0 && place === this.#place + 1;
    const before = frames.slice(0, place).flatMap(({ events }) => events);
    this.#pace.skip();
    const pace = (this.#pace = new Pace());
    const overtaken = () => pace !== this.#pace || this.leaving.aborted;
    this.#place = place;
    table.state = "busy";
    table.orders.withdraw();
    table.stage.map.setPointer(null);
    if (!onward) table.stage.hush();
    const rest = onward ? await pace.perform(table, before, frame.events, Boolean(frames[place - 1].next?.yours)) : 0;
    if (overtaken()) return;
    table.show(frame.view);
    table.log.set([...before, ...frame.events]);
    this.#speak();
    this.#cue(frame);
    if (this.#stopsAt(place)) return void (table.state = "ready");
    await pace.dwell(Math.max(rest, BEAT_MS));
    if (!overtaken()) await this.turnTo(place + 1);
  }

  /** @param {number} place A frame waits if it has new words to read, or a move for the learner. */
  #stopsAt(place) {
    const { say, next } = this.frames[place];
    return (
      place === this.frames.length - 1 || Boolean(next?.yours) || Boolean(say && say !== this.frames[place - 1]?.say)
    );
  }

  #next() {
    if (this.#place + 1 < this.frames.length) this.turnTo(this.#place + 1);
    else if (this.chapter + 1 < this.course.chapters.length) this.#open(this.chapter + 1);
    else location.hash = `#/games/${api.unpinned(this.table.game)}`;
  }

  #back() {
    const place = this.frames.findLastIndex((_, earlier) => earlier < this.#place && this.#stopsAt(earlier));
    if (place >= 0) this.turnTo(place);
    else if (this.chapter > 0) this.#open(this.chapter - 1);
  }

  /** @param {number} chapter */
  #open(chapter) {
    location.hash = `${this.address}/${chapter + 1}`;
  }

  #speak() {
    const { frames, course, chapter, table } = this;
    const words = frames.slice(0, this.#place + 1).findLast(({ say }) => say)?.say ?? "";
    const titles = course.chapters.map(({ title }, place) => h("option", { selected: place === chapter }, title));
    const chapters = h(
      "select",
      { "aria-label": "Chapter", "data-key": "chapter", onchange: () => this.#open(chapters.selectedIndex) },
      titles,
    );
    const yours = frames[this.#place].next?.yours;
    const ending = chapter + 1 < course.chapters.length ? "Next chapter" : "Finish, and choose a scenario";
    const onward = this.#place + 1 === frames.length ? ending : yours ? "Do it for me" : "Next";
    const first = chapter === 0 && this.#place === 0;
    const progress = h("progress", {
      max: frames.length,
      value: this.#place + 1,
      "aria-label": "Progress through the chapter",
    });
    if (this.#words.dataset.said !== words) fill(this.#words, prose(forThisScreen(words))).dataset.said = words;
    const controls = [
      h(
        "button",
        { class: "repeats", "data-key": "back", disabled: first, onclick: () => this.#back() },
        icon("back"),
        "Back",
      ),
      h(
        "button",
        { class: yours ? "repeats" : "repeats primary", "data-key": "next", onclick: () => this.#next() },
        onward,
        icon("forward"),
      ),
    ];
    keepingFocus(table.lead, () => {
      fill(this.#head, h("p", { class: "kicker" }, course.title), chapters, progress);
      fill(this.#controls, controls);
    });
    Object.assign(this.#card.dataset, { chapter, frame: this.#place });
    if (!this.#card.isConnected) fill(table.lead, this.#card);
  }

  #head = h("header");
  #words = h("div", { class: "say", "aria-live": "polite" });
  #controls = h("div", { class: "row spread" });
  #card = h("section", { class: "lesson", "aria-label": "Lesson" }, this.#head, this.#words, this.#controls);

  /** @param {Frame} frame */
  #cue({ view, next }) {
    const { orders, stage } = this.table;
    const option = view.prompt?.options.find(({ action }) => action === next?.action);
    if (!view.prompt || !next?.yours || !option) return this.#watch(view, next);
    const hex = orders.hexOf(option);
    const wanted = `The lesson goes on with: ${option.label}. ${hex ? "Follow the pointer." : "Click its button."}`;
    orders.ask(view.prompt, {
      only: next.action,
      play: () => this.#next(),
      preview: async (action) => (action === next.action ? next.preview : null),
      whyNot: async () => ({ text: wanted }),
    });
    if (!hex) return;
    if (!stage.map.closeIn([hex])) stage.map.reveal([hex]);
    stage.map.setPointer(option.piece ? { piece: option.piece } : { hex });
  }

  /**
   * @param {Frame["view"]} view
   * @param {Cue | null} next
   */
  #watch(view, next) {
    const preview = next?.preview ?? view.prompt?.preview;
    const { orders, stage } = this.table;
    if (!preview?.odds?.length) return orders.tell();
    orders.tell(
      h("p", { class: "asked" }, view.prompt && `${seatTitle(view, view.seat)}: `, sentence(preview.title)),
      previewCard(preview),
    );
    stage.map.setPreview(preview);
  }
}
