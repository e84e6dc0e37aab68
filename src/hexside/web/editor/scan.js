/** The pane of the scan: laying a picture under the grid, by clicking on a few of its hexes. */

import { fill, h, keepingFocus, svg } from "../dom.js";
import { centre, corner, pathData } from "../map/geometry.js";
import { addressOf } from "../map/picture.js";
import { openDialog } from "../parts/dialog.js";
import { fileButton } from "../parts/files.js";
import { faultLine, field } from "../parts/form.js";
import { iconButton } from "../parts/icons.js";
import { agree, fitted } from "./fit.js";

/** @import { Pane } from "../parts/tabs.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Hand } from "./hand.js" */
/** @typedef {Record<string, [number, number]>} Anchors */

const STRENGTH_FOR_TRACING = 0.6;
const ADVICE = {
  begin: "Type another number if you like. Two hexes far apart will do.",
  check: "If the blue grid lies on the printed one, lay the scan. If it drifts, a third and a fourth hex take out the stretch.",
  wrong: "These hexes do not agree with each other. Forget the one that is in the wrong place, and click it again.",
};

/** @type {(draft: Draft, hand: Hand) => Pane} */
export function scanPane(draft, hand) {
  const body = h("div", { class: "pane" });
  const strength = h("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.05,
    value: STRENGTH_FOR_TRACING,
    oninput: fade,
  });

  function fade() {
    hand.map.style.setProperty("--picture", strength.value);
  }

  /** @type {(file: string, anchors: Anchors) => void} */
  const lay = (file, anchors) => draft.redraw({ ...draft.drawing, picture: { file, anchors } });

  /** @param {File} chosen */
  async function add(chosen) {
    await draft.settled();
    const { file, anchors } = await draft.bench.addPicture(draft.fixtures.map, chosen);
    const { picture } = draft.now;
    const known = anchors ?? (picture && !picture.digest ? picture.anchors : null);
    if (known) return lay(file, known);
    const address = URL.createObjectURL(chosen);
    const dialog = openAligning(hand, address, {}, (clicked) => lay(file, clicked));
    return dialog.addEventListener("close", () => URL.revokeObjectURL(address));
  }

  const choose = fileButton("Choose a scan or a module", null, add);

  function draw() {
    const { picture } = draft.now;
    const again = () =>
      picture && openAligning(hand, addressOf(picture), picture.anchors, (clicked) => lay(picture.file, clicked));
    fill(
      body,
      h(
        "p",
        {},
        "Lay a picture of your own map under the grid, to trace over or to play on. The rules read only what you paint.",
      ),
      picture &&
        !picture.digest &&
        h("p", { class: "fault" }, `The pack lacks ${picture.file}. Choose it, and it will fall into place.`),
      choose,
      h(
        "p",
        { class: "note" },
        "PNG, JPEG, GIF or WebP. A VASSAL module that numbers its hexes as this map does needs no aligning.",
      ),
      picture?.digest && field("Scan's strength", strength),
      picture &&
        h(
          "div",
          { class: "row" },
          picture.digest && h("button", { "data-key": "align", onclick: again }, "Align it again"),
          h("button", { onclick: () => draft.redraw({ ...draft.drawing, picture: null }) }, "Take it away"),
        ),
    );
  }

  fade();
  draft.listen((what) => what === "typed" && !body.hidden && keepingFocus(body, draw));
  return { title: "Scan", body, opened: () => (draw(), hand.take({ hint: "" })) };
}

/**
 * @param {Hand} hand
 * @param {string} address
 * @param {Anchors} before
 * @param {(anchors: Anchors) => void} lay
 */
