/** A scenario's page: its map, its briefing, and the form that starts a game. */

import * as api from "../api.js";
import { startGame } from "../club/founding.js";
import { nameField } from "../club/people.js";
import { fill, h } from "../dom.js";
import { wayBack } from "../editor/way-back.js";
import { check, faultLine, field, submitting } from "../parts/form.js";
import { prose } from "../parts/prose.js";
import { USUAL_AGENT, seatingForm } from "../parts/seating.js";
import { messageOf } from "../parts/toast.js";
import { titled } from "../words.js";
import { keyForm } from "./key.js";
import { masthead } from "./masthead.js";
import { packNote } from "./shelf.js";
import { thumbnail } from "./thumbnail.js";

/** @import { Agent, Choice, Page, Scenario, Seat, Setting } from "../types.js" */

/** @type {Page} */
export async function scenarioPage(root, path) {
  const [{ game, scenario }, { agents }, { hosting }] = await Promise.all([
    api.findScenario(path.join("/")),
    api.catalogue(),
    api.about(),
  ]);
  const briefing = scenario.briefing || "This scenario has no briefing.";
  const start = () => startForm(scenario, agents, !game.secrets);
  const study = `#/study/${scenario.id}`;
  const setUpOnly = h(
    "div",
    { class: "muster paper" },
    h("p", {}, h("span", { class: "tag" }, "set-up only")),
    h("p", {}, "This scenario cannot be played. You can study its map, its opening position and its order of battle."),
    h("a", { class: "button primary large", href: study }, "Study the set-up"),
  );
  document.title = `${scenario.title} · Hexside`;
  root.replaceChildren(
    masthead(
      wayBack(scenario.id),
      h("a", { class: "button", href: `#/rules/${game.id}` }, "Rules"),
      h("a", { class: "button", href: `#/games/${game.id}` }, "All scenarios"),
    ),
    h(
      "main",
      { class: "scenario" },
      h(
        "header",
        {},
        h("p", { class: "kicker" }, game.title),
        h("h1", {}, scenario.title),
        h("p", { class: "summary" }, scenario.summary),
        packNote(game.packs),
      ),
      !scenario.playable ? setUpOnly : hosting ? start() : keyForm(start),
      h(
        "a",
        { class: "chart-link", href: study },
        thumbnail(scenario.id),
        h("span", { class: "button" }, "Study the map"),
      ),
      h("section", { class: "briefing paper" }, h("h2", { class: "kicker" }, "Briefing"), prose(briefing)),
    ),
  );
}

/**
 * @param {Scenario} scenario
 * @param {Agent[]} agents
 * @param {boolean} open Whether the game has no secrets.
 */
function startForm(scenario, agents, open) {
  const computer = (agents.find(({ id }) => id === USUAL_AGENT) ?? agents[0])?.id;
  const seats = scenario.seats.map((seat, place) => ({ ...seat, player: place === 0 ? "person" : computer }));
  const name = nameField();
  let seating = seatingForm(seats, agents, open, name.element);
  let seated = Promise.resolve();
  const options = Object.entries(scenario.options).map(([name, choice]) => ({ name, ...optionField(choice) }));
  const chosen = () => Object.fromEntries(options.map(({ name, read }) => [name, read()]));
  const umpire = optionField({
    title: "With an umpire",
    help: "A further person, who sees everything, may act for a seat, and can put a mistake right.",
    default: false,
  });
  const dice = h(
    "select",
    {},
    h("option", { value: "seeded" }, "Rolled for you"),
    h("option", { value: "typed" }, "Your own, typed in"),
  );
  const start = h("button", { class: "primary large" }, "Start the game");
  const fault = faultLine();

  /** Some options add seats. Those that stay keep their players, and a new one is played as its side's last is. */
  async function reseat() {
    const wanted = await api.seats(scenario.id, chosen());
    const { players, alone } = seating.read();
    if (String(wanted.map(({ id }) => id)) === String(Object.keys(players))) return;
    /** @param {Seat} seat */
    const like = ({ side }) => players[wanted.findLast((each) => each.side === side && each.id in players)?.id ?? ""];
    const before = seating.element;
    seating = seatingForm(
      wanted.map((seat) => ({ ...seat, player: players[seat.id] ?? like(seat) ?? computer })),
      agents,
      alone,
      name.element,
    );
    before.replaceWith(seating.element);
  }

  function onchange() {
    fill(fault);
    form.ariaBusy = "true";
    const latest = (seated = seated.then(reseat).catch((error) => void fill(fault, messageOf(error))));
    latest.then(() => (form.ariaBusy = String(latest !== seated)));
  }

  const onsubmit = submitting(start, fault, async () => {
    await seated;
    const { players, alone } = seating.read();
    const order = { scenario: scenario.id, options: chosen(), players, dice: dice.value };
    await startGame({ ...order, umpire: umpire.read() === true }, alone, name.read());
  });

  const form = h(
    "form",
    { class: "muster paper", onsubmit },
    seating.element,
    h(
      "fieldset",
      { onchange },
      h("legend", {}, "Options"),
      field("Dice", dice),
      options.map(({ element }) => element),
      umpire.element,
    ),
    h("footer", {}, fault, start),
  );
  return form;
}

/**
 * @param {Choice} choice
 * @returns {{element: HTMLElement, read: () => Setting}}
 */
function optionField({ title, help, default: usual, choices }) {
  const note = help && h("small", {}, help);
  if (typeof usual === "boolean") {
    const box = h("input", { type: "checkbox", checked: usual });
    return { element: check(box, title, note), read: () => box.checked };
  }
  const values = choices ?? [usual];
  const select = h(
    "select",
    {},
    values.map((value) => h("option", { selected: value === usual }, titled(String(value)))),
  );
  return {
    element: field(title, select, note),
    read: () => values[select.selectedIndex],
  };
}
