/** On a server that other computers can reach, starting a game needs the host's key. */

import * as api from "../api.js";
import { fill, h } from "../dom.js";
import { remember } from "../memory.js";
import { faultLine, field } from "../parts/form.js";
import { messageOf } from "../parts/toast.js";

const TO_START = "On this server, only a host starts games. To join one, open the link that its host sent you.";

/**
 * @param {() => HTMLElement} unlocked What takes the form's place once the key is right.
 * @param {string} [reason]
 */
export function keyForm(unlocked, reason = TO_START) {
  // A header can carry nothing else, and no key has anything else.
  const key = h("input", { type: "password", required: true, pattern: " *[!-~]+ *", autocomplete: "current-password" });
  const fault = faultLine();
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    remember("key", key.value.trim());
    try {
      if ((await api.about()).hosting) form.replaceWith(unlocked());
      else fill(fault, "That is not this server's key.");
    } catch (error) {
      fill(fault, messageOf(error));
    }
  }
  const form = h(
    "form",
    { class: "muster paper", onsubmit },
    h("p", {}, reason),
    field("Host's key", key),
    h("footer", {}, fault, h("button", { class: "primary large" }, "Unlock")),
  );
  return form;
}
