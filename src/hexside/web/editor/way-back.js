/** The way back to the editor from a scenario that is being tried out. */

import { h } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @typedef {{scenario: string, href: string} | null} Trying */

/** @param {Trying} trying */
export const noteTrying = (trying) => remember("trying", trying, "window");

/** @type {(scenario: string, kind?: string) => HTMLElement | false} */
export function wayBack(scenario, kind = "") {
  const trying = recall("trying", /** @type {Trying} */ (null), "window");
  return trying?.scenario === scenario && h("a", { class: `button ${kind}`, href: trying.href }, "Back to the editor");
}
