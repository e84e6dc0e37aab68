/** Who takes each seat: the same form before a game and in the middle of one. */

import { h } from "../dom.js";
import { emblem } from "./icons.js";

/** @import { Agent, Seat } from "../types.js" */

/** A person in another browser, who is to be invited. */
export const BY_LINK = "link";

/**
 * @param {Seat[]} seats Each with the player to show at first.
 * @param {Agent[]} agents
 * @param {boolean} alone Whether one person plays all the people's seats.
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
  const soloLine = h(
    "label",
    { class: "check" },
    solo,
    `One person plays ${seats.length > 2 ? "these seats" : "both sides"}, with no hand-over screen`,
  );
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
      h("label", { class: "field" }, h("span", {}, emblem(side), title), selects[place]),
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
