/** The pane of marked hexes: objectives, and whatever else a game's scenarios mark. */

import { fill, h, keepingFocus } from "../dom.js";
import { complain } from "../parts/toast.js";
import { counted } from "../words.js";
import { Fields } from "./fields.js";

/** @import { Scene } from "../map/types.js" */
/** @import { Pane } from "../parts/tabs.js" */
/** @import { Mark } from "../workshop/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Hand } from "./hand.js" */

const OBJECTIVES = "objectives";

/** @type {(marks: Mark[]) => Pick<Scene, "objectives" | "overlays">} */
export function drawnMarks(marks) {
  const goals = marks.find(({ id }) => id === OBJECTIVES)?.hexes ?? {};
  return {
    objectives: Object.entries(goals).map(([hex, points]) => ({ hex, name: hex, holder: null, points })),
    overlays: marks
      .filter(({ id }) => id !== OBJECTIVES)
      .map(({ id, title, hexes, side }) => ({
        id,
        title,
        side,
        style: side ? "area" : "outline",
        hexes: Object.keys(hexes),
      })),
  };
}

/** @type {(draft: Draft, hand: Hand) => Pane} */
export function goalsPane(draft, hand) {
  const body = h("div", { class: "pane" });
  const fields = new Fields(draft);
  let chosen = OBJECTIVES;

  /** A drag does to all its hexes what it does to the first. @param {string[]} labels */
  function toggle(labels) {
    const mark = chosen;
    const order = () => {
      const marked = draft.now.marks.find(({ id }) => id === mark)?.hexes ?? {};
      return { do: "toggle", mark, hexes: labels.filter((hex) => hex in marked === labels[0] in marked) };
    };
    draft.order(order).catch(complain);
  }

  function take() {
    const mark = draft.now.marks.find(({ id }) => id === chosen);
    hand.take(
      mark ? { hint: `${mark.title}: click a hex to add it, or to take it away.`, hexes: toggle } : { hint: "" },
    );
    draw();
  }

  function draw() {
    const buttons = draft.now.marks.map(({ id, title, hexes }) =>
      h(
        "button",
        {
          class: "mark",
          "data-key": id,
          "aria-pressed": String(id === chosen),
          onclick: () => ((chosen = id), take()),
        },
        title,
        h("span", {}, counted(Object.keys(hexes).length, "hex", "hexes")),
      ),
    );
    const entries = fields.entries(chosen);
    const note =
      buttons.length === 0
        ? "This scenario marks no hexes."
        : entries.length > 0
          ? "How the game is won is under Details."
          : "What each is worth, and how the game is won, are under Details.";
    keepingFocus(body, () => fill(body, buttons, entries, h("p", { class: "note" }, note)));
  }

  draft.listen((what) => what === "scenario" && draw());
  return { title: "Goals", body, opened: take };
}
