/** What a seat has entered in forms that it has not yet sent. It outlasts a reload, and a turn to another question. */

import { recall, remember } from "../memory.js";

/** @import { Form, Values } from "../types.js" */

const MOST_KEPT = 12;

export class Drafts {
  /** @type {Values} From a form that was left by **Back**, for the one that takes its place. */
  #carried = {};

  /** @param {string} key Where the browser keeps them. */
  constructor(key) {
    this.key = key;
  }

  /** @returns {Record<string, Values>} */
  get #all() {
    return recall(this.key, {});
  }

  /** @param {Form} form */
  read(form) {
    const values = this.#all[nameOf(form)] ?? this.#carried;
    this.#carried = {};
    return values;
  }

  /**
   * @param {Form} form
   * @param {Values | null} values
   */
  write(form, values) {
    const others = Object.entries(this.#all).filter(([name]) => name !== nameOf(form));
    remember(this.key, { ...Object.fromEntries(others.slice(-MOST_KEPT)), ...(values && { [nameOf(form)]: values }) });
  }

  /** @param {Values} values */
  carry(values) {
    this.#carried = values;
  }
}

/** @param {Form} form */
function nameOf({ title, fields }) {
  return [title, ...fields.map(({ key }) => key)].join("|");
}

/** @type {(a: Form | null | undefined, b: Form | null | undefined) => boolean} */
export const sameForm = (a, b) => Boolean(a) && JSON.stringify(a) === JSON.stringify(b);
