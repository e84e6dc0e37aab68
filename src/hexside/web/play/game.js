/** A game in play: whose seat the table shows, and the buttons that are about the game as a whole. */

import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { openBriefing } from "../lobby/briefing.js";
import { recall, remember } from "../memory.js";
import { openDialog } from "../parts/dialog.js";
import { emblem, icon, iconButton } from "../parts/icons.js";
import { menu } from "../parts/menu.js";
import { seatingForm } from "../parts/seating.js";
import { complain, messageOf } from "../parts/toast.js";
import { Table } from "../table/table.js";
import { sentence } from "../words.js";
import { handOverScreen } from "./hand-over.js";
import { speedControl } from "./pace.js";
import { openResult, verdict } from "./result.js";
import { isPerson, Sitting } from "./sitting.js";
import { anyChair, exportSave, keyOf, tokensFor } from "./tickets.js";

/** @import { Host } from "./sitting.js" */
/** @import { Drawing, Page, Seat, View } from "../types.js" */

/** @type {Page} */
export async function gamePage(root, [id], leaving) {
  const { view } = await anyChair(id);
  const drawing = await api.board(view.scenario);
  if (!leaving.aborted) await new Game(root, id, view, drawing, leaving).begin();
}

class Game {
  /** @type {Sitting | null} */
  #sitting = null;
  /** @type {Map<string, Table>} People who hide things from each other have a table each. Only one is in the page. */
  #tables = new Map();
  /** The player has asked to look at their own table a while longer. */
  #lingering = false;
  #resultShown = false;
  #noticesShown = false;
  #undo = h("button", { class: "labelled", onclick: () => this.#sitting?.undo() }, icon("undo"), h("span", {}, "Undo"));
  #tools = [
    this.#undo,
    h(
      "button",
      { class: "labelled", onclick: () => this.#sitting?.toggleReplay() },
      icon("replay"),
      h("span", {}, "Replay"),
    ),
    menu(
      iconButton("menu", "Game menu", () => {}),
      () => this.#menu(),
    ),
  ];

  /**
   * @param {HTMLElement} root
   * @param {string} id
   * @param {View} view The latest from any seat. Only what all seats know is read from it.
   * @param {Drawing} drawing
   * @param {AbortSignal} leaving
   */
  constructor(root, id, view, drawing, leaving) {
    this.root = root;
    this.id = id;
    this.view = view;
    this.drawing = drawing;
    this.leaving = leaving;
    leaving.addEventListener("abort", () => this.#stand());
  }

  begin() {
    const seat = this.#due ?? this.#people[0] ?? this.view.seats[0];
    return this.#secretive && !this.view.result ? this.#handOver(seat, null) : this.#sit(seat.id);
  }

  get #people() {
    return this.view.seats.filter(({ id }) => isPerson(this.view, id));
  }

