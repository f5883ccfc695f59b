/** The parts of the game that arrive after its first frame. game/parts.py asks for them. */

import { addressOf, downloaded } from "./download.js";

/**
 * @typedef {import("./download.js").Download & {address: string, ahead: boolean, files: string[]}} Part
 * `address` matches the fragments that need it at once. Only those `ahead` come unasked.
 */

const RETRY_MS = 3000;

export class Parts {
  #parts;
  /** @type {Map<string, Promise<unknown>>} */
  #asked = new Map();
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  #arrived = new Map();
  /** @type {Map<string, string>} */
  #failures = new Map();
  /** Whether the host serves compressed copies by itself. */
  compresses = false;

  /** @param {Record<string, Part>} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /** The part of each file, by its name. */
  get files() {
    const entries = Object.entries(this.#parts);
    return Object.fromEntries(entries.flatMap(([name, { files }]) => files.map((f) => [f, name])));
  }

  /** @param {string} fragment */
  neededAt(fragment) {
    return Object.entries(this.#parts).filter(
      ([, { address }]) => address && fragment.match(address),
    );
  }

  /** @type {(name: string, zip: Uint8Array<ArrayBuffer>) => void} */
  add(name, zip) {
    this.#asked.set(name, Promise.resolve());
    this.#arrived.set(name, zip);
  }

  /**
   * The part's zip. Until that has arrived, why the last try failed, if one has.
   * @param {string} name
   */
  take(name) {
    void this.#ask(name);
    return this.#arrived.get(name) ?? this.#failures.get(name) ?? "";
  }

  /** One at a time, so that a part which a player is waiting for shares the line with only one. */
  async downloadAll() {
    for (const [name, { ahead }] of Object.entries(this.#parts)) if (ahead) await this.#ask(name);
  }

  /** @param {string} name */
  #ask(name) {
    if (!this.#asked.has(name)) this.#asked.set(name, this.#download(name));
    return this.#asked.get(name);
  }

  /** @param {string} name */
  async #download(name) {
    const part = /** @type {Part} */ (this.#parts[name]);
    const url = addressOf(part, this.compresses);
    const cache = this.#failures.has(name) ? "reload" : "default"; // it may hold a damaged copy
    try {
      this.add(name, await downloaded(url, part.size, cache));
    } catch (error) {
      this.#failures.set(name, /** @type {Error} */ (error).message.replace(`${url}: `, ""));
      setTimeout(() => this.#asked.delete(name), RETRY_MS);
    }
  }
}
