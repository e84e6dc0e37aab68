/** The computer plays a scenario against itself, and the wins are counted as they come. */

import { fill, h } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { faultLine } from "../parts/form.js";
import { emblem } from "../parts/icons.js";
import { messageOf } from "../parts/toast.js";
import { counted } from "../words.js";

/** @import { Tally } from "../workshop/types.js" */
/** @import { Draft } from "./draft.js" */

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {Draft} draft */
export async function openTrial({ bench, name, fixtures }) {
  const stopping = new AbortController();
  const [figures, fault] = [h("div", { class: "tallies" }), faultLine()];
  const stop = h("button", { onclick: () => stopping.abort() }, "Stop");
  const note =
    "The rookie plays both sides, so this is a rough guide to balance between people. A large scenario takes minutes a game.";
  const dialog = openDialog(
    "The computer plays it",
    "question trial",
    figures,
    fault,
    h("p", { class: "note" }, note),
    h("div", { class: "row end" }, stop),
  );
  dialog.addEventListener("close", () => stopping.abort());

  /** @param {Tally} tally */
  function show({ games, of, wins, draws, errors, error, rates }) {
    const sides = Object.entries(fixtures.sides).map(([side, title]) => {
      const { rate, low, high } = rates[side];
      const spread = games > errors && h("small", {}, `Won ${percent(rate)}, likely ${percent(low)} to ${percent(high)}`);
      return h("div", { "data-wins": side }, h("span", {}, emblem(side), ` ${title}`), h("b", {}, wins[side]), spread);
    });
    const progress = [
      h("progress", { max: of, value: games }),
      h("p", {}, `${games} of ${of} games played${draws > 0 ? `, with ${counted(draws, "draw")}` : ""}.`),
    ];
    fill(figures, sides, progress);
    fill(fault, errors > 0 && `${counted(errors, "game")} could not be finished. ${error}`);
  }

  try {
    const reader = (await bench.trial(name, stopping.signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      const lines = (rest + part.value).split("\n");
      rest = lines.pop() ?? "";
      if (lines.length > 0) show(JSON.parse(lines[lines.length - 1]));
    }
  } catch (error) {
    if (!stopping.signal.aborted) fill(fault, messageOf(error));
  }
  stop.replaceWith(h("button", { class: "primary", onclick: () => dialog.close() }, "Done"));
}