  /** The first person who must decide. */
  get #due() {
    return this.#people.find(({ id }) => this.view.waiting.includes(id));
  }

  get #secretive() {
    return this.#people.length > 1 && !recall(keyOf(this.id, "alone"), false);
  }

  #stand() {
    this.#sitting?.leave();
    this.#sitting = null;
  }

  /** @param {string} seat */
  async #sit(seat) {
    this.#stand();
    const token = (await tokensFor(this.id))[seat];
    if (this.leaving.aborted || this.#sitting) return;
    const table = this.#tableFor(this.#secretive ? seat : "");
    const present = table.element.isConnected;
    if (!present) {
      fill(table.tools, this.#tools);
      fill(this.root, table.element);
    }
    /** @type {Host} */
    const host = {
      changed: (view) => this.#changed(view, table),
      settled: (view) => this.#settled(view, table),
      ended: (error) => this.#ended(error, table),
    };
    this.#sitting = new Sitting(new api.Chair(this.id, seat, token), table, host, present);
  }

  /** @param {string} owner */
  #tableFor(owner) {
    const table = this.#tables.get(owner) ?? new Table(this.view.scenario, this.drawing, this.leaving);
    this.#tables.set(owner, table);
    for (const key of ["u", "control+z"]) table.keys.set(key, () => this.#sitting?.undo());
    table.keys.set("escape", () => table.stage.dismiss() || this.#sitting?.closeReplay() || table.orders.back());
    table.keys.set("f", () => this.#sitting?.pace.skip());
    return table;
  }

  /**
   * @param {Seat} seat
   * @param {string | null} from
   */
  #handOver(seat, from) {
    this.#stand();
    for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
    document.getElementById("toasts")?.replaceChildren();
    /** @type {(seat: string, lingering: boolean) => void} */
    const sit = (seat, lingering) => {
      this.#lingering = lingering;
      this.#sit(seat).catch(complain);
    };
    const screen = handOverScreen(this.view.title, seat, {
      sit: () => sit(seat.id, false),
      stay: from ? () => sit(from, true) : null,
      alone: () => {
        remember(keyOf(this.id, "alone"), true);
        sit(seat.id, false);
      },
    });
    fill(this.root, screen);
    // The heading, not the button: a key that was meant for the last prompt must not lift the curtain.
    screen.querySelector("h1")?.focus();
  }

  /**
   * @param {View} view
   * @param {Table} table
   */
  #changed(view, table) {
    this.view = view;
    this.#undo.classList.toggle("idle", !view.undo.allowed);
    this.#undo.title = view.undo.allowed ? "Take back your last action" : sentence(view.undo.reason ?? "");
    if (this.#noticesShown || !view.notices?.length) return;
    this.#noticesShown = true;
    const notices = view.notices.map((notice) => h("p", {}, sentence(notice)));
    const close = iconButton("close", "Dismiss", () => fill(table.lead));
    fill(table.lead, h("div", { class: "notice", role: "status" }, h("div", {}, notices), close));
  }

  /**
   * @param {View} view
   * @param {Table} table
   */
  #settled(view, table) {
    const { result } = view;
    if (result) {
      const show = () => openResult(view, result, () => this.#sitting?.toggleReplay());
      const words = [
        h("p", { class: "asked" }, emblem(result.winner), verdict(view, result)),
        h("p", { class: "cite" }, sentence(result.reason)),
      ];
      table.orders.tell(words, h("button", { class: "primary", onclick: show }, "Show the result"));
      if (!this.#resultShown) show();
      return (this.#resultShown = true);
    }
    const seated = isPerson(view, view.seat);
    if (seated && view.prompt) return (this.#lingering = false);
    const next = this.#due ?? (seated ? undefined : this.#people[0]);
    if (!next) return false;
    const pass = () => this.#handOver(next, view.seat);
    if (!this.#secretive) this.#sit(next.id).catch(complain);
    else if (!this.#lingering) pass();
    else {
      const words = h("p", { class: "asked" }, emblem(next.side), `${next.title} to play.`);
      table.orders.tell(words, h("button", { class: "primary", onclick: pass }, "Hand over"));
    }
    return true;
  }

  /**
   * @param {Error} error
   * @param {Table} table
   */
  #ended(error, table) {
    this.#stand();
    fill(table.stage.banner);
    table.state = "over";
    table.orders.tell(
      h("p", { class: "asked" }, messageOf(error)),
      h("a", { class: "button primary", href: "#/" }, "Go to the lobby"),
    );
  }

  #menu() {
    const { scenario, seat: own, result } = this.view;
    const chair = this.#sitting?.chair;
    /** @type {(label: string, act: () => unknown) => HTMLElement} */
    const item = (label, act) =>
      h("button", { class: "line", onclick: () => Promise.resolve(act()).catch(complain) }, label);
    const others = this.#people.length === 0 || result ? this.view.seats.filter(({ id }) => id !== own) : [];
    return [
      item("Briefing", () => openBriefing(scenario)),
      item("Change or swap seats…", () => this.#reseat()),
      others.map(({ id, title }) => item(`Look as ${title}`, () => this.#sit(id))),
      chair && item("Export a save file", () => exportSave(chair, scenario)),
      h("a", { class: "button line", href: "#/" }, "Leave for the lobby"),
      speedControl(),
    ];
  }

  async #reseat() {
    const { agents } = await api.catalogue();
    const seating = seatingForm(this.view.seats, agents, recall(keyOf(this.id, "alone"), false));
    /** @param {SubmitEvent} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      const { players, alone } = seating.read();
      try {
        await this.#sitting?.chair.seatPlayers(players);
        remember(keyOf(this.id, "alone"), alone);
        dialog.close();
        this.#stand();
        this.view = (await anyChair(this.id)).view;
        await this.begin();
      } catch (error) {
        dialog.close();
        complain(error);
      }
    };
    const form = h(
      "form",
      { onsubmit },
      seating.element,
      h("div", { class: "row end" }, h("button", { class: "primary" }, "Take these seats")),
    );
    const dialog = openDialog("Seats", "question", form);
  }
}
