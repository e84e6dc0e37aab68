/** The host's links: an invitation for each seat, and one each for spectators and for hosting from elsewhere. */

import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { recall } from "../memory.js";
import { confirmed, openDialog } from "../parts/dialog.js";
import { emblem } from "../parts/icons.js";
import { USUAL_AGENT } from "../parts/seating.js";
import { complain } from "../parts/toast.js";
import { dropLapsed, inPocket, keep } from "../play/tickets.js";
import { holderOf, seatsOf } from "./people.js";
import { reachNote, shareable } from "./sharing.js";

/** @import { Company } from "../play/company.js" */
/** @import { Saved, Seat } from "../types.js" */

const LOOK_AGAIN_MS = 2000;
const OTHERS = [
  { id: "spectator", title: "Spectators", help: "Any number may watch. They see no secret." },
  { id: "host", title: "Host", help: "Yours, to hand out links from another browser. Keep it to yourself." },
];

/**
 * @param {Company} company
 * @returns {Promise<unknown>} Once it has been closed.
 */
export async function openInvitations({ id, view }) {
  const { address } = await api.about();
  const host = () => new api.Chair(id, "host", inPocket(id, "hosted").host);
  const list = h("ul");
  /** @type {Map<string, {state: string, element: HTMLElement}>} A line is drawn again only when it has changed. */
  const lines = new Map();

  /**
   * @param {string} label
   * @param {() => Promise<unknown>} act
   */
  const deed = (label, act) => h("button", { class: "link", onclick: () => act().then(draw).catch(complain) }, label);

  /** @param {{id: string, title: string}} role */
  async function replace({ id: role, title }) {
    const question = `Any old link for “${title}” will stop working, and everyone at the game will be told.`;
    if (!(await confirmed("Replace this link?", question, "Replace it"))) return;
    keep(id, "hosted", { [role]: await host().replaceLink(role) });
  }

  /**
   * @param {Saved} game
   * @param {Seat} seat
   */
  function seatLine(game, seat) {
    const [here, invitation] = [inPocket(id, "tokens")[seat.id], inPocket(id, "hosted")[seat.id]];
    const free = seat.player === "person" && !(seat.id in game.names);
    const token = !(seat.id in game.names) && (free ? (here ?? invitation) : invitation);
    const playHere = async () => {
      keep(id, "tokens", { [seat.id]: await new api.Chair(id, seat.id, invitation).claim(recall("name", "")) });
    };
    const status = here && seat.player === "person" ? "At this screen" : holderOf({ ...game, umpire: false }, seat);
    return line(seat, status, token, [
      free && !here && invitation && deed("Play it here", playHere),
      free && !here && seat.side && deed("Give it to the computer", () => host().seatPlayers({ [seat.id]: USUAL_AGENT })),
      !here && deed(token || seat.id in game.names ? "Replace the link" : "Make a link", () => replace(seat)),
    ]);
  }

  /**
   * @param {{id: string, title: string, side?: string}} role
   * @param {string} status
   * @param {string | false | undefined} token
   * @param {import("../dom.js").Leaf[]} deeds
   */
  function line({ id: role, title, side }, status, token, deeds) {
    const state = `${status} ${token} ${host().token}`;
    const known = lines.get(role);
    if (known?.state === state) return known.element;
    const element = h(
      "li",
      { "data-seat": role },
      h("p", {}, h("b", {}, emblem(side), title), h("bdi", {}, status)),
      token && shareable(host(), token, title, address),
      h("div", { class: "row" }, deeds),
    );
    lines.set(role, { state, element });
    return element;
  }

  async function draw() {
    const game = await dropLapsed(id);
    if (!game || !host().token) return dialog.close();
    const wanted = [
      ...seatsOf({ ...game, umpire: view.umpire }).map((seat) => seatLine(game, seat)),
      ...OTHERS.map((role) =>
        line(role, role.help, inPocket(id, "hosted")[role.id], [deed("Replace the link", () => replace(role))]),
      ),
    ];
    if (list.childElementCount === 0) fill(list, wanted);
    else wanted.forEach((each, place) => each.isConnected || list.children[place].replaceWith(each));
  }

  const dialog = openDialog(
    "Invitations",
    "links",
    h("p", {}, "Send each player the link to their seat. Whoever takes it first has it, and you can no longer look."),
    reachNote(address),
    list,
  );
  const timer = setInterval(() => draw().catch(() => {}), LOOK_AGAIN_MS);
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
  await draw().catch(complain);
  return closed.then(() => clearInterval(timer));
}
