/** A summary of what happened since the player last decided anything. */

import { h } from "../dom.js";
import { counted } from "../words.js";

/** @import { Log } from "../table/log.js" */
/** @import { Entry, View } from "../types.js" */

const TALLIED = [
  ["move", "move", "moves"],
  ["fire", "attack", "attacks"],
  ["loss", "loss", "losses"],
  ["objective", "key event", "key events"],
  ["umpire", "act of the umpire", "acts of the umpire"],
];
const MOST_LINES = 30;

/**
 * Null unless the enemy has done something, or a turn has begun: players know what they did themselves.
 * @param {Entry[]} all
 * @param {number} since How many of them the player had seen when he last decided.
 * @param {View} view
 * @param {Log} log
 */
export function recap(all, since, view, log) {
  const entries = all.slice(since);
  const acted = entries.some(
    ({ kind, side }) => kind === "turn" || kind === "umpire" || (side && side !== view.side && kind !== "loss"),
  );
  const news = entries.filter(({ kind, side }, place) => !(place === 0 && kind === "move" && side === view.side));
  const tally = TALLIED.flatMap(([kind, one, many]) => {
    const count = news.filter((entry) => entry.kind === kind).length;
    return count ? counted(count, one, many) : [];
  });
  if (!acted || tally.length === 0) return null;
  const weighty = news.filter(({ kind = "" }) => ["loss", "objective", "fire", "umpire"].includes(kind));
  const lines = (weighty.length > 0 ? weighty : news.filter(({ kind }) => kind === "move")).slice(-MOST_LINES);
  const summary = h(
    "details",
    { class: "recap" },
    h("summary", {}, h("b", {}, "Since your last decision"), h("span", {}, tally.join(" · "))),
    h(
      "div",
      { class: "log" },
      h(
        "ol",
        {},
        lines.map((entry) => log.line(entry)),
      ),
    ),
  );
  const watch = { class: "link watch", title: "Replay from your last decision", onclick: () => log.onReplay?.(since) };
  return h("div", {}, summary, h("button", watch, "Watch"));
}
