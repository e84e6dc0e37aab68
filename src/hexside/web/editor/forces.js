/** The pane of forces: placing pieces, changing one, and pasting a set-up. */

import { fill, h, keepingFocus } from "../dom.js";
import { counterImage } from "../map/counter.js";
import { openDialog } from "../parts/dialog.js";
import { problemList } from "../parts/files.js";
import { emblem } from "../parts/icons.js";
import { complain, messageOf } from "../parts/toast.js";
import { counted } from "../words.js";
import { Fields } from "./fields.js";

/** @import { Piece } from "../map/types.js" */
/** @import { Pane } from "../parts/tabs.js" */
/** @import { Posted } from "../workshop/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Hand } from "./hand.js" */

const NEW = "new";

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
  let mode = "place";
  const find = () => draft.now.posted.find(({ keys }) => JSON.stringify(keys) === selected);

  /** @type {(select: HTMLSelectElement, options: HTMLElement[]) => void} It keeps its choice, if it can. */
  function refill(select, options) {
    const { value } = select;
    fill(select, options);
    if ([...select.options].some((option) => option.value === value)) select.value = value;
  }

  function offer() {
    const own = stock.filter((each) => [null, side.value].includes(each.side));
    const lists = [...new Set(own.map((each) => each.group))].flatMap((label) => {
      const options = own
        .filter((each) => each.group === label)
        .map(({ id, title }) => h("option", { value: id }, title));
      return label ? [h("optgroup", { label }, options)] : options;
    });
    refill(counter, lists);
    group.value = "";
    offerGroups();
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

  /** @param {string | null} hex */
  async function move(hex) {
    const piece = find();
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
    if (mode === "place")
      return hand.take({ hint: "Click a hex to put the counter there.", pick: (hex) => place(hex).catch(complain) });
    return hand.take({
      hint: piece
        ? `Click a hex to move ${piece.name} there, or click it again to let go.`
        : "Click a piece to move, change or remove it.",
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

  const modes = Object.entries({ place: "Place", change: "Move or change" }).map(([value, label]) =>
    h("button", { value, onclick: () => ((mode = value), select(null)) }, label),
  );
  /** @type {(title: string, control: HTMLElement) => HTMLElement} */
  const field = (title, control) => h("label", { class: "field" }, h("span", {}, title), control);
  const placing = h(
    "fieldset",
    {},
    field("Side", side),
    field("Counter", counter),
    draft.now.groups && field("Formation", group),
    field("Enters", entry),
    note,
  );
  fill(
    body,
    h("div", { class: "row" }, modes, h("button", { onclick: () => openPasting(draft) }, "Paste")),
    placing,
    chosen,
    roll,
  );
  draft.listen((what) => (what === "scenario" ? draw() : what === "typed" && drawRoll()));
  offer();
  return { title: "Forces", body, opened: () => select(null) };
}

/** @param {Draft} draft */
function openPasting(draft) {
  const { stock, drawing } = draft.fixtures;
  const [hex, other] = [0.4, 0.6].map((share) => drawing.hexes[Math.floor(share * drawing.hexes.length)].label);
  const names = stock.filter(({ side }) => side !== "german").map(({ id }) => id);
  const placeholder = `Allied Set Up:\n${hex}: ${names[0]}, ${names[1]}\n${other}: ${names[2]}`;
  const text = h("textarea", {
    rows: 12,
    required: true,
    autofocus: true,
    "aria-label": "Set-up",
    placeholder,
    spellcheck: "false",
  });
  const fault = h("div", { role: "alert" });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await draft.order(() => ({ do: "paste", text: text.value }));
      dialog.close();
    } catch (error) {
      const [cause, ...problems] = messageOf(error).split("\n");
      fill(fault, h("p", { class: "fault" }, cause), problemList(problems));
    }
  }

  const dialog = openDialog(
    "Paste a set-up",
    "report",
    h(
      "form",
      { onsubmit },
      h("p", {}, "Write a hex, a colon, and the counters that stand there. Text copied from a rulebook's PDF will do."),
      text,
      fault,
      h("div", { class: "row end" }, h("button", { class: "primary" }, "Place them")),
    ),
  );
}
