/** The routes of packs and of the editor. They take the host's key. */

import { asHost, forgetContent, send } from "../api.js";

/** @import { Extras } from "../api.js" */
/** @import { Comparison, Fixtures, Pack, Sketch, Standing, StartingPoints, Table } from "./types.js" */

/** @type {(method: string, path: string, extras?: Extras) => Promise<Response>} */
async function request(method, path, extras) {
  const response = await send(method, `packs${path}`, { ...extras, ...asHost() });
  if (method !== "GET") forgetContent();
  return response;
}

/** @type {(method: string, path: string, extras?: Extras) => Promise<any>} */
const call = async (method, path, extras) => (await request(method, path, extras)).json();

/** @type {() => Promise<Pack[]>} */
export const packs = () => call("GET", "");
/** @type {(title: string) => Promise<{id: string}>} */
export const create = (title) => call("POST", "", { body: { title } });
/** @type {(body: Blob | Record<string, string>) => Promise<Pack>} A zip, or a folder's files in base64. */
export const install = (body) => call("POST", "/import", { body });
/** @type {(id: string, wanted: boolean) => Promise<unknown>} */
export const use = (id, wanted) => request("PUT", `/${id}`, { body: { in_use: wanted } });
/** @param {string} id */
export const remove = (id) => request("DELETE", `/${id}`);
/** @param {string} id */
export const zip = async (id) => (await request("GET", `/${id}`)).blob();

/** One game in one pack. */
export class Bench {
  /**
   * @param {string} pack
   * @param {string} game
   */
  constructor(pack, game) {
    this.pack = pack;
    this.game = game;
    this.path = `/${pack}/${game}`;
  }

  /** @type {() => Promise<Table[]>} */
  tables = () => call("GET", `${this.path}/tables`);
  /** @type {(cell: {table: string, row: string, column?: string, text?: string}) => Promise<Table>} */
  correct = (cell) => call("PUT", `${this.path}/tables`, { body: cell });
  /** @type {(part: string, format: string) => Promise<Blob>} */
  spreadsheet = async (part, format) =>
    (await request("GET", `${this.path}/spreadsheet`, { query: { part, format } })).blob();
  /** @type {(file: Blob, apply: boolean) => Promise<Comparison>} */
  compare = (file, apply) => call("POST", `${this.path}/spreadsheet`, { body: file, query: { apply: String(apply) } });

  /** @type {() => Promise<StartingPoints>} */
  startingPoints = () => call("GET", `${this.path}/scenarios`);
  /** @type {(wanted: {title: string, source?: string, columns?: number, rows?: number}) => Promise<{name: string}>} */
  start = (wanted) => call("POST", `${this.path}/scenarios`, { body: wanted });
  /** @type {(file: Blob) => Promise<{boards: {name: string, size: number[] | null, hexes: boolean}[], notes: string[]}>} */
  boards = (file) => call("POST", `${this.path}/module`, { body: file });
  /** @type {(file: Blob, board: number) => Promise<{name: string, notes: string[]}>} */
  startOn = (file, board) => call("POST", `${this.path}/module`, { body: file, query: { board } });
  /** @param {string} path Of a scenario's file or a map's. */
  remove = (path) => request("DELETE", `${this.path}/${path.replace(/\.toml$/, "")}`);

  /** @type {(name: string, map?: string) => Promise<Standing & Fixtures>} */
  open = (name, map) => call("GET", `${this.path}/scenarios/${name}`, { query: { map: map ?? null } });
  /** @type {(name: string, edit: object) => Promise<Standing>} */
  edit = (name, edit) => call("PUT", `${this.path}/scenarios/${name}`, { body: edit });
  /** @type {(map: string, file: Blob) => Promise<{file: string, anchors: NonNullable<Sketch["picture"]>["anchors"] | null}>} */
  addPicture = (map, file) => call("POST", `${this.path}/maps/${map}/picture`, { body: file });
  /** @type {(name: string, signal: AbortSignal) => Promise<Response>} */
  trial = (name, signal) => request("POST", `${this.path}/scenarios/${name}/trial`, { signal });
}
