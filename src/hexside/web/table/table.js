/** The table: a map, a prompt, a log and the game's panels. A live game, a lesson and a set-up all lay it alike. */

import { gameOf, unpinned } from "../api.js";
import { fill, h, isTyping } from "../dom.js";
import { terrainKey } from "../map/terrain-key.js";
import { recall, remember } from "../memory.js";
import { emblem, icon, iconButton } from "../parts/icons.js";
import { tabs } from "../parts/tabs.js";
import { openRules } from "../rules/rules.js";
import { meetSides } from "../sides.js";
import { seatTitle } from "../words.js";
import { Forces } from "./forces.js";
import { openHelp } from "./help.js";
import { Log } from "./log.js";
import { Orders } from "./orders.js";
import { glance, panel } from "./panels.js";
import { searchBox } from "./search.js";
import { Stage } from "./stage.js";

/** @import { Pane } from "../parts/tabs.js" */
/** @import { Drawing, View } from "../types.js" */

const LONG_TITLE = 14;
const ROOM_FOR_TWO_DOCKS = matchMedia("(min-width: 1280px)");
const PHONE = matchMedia("(max-width: 620px), (max-height: 500px) and (max-width: 1279px)");

export class Table {
  /** @type {View | null} */
  view = null;
  /** The page's own buttons, in the top bar. */
  tools = h("div", { class: "tools" });
  /** The page's own words, above the prompt. */
  lead = h("div", { class: "lead" });
  /** Between those and the prompt. */
  hint = h("div", { class: "lead" });
  /** Above those, the umpire's place. */
  post = h("div", { class: "post" });
  /** Above everything, what the other players ask and what all of them are told. */
  club = h("div", { class: "club" });
  /** Above the log. */
  recap = h("div", { class: "recap-place" });

  #call = "";
  #title = h("h1");
  #clock = h("div", { class: "clock" });
  #seat = h("div", { class: "seat" });
  #panels = h("div", { class: "pane panels" });
  #key = h("div", { class: "pane key" });
  #left = h("aside", { class: "dock left", "aria-label": "The state of the game" });
  #lower = h("div", { class: "lower" });
  #glance = h("div", { class: "glance" });
  /** @type {Drawing | null} The map that the terrain key is for. */
  #keyed = null;
  #grip = iconButton("up", "Hide the map", () => this.#spread(!this.element.hasAttribute("data-spread")));

