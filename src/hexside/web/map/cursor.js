/** The hex and piece that the player points at, by mouse, touch or keyboard, and what choosing them does. */

import { describePiece } from "./counter.js";
import { DIRECTIONS, hexData } from "./geometry.js";
import { cased, describeObjective, drawSight } from "./marks.js";

/** @import {Layers} from "./layers.js" */
/** @import {ChooseDetail, Hex, Point, Spot} from "./types.js" */
/**
 * @typedef {object} Owner
 * @property {(name: string, detail: object) => void} emit
 * @property {(text: string) => void} say
 * @property {(hex: string) => void} reveal
 * @property {() => boolean} sighting
 */

/** A stack opens when the mouse rests on it, and not when it only passes over. */
const FAN_DELAY_MS = 160;
const FAN_DELAY_OVER_TARGET_MS = 600;

export class Cursor {
  /** @type {Spot | null} */
  spot = null;
  /** Where the keyboard takes up again after the mouse has left. @type {string | null} */
  #lastHex = null;
  /** The first end of a sight line. @type {string | null} */
  #anchor = null;
  #lastLine = "";
  #fanTimer = 0;
  #layers;
  #owner;

  /** @param {Layers} layers @param {Owner} owner */
  constructor(layers, owner) {
    this.#layers = layers;
    this.#owner = owner;
  }

