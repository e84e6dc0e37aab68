/** What this browser remembers between visits. The server holds the games; only the seats taken by link are kept here alone. */

const PREFIX = "hexside:";

/** @typedef {"browser" | "window"} Scope */
/** @param {Scope} scope */
const store = (scope) => (scope === "window" ? sessionStorage : localStorage);

/** @type {Map<string, unknown>} Stands in where the browser refuses to store anything. */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @param {Scope} [scope]
 * @returns {T}
 */
export function recall(key, otherwise, scope = "browser") {
  if (unsaved.has(key)) return /** @type {T} */ (unsaved.get(key));
  try {
    return JSON.parse(store(scope).getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Scope} [scope]
 */
export function remember(key, value, scope = "browser") {
  try {
    store(scope).setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

/** @param {string} start */
export function keysFrom(start) {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return own.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** @param {string} start Of the keys to forget. */
export function forget(start) {
  for (const key of keysFrom(start)) localStorage.removeItem(PREFIX + key);
  for (const key of unsaved.keys()) if (key.startsWith(start)) unsaved.delete(key);
}
