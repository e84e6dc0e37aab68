/** Files that go to the player's computer, and come from it. */

import { h } from "../dom.js";
import { openDialog } from "./dialog.js";
import { problemList } from "./form.js";
import { messageOf } from "./toast.js";

const KEPT_MS = 60_000;

/**
 * @param {Blob} data
 * @param {string} name
 */
export function download(data, name) {
  const href = URL.createObjectURL(data);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/**
 * A button that asks for a file, with its hidden input. If the file cannot be used, a dialog says why.
 * @param {string} label
 * @param {string | null} accept
 * @param {(file: File) => Promise<unknown>} use
 */
export function fileButton(label, accept, use) {
  const button = h("button", { type: "button", onclick: () => chooser.click() }, label);
  const chooser = h("input", { type: "file", hidden: true, accept, "data-for": label, onchange });
  async function onchange() {
    const [file] = chooser.files ?? [];
    if (!file) return;
    button.disabled = true;
    await use(file).catch((error) => refuseFile(file.name, error));
    button.disabled = false;
    chooser.value = "";
  }
  return [button, chooser];
}

/**
 * @param {string} name
 * @param {unknown} error
 */
export function refuseFile(name, error) {
  const [cause, ...problems] = messageOf(error).split("\n");
  openDialog(
    "This file did not open",
    problems.length > 0 ? "report" : "question",
    h("p", {}, h("b", {}, name)),
    h("div", { role: "alert" }, h("p", {}, cause), problemList(problems)),
    h("p", { class: "note" }, "The file is unchanged."),
  );
}
