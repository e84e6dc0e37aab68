/** One link, with the ways to pass it on: the clipboard, and a QR code for a phone across the table. */

import { fill, h } from "../dom.js";
import { complain } from "../parts/toast.js";

/**
 * @param {import("../api.js").Chair} chair Any good one: the server draws the code.
 * @param {string} token The link's.
 * @param {string} title Whom it is for.
 * @param {string | null} origin Where other computers reach the server.
 */
export function shareable(chair, token, title, origin) {
  const address = new URL(`/#/seat/${chair.game}/${token}`, origin ?? location.href).href;
  const field = h("input", { readonly: true, value: address, "aria-label": `Link for ${title}` });
  field.addEventListener("focus", () => field.select());
  const copy = h("button", { onclick: toClipboard }, "Copy");
  const code = h("div", { class: "qr" });
  const show = h("button", { "aria-expanded": "false", onclick: () => toggleCode().catch(complain) }, "QR code");

  async function toClipboard() {
    field.select();
    try {
      await navigator.clipboard.writeText(address);
      fill(copy, "Copied");
    } catch {
      // A page that is not served by TLS has no clipboard of its own.
      fill(copy, "Press Ctrl+C");
    }
  }

  async function toggleCode() {
    const wanted = !code.firstChild;
    const src = wanted && `data:image/svg+xml,${encodeURIComponent(await chair.qrCode(address))}`;
    fill(code, src && h("img", { src, alt: `QR code of the link for ${title}` }));
    show.ariaExpanded = String(wanted);
    code.scrollIntoView({ block: "nearest" });
  }

  return h("div", { class: "shareable" }, field, copy, show, code);
}

/** @param {string | null} origin */
export function reachNote(origin) {
  const command = h("code", {}, "hexside serve --host 0.0.0.0");
  const words = ["Links work only on this computer. For others to join, start the server with ", command, "."];
  return !origin && h("p", { class: "note reach" }, words);
}
