/** Installing a pack: from a button, or by dropping its zip or its folder on the page. */

import * as api from "../api.js";
import { h } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { fileButton, refuseFile } from "../parts/files.js";
import { problemList } from "../parts/form.js";
import * as routes from "./routes.js";

const MOST_FILES = 3000;

/** @param {Blob | Record<string, string>} files */
async function install(files) {
  const pack = await routes.install(files);
  const { games } = await api.catalogue();
  const items = pack.contents.map(({ game, path, title, scenario, draft }) => {
    const playable = path.startsWith("scenarios/") && !draft;
    const name = playable ? h("a", { href: `#/scenario/${game}/${scenario}` }, title) : title;
    return h("li", {}, `${games.find(({ id }) => id === game)?.title ?? game}: `, name, draft && " (a draft)");
  });
  const dialog = openDialog(
    `${pack.title} is installed`,
    "report",
    h("p", {}, "New games will use it. Those in progress go on as they began."),
    h("ul", { class: "listed" }, items),
    Boolean(pack.warnings?.length) && h("div", {}, h("p", { class: "fault" }, "Take note"), problemList(pack.warnings ?? [])),
    h("form", { method: "dialog", class: "row end" }, h("button", { class: "primary", autofocus: true }, "Done")),
  );
  const here = location.hash;
  dialog.addEventListener("close", () => location.hash === here && dispatchEvent(new HashChangeEvent("hashchange")));
}

export const installButton = () => fileButton("Install a pack", ".zip", install);

/**
 * @param {HTMLElement} page
 * @param {(file: File) => Promise<unknown>} other For a file that is not a pack.
 * @param {AbortSignal} leaving
 */
export function acceptDrops(page, other, leaving) {
  const veil = h(
    "div",
    { class: "drop-veil", hidden: true },
    h("p", {}, "Drop a pack to install it, or a save to open it"),
  );
  page.append(veil);
  /** @type {(type: "dragover" | "dragleave" | "drop", listener: (event: DragEvent) => void) => void} */
  const on = (type, listener) => document.addEventListener(type, listener, { signal: leaving });
  on("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    veil.hidden = false;
  });
  on("dragleave", ({ relatedTarget }) => (veil.hidden ||= !relatedTarget));
  on("drop", async (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    veil.hidden = true;
    if (!file) return;
    event.preventDefault();
    const entry = event.dataTransfer?.items[0]?.webkitGetAsEntry();
    try {
      if (entry?.isDirectory) await install(await filesIn(entry, {}));
      else await ((await file.slice(0, 2).text()) === "PK" ? install(file) : other(file));
    } catch (error) {
      refuseFile(file.name, error);
    }
  });
}

/**
 * @param {FileSystemEntry} entry
 * @param {Record<string, string>} found Each file's bytes in base64, by its path.
 */
async function filesIn(entry, found) {
  if (Object.keys(found).length > MOST_FILES) throw new Error("This folder has too many files to be a pack.");
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    found[entry.fullPath.slice(1)] = await base64(file);
    return found;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await more(); batch.length > 0; batch = await more()) {
    for (const inner of batch) if (!inner.name.startsWith(".")) await filesIn(inner, found);
  }
  return found;
}

/** @type {(file: Blob) => Promise<string>} */
function base64(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
  });
}
