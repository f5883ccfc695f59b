/** Events waiting for the next frame, in the shapes of game/host/events.py. */

/** @typedef {{type: string, [field: string]: unknown}} HostEvent */

const INPUT = ["Button", "Pointer", "Wheel", "FocusLost", "AddressChanged"];

export class Inbox {
  /** @type {HostEvent[]} */
  #events = [];
  /** @type {Map<string, {code: string, pad: number}>} by code, and by pad after the first */
  held = new Map();

  /** @param {HostEvent} event */
  push(event) {
    this.#events.push(event);
  }

  /**
   * @param {string} code
   * @param {{modifiers?: number, label?: string, repeat?: boolean, pad?: number}} [details]
   */
  press(code, details = {}) {
    const pad = details.pad ?? 0;
    // A repeat of a key that is not held began elsewhere, such as the Enter that closed a dialog.
    if (this.held.has(keyOf(code, pad)) !== Boolean(details.repeat)) return;
    this.held.set(keyOf(code, pad), { code, pad });
    this.push({ type: "Button", code, down: true, ...details });
  }

  /**
   * @param {string} code
   * @param {number} [modifiers]
   * @param {number} [pad]
   */
  release(code, modifiers = 0, pad = 0) {
    if (!this.held.delete(keyOf(code, pad))) return;
    this.push({ type: "Button", code, down: false, modifiers, pad });
  }

  releaseAll() {
    for (const { code, pad } of this.held.values()) this.release(code, 0, pad);
  }

  /** Drops all that the player did, but for changing over to touch. The address is read afresh. */
  forgetInput() {
    this.held.clear();
    this.#events = this.#events.filter(
      ({ type, code }) => !INPUT.includes(type) || code === "TouchScreen",
    );
  }

  /** Everything as one JSON string, so that it crosses into Python once; "" on a quiet frame. */
  drain() {
    if (this.#events.length === 0) return "";
    // Half an emoji is legal in a JavaScript string, but not in UTF-8.
    return JSON.stringify(this.#events.splice(0), (_, value) =>
      typeof value === "string" ? value.toWellFormed() : value,
    );
  }
}

/**
 * @param {string} code
 * @param {number} pad
 */
function keyOf(code, pad) {
  return pad ? `${code} ${pad}` : code;
}

/** @param {KeyboardEvent | MouseEvent} event */
export function modifiersOf({ shiftKey, ctrlKey, metaKey, altKey }) {
  return (shiftKey ? 1 : 0) | (ctrlKey || metaKey ? 2 : 0) | (altKey ? 4 : 0);
}
