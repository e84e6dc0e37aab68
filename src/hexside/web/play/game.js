/** A game in play: whose seat the table shows, and the buttons that are about the game as a whole. */

import * as api from "../api.js";
import { fill, h, keepingFocus } from "../dom.js";
import { openBriefing } from "../lobby/briefing.js";
import { openPaper } from "../papers/paper.js";
import { openDialog } from "../parts/dialog.js";
import { emblem, icon, iconButton } from "../parts/icons.js";
import { menu } from "../parts/menu.js";
import { seatingForm } from "../parts/seating.js";
import { complain, messageOf } from "../parts/toast.js";
import { openRules } from "../rules/rules.js";
import { openHelp } from "../table/help.js";
import { Table } from "../table/table.js";
import { deskCard, sittingInStrip } from "../umpire/desk.js";
import { sentence } from "../words.js";
import { Company, UMPIRE } from "./company.js";
import { handOverScreen } from "./hand-over.js";
import { openLinks } from "./invitations.js";
import { speedControl } from "./pace.js";
import { openResult, verdict } from "./result.js";
import { isPerson, Sitting } from "./sitting.js";
import { anyChair, exportSave, keepPass, LAPSED, tokensFor } from "./tickets.js";

/** @import { Host } from "./sitting.js" */
/** @import { Drawing, Page, Seat, View } from "../types.js" */

/** @type {Page} */
export async function gamePage(root, [id], leaving) {
  const { view } = await anyChair(id);
  const drawing = await api.board(view.scenario);
  const company = new Company(id, await tokensFor(id), view);
  if (!leaving.aborted) await new Game(root, company, drawing, leaving).begin();
}

/**
 * Where a seat's link leads.
 * @type {Page}
 */