  /**
   * @param {string} scenario
   * @param {Drawing} drawing
   * @param {AbortSignal} leaving
   * @param {{log?: boolean, panes?: Pane[]}} [wanted] A set-up that is only studied has no log. Panes go beside it.
   */
  constructor(scenario, drawing, leaving, { log = true, panes = [] } = {}) {
    this.game = gameOf(scenario);
    this.stage = new Stage(scenario, drawing);
    this.orders = new Orders(this.stage, this.game);
    this.log = new Log(this.game, this.stage);
    this.forces = new Forces(this.stage);
    this.search = searchBox(this.stage);
    const upper = h("div", { class: "upper" }, this.club, this.post, this.lead, this.hint, this.orders.prompt.element);
    const right = h("aside", { class: "dock right", "aria-label": "Your orders and the log" });
    const middle = h("main", { class: "middle" }, this.stage.element);
    this.element = h("div", { class: "table" }, this.#bar(), this.#left, middle, right);

    const logPane = { title: "Log", body: h("div", { class: "pane log-pane" }, this.recap, this.log.element) };
    const logs = log ? [{ ...logPane, opened: () => this.log.toEnd() }, ...panes] : [];
    const others = [
      { title: "Status", body: this.#panels },
      { title: "Forces", body: this.forces.element, opened: () => this.forces.draw() },
      { title: "Terrain", body: this.#key, opened: () => this.#drawKey() },
    ];
    const fold = iconButton("back", "", () => {
      remember("folded", !recall("folded", false));
      arrange();
    });
    fold.classList.add("fold");
    middle.append(fold);
    const arrange = () => {
      const wide = ROOM_FOR_TWO_DOCKS.matches && !recall("folded", false);
      fill(fold, icon(wide ? "back" : "forward"));
      fold.title = fold.ariaLabel = wide ? "Give this room to the map" : "Put the panels back on the left";
      fill(this.#left, wide && tabs("The state of the game", others));
      const first = PHONE.matches
        ? [{ title: "Play", body: h("div", { class: "pane play-pane" }, upper) }, ...logs]
        : logs;
      const record = (log || !wide) && tabs("The record", wide ? first : [...first, ...others]);
      fill(this.#lower, !wide && !PHONE.matches && this.#glance, record);
      fill(right, PHONE.matches ? this.#grip : upper, this.#lower);
    };
    arrange();
    for (const size of [ROOM_FOR_TWO_DOCKS, PHONE]) size.addEventListener("change", arrange, { signal: leaving });
    this.#grip.classList.add("grip", "repeats");
    this.orders.prompt.onAsk = ({ form }) => {
      this.showPrompt();
      this.#spread(Boolean(form));
    };
    document.addEventListener("keydown", (event) => this.#shortcut(event), { signal: leaving });
  }

  /** On a phone, another tab may be covering it. */
  showPrompt() {
    if (PHONE.matches) /** @type {HTMLElement} */ (this.#lower.querySelector("[role=tab]")).click();
  }

  /** @type {Map<string, () => unknown>} Single keys, in lower case. A page may add its own. */
  keys = new Map([
    ["escape", () => this.stage.dismiss() || this.orders.back()],
    ["/", () => this.search.open()],
    ["?", () => openHelp()],
    ["m", () => this.stage.focus()],
    ["c", () => this.orders.prompt.focusChoices()],
    ["r", () => openRules(this.game, this.view?.prompt?.rule ?? undefined)],
    ["v", () => this.stage.shade()],
    ["l", () => this.stage.sight.toggle()],
  ]);

  /** @param {View} view Gives it back once it can be shown. */
  prepared = async (view) => {
    await this.stage.prepare(view);
    return view;
  };

  /** @param {View} view Its scene. The prompt is the business of `orders`. */
  show(view) {
    this.view = view;
    meetSides(Object.keys(view.sides));
    this.element.dataset.seat = view.seat;
    this.call(this.#call);
    fill(this.#title, view.title).classList.toggle("long", view.title.length > LONG_TITLE);
    const seat = view.seat !== "spectator" && seatTitle(view, view.seat);
    fill(this.#clock, h("b", {}, view.heading), h("span", {}, seat && h("i", {}, seat), view.phase));
    fill(this.#seat, seat && [emblem(view.side), seat]);
    this.stage.show(view);
    if (!this.#key.hidden) this.#drawKey();
    this.forces.show(view);
    this.log.sides = view.sides;
    fill(this.#glance, glance(view.panels));
    const panels = view.panels.map((each) => panel(each, this.game, (hex) => this.stage.goTo(hex)));
    fill(this.#panels, panels.length > 0 ? panels : h("p", { class: "empty" }, "Nothing to report."));
  }

  /** @param {string} call Words to put first in the tab's title. */
  call(call) {
    this.#call = call;
    document.title = [call, this.view?.title, "Hexside"].filter(Boolean).join(" · ");
  }

  /** @param {"ready" | "busy" | "waiting" | "offline" | "replay" | "over"} state */
  set state(state) {
    this.element.dataset.state = state;
  }

  #bar() {
    const rules = h(
      "button",
      { class: "labelled spare", onclick: () => openRules(this.game) },
      icon("book"),
      h("span", {}, "Rules"),
    );
    const help = iconButton("help", "How to use the table", openHelp);
    help.classList.add("spare");
    return h(
      "header",
      { class: "bar" },
      h(
        "a",
        { class: "button square home", href: `#/games/${unpinned(this.game)}`, title: "Lobby", "aria-label": "Lobby" },
        icon("back"),
      ),
      this.#title,
      this.#clock,
      this.#seat,
      this.search.element,
      rules,
      this.tools,
      help,
    );
  }

  /** @param {boolean} spread On a phone, whether the dock takes the map's place as well as its own. */
  #spread(spread) {
    this.element.toggleAttribute("data-spread", spread);
    this.#grip.title = this.#grip.ariaLabel = spread ? "Show the map" : "Hide the map";
  }

  #drawKey() {
    const { drawing } = this.stage;
    if (drawing === this.#keyed) return;
    this.#keyed = drawing;
    const { metres, credit } = drawing.about;
    const notes = [metres ? `A hex is ${metres.toLocaleString("en")} metres across.` : "", credit ?? ""];
    fill(
      this.#key,
      terrainKey(drawing),
      notes.map((note) => note && h("p", { class: "empty" }, note)),
    );
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    if (!this.element.isConnected || event.defaultPrevented || event.repeat || event.altKey || isTyping(event)) return;
    const key = event.key.toLowerCase();
    const act = this.keys.get(event.ctrlKey || event.metaKey ? `control+${key}` : key);
    if (!act) return;
    event.preventDefault();
    act();
  }
}