  /** @param {Spot | null} spot */
  hover(spot) {
    const { stacks } = this.#layers;
    clearTimeout(this.#fanTimer);
    if (spot?.hex !== stacks.fanned) stacks.fan(null);
    if (spot && !this.#owner.sighting()) {
      const delay = this.#isTarget(spot.hex) ? FAN_DELAY_OVER_TARGET_MS : FAN_DELAY_MS;
      this.#fanTimer = window.setTimeout(() => {
        stacks.fan(spot.hex);
        if (stacks.fanned) this.#owner.emit("fan", { hex: spot.hex });
      }, delay);
    }
    this.#point(spot);
  }

  /** A finger cannot hover, so its first tap on a stack opens it. @param {Spot | null} spot @param {"mouse" | "touch"} by */
  tap(spot, by) {
    const { stacks } = this.#layers;
    const closed = spot && spot.hex !== stacks.fanned;
    if (!spot || closed) stacks.fan(null);
    this.#point(spot);
    if (!spot) return;
    const opens = by === "touch" && closed && stacks.canFan(spot.hex);
    if (opens && !this.#isTarget(spot.hex) && !this.#owner.sighting()) stacks.fan(spot.hex);
    else this.choose(by);
  }

  /** @param {ChooseDetail["by"]} by */
  choose(by) {
    if (!this.spot) return;
    const { hex, piece } = this.spot;
    if (!this.#owner.sighting()) {
      clearTimeout(this.#fanTimer);
      if (this.#offers(this.spot).length) this.#layers.stacks.fan(null);
      this.#owner.emit("choose", { hex, piece, by });
    } else if (this.#anchor) {
      this.line(this.#anchor, hex, true);
    } else {
      this.#anchor = hex;
      this.line(hex, hex, false);
      this.#owner.say(`Sight line from ${hex}. Choose its other end.`);
    }
  }

  /** @param {string | undefined} start @param {string | undefined} end @param {boolean} done */
  line(start, end, done) {
    if (start && end && `${start} ${end}` !== this.#lastLine) {
      this.#layers.sight.replaceChildren(...drawSight(this.#layers.grid, { start, end }));
      this.#lastLine = `${start} ${end}`;
    }
    if (!done) return;
    this.dropAnchor();
    if (start && end && start !== end) this.#owner.emit("sightline", { start, end });
    else this.#layers.sight.replaceChildren();
  }

  dropAnchor() {
    this.#anchor = null;
    this.#lastLine = "";
  }

  /** Moves the keyboard's cursor, and says what is there. @param {Spot} spot */
  go(spot) {
    clearTimeout(this.#fanTimer);
    this.#owner.reveal(spot.hex);
    this.#layers.stacks.fan(spot.hex);
    this.#point(spot);
    this.#owner.say(this.#describe(spot));
  }

  /** Left and right zigzag along a row. @param {number} across @param {number} down @param {Point} middle Of the view. */
  step(across, down, middle) {
    const { grid, stacks } = this.#layers;
    const from = grid.hex(this.#lastHex);
    let to = grid.under(middle) ?? grid.hexes[0];
    if (from) {
      const zig = from.x & 1 ? 1 : -1;
      const beside = grid.at(from.x + across, from.y + zig) ?? grid.at(from.x + across, from.y - zig);
      to = (across ? beside : grid.at(from.x, from.y + 2 * down)) ?? from;
    }
    const units = stacks.in(to.label).sort((a, b) => Number(a.kind === "marker") - Number(b.kind === "marker"));
    this.go({ hex: to.label, piece: this.#isTarget(to.label) ? null : (units[0]?.id ?? null) });
  }

  /** Steps through what the prompt offers. @param {1 | -1} way */
  nextOffer(way) {
    const { options, stacks, grid } = this.#layers;
    /** @type {Map<string, Spot>} */
    const spots = new Map();
    for (const { piece, hex } of options) {
      const label = piece ? stacks.find(piece)?.hex : grid.hex(hex)?.label;
      if (label) spots.set(`${label} ${piece ?? ""}`, { hex: label, piece: piece ?? null });
    }
    if (spots.size) this.#cycle([...spots.values()], way);
    else this.#owner.say("Nothing on the map is offered.");
  }

  /** Steps through the hex's counters, and the hex itself. @param {1 | -1} way */
  nextInStack(way) {
    const hex = this.#lastHex;
    if (!hex) return;
    const ids = this.#layers.stacks.in(hex).map(({ id }) => id);
    this.#cycle(
      [...ids, null].map((piece) => ({ hex, piece })),
      way,
    );
  }

  /** After the scene has changed: nothing may go on naming a piece that has left or hidden. */
  refresh() {
    this.#owner.say("");
    if (!this.spot) return;
    const { hex, piece } = this.spot;
    if (piece && this.#layers.stacks.find(piece)?.hex !== hex) this.#point({ hex, piece: null });
  }

  /** @param {Spot[]} spots @param {1 | -1} way */
  #cycle(spots, way) {
    const now = spots.findIndex(({ hex, piece }) => hex === this.spot?.hex && piece === this.spot.piece);
    this.go(spots[now < 0 && way < 0 ? spots.length - 1 : (now + way + spots.length) % spots.length]);
  }

  /** @param {Spot | null} spot */
  #point(spot) {
    if (spot?.hex === this.spot?.hex && spot?.piece === this.spot?.piece) return;
    const { grid, stacks, cursor } = this.#layers;
    stacks.find(this.spot?.piece)?.element.classList.remove("map-pointed");
    stacks.find(spot?.piece)?.element.classList.add("map-pointed");
    this.spot = spot;
    this.#lastHex = spot?.hex ?? this.#lastHex;
    const hex = grid.hex(spot?.hex);
    cursor.replaceChildren(...(hex ? [cased(hexData(hex), "map-cursor-hex")] : []));
    if (this.#anchor && spot) this.line(this.#anchor, spot.hex, false);
    this.#owner.emit("point", { hex: spot?.hex ?? null, piece: spot?.piece ?? null });
  }

  /** @param {Spot} spot */
  #offers({ hex, piece }) {
    return this.#layers.options.filter((option) => (option.piece ? option.piece === piece : option.hex === hex));
  }

  /** Whether the hex itself is offered, and none of its pieces. @param {string} hex */
  #isTarget(hex) {
    return this.#offers({ hex, piece: null }).length > 0 && !this.#layers.stacks.offersIn(hex);
  }

  /** @param {Spot} spot */
  #describe(spot) {
    const { grid, stacks, scene } = this.#layers;
    const hex = grid.hex(spot.hex);
    if (!hex) return "";
    const pieces = stacks.in(hex.label);
    const chosen = pieces.filter(({ id }) => id === spot.piece);
    const others = pieces.filter(({ id }) => id !== spot.piece);
    return [
      ...chosen.map(describePiece),
      ...this.#offers(spot).map(({ label }) => `Enter: ${label}`),
      this.#describeGround(hex),
      ...(scene.objectives ?? []).filter((objective) => objective.hex === hex.label).map(describeObjective),
      ...others.map((piece) => `${chosen.length ? "With" : "Holds"} ${describePiece(piece)}`),
    ].join(". ");
  }

  /** @param {Hex} hex */
  #describeGround(hex) {
    const { grid, drawing } = this.#layers;
    const ways = drawing.lines.filter((line) => line.hexes.includes(hex.label)).map((line) => line.feature);
    const edges = drawing.edges.filter(({ sides }) => sides.some((side) => side.includes(hex.label)));
    const borders = edges.map(({ feature, sides }) => {
      const beyond = DIRECTIONS.flatMap((d) => grid.toward(hex, d)?.label ?? []);
      const across = beyond.filter((near) => sides.some((side) => side.includes(near) && side.includes(hex.label)));
      return `${feature} toward ${across.join(" and ")}`;
    });
    const words = [hex.terrain, ...(hex.features ?? []), ...new Set(ways), ...borders].map((word) =>
      word.replaceAll("-", " "),
    );
    return [`Hex ${hex.label}`, hex.name, hex.height ? `height ${hex.height}` : "", ...words]
      .filter(Boolean)
      .join(", ");
  }
}