export async function seatPage(root, [id, token], leaving) {
  if (!token) throw new Error("This is only part of a seat's link. Open the whole link again.");
  const { seat } = await new api.Chair(id, "", token).view().catch((error) => {
    throw error instanceof api.Refused && error.status === 401 ? new Error(LAPSED) : error;
  });
  if (leaving.aborted) return;
  keepPass(id, seat, token);
  history.replaceState(null, "", `#/game/${id}`);
  await gamePage(root, [id], leaving);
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
  #papers = menu(h("button", { class: "labelled" }, icon("paper"), h("span", {}, "Papers")), () => this.#paperList());
  #tools = [
    this.#papers,
    this.#undo,
    h(
      "button",
      { class: "labelled spare", onclick: () => this.#sitting?.toggleReplay() },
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
   * @param {Company} company
   * @param {Drawing} drawing
   * @param {AbortSignal} leaving
   */
  constructor(root, company, drawing, leaving) {
    this.root = root;
    this.company = company;
    this.drawing = drawing;
    this.leaving = leaving;
    leaving.addEventListener("abort", () => this.#stand());
  }

  get view() {
    return this.company.view;
  }

  begin() {
    const { due, present, invited, secretive, tokens } = this.company;
    const seat = due[0] ?? present[0] ?? invited[0];
    if (seat && secretive && !this.view.result) return this.#handOver(seat, null);
    return this.#sit(seat?.id ?? Object.keys(tokens)[0]);
  }

  async #beginAgain() {
    this.#stand();
    fill(this.root, h("p", { class: "loading", role: "status" }, "Setting up…"));
    this.company.view = (await anyChair(this.company.id)).view;
    if (!this.leaving.aborted) await this.begin();
  }

  #stand() {
    this.#sitting?.leave();
    this.#sitting = null;
    this.#papers.hidden = true;
  }

  /**
   * @param {string} seat
   * @param {string} [holder] The umpire, to sit in for that seat.
   */
  async #sit(seat, holder = seat) {
    this.#stand();
    const { id, secretive } = this.company;
    const token = (await tokensFor(id))[holder];
    if (this.leaving.aborted || this.#sitting) return;
    const table = this.#tableFor(secretive || holder === UMPIRE.id ? holder : "");
    const present = table.element.isConnected;
    if (!present) {
      fill(table.tools, this.#tools);
      fill(this.root, table.element);
    }
    fill(table.post);
    /** @type {Host} */
    const host = {
      changed: (view) => this.#changed(view, table),
      settled: (view) => this.#settled(view, table),
      ended: (error) => this.#ended(error, table),
    };
    this.#sitting = new Sitting(new api.Chair(id, seat, token, holder), table, host, present);
  }

  /** @param {string} seat One that a player has asked for, and that is not to be left until it has had a question. */
  #visit(seat) {
    this.#lingering = true;
    this.#sit(seat).catch(complain);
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
    const { company } = this;
    const { due, present, invited } = company;
    const others = present.length > 0 ? present.filter((each) => due.includes(each) || each === UMPIRE) : invited;
    const screen = handOverScreen(this.view, seat, {
      sit: ({ id }) => this.#visit(id),
      others: others.filter(({ id }) => id !== seat.id && id !== from),
      stay: from ? () => this.#visit(from) : null,
      alone:
        present.length > 1
          ? () => {
              company.alone = true;
              this.#visit(seat.id);
            }
          : null,
      links: () => this.#links(),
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
    this.company.view = view;
    this.#papers.hidden = Object.keys(view.papers).length === 0;
    this.#post(view, table);
    this.#undo.hidden = view.seat === UMPIRE.id;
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
  #post(view, table) {
    const chair = this.#sitting?.chair;
    if (chair?.holder !== UMPIRE.id) return;
    /** @param {string} seat */
    const sit = (seat) => this.#sit(seat, UMPIRE.id).catch(complain);
    const card = chair.as ? sittingInStrip(view, () => sit(UMPIRE.id)) : deskCard(view, chair, sit);
    // Drawn again, a button would slip from under a click.
    if (!card.isEqualNode(table.post.firstChild)) keepingFocus(table.post, () => fill(table.post, card));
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
    // The umpire can take the last entry back.
    this.#resultShown = false;
    if (this.#sitting?.chair.as) return false;
    const { due, players, secretive } = this.company;
    const umpiring = view.seat === UMPIRE.id;
    const seated = umpiring || isPerson(view, view.seat);
    if (seated && view.waiting.includes(view.seat)) return (this.#lingering = false);
    const next = due[0] ?? (seated ? undefined : players[0]);
    if (!next && umpiring && view.waiting.every((seat) => isPerson(view, seat))) table.orders.tell();
    else if (!next) return false;
    else if (!this.#lingering && !umpiring) this.#pass(next);
    else {
      const words = h("p", { class: "asked" }, emblem(next.side), `${next.title} to play.`);
      const label = secretive ? "Hand over" : "Go to that seat";
      table.orders.tell(words, h("button", { class: "primary", onclick: () => this.#pass(next) }, label));
    }
    return true;
  }

  /** @param {Seat} seat */
  #pass(seat) {
    if (this.company.secretive) this.#handOver(seat, this.#sitting?.chair.holder ?? null);
    else this.#visit(seat.id);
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

  #paperList() {
    const { view } = this;
    const chair = this.#sitting?.chair;
    return Object.entries(view.papers).map(
      ([id, title]) => chair && item(title, () => openPaper(view, title, chair.paper(id))),
    );
  }

  #menu() {
    const { scenario, seats, result } = this.view;
    const { present, invited, guest, secretive, tokens } = this.company;
    const chair = this.#sitting?.chair;
    /** @param {Seat} seat */
    const other = ({ id }) => id !== chair?.holder && id in tokens;
    const open = invited.length === 0 || result;
    // A local game's save, like its seating, lays every seat open.
    const trusted = !guest || UMPIRE.id in tokens;
    return [
      item("Briefing", () => openBriefing(scenario)),
      item("Rules", () => openRules(api.gameOf(scenario)), "spare"),
      item("Replay", () => this.#sitting?.toggleReplay(), "spare"),
      item("How to use the table", openHelp, "spare"),
      open
        ? [...seats, UMPIRE].filter(other).map(({ id, title }) => item(`Look as ${title}`, () => this.#sit(id)))
        : present
            .filter(other)
            .map((seat) => item(`${secretive ? "Hand over" : "Go"} to ${seat.title}`, () => this.#pass(seat))),
      !guest && invited.length > 0 && item("Links to the seats…", () => this.#links()),
      trusted && chair && item("Change or swap seats…", () => this.#reseat(chair)),
      (trusted || result) && chair && item("Export a save file", () => exportSave(chair, scenario)),
      h("a", { class: "button line", href: "#/" }, "Leave for the lobby"),
      speedControl(),
    ];
  }

  #links() {
    openLinks(this.company, () => this.leaving.aborted || this.#beginAgain().catch(() => location.reload()));
  }

  /** @param {api.Chair} chair */
  async #reseat(chair) {
    const { agents } = await api.catalogue();
    const seating = seatingForm(this.view.seats, agents, this.company.alone);
    /** @param {SubmitEvent} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      const { players, alone } = seating.read();
      try {
        await chair.seatPlayers(players);
        this.company.alone = alone;
        dialog.close();
        await this.#beginAgain();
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

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [kind] `spare` is for what the top bar has, where there is room.
 */
function item(label, act, kind = "") {
  return h("button", { class: `line ${kind}`, onclick: () => Promise.resolve(act()).catch(complain) }, label);
}