function openAligning({ grid }, address, before, lay) {
  const anchors = new Map(Object.entries(before));
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([across, down]) => {
    const reach = (/** @type {import("../map/types.js").Hex} */ hex) => across * centre(hex).x + down * centre(hex).y;
    return grid.hexes.reduce((best, hex) => (reach(hex) > reach(best) ? hex : best)).label;
  });
  const label = h("input", { size: 7, "aria-label": "Hex", autocomplete: "off" });
  const image = h("img", { src: address, alt: "The scan", draggable: "false", onclick: click, onload: draw });
  const [pins, list] = [h("div"), h("div", { class: "row" })];
  const sides = grid.hexes.map((hex) => pathData([0, 1, 2, 3, 4, 5].map((n) => corner(hex, n)), true));
  const lines = svg("path", { d: sides.join("") });
  const proof = svg("svg", { class: "scan-grid", "aria-hidden": "true" });
  const advice = h("p", { role: "status" });
  const sheet = h("div", { class: "scan-sheet" }, image, proof, pins);
  const frame = h("div", { class: "scan-frame", tabindex: 0 }, sheet);
  const fault = faultLine();
  const done = h(
    "button",
    { class: "primary", onclick: () => (lay(Object.fromEntries(anchors)), dialog.close()) },
    "Lay the scan",
  );
  let zoom = 1;

  /** @param {MouseEvent} event */
  function click({ clientX, clientY }) {
    const typed = label.value.trim().toUpperCase();
    const hex = grid.hex(typed) ?? grid.hex(typed.padStart(4, "0"));
    fill(fault, !hex && (typed ? `This map has no hex ${typed}.` : "First type the number of the hex."));
    if (!hex) return;
    const { left, top, width } = image.getBoundingClientRect();
    const pixel = (/** @type {number} */ offset) => Math.round((10 * offset * image.naturalWidth) / width) / 10;
    anchors.set(hex.label, [pixel(clientX - left), pixel(clientY - top)]);
    draw();
  }

  function draw() {
    const marks = [...anchors].map(([hex, [x, y]]) => {
      const pin = h("span", { class: "pin" }, h("b", {}, hex));
      Object.assign(pin.style, {
        left: `${(100 * x) / image.naturalWidth}%`,
        top: `${(100 * y) / image.naturalHeight}%`,
      });
      return pin;
    });
    fill(pins, marks);
    fill(
      list,
      [...anchors.keys()].map((hex) =>
        h("button", { class: "link", onclick: () => (anchors.delete(hex), draw()) }, `Forget ${hex}`),
      ),
    );
    label.value = corners.find((hex) => !anchors.has(hex)) ?? "";
    done.disabled = anchors.size < 2;
    prove();
  }

  /** Draws the grid as it would fall, so that a wrong click shows at once. */
  function prove() {
    const pairs = [...anchors].flatMap(([hex, [x, y]]) =>
      grid.all([hex]).map((each) => /** @type {import("./fit.js").Pair} */ ([centre(each), { x, y }])),
    );
    const fit = pairs.length > 1 && fitted(pairs);
    const sound = !fit || agree(pairs, fit);
    proof.setAttribute("viewBox", `0 0 ${image.naturalWidth} ${image.naturalHeight}`);
    if (fit) lines.setAttribute("transform", String(fit));
    fill(proof, fit && lines);
    fill(advice, ADVICE[!fit ? "begin" : sound ? "check" : "wrong"]).className = sound ? "note" : "fault";
  }

  /** @param {number} factor */
  function magnify(factor) {
    const [x, y] = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2].map(
      (n) => n / zoom,
    );
    zoom = Math.min(16, Math.max(0.5, zoom * factor));
    sheet.style.width = `${100 * zoom}%`;
    frame.scrollTo(x * zoom - frame.clientWidth / 2, y * zoom - frame.clientHeight / 2);
  }

  const zooms = [
    iconButton("minus", "Zoom out", () => magnify(1 / 2)),
    iconButton("plus", "Zoom in", () => magnify(2)),
  ];
  for (const button of zooms) button.classList.add("repeats");
  const dialog = openDialog(
    "Align the scan",
    "aligning",
    h(
      "div",
      { class: "row spread" },
      h("div", { class: "row" }, h("b", {}, "Click the centre of hex"), label, fault),
      h("div", { class: "row" }, zooms),
    ),
    advice,
    frame,
    h("div", { class: "row spread" }, list, done),
  );
  draw();
  return dialog;
}
