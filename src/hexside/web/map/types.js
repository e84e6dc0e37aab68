/** What the map is given and what it reports. The server leaves out any key that has its default value. */

/**
 * @typedef {{title: string, metres?: number, north?: number, season?: string, credit?: string}} About
 * @typedef {{label: string, x: number, y: number, terrain: string, name?: string, height?: number,
 *   features?: string[]}} Hex
 * @typedef {{feature: string, hexes: string[], name?: string}} Line
 * @typedef {[string, string]} Hexside
 * @typedef {{feature: string, sides: Hexside[], name?: string}} Edge
 * @typedef {{text: string, at: string, style?: string, angle?: number}} Caption
 * @typedef {{file: string, anchors: Record<string, [number, number]>, digest: string,
 *   fit: Record<"origin" | "across" | "down", number[]>}} Picture
 * @typedef {{about: About, hexes: Hex[], lines: Line[], edges: Edge[], captions: Caption[],
 *   picture?: Picture | null}} Drawing
 */

/**
 * @typedef {{text: string, title: string, tone?: string}} Badge
 * @typedef {{symbol?: string, size?: string, label?: string, values?: string, nation?: string, colour?: string,
 *   hits?: number, badges?: Badge[], flipped?: boolean, spent?: boolean, active?: boolean, concealed?: boolean,
 *   facing?: number | null}} Face
 * @typedef {{id: string, side: string | null, kind: string, hex: string | null, face: Face, name?: string | null,
 *   steps?: number | null, group?: string | null, details?: [string, string][], storey?: number}} Piece
 * @typedef {{hex: string, name: string, holder: string | null, points?: number | null}} Objective
 * @typedef {{id: string, title: string, style: string, hexes?: string[], sides?: Hexside[], side?: string | null,
 *   shown?: boolean}} Overlay
 * @typedef {{pieces: Piece[], objectives?: Objective[], overlays?: Overlay[], night?: boolean}} Scene
 */

/**
 * @typedef {{action: string, label: string, tone?: string, piece?: string | null, hex?: string | null,
 *   note?: string | null}} Option
 * @typedef {{path?: string[], cost?: number | null, firers?: string[], target?: string | null}} Preview
 * @typedef {{start: string, end: string, clear: boolean, hexes?: string[], sides?: Hexside[]}} Sight
 * @typedef {{hex?: string | null, piece?: string | null}} Pointer
 * @typedef {{kind?: string, side?: string | null, hexes?: string[], pieces?: string[]}} LogEvent
 */

/**
 * The `detail` of the map's events.
 * @typedef {{hex: string, piece: string | null, by: "mouse" | "touch" | "keyboard"}} ChooseDetail
 * @typedef {{hex: string | null, piece: string | null}} PointDetail
 * @typedef {{start: string, end: string}} SightlineDetail
 * @typedef {{from: Point, to: Point, done: boolean}} StrokeDetail
 * @typedef {{from: Spot | null, to: string | null, done: boolean}} CarryDetail
 * @typedef {{choose: ChooseDetail, point: PointDetail, sightline: SightlineDetail, stroke: StrokeDetail,
 *   carry: CarryDetail, camera: {zoom: number}, fan: {hex: string}}} Reports
 */

/**
 * Map units: a hex is 100 from corner to corner.
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 * @typedef {{hex: string, piece: string | null}} Spot
 */

export {};
