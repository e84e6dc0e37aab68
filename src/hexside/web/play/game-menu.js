/** The game's menu: what this screen may do about the game as a whole. */

import * as api from "../api.js";
import { openOwnLink, openTurnNotices } from "../club/own-seat.js";
import { h } from "../dom.js";
import { wayBack } from "../editor/way-back.js";
import { openBriefing } from "../lobby/briefing.js";
import { confirmed, openDialog } from "../parts/dialog.js";
import { item } from "../parts/menu.js";
import { USUAL_AGENT, seatingForm } from "../parts/seating.js";
import { complain } from "../parts/toast.js";
import { openRules } from "../rules/rules.js";
import { openHelp } from "../table/help.js";
import { UMPIRE, isPerson } from "./company.js";
import { speedControl } from "./pace.js";
import { exportSave } from "./tickets.js";

/** @import { Seat } from "../types.js" */
/** @import { Company } from "./company.js" */

/**
 * @typedef {object} Moves What only the page can do.
 * @property {(seat: string) => unknown} look
 * @property {(seat: Seat) => unknown} pass
 * @property {() => unknown} replay
 * @property {() => unknown} invite
 * @property {(change: () => Promise<void>) => Promise<void>} away Leaves the table for a change, and sits down again.
 */

/**
 * @param {Company} company
 * @param {api.Chair | undefined} chair
 * @param {Moves} moves
 */
export function gameMenu(company, chair, moves) {
  const { view, present, secretive, tokens, hosting } = company;
  const { seats, result, local } = view;
  /** @param {Seat} seat */
  const other = ({ id }) => id !== chair?.holder && id in tokens;
  const watching = !chair || ["spectator", "host"].includes(chair.holder);
  const whole = local || result || chair?.holder === UMPIRE.id;
  return [
    item("Briefing", () => openBriefing(api.pinned(view))),
    item("Rules", () => openRules(api.gameOf(api.pinned(view))), "spare"),
    item("Replay", moves.replay, "spare"),
    item("How to use the table", openHelp, "spare"),
    present.length === 0 || result
      ? [...seats, UMPIRE].filter(other).map(({ id, title }) => item(`Look as ${title}`, () => moves.look(id)))
      : present
          .filter(other)
          .map((seat) => item(`${secretive ? "Hand over" : "Go"} to ${seat.title}`, () => moves.pass(seat))),
    hosting && item(local ? "Invite players by link…" : "Invitations…", moves.invite),
    !watching && (local || chair.holder === UMPIRE.id) && item("Change or swap seats…", () => reseat(company, chair, moves)),
    !watching && !local && item("Your link…", () => openOwnLink(chair, view, moves.away)),
    !watching && !result && chair.holder !== UMPIRE.id ? playersItems(company, chair, moves) : [],
    chair && (result || !watching) && item(`Export ${whole ? "a save file" : "your record"}`, () => exportSave(chair, view.scenario)),
    wayBack(view.scenario, "line"),
    h("a", { class: "button line", href: "#/" }, "Leave for the lobby"),
    speedControl(),
  ];
}

/**
 * @param {Company} company
 * @param {api.Chair} chair
 * @param {Moves} moves
 */
function playersItems({ view }, chair, { away }) {
  /** @param {string} player */
  const seat = (player) => away(() => chair.seatPlayers({ [chair.seat]: player }));
  async function deputise() {
    const question = "It will play at once, and go on until you take your seat back from this menu.";
    if (await confirmed("Hand your seat to the computer?", question, "Hand it over")) await seat(USUAL_AGENT);
  }
  async function resign() {
    const allies = view.seats.some(({ id, side }) => side === view.side && id !== view.seat && isPerson(view, id));
    const question = `${allies ? "If the others on your side agree, the" : "The"} game will end, and you will lose.`;
    if (await confirmed("Resign?", question, "Resign")) await chair.ask("resignation");
  }
  if (!isPerson(view, chair.seat)) return view.local ? [] : [item("Take your seat back", () => seat("person"))];
  const byLink = [
    item("Turn notices…", () => openTurnNotices(chair, view)),
    item("Ask to take back your last action", () => chair.ask("take-back")),
    item("Hand your seat to the computer…", deputise),
  ];
  return [...(view.local ? [] : byLink), item("Resign…", resign)];
}

/**
 * @param {Company} company
 * @param {api.Chair} chair
 * @param {Moves} moves
 */
async function reseat(company, chair, { away }) {
  const { agents } = await api.catalogue();
  const seating = seatingForm(company.view.seats, agents, company.alone);
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const { players, alone } = seating.read();
    dialog.close();
    away(async () => {
      await chair.seatPlayers(players);
      company.alone = alone;
    }).catch(complain);
  }
  const take = h("div", { class: "row end" }, h("button", { class: "primary" }, "Take these seats"));
  const dialog = openDialog("Seats", "question", h("form", { onsubmit }, seating.element, take));
}
