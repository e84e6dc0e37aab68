/** What the routes of packs and of the editor send. */

/** @import { Drawing, Face, Picture } from "../map/types.js" */
/** @import { Source } from "../types.js" */

/** @typedef {{game: string, path: string, title: string, replaces: boolean, scenario: string | null, draft: boolean}} Item */
/**
 * @typedef {object} Pack
 * @property {string} id
 * @property {string} title
 * @property {string} author
 * @property {string} summary
 * @property {boolean} in_use
 * @property {boolean} stored
 * @property {Item[]} contents
 * @property {string[]} [warnings]
 */

/** @typedef {{id: string, cells: Record<string, string>, replaced: Record<string, string>, source: Source, note: string}} Row */
/** @typedef {{id: string, title: string, columns: [string, string][], fixed: string[], rows: Row[]}} Table */
/** @typedef {{place: string, table: string, row: string, column: string, old: string, new: string, added: boolean}} Change */
/** @typedef {{changes: Change[], problems: string[], notes: string[]}} Comparison */
/** @typedef {{sizes: [number, number][], scenarios: {name: string, title: string, ours: boolean}[]}} StartingPoints */

/** @typedef {(string | number)[]} Keys The way to a value in a scenario's file. */
/** @typedef {{keys: Keys, name: string, side: string, hex: string | null, face: Face, due: string}} Posted */
/** @typedef {{id: string, title: string, hexes: Record<string, number | null>, side: string | null}} Mark */
/** @typedef {{id: string, title: string, group: string, side: string | null}} Stock */
/** @typedef {{terrain: string[], features: string[], lines: string[], edges: string[], heights: number[]}} Words */

/**
 * @typedef {object} Shape The type of a value. One that is a field of a record has the keys after `tag` too.
 * @property {"flag" | "number" | "date" | "choice" | "text" | "any" | "list" | "map" | "record" | "either"} kind
 * @property {number | null} [least]
 * @property {(string | number)[]} [choices]
 * @property {Shape} [item]
 * @property {number} [length]
 * @property {(Shape & {key: string})[]} [fields]
 * @property {Shape[]} [records]
 * @property {[string, string] | null} [tag]
 * @property {string} [help]
 * @property {boolean} [required]
 * @property {unknown} [usual]
 * @property {boolean} [hidden]
 */

/**
 * @typedef {object} Standing What may change with any edit.
 * @property {string} stamp
 * @property {Record<string, any>} scenario
 * @property {Posted[]} posted
 * @property {Mark[]} marks
 * @property {{id: string, title: string, side: string}[] | null} groups
 * @property {[string, string][]} entries
 * @property {Picture | null} picture
 * @property {string[]} problems
 */

/** @typedef {Omit<Drawing, "picture"> & {picture?: Pick<Picture, "file" | "anchors"> | null}} Sketch */

/**
 * @typedef {object} Fixtures What stays the same while the editor is open.
 * @property {string} map
 * @property {Record<string, string>} maps
 * @property {boolean} ours
 * @property {Drawing} drawing
 * @property {Words} words
 * @property {Stock[]} stock
 * @property {string} advice
 * @property {Record<string, string>} sides
 * @property {Shape} shape
 * @property {Record<string, string>} labels For the keys whose own words would not do.
 */

/** @typedef {{rate: number, low: number, high: number}} Rate */
/** @typedef {{games: number, of: number, wins: Record<string, number>, draws: number, errors: number, error: string, rates: Record<string, Rate>}} Tally */

export {};
