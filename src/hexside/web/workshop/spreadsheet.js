/** Importing a spreadsheet: its changes are shown before they apply. */

import { h } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { fileButton } from "../parts/files.js";
import { problemList } from "../parts/form.js";
import { complain } from "../parts/toast.js";
import { counted, rowTitle, titled } from "../words.js";

/** @import { Bench } from "./routes.js" */
/** @import { Change } from "./types.js" */

const MOST_SHOWN = 2000;

/**
 * @param {Bench} bench
 * @param {(changes: Change[]) => Promise<void>} applied
 */
export function importButton(bench, applied) {
  const [button, chooser] = fileButton("Import a spreadsheet", ".csv,.tsv,.txt,.xlsx", async (chosen) => {
    // What applies must be what was shown, even if the file is saved again meanwhile.
    const file = new Blob([await chosen.arrayBuffer()]);
    const { changes, problems, notes } = await bench.compare(file, false);
    const name = h("p", {}, h("b", {}, chosen.name));
    const remarks = notes.map((note) => h("p", { class: "note" }, note));
    if (problems.length > 0) {
      const cause = h("p", {}, `It has ${counted(problems.length, "problem")}. Mend the file, and import it again.`);
      return openDialog(
        "Nothing was imported",
        "report",
        name,
        h("div", { role: "alert" }, cause, problemList(problems)),
        h(
          "form",
          { method: "dialog", class: "row end" },
          h("button", { class: "primary", onclick: () => chooser.click() }, "Choose it again"),
        ),
      );
    }
    if (changes.length === 0) {
      return openDialog(
        "Nothing to change",
        "question",
        name,
        h("p", {}, "All its values are in use already."),
        remarks,
      );
    }

    async function apply() {
      const refused = (await bench.compare(file, true)).problems;
      if (refused.length > 0) throw new Error(`Nothing was imported. ${refused[0]}`);
      await applied(changes);
    }

    const dialog = openDialog(
      `Make ${counted(changes.length, "change")}?`,
      "report",
      name,
      remarks,
      h("div", { class: "chart changes" }, changeTable(changes.slice(0, MOST_SHOWN))),
      changes.length > MOST_SHOWN && h("p", { class: "note" }, `And ${changes.length - MOST_SHOWN} more.`),
      h(
        "form",
        { method: "dialog", class: "row end" },
        h("button", {}, "Cancel"),
        h("button", { class: "primary", value: "yes" }, "Apply"),
      ),
    );
    return dialog.addEventListener("close", () => dialog.returnValue === "yes" && apply().catch(complain));
  });
  return [button, chooser];
}

/** @param {Change[]} changes */
function changeTable(changes) {
  const head = ["Row", "Column", "Now", "From your file"].map((heading) => h("th", { scope: "col" }, heading));
  const lines = changes.map((change) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        change.table !== "counters" && `${titled(change.table)}: `,
        `${rowTitle(change.row)} `,
        change.added && h("span", { class: "tag" }, "new"),
      ),
      h("td", {}, titled(change.column)),
      h("td", {}, change.old || "–"),
      h("td", {}, h("b", {}, change.new || "–")),
    ),
  );
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, lines));
}
