/** The head of every page but the table. */

import { h } from "../dom.js";

/** @param {...import("../dom.js").Child} tools */
export function masthead(...tools) {
  return h(
    "header",
    { class: "masthead" },
    h("a", { class: "brand", href: "#/" }, h("img", { src: "/static/icon.svg", alt: "" }), "Hexside"),
    h("p", {}, "Wargames with a referee and an opponent"),
    h("div", { class: "row" }, ...tools),
  );
}
