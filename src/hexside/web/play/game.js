/** A game in play: whose seat the table shows, and the buttons that are about the game as a whole. */

import * as api from "../api.js";
import { CALL, notify, waitsFor } from "../club/calls.js";
import { openInvitations } from "../club/invitations.js";
import { requestCards } from "../club/requests.js";
import { Talk } from "../club/talk.js";
import { fill, h, keepingFocus } from "../dom.js";
import { recall, remember } from "../memory.js";
import { openPaper } from "../papers/paper.js";
import { emblem, icon, iconButton } from "../parts/icons.js";
import { item, menu } from "../parts/menu.js";
import { complain, messageOf } from "../parts/toast.js";
import { Table } from "../table/table.js";
import { deskCard, sittingInStrip } from "../umpire/desk.js";
import { sentence } from "../words.js";
import { Company, UMPIRE, isPerson } from "./company.js";
import { gameMenu } from "./game-menu.js";
import { handOverScreen } from "./hand-over.js";
import { openResult, verdict } from "./result.js";
import { Sitting } from "./sitting.js";
import { anyChair, keyOf, tokensFor } from "./tickets.js";

/** @import { Host } from "./sitting.js" */
/** @import { Drawing, Page, Seat, Update, View } from "../types.js" */

/** @type {Page} */
export async function gamePage(root, [id], leaving) {
  const company = await gather(id);
  const drawing = await api.board(api.pinned(company.view));
  if (leaving.aborted) return;
  const game = new Game(root, company, drawing, leaving);
  await game.begin();
  if (recall(keyOf(id, "inviting"), false, "window")) game.invite().catch(complain);
  remember(keyOf(id, "inviting"), false, "window");
}

/** @param {string} id */
async function gather(id) {
  const { view } = await anyChair(id);
  // Another browser may have taken some of the seats since this one last looked.
  return new Company(id, await tokensFor(id, !view.local), view);
}

class Game {
  /** @type {Sitting | null} */
  #sitting = null;
  /** @type {Map<string, {table: Table, talk: Talk}>} People with secrets have a table each. One is in the page. */
  #tables = new Map();
  #called = false;
  /** The player has asked to look at their own table a while longer. */
  #lingering = false;
  #resultShown = false;
  #noticesShown = false;
  #undo = h("button", { class: "labelled", onclick: () => this.#sitting?.undo() }, icon("undo"), h("span", {}, "Undo"));
  #hint = h(
    "button",
    { class: "labelled", title: "What the computer would do now", onclick: () => this.#sitting?.askForHint() },
    icon("bulb"),
    h("span", {}, "Hint"),
  );
  #papers = menu(h("button", { class: "labelled" }, icon("paper"), h("span", {}, "Papers")), () => this.#paperList());
  #tools = [
    this.#papers,
    this.#hint,
    this.#undo,
    h(
      "button",
      { class: "labelled spare", onclick: () => this.#sitting?.toggleReplay() },
      icon("replay"),
      h("span", {}, "Replay"),
    ),
    menu(
      iconButton("menu", "Game menu", () => {}),
      () =>
        gameMenu(this.company, this.#sitting?.chair, {
          look: (seat) => this.#sit(seat),
          pass: (seat) => this.#pass(seat),
          replay: () => this.#sitting?.toggleReplay(),
          invite: () => this.invite(),
          away: (change) => this.#beginAgain(change),
        }),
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
    const { due, present, secretive, tokens } = this.company;
    const seat = due[0] ?? present[0];
    if (seat && secretive && !this.view.result) return this.#handOver(seat, null);
    return this.#sit(seat?.id ?? Object.keys(tokens)[0]);
  }

