/** The server's routes. See docs/api.md. */

import { recall } from "./memory.js";
import { meetSides } from "./sides.js";

/** @import { About, Catalogue, Course, Drawing, Figure, Invitation, Matter, Order, Paper } from "./types.js" */
/** @import { Preview, Refusal, Rulebook, Saved, Seat, Sight, Tickets, Values, View } from "./types.js" */

export const SILENCE = "The server does not answer. Is hexside still running?";

/** The server refused a request, or with status 0 did not answer. */
export class Refused extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error */
export const isUnwelcome = (error) => error instanceof Refused && [401, 403].includes(error.status);

/** @typedef {{token?: string, query?: Record<string, string | number | null>, body?: object, signal?: AbortSignal}} Extras */

/**
 * @param {string} method
 * @param {string} path
 * @param {Extras} extras
 */
export async function send(method, path, { token, query = {}, body, signal }) {
  const url = new URL(`/api/${path.split("/").map(encodeURIComponent).join("/")}`, location.href);
  for (const [name, value] of Object.entries(query)) if (value != null) url.searchParams.set(name, String(value));
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    // An action's effect is shown when it comes over the WebSocket, so the answer need not hold the view.
    ...(body && { "Content-Type": "application/json", Prefer: "return=minimal" }),
  };
  const payload = body instanceof Blob ? body : body && JSON.stringify(body);
  const response = await fetch(url, { method, headers, body: payload, signal }).catch(() => {
    throw new Refused(0, SILENCE);
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  const message = typeof detail === "string" ? detail : `The server refused that (error ${response.status}).`;
  throw new Refused(response.status, message);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Extras} [extras]
 * @returns {Promise<any>}
 */
async function call(method, path, extras = {}) {
  return (await send(method, path, extras)).json();
}

/** @type {Map<string, Promise<any>>} */
const fixed = new Map();

/** @type {Map<string, unknown>} Many scenarios may have one large map, which is then one object. */
const parsed = new Map();

/** @param {Response} response */
async function parsedOnce(response) {
  const text = await response.text();
  if (!parsed.has(text)) parsed.set(text, JSON.parse(text));
  return parsed.get(text);
}

/** @param {string} path Of something that does not change while the page is open. */
function once(path, inset = "") {
  const key = `${path}?${inset}`;
  const answer = fixed.get(key) ?? send("GET", path, { query: { inset: inset || null } }).then(parsedOnce);
  fixed.set(key, answer);
  answer.catch(() => fixed.delete(key));
  return answer;
}

/** After a pack has changed. */
export function forgetContent() {
  fixed.clear();
  parsed.clear();
}

/**
 * A game's scenario, as the routes below are to have it: with the packs that the game began with, and not today's.
 * @param {Pick<View, "scenario" | "edition">} view
 */
export const pinned = ({ scenario, edition }) => scenario.replace("/", `@${edition}/`);

/** @param {string} game As `gameOf` gives it. */
export const unpinned = (game) => game.split("@")[0];

/** @param {string} scenario */
export const gameOf = (scenario) => scenario.split("/")[0];

/** @type {() => Promise<Catalogue>} */
export async function catalogue() {
  /** @type {Catalogue} */
  const found = await once("catalogue");
  for (const { sides } of found.games) meetSides(Object.keys(sides));
  return found;
}
/** @type {(scenario: string, inset?: string) => Promise<Drawing>} */
export const board = (scenario, inset) => once(`scenarios/${scenario}/board`, inset);
/** @type {(scenario: string) => Promise<View>} */
export const opening = (scenario) => once(`scenarios/${scenario}/opening`);
/** @type {(scenario: string) => Promise<{title: string, briefing: string}>} */
export const briefing = (scenario) => once(`scenarios/${scenario}/briefing`);
/** @type {(game: string) => Promise<Rulebook>} */
export const rulebook = (game) => once(`rules/${game}`);
/** @type {(game: string, name: string) => Promise<Course>} */
export const lesson = (game, name) => once(`lessons/${game}/${name}`);
/** @type {(scenario: string, inset: string, start: string, end: string) => Promise<Sight>} */
export const sight = (scenario, inset, start, end) =>
  call("GET", `scenarios/${scenario}/sight`, { query: { inset, start, end } });
/** @type {(scenario: string, inset: string, start: string) => Promise<string[]>} */
export const visible = (scenario, inset, start) =>
  call("GET", `scenarios/${scenario}/visible`, { query: { inset, start } });
/** @type {(scenario: string, options: Values) => Promise<Seat[]>} */
export const seats = (scenario, options) => call("POST", `scenarios/${scenario}/seats`, { body: options });

/** The host's key, which a server that other computers can reach asks for. */
export const asHost = () => ({ token: recall("key", "") });

/** @type {() => Promise<About>} */
export const about = () => call("GET", "server", asHost());
/** @type {() => Promise<Saved[]>} */
export const localGames = () => call("GET", "games", asHost());
/** @type {(tokens: Record<string, string[]>) => Promise<Saved[]>} */
export const myGames = (tokens) => call("POST", "games/mine", { body: { tokens } });
/** @type {(order: Order & {local: boolean}) => Promise<Tickets>} */
export const create = (order) => call("POST", "games", { ...asHost(), body: order });
/** @type {(file: File) => Promise<Tickets>} */
export const importSave = (file) => call("POST", "games/import", { ...asHost(), body: file });
/** @type {(id: string) => Promise<Tickets>} */
export const resume = (id) => call("POST", `games/${id}/resume`, asHost());
/** @type {(id: string, host?: string) => Promise<unknown>} */
export const remove = (id, host) => send("DELETE", `games/${id}`, host ? { token: host } : asHost());

/** @param {string} id A scenario's. */
export async function findScenario(id) {
  const game = (await catalogue()).games.find((each) => each.id === gameOf(id));
  const scenario = game?.scenarios.find((each) => each.id === id);
  if (!game || !scenario) throw new Error(`There is no scenario called ${id}.`);
  return { game, scenario };
}

/** The routes of one game, as one seat. */
export class Chair {
  /**
   * @param {string} game
   * @param {string} seat
   * @param {string} token
   * @param {string} [holder] Whose token it is: the umpire's will do for any seat.
   */
  constructor(game, seat, token, holder = seat) {
    this.game = game;
    this.seat = seat;
    this.token = token;
    this.holder = holder;
    /** The seat, if the umpire is sitting in for it. */
    this.as = holder === seat ? null : seat;
  }

  /** @type {(method: string, route: string, extras?: Extras) => Promise<any>} */
  #call = (method, route, extras) =>
    call(method, `games/${this.game}/${route}`, {
      ...extras,
      query: { ...extras?.query, as: this.as },
      token: this.token,
    });

  /** @type {() => Promise<View>} */
  view = () => this.#call("GET", "view");
  /** @type {(action: string | object, at: number) => Promise<{at: number}>} */
  play = (action, at) => this.#call("POST", "actions", { body: { action, at } });
  /** @type {(at: number, picks: boolean) => Promise<{at: number}>} */
  undo = (at, picks) => this.#call("POST", "undo", { body: { at, picks } });
  /** @type {(faces: number[], at: number) => Promise<{at: number}>} */
  roll = (faces, at) => this.#call("POST", "roll", { body: { faces, at } });
  /** @type {(action: string) => Promise<Preview | null>} */
  preview = (action) => this.#call("GET", "preview", { query: { action } });
  /** @type {(hex: string, piece: string | null) => Promise<Refusal>} */
  whyNot = (hex, piece) => this.#call("GET", "why-not", { query: { hex, piece } });
  /** @type {() => Promise<import("./types.js").Advice>} */
  hint = () => this.#call("GET", "hint");
  /** @type {(events: number) => Promise<View>} */
  replay = (events) => this.#call("GET", "replay", { query: { events } });
  /** @type {(id: string) => Promise<Paper>} */
  paper = (id) => this.#call("GET", `papers/${id}`);
  /** @type {() => Promise<Figure[]>} */
  numbers = () => this.#call("GET", "numbers");

  /** @type {(method: string, route: string, body?: object) => Promise<Response>} Never as another seat. */
  #own = (method, route, body) => send(method, `games/${this.game}/${route}`, { token: this.token, body });

  /** @type {() => Promise<Invitation>} */
  invitation = async () => (await this.#own("GET", "invitation")).json();
  /** @type {(name: string) => Promise<string>} Gives the seat's new token. */
  claim = async (name) => (await (await this.#own("POST", "claim", { name })).json()).token;
  /** @type {(role: string) => Promise<string>} Gives the new link's token. */
  replaceLink = async (role) => (await (await this.#own("POST", `links/${role}`)).json()).token;
  /** @type {(text: string) => Promise<string>} As SVG. */
  qrCode = async (text) => (await this.#own("POST", "qr", { text })).text();
  /** @param {string} text */
  say = (text) => this.#own("POST", "talk", { text });
  /** @param {Matter} matter */
  ask = (matter) => this.#own("POST", `requests/${matter}`);
  /** @type {(matter: Matter, agree: boolean) => Promise<unknown>} */
  answer = (matter, agree) => this.#own("PUT", `requests/${matter}`, { agree });
  /** @param {string | null} name */
  chooseContact = (name) => this.#own("PUT", "contact", { name });
  /** @param {Record<string, string>} players */
  seatPlayers = async (players) => void (await this.#own("PUT", "players", players));
  save = async () => (await this.#own("GET", "save")).blob();
}
