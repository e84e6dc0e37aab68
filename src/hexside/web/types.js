/** The shapes that the server sends. docs/api.md describes them; those that the map draws are in map/types.js. */

/** @typedef {import("./map/types.js").Drawing} Drawing */
/** @typedef {import("./map/types.js").Hex} Hex */

/** @typedef {"text" | "derived" | "reported" | "house" | "owner"} Source */
/** @typedef {{label: string, value: number, source?: Source}} Term */
/** @typedef {{label: string, value: number, terms: Term[]}} Total */
/** @typedef {{outcome: string, fraction: string, percent: number, tone: string}} Chance */

/** @typedef {import("./map/types.js").Piece} Piece */
/** @typedef {import("./map/types.js").Objective} Objective */
/** @typedef {import("./map/types.js").Overlay} Overlay */
/** @typedef {import("./map/types.js").Option} Option */

/**
 * @typedef {object} Preview
 * @property {string} title
 * @property {string[]} [path]
 * @property {number} [cost]
 * @property {Total[]} [totals]
 * @property {Chance[]} [odds]
 * @property {string[]} [notes]
 * @property {string[]} [firers]
 * @property {string} [target]
 * @property {string} [rule]
 */

/**
 * @typedef {object} Entry An event in the log.
 * @property {string} text
 * @property {"note" | "turn" | "phase" | "move" | "fire" | "loss" | "objective" | "result" | "umpire"} [kind]
 * @property {string} [rule]
 * @property {Source} [source]
 * @property {number[]} [dice]
 * @property {number} [sides]
 * @property {Total[]} [totals]
 * @property {string} [side]
 * @property {string[]} [hexes]
 * @property {string[]} [pieces]
 */

/**
 * @typedef {object} Prompt
 * @property {string} text
 * @property {string | null} [rule]
 * @property {Source | null} [source]
 * @property {"one" | "several" | "form"} [input]
 * @property {Option[]} options
 * @property {string[]} [focus]
 * @property {number} [picks]
 * @property {Option[]} [instead]
 * @property {Preview | null} [preview]
 * @property {Form | null} [form]
 * @property {{action: string, label: string}[]} [elsewhere]
 */

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {Setting[]} choices
 * @property {Setting} [default]
 * @property {string} [group]
 * @property {string} [help]
 * @property {number} [price]
 */
/** @typedef {Record<string, Setting>} Values A form's, by key. */
/** @typedef {{title: string, fields: Field[], submit: string, budget: number | null, given: Values}} Form */

/** @typedef {{board?: string, pieces?: Piece[], overlays?: Overlay[], inches?: [number, number]}} Plate */
/** @typedef {{heading?: string, paragraphs?: string[], columns?: string[], rows?: string[][], plate?: Plate}} Section */
/** @typedef {{title: string, sections: Section[]}} Paper */
/** @typedef {{path: (string | number)[], value: number}} Figure A number that the umpire may correct. */

/** @typedef {{label: string, value?: string, side?: string, colour?: string, state?: string, hex?: string}} Row */
/** @typedef {{title: string, rows: Row[], style?: "list" | "track" | "chits" | "score", rule?: string}} Panel */
/** @typedef {{id: string, side: string, title: string, player?: string}} Seat */
/** @typedef {{text: string, rule?: string | null, count: number, sides: number, faces?: string[] | null}} Roll */
/** @typedef {{winner: string | null, reason: string}} Result */

