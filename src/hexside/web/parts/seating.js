/** Who takes each seat: the same form before a game and in the middle of one. */

import { h } from "../dom.js";
import { check, field } from "./form.js";
import { emblem } from "./icons.js";

/** @import { Agent, Seat } from "../types.js" */

/** A person in another browser, who is to be invited. */
export const BY_LINK = "link";
/** Who plays a seat that is given to the computer, until the player chooses another. */
export const USUAL_AGENT = "rookie";

/**
 * @param {Seat[]} seats Each with the player to show at first.
 * @param {Agent[]} agents
 * @param {boolean} alone Whether the people at this screen hide nothing from each other.
 * @param {HTMLElement} [naming] Asks the host's name. With it, a seat may be played by link.
 */
export function seatingForm(seats, agents, alone, naming) {
  const players = [
    { id: "person", title: naming ? "A person, here" : "A person" },
    ...(naming ? [{ id: BY_LINK, title: "A person, by link" }] : []),
    ...agents,
  ];
  const selects = seats.map((seat) =>
    h(
      "select",
      { name: `seat-${seat.id}` },
      players.map(({ id, title }) => h("option", { value: id, selected: id === seat.player }, title)),
    ),
  );
  const solo = h("input", { type: "checkbox", checked: alone });
  const soloLine = check(solo, "No hand-over screen", h("small", {}, "For one person alone, or a game with no secrets."));
  const watching = h("p", { class: "note" }, "You will watch the computer play itself.");

  function explain() {
    const people = selects.filter(({ value }) => value === "person").length;
    const byLink = selects.some(({ value }) => value === BY_LINK);
    soloLine.hidden = people < 2;
    watching.hidden = people > 0 || byLink;
    if (naming) naming.hidden = people === 0 || !byLink;
  }

  function swap() {
    const values = selects.map(({ value }) => value);
    selects.forEach((select, place) => (select.value = values.at(place - 1) ?? select.value));
  }

  explain();
  const element = h(
    "fieldset",
    { class: "seating", onchange: explain },
    h("legend", {}, "Players"),
    seats.map(({ side, title }, place) =>
      field([emblem(side), title], selects[place]),
    ),
    seats.length > 1 &&
      h(
        "button",
        { type: "button", class: "link repeats", onclick: swap },
        seats.length > 2 ? "Move everyone one seat on" : "Swap sides",
      ),
    soloLine,
    naming,
    watching,
  );
  const read = () => ({
    players: Object.fromEntries(seats.map(({ id }, place) => [id, selects[place].value])),
    alone: solo.checked,
  });
  return { element, read };
}
