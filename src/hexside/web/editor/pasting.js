/** The dialog that takes a set-up in notation. */

import { fill, h } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { problemList } from "../parts/form.js";
import { messageOf, toast } from "../parts/toast.js";
import { counted, titled } from "../words.js";

/** @import { Draft } from "./draft.js" */

const ADVICE =
  "Under a side's heading, write a hex, a colon, and the counters that stand there. Text copied from a rulebook's PDF will do.";

/** What opens it, for a side. Its text is kept until it has been placed. @type {(draft: Draft) => (side: string) => void} */
export function pasting(draft) {
  const { stock, drawing } = draft.fixtures;
  const text = h("textarea", { rows: 10, required: true, autofocus: true, "aria-label": "Set-up", spellcheck: "false" });
  let heading = "";

  return (side) => {
    const untouched = text.value === heading;
    heading = `${titled(side)} Set Up:\n`;
    if (untouched) text.value = heading;
    const held = draft.now.posted.find((each) => each.side === side && each.hex);
    const hex = held?.hex ?? drawing.hexes[Math.floor(0.4 * drawing.hexes.length)].label;
    const names = stock.filter((each) => [null, side].includes(each.side)).map(({ title }) => title);
    const example = h("p", { class: "note" }, "For example ", h("code", {}, `${hex}: ${names.slice(0, 2).join(", ")}`));
    const fault = h("div", { role: "alert" });

    /** @param {SubmitEvent} event */
    async function onsubmit(event) {
      event.preventDefault();
      const before = draft.now.posted.length;
      try {
        await draft.order(() => ({ do: "paste", text: text.value }));
      } catch (error) {
        const [cause, ...problems] = messageOf(error).split("\n");
        fill(fault, h("p", { class: "fault" }, cause), problemList(problems));
        return;
      }
      const added = draft.now.posted.length - before;
      toast(added > 0 ? `${counted(added, "piece")} added.` : "The set-up is in place.", "done");
      text.value = heading;
      dialog.close();
    }

    const submit = h("div", { class: "row end" }, h("button", { class: "primary" }, "Place them"));
    const form = h("form", { onsubmit }, h("p", {}, ADVICE), example, text, fault, submit);
    const dialog = openDialog("Paste a set-up", "report", form);
    text.setSelectionRange(text.value.length, text.value.length);
  };
}
