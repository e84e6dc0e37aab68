/** A link to each seat, for another window or browser. */

import { fill, h } from "../dom.js";
import { openDialog } from "../parts/dialog.js";
import { emblem } from "../parts/icons.js";

/** @import { Company } from "./company.js" */

/**
 * @param {Company} company
 * @param {() => unknown} changed Called when it closes, if other seats are now played at this screen.
 */
export function openLinks(company, changed) {
  const before = String(company.away);
  const lines = company.invited.map(({ id, side, title }) => {
    const address = new URL(`#/seat/${company.id}/${company.tokens[id]}`, location.href).href;
    const field = h("input", { readonly: true, value: address, "aria-label": `Link for ${title}` });
    const away = h("input", { type: "checkbox", checked: company.away.includes(id) });
    const note = () => company.send(id, away.checked);
    const given = () => {
      away.checked = true;
      note();
    };
    async function onclick() {
      field.select();
      given();
      const copied = await navigator.clipboard.writeText(address).then(
        () => true,
        () => false,
      );
      fill(copy, copied ? "Copied" : "Press Ctrl+C");
    }
    const copy = h("button", { onclick }, "Copy");
    away.addEventListener("change", note);
    field.addEventListener("focus", () => field.select());
    field.addEventListener("copy", given);
    return h(
      "li",
      { "data-seat": id },
      h("b", {}, emblem(side), title),
      h("label", { class: "check" }, away, "Plays elsewhere"),
      field,
      copy,
      h("a", { class: "button", href: address, target: "_blank", rel: "noopener", onclick: given }, "Open"),
    );
  });
  const dialog = openDialog(
    "Links to the seats",
    "links",
    h("p", {}, "A link opens one seat, and no other, in another window or browser on this computer."),
    h("ul", {}, lines),
    h("p", { class: "note" }, "This screen is not handed over to a seat that plays elsewhere."),
  );
  dialog.addEventListener("close", () => String(company.away) !== before && changed());
}
