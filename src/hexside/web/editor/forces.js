/** The pane of forces: placing pieces, changing one, and pasting a set-up. */

import { fill, h, keepingFocus } from "../dom.js";
import { counterImage } from "../map/counter.js";
import { field } from "../parts/form.js";
import { emblem } from "../parts/icons.js";
import { complain } from "../parts/toast.js";
import { counted, folded } from "../words.js";
import { Fields } from "./fields.js";
import { pasting } from "./pasting.js";

/** @import { Piece } from "../map/types.js" */
/** @import { Pane } from "../parts/tabs.js" */
/** @import { Posted } from "../workshop/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Hand } from "./hand.js" */

const NEW = "new";
const MOST_UNSEARCHED = 40;

/** @type {(posted: Posted) => Piece} */
export function pieceOf({ keys, name, side, hex, face, due }) {
  const badges = due ? [{ text: due.split(" ")[0], title: `Enters: ${due}` }] : [];
  return { id: JSON.stringify(keys), name, side, hex, kind: "unit", face: { ...face, badges } };
}

/** @type {(draft: Draft, hand: Hand) => Pane} */
export function forcesPane(draft, hand) {
  const { stock, sides, advice } = draft.fixtures;
  const body = h("div", { class: "pane" });
  const note = advice && h("p", { class: "note" }, advice);
  if (stock.length === 0) return { title: "Forces", body: fill(body, note), opened: () => hand.take({ hint: "" }) };

  const side = h(
    "select",
    { onchange: offer },
    Object.entries(sides).map(([id, title]) => h("option", { value: id }, title)),
  );
  const [counter, group, entry] = [h("select"), h("select"), h("select")];
  const [chosen, roll] = [h("section", { class: "chosen" }), h("div")];
  const fields = new Fields(draft);
  /** @type {string | null} The id of the piece that is being changed. */
  let selected = null;
  let mode = draft.now.posted.length > 0 ? "change" : "place";
  const find = (id = selected) => draft.now.posted.find(({ keys }) => JSON.stringify(keys) === id);
  const search = h("input", { type: "search", placeholder: "Name or formation", oninput: offerCounters });

  /** @type {(select: HTMLSelectElement, options: HTMLElement[]) => void} It keeps its choice, if it can. */
  function refill(select, options) {
    const { value } = select;
    fill(select, options);
    if ([...select.options].some((option) => option.value === value)) select.value = value;
  }

  function offer() {
    offerCounters();
    group.value = "";
    offerGroups();
  }

  function offerCounters() {
    const words = folded(search.value);
    const own = stock.filter(
      (each) => [null, side.value].includes(each.side) && folded(`${each.title} ${each.group}`).includes(words),
    );
    const lists = [...new Set(own.map((each) => each.group))].flatMap((label) => {
      const options = own
        .filter((each) => each.group === label)
        .map(({ id, title }) => h("option", { value: id }, title));
      return label ? [h("optgroup", { label }, options)] : options;
    });
    refill(counter, lists);
  }

  function offerGroups() {
    const own = draft.now.groups?.filter((each) => each.side === side.value) ?? [];
    refill(group, [
      ...own.map(({ id, title }) => h("option", { value: id }, title)),
      h("option", { value: NEW }, "A new formation"),
    ]);
    refill(
      entry,
      [["", "Starts on the map"], ...draft.now.entries].map(([id, title]) => h("option", { value: id }, title)),
    );
  }

  /** @param {string} hex */
  async function place(hex) {
    if (!counter.value) throw new Error("No counter of this side has those words.");
    const placing = { stock: counter.value, side: side.value, entry: entry.value, hex };
    const before = draft.now.groups?.length;
    await draft.order(() => ({
      do: "place",
      placing: { ...placing, group: group.value === NEW ? null : group.value },
    }));
    offerGroups();
    // The next piece joins the formation that this one has started.
    if (draft.now.groups?.length !== before && side.value === placing.side)
      group.selectedIndex = group.options.length - 2;
  }

  /** @param {string | null} hex Null removes it. */
  async function move(hex, id = selected) {
    const piece = find(id);
    if (piece) await draft.order(() => ({ do: "move", keys: piece.keys, hex }));
    select(null);
  }

  /** @param {string | null} id */
  function select(id) {
    selected = id;
    draw();
    take();
    hand.map.setOptions([], id ? [id] : []);
  }

  function take() {
    const piece = find();
    for (const button of modes) button.ariaPressed = String(button.value === mode);
    placing.hidden = mode !== "place";
    /** @type {(id: string, hex: string) => unknown} */
    const drop = (id, hex) => move(hex, id).catch(complain);
    if (mode === "place") {
      const hint = "Click a hex to put the counter there, or drag a piece.";
      return hand.take({ hint, drop, pick: (hex) => place(hex).catch(complain) });
    }
    const remove = () => move(null).catch(complain);
    return hand.take({
      hint: piece
        ? `Click a hex to move ${piece.name} there, or click it again to let go.`
        : "Drag a piece to move it. Click it to change or remove it.",
      drop,
      keys: { Delete: remove, Backspace: remove, Escape: () => select(null) },
      pick: (hex, id) => (piece && hex !== piece.hex ? move(hex).catch(complain) : select(id === selected ? null : id)),
    });
  }

  /** @param {Posted} posted */
  function line(posted) {
    const piece = pieceOf(posted);
    const onclick = () => {
      mode = "change";
      select(piece.id);
      hand.map.reveal(posted.hex ? [posted.hex] : []);
      chosen.scrollIntoView({ block: "nearest" });
    };
    return h(
      "button",
      { class: "line", onclick },
      h("span", {}, posted.name),
      h("small", {}, [posted.hex, posted.due].filter(Boolean).join(" · ")),
    );
  }

  function draw() {
    const piece = find();
    const remove = h("button", { onclick: () => move(null).catch(complain) }, "Remove");
    keepingFocus(chosen, () =>
      fill(
        chosen,
        piece && h("header", {}, counterImage(pieceOf(piece), 44), h("h3", {}, piece.name), remove),
        piece && fields.of(piece.keys),
      ),
    );
    drawRoll();
  }

  function drawRoll() {
    const lists = Object.entries(sides).map(([id, title]) => {
      const own = draft.now.posted.filter((each) => each.side === id);
      const open = roll.querySelector(`[data-force="${CSS.escape(id)}"][open]`) !== null;
      return h(
        "details",
        { "data-force": id, open },
        h("summary", {}, emblem(id), ` ${title}: ${counted(own.length, "piece")}`),
        h("div", {}, own.map(line)),
      );
    });
    fill(roll, lists);
    offerGroups();
  }

  const paste = pasting(draft);
  const modes = Object.entries({ place: "Place", change: "Move or change" }).map(([value, label]) =>
    h("button", { value, onclick: () => ((mode = value), select(null)) }, label),
  );
  const placing = h(
    "fieldset",
    {},
    field("Side", side),
    stock.length > MOST_UNSEARCHED && field("Find", search),
    field("Counter", counter),
    draft.now.groups && field("Formation", group),
    field("Enters", entry),
    note,
  );
  fill(
    body,
    h("div", { class: "row pinned" }, modes, h("button", { onclick: () => paste(side.value) }, "Paste")),
    placing,
    chosen,
    roll,
  );
  draft.listen((what) => (what === "scenario" ? draw() : what === "typed" && drawRoll()));
  offer();
  return { title: "Forces", body, opened: () => select(null) };
}