  /** @param {() => Promise<void>} [change] To be made while no seat is taken. */
  async #beginAgain(change) {
    this.#stand();
    await change?.().catch(complain);
    const company = await gather(this.company.id);
    if (this.leaving.aborted) return;
    this.#stand();
    fill(this.root, h("p", { class: "loading", role: "status" }, "Setting up…"));
    this.company = company;
    await this.begin();
  }

  async invite() {
    await openInvitations(this.company);
    await this.#review();
  }

  /** Sits down again if this screen's seats are no longer the same. */
  async #review() {
    const tokens = await tokensFor(this.company.id, true);
    if (!this.leaving.aborted && JSON.stringify(tokens) !== JSON.stringify(this.company.tokens)) await this.#beginAgain();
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
    const token = (await tokensFor(id))[holder] ?? "";
    if (this.leaving.aborted || this.#sitting) return;
    const { table, talk } = this.#tableFor(secretive || holder === UMPIRE.id ? holder : "");
    const present = table.element.isConnected;
    if (!present) {
      fill(table.tools, this.#tools);
      fill(this.root, table.element);
    }
    fill(table.post);
    /** @type {Host} */
    const host = {
      changed: (view) => this.#changed(view, table),
      heard: (update, first) => this.#heard(update, first, table, talk),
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
    const [scenario, { local }] = [api.pinned(this.view), this.view];
    const known = this.#tables.get(`${owner}/${local}`);
    if (known) return known;
    const talk = new Talk();
    const table = new Table(scenario, this.drawing, this.leaving, { panes: local ? [] : [talk.pane] });
    fill(table.club, talk.announcements, h("div"));
    this.#tables.set(`${owner}/${local}`, { table, talk });
    for (const key of ["u", "control+z"]) table.keys.set(key, () => this.#sitting?.undo());
    table.keys.set("escape", () => {
      return table.stage.dismiss() || this.#sitting?.hint.close() || this.#sitting?.closeReplay() || table.orders.back();
    });
    table.keys.set("h", () => this.#sitting?.askForHint());
    table.keys.set("f", () => this.#sitting?.pace.skip());
    return { table, talk };
  }

  /**
   * @param {Seat} seat
   * @param {string | null} from
   */
  #handOver(seat, from) {
    this.#stand();
    for (const dialog of document.querySelectorAll("dialog:not(.links)")) dialog.remove();
    document.getElementById("toasts")?.replaceChildren();
    const { company } = this;
    const { due, present } = company;
    const others = present.filter((each) => due.includes(each) || each === UMPIRE);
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
      invite: company.hosting ? () => this.invite().catch(complain) : null,
    });
    fill(this.root, screen);
    // The heading, not the button: a key that was meant for the last prompt must not lift the curtain.
    screen.querySelector("h1")?.focus();
  }

  /**
   * @param {Update} update
   * @param {boolean} first
   * @param {Table} table
   * @param {Talk} talk
   */
  #heard({ view, talk: remarks }, first, table, talk) {
    const { company } = this;
    const chair = this.#sitting?.chair;
    if (view.local !== this.view.local) return void this.#beginAgain().catch((error) => this.#over(error, table));
    if (remarks.some(({ seat }) => !seat)) this.#review().catch(() => {});
    if (chair) talk.hear(chair, view, remarks, first);
    const requests = h("div", {}, requestCards(view, company));
    if (!requests.isEqualNode(table.club.lastChild)) table.club.lastChild?.replaceWith(requests);
    const seats = Object.keys(company.tokens).filter((seat) => isPerson(view, seat));
    const called = !view.local && waitsFor(view, seats);
    if (called && !this.#called) notify(company.id, view);
    this.#called = called;
    table.call(called ? CALL : "");
  }

  /**
   * @param {View} view
   * @param {Table} table
   */
  #changed(view, table) {
    this.company.view = view;
    this.#papers.hidden = Object.keys(view.papers).length === 0;
    this.#post(view, table);
    this.#undo.hidden = !view.seats.some(({ id }) => id === view.seat);
    this.#hint.hidden = !isPerson(view, view.seat) || Boolean(view.result);
    this.#hint.classList.toggle("idle", !view.prompt);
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
    // This screen may hold other seats than the one that it has lost.
    if (error instanceof api.Refused && error.status === 401) this.#beginAgain().catch(() => this.#over(error, table));
    else this.#over(error, table);
  }

  /**
   * @param {Error} error
   * @param {Table} table
   */
  #over(error, table) {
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
}
