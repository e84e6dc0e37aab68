/** Dice that are rolled on a real table and typed in. */

import { forThisScreen } from "../device.js";
import { h } from "../dom.js";
import { die } from "../parts/dice.js";
import { ruleLink } from "../rules/rules.js";
import { counted, sentence } from "../words.js";

/** @import { Roll } from "../types.js" */

/**
 * The question, and the controls that answer it.
 * @param {Roll} roll
 * @param {string} game
 * @param {(faces: number[]) => unknown} send
 * @param {(() => unknown) | null} giveUp Leaves all further rolls to the server.
 */
export function rollForm({ text, rule, count, sides, faces: names }, game, send, giveUp) {
  const numbers = Array.from({ length: sides }, (_, place) => place + 1);
  /** @type {number[]} */
  const rolled = Array(count).fill(0);

  /** @param {number} which */
  function faces(which) {
    const buttons = numbers.map((face) => {
      const name = names?.[face - 1];
      const attributes = {
        class: name ? "order" : "face",
        "data-key": `${which}/${face}`,
        "aria-label": name ?? String(face),
      };
      return h("button", { ...attributes, onclick: () => choose(face) }, name ?? die(face, sides));
    });
    /** @param {number} face */
    function choose(face) {
      rolled[which] = face;
      buttons.forEach((button, place) => (button.ariaPressed = String(place + 1 === face)));
      if (rolled.every(Boolean)) send(rolled);
    }
    return h(
      "div",
      { class: names?.length ? "buttons" : "faces", role: "group", "aria-label": `Die ${which + 1}` },
      buttons,
    );
  }

  const field = h("input", {
    inputmode: "numeric",
    autocomplete: "off",
    "data-key": "typed",
    "aria-label": "The numbers rolled",
    placeholder: "or type",
  });
  field.addEventListener("input", () => field.setCustomValidity(""));
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const typed = field.value
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(Number);
    // A ten-sided die has a 0 for its 10.
    const read = typed.map((face) => (face === 0 && sides === 10 ? 10 : face));
    if (read.length === count && read.every((face) => numbers.includes(face))) return send(read);
    field.setCustomValidity(`Type ${counted(count, "number")} from 1 to ${sides}.`);
    return field.reportValidity();
  }

  const forMe = () => send(rolled.map(() => 1 + Math.floor(Math.random() * sides)));
  const dice = count === 1 ? `one ${sides}-sided die` : `${count} ${sides}-sided dice`;
  const how = names?.length ? "Draw from your cup, and click what came out." : `Roll ${dice}, and click what came up.`;
  return [
    [h("p", { class: "asked" }, sentence(text)), h("p", { class: "cite" }, forThisScreen(how), " ", ruleLink(game, rule))],
    h(
      "div",
      { class: "roll" },
      rolled.map((_, which) => faces(which)),
    ),
    h(
      "form",
      { class: "row roll-row", onsubmit },
      !names?.length && [field, h("button", {}, "Enter")],
      h(
        "button",
        { type: "button", "data-key": "for-me", onclick: forMe },
        names?.length ? "Draw for me" : "Roll for me",
      ),
    ),
    giveUp && h("button", { class: "link give-up", onclick: giveUp }, "Let the server roll from now on…"),
  ];
}
