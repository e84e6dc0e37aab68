/** The dialogs that lead to the editor: a new scenario, or one of ours to correct. */

import { fill, h } from "../dom.js";
import { remember } from "../memory.js";
import { openDialog } from "../parts/dialog.js";
import { fileButton } from "../parts/files.js";
import { faultLine, field, submitting } from "../parts/form.js";
import { messageOf } from "../parts/toast.js";

/** @import { Bench } from "./routes.js" */

const USUAL_SIZE = [16, 12];

/** @type {(bench: Bench, name: string) => string} */
const editorOf = (bench, name) => `#/editor/${bench.pack}/${bench.game}/${name}`;

/** @param {Bench} bench */
export async function openCorrecting(bench) {
  const { scenarios } = await bench.startingPoints();
  const links = scenarios
    .filter(({ ours }) => ours)
    .map(({ name, title }) => h("a", { class: "button line", href: editorOf(bench, name) }, title));
  openDialog(
    "Correct a map or a set-up",
    "question",
    h("p", {}, "Your version takes the place of ours. A corrected map serves every scenario that is played on it."),
    h("nav", { "aria-label": "Scenarios" }, links),
  );
}

/** @param {Bench} bench */
export async function openNewScenario(bench) {
  const { sizes, scenarios } = await bench.startingPoints();
  const title = h("input", { required: true, maxlength: 80, autofocus: true, pattern: ".*\\S.*" });
  const [columns, rows] = sizes.map(([min, max], axis) =>
    h("input", { type: "number", required: true, min, max, value: Math.min(max, Math.max(min, USUAL_SIZE[axis])) }),
  );
  const size = h(
    "fieldset",
    { hidden: sizes.every(([min, max]) => min === max) },
    field("Columns", columns),
    field("Rows", rows),
  );
  const source = h(
    "select",
    { onchange: () => (size.disabled = Boolean(source.value)) },
    h("option", { value: "" }, "A blank map"),
    scenarios.map((each) => h("option", { value: each.name }, `A copy of ${each.title}`)),
  );
  const fault = faultLine();
  const create = h("button", { class: "primary" }, "Create");

  const onsubmit = submitting(create, fault, async () => {
    const blank = { columns: Number(columns.value), rows: Number(rows.value) };
    const start = source.value ? { source: source.value } : blank;
    location.hash = editorOf(bench, (await bench.start({ title: title.value, ...start })).name);
  });

  const module = fileButton("From a VASSAL module", null, async (file) => {
    await chooseBoard(bench, file);
    dialog.close();
  });
  const dialog = openDialog(
    "New scenario",
    "question",
    h(
      "form",
      { onsubmit },
      field("Title", title),
      field("Start from", source),
      size,
      fault,
      h("div", { class: "row spread" }, module, create),
    ),
  );
}

/**
 * @param {Bench} bench
 * @param {File} file
 */
async function chooseBoard(bench, file) {
  const { boards, notes } = await bench.boards(file);
  const fault = faultLine();

  /** @param {number} board */
  async function start(board) {
    try {
      const made = await bench.startOn(file, board);
      remember("editor-notes", made.notes, "window");
      location.hash = editorOf(bench, made.name);
    } catch (error) {
      fill(fault, messageOf(error));
    }
  }

  const buttons = boards.map(({ name, size, hexes }, number) =>
    h(
      "button",
      { disabled: !hexes, onclick: () => start(number) },
      name,
      h("small", {}, hexes ? size && `${size.join(" × ")} pixels` : "no hex grid"),
    ),
  );
  openDialog(
    "Choose a board",
    "question",
    notes.map((note) => h("p", {}, note)),
    h("p", {}, boards.length > 0 ? "You will paint the terrain over the board's picture." : "This one has no board."),
    buttons,
    fault,
  );
}
