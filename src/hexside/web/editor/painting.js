/** The pane of brushes: terrain, heights, roads, hexsides and names. */

import { h } from "../dom.js";
import { swatch } from "../map/terrain-key.js";
import { openDialog } from "../parts/dialog.js";
import { check, field } from "../parts/form.js";
import { icon } from "../parts/icons.js";
import { titled } from "../words.js";
import { withHexes, withLinks, withSides, withoutLinks, withoutSides } from "./strokes.js";

/** @import { Pane } from "../parts/tabs.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Hand, Tool } from "./hand.js" */

const SEASONS = ["summer", "autumn", "winter"];

/** @type {(draft: Draft, hand: Hand) => Pane} */
export function paintingPane(draft, hand) {
  const { words, drawing, map, maps } = draft.fixtures;
  const eraser = h("input", { type: "checkbox", onchange: () => hand.take(chosen.tool()) });
  const verb = () => (eraser.checked ? "rub out" : "paint");

  /** @type {Record<"terrain" | "features" | "lines" | "edges", (word: string) => Tool>} */
  const brushes = {
    terrain: (word) => ({
      hint: `Click or drag to ${eraser.checked ? "make hexes plain ground" : `paint ${titled(word).toLowerCase()}`}.`,
      hexes: (labels) => paint(labels, () => ({ terrain: eraser.checked ? words.terrain[0] : word })),
    }),
    features: (word) => ({
      hint: `Click or drag to ${verb()}: ${titled(word)}.`,
      hexes: (labels) =>
        paint(labels, ({ features = [] }) => ({
          features: eraser.checked ? features.filter((each) => each !== word) : [...new Set([...features, word])],
        })),
    }),
    lines: (word) => ({
      hint: `Drag from hex to hex to ${verb()} a ${titled(word).toLowerCase()}, or click its hexes in turn. Click the last again to end it.`,
      links: (links) =>
        draft.redraw(
          eraser.checked
            ? withoutLinks(draft.drawing, links, (each) => each === word)
            : withLinks(draft.drawing, links, word),
        ),
    }),
    edges: (word) => ({
      hint: `Click a hexside, or drag along several, to ${verb()}: ${titled(word)}.`,
      sides: (sides) => draft.redraw((eraser.checked ? withoutSides : withSides)(draft.drawing, sides, word)),
    }),
  };

  /** @type {(labels: string[], change: Parameters<typeof withHexes>[2]) => void} */
  const paint = (labels, change) => draft.redraw(withHexes(draft.drawing, labels, change));

  /** @type {(tool: () => Tool, ...content: import("../dom.js").Child[]) => HTMLButtonElement} */
  function brush(tool, ...content) {
    const button = h("button", { class: "repeats", "aria-pressed": "false" }, ...content);
    button.addEventListener("click", () => {
      chosen.button.ariaPressed = "false";
      button.ariaPressed = "true";
      chosen = { button, tool };
      hand.take(tool());
    });
    return button;
  }

  const roam = () => ({ hint: "Choose a brush. With one in hand, the right button or two fingers move the map." });
  let chosen = { button: brush(roam, icon("hand"), "Move"), tool: /** @type {() => Tool} */ (roam) };
  chosen.button.ariaPressed = "true";
  const naming = () => ({
    hint: "Click a hex to name it.",
    pick: (/** @type {string} */ hex) => openNaming(draft, hex),
  });

  const present = {
    terrain: drawing.hexes.map((hex) => hex.terrain),
    features: drawing.hexes.flatMap((hex) => hex.features ?? []),
    lines: drawing.lines.map((line) => line.feature),
    edges: drawing.edges.map((edge) => edge.feature),
  };

  /** @type {(title: string, kind: keyof typeof brushes) => HTMLElement | false} */
  function palette(title, kind) {
    const buttons = [...new Set([...words[kind], ...present[kind]])].map((word) =>
      brush(() => brushes[kind](word), swatch(drawing.about, kind, word), titled(word)),
    );
    return buttons.length > 0 && h("fieldset", {}, h("legend", {}, title), h("div", { class: "brushes" }, buttons));
  }

  const heights = [...new Set([...words.heights, ...drawing.hexes.map((hex) => hex.height ?? 0)])].sort(
    (a, b) => a - b,
  );
  const levels = heights.map((height) =>
    brush(
      () => ({
        hint: `Click or drag to give hexes the height ${eraser.checked ? 0 : height}.`,
        hexes: (labels) => paint(labels, () => ({ height: eraser.checked ? 0 : height })),
      }),
      height,
    ),
  );
  const others = Object.entries(maps).map(([name, title]) =>
    h("option", { value: name, selected: name === map }, title),
  );
  const turn = h(
    "select",
    {
      onchange: () => (location.hash = `#/editor/${draft.bench.pack}/${draft.bench.game}/${draft.name}/${turn.value}`),
    },
    others,
  );
  const body = h(
    "div",
    { class: "pane" },
    others.length > 1 && field("Map", turn),
    h(
      "div",
      { class: "row pinned" },
      chosen.button,
      brush(naming, icon("pencil"), "Name"),
      check(eraser, "Rub out"),
    ),
    palette("Terrain", "terrain"),
    palette("Roads", "lines"),
    palette("Hexsides", "edges"),
    palette("In a hex", "features"),
    h("fieldset", {}, h("legend", {}, "Height"), h("div", { class: "row" }, levels)),
    margin(draft),
  );
  return { title: "Map", body, opened: () => hand.take(chosen.tool()) };
}

/** What is printed round the map. @param {Draft} draft */
function margin(draft) {
  const title = h("input", { required: true, maxlength: 80 });
  const season = h(
    "select",
    {},
    SEASONS.map((word) => h("option", { value: word }, titled(word))),
  );
  const show = () => {
    title.value = draft.drawing.about.title;
    season.value = draft.drawing.about.season ?? SEASONS[0];
  };
  const onchange = () =>
    draft.redraw({ ...draft.drawing, about: { ...draft.drawing.about, title: title.value, season: season.value } });
  draft.listen((what) => what === "drawing" && show());
  show();
  return h(
    "fieldset",
    { onchange },
    h("legend", {}, "The sheet"),
    field("Map's title", title),
    field("Season", season),
  );
}

/** @type {(draft: Draft, label: string) => void} */
function openNaming(draft, label) {
  const { hexes, captions } = draft.drawing;
  const before = captions.find(({ at }) => at === label);
  const name = h("input", { maxlength: 60, autofocus: true, value: hexes.find((hex) => hex.label === label)?.name });
  const caption = h("input", { maxlength: 60, value: before?.text });

  function onsubmit() {
    const [named, text] = [
      withHexes(draft.drawing, [label], () => ({ name: name.value.trim() })),
      caption.value.trim(),
    ];
    const others = captions.filter((each) => each !== before);
    draft.redraw(
      text === (before?.text ?? "")
        ? named
        : { ...named, captions: text ? [...others, { ...before, text, at: label }] : others },
    );
  }

  openDialog(
    `Hex ${label}`,
    "question",
    h(
      "form",
      { method: "dialog", onsubmit },
      field("Name", name),
      field("Lettering", caption, h("small", {}, "For something larger than a hex, such as a sea or a forest.")),
      h("div", { class: "row end" }, h("button", { class: "primary" }, "Done")),
    ),
  );
}