/**
 * @typedef {object} View
 * @property {string} scenario
 * @property {string} edition
 * @property {string} title
 * @property {string} seat
 * @property {string | null} side
 * @property {Seat[]} seats
 * @property {Record<string, string>} sides
 * @property {string} heading
 * @property {string} phase
 * @property {boolean} night
 * @property {string} board
 * @property {Piece[]} pieces
 * @property {Objective[]} objectives
 * @property {Overlay[]} overlays
 * @property {Panel[]} panels
 * @property {Record<string, string>} papers
 * @property {boolean} sight
 * @property {string} surveyed
 * @property {Record<string, number[]>} storeys
 * @property {string[]} waiting
 * @property {Prompt | null} prompt
 * @property {Roll | null} roll
 * @property {{allowed: boolean, reason?: string | null}} undo
 * @property {Result | null} result
 * @property {string[]} notices
 * @property {number} at
 * @property {boolean} local
 * @property {boolean} umpire
 * @property {Record<string, string>} names By role, of those that have been claimed.
 * @property {{matter: Matter, by: string, waiting: string[]}[]} requests
 * @property {string | null} contact
 * @property {{seat: string, text: string}[]} [pending]
 */

/** @typedef {"take-back" | "resignation" | "typed-dice"} Matter */
/** @typedef {{text: string, time: string, seat: string | null, name: string, notable: boolean}} Remark */
/** @typedef {{view: View, keep: number, events: Entry[], talk: Remark[]}} Update */
/** @typedef {{text: string, rule?: string | null}} Refusal */
/** @typedef {{plan: string, percent: number}} Prospect */
/** @typedef {{plan: string, grounds: string, prospects: Prospect[]}} Planning */
/** @typedef {{steps: Option[], preview: Preview, reason: string} & Planning} Advice */
/** @typedef {{clear: boolean, reason: string, range: number, hexes: string[], sides: [string, string][]}} Sight */
/** @typedef {{id: string, seats: Record<string, string>, spectator: string, host: string}} Tickets A game's tokens. */
/** @typedef {{scenario: string, options: Values, players: Record<string, string>, dice: string, umpire: boolean}} Order */
/** @typedef {{address: string | null, hosting: boolean, contacts: string[]}} About */
/** @typedef {Saved & {role: string, open: boolean, typed: boolean, umpire: boolean}} Invitation */

/** @typedef {boolean | string | number} Setting */
/** @typedef {{title: string, help?: string, default: Setting, choices?: Setting[] | null}} Choice */
/** @typedef {{id: string, title: string, summary: string}} Lesson */
/**
 * @typedef {object} Scenario
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {string} briefing
 * @property {boolean} playable
 * @property {string | null} pack The title of the one that it comes from.
 * @property {Seat[]} seats
 * @property {Record<string, Choice>} options
 */
/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {string} credit
 * @property {Record<string, string>} sides
 * @property {string[]} packs The titles of those in use that have something for it.
 * @property {boolean} editable
 * @property {boolean} secrets
 * @property {Lesson[]} lessons
 * @property {Scenario[]} scenarios
 */
/** @typedef {{id: string, title: string}} Agent */
/** @typedef {{agents: Agent[], games: Game[]}} Catalogue */
/**
 * @typedef {object} Saved
 * @property {string} id
 * @property {string} scenario
 * @property {string} title
 * @property {string} heading
 * @property {Record<string, string>} players
 * @property {Seat[]} seats
 * @property {Record<string, string>} names
 * @property {string[]} called The people whom it waits for.
 * @property {Result | null} result
 * @property {string} updated
 * @property {boolean} local
 * @property {(string | null)[]} [roles] Of the tokens that were sent, in order. Null for one that has lapsed.
 */

/** @typedef {{id: string, title: string, source: Source, text: string, note?: string}} Rule */
/** @typedef {{id: string, cells: Record<string, unknown>, source: Source, note?: string}} ChartRow */
/** @typedef {{id: string, title: string, columns: Record<string, string>, rows: ChartRow[]}} Chart */
/** @typedef {{introduction?: string, chapters: {title: string, rules: Rule[]}[], tables: Chart[]}} Rulebook */

/** @typedef {{action: string, preview: Preview | null, yours: boolean}} Cue */
/** @typedef {{say: string, view: View, events: Entry[], next: Cue | null}} Frame */
/** @typedef {{title: string, chapters: {title: string, scenario: string, frames: Frame[]}[]}} Course */

/** @typedef {(root: HTMLElement, path: string[], leaving: AbortSignal) => Promise<void>} Page */

export {};
