/** Names of the buttons of the standard layout, by index. */
const BUTTONS = "A B X Y LB RB LT RT Select Start LS RS Up Down Left Right".split(" ");
/** The two ways of the left stick's axes, and of a D-pad that is reported as two axes. */
const STICK = [
  ["StickLeft", "StickRight"],
  ["StickUp", "StickDown"],
];
const D_PAD = [
  ["Left", "Right"],
  ["Up", "Down"],
];
/** A D-pad on one axis: eight steps from -1 to 1, clockwise from up. It rests beyond them. */
const HAT = ["Up", "Up Right", "Right", "Right Down", "Down", "Down Left", "Left", "Left Up"];
/** A stick lets go later than it takes hold, so that one resting on the edge does not chatter. */
const PUSHED = 0.5;
const STILL_PUSHED = 0.35;
/** Frames between looks while there is no pad: asking costs a hundredth of a frame. */
const IDLE_FRAMES = 30;

/** @typedef {"hat" | "trigger" | "switch" | "stick"} Kind */

/** A pad's number is its place in the browser's list. */
export class Gamepads {
  /** @type {Map<number, Set<string>>} what is down on each pad that has been used */
  #down = new Map();
  /** @type {Map<string, Kind | undefined>} of the further axes of pads with no standard layout */
  #kinds = new Map();
  #wait = 0;

  constructor() {
    addEventListener("gamepadconnected", () => {
      this.#wait = 0;
    });
  }

  /**
   * @param {(code: string, down: boolean, pad: number) => void} changed
   * @param {() => void} unplugged
   */
  poll(changed, unplugged) {
    if (this.#wait-- > 0) return;
    const pads = listed();
    this.#wait = pads?.some(Boolean) ? 0 : IDLE_FRAMES;
    for (const number of new Set([...(pads ?? []).keys(), ...this.#down.keys()])) {
      const pad = pads?.[number];
      const before = this.#down.get(number) ?? new Set();
      const now = new Set(pad ? this.#codes(pad, before) : []);
      if (now.size || this.#down.has(number)) this.#down.set(number, now);
      for (const code of before) if (!now.has(code)) changed(code, false, number);
      for (const code of now) if (!before.has(code)) changed(code, true, number);
      if (!pad && this.#down.delete(number) && pads) unplugged();
    }
  }

  /**
   * @param {Gamepad} pad
   * @param {Set<string>} before
   */
  #codes(pad, before) {
    return [
      ...pad.buttons.flatMap((button, n) => (button?.pressed ? buttonName(pad, n) : [])),
      ...pad.axes.flatMap((_, n) => this.#pushed(pad, n, before)),
    ].map((name) => `Pad${name}`);
  }

  /**
   * @param {Gamepad} pad
   * @param {number} axis
   * @param {Set<string>} before
   * @returns {string[]}
   */
  #pushed(pad, axis, before) {
    const value = pad.axes[axis];
    let ways = STICK[axis];
    if (!ways) {
      if (pad.mapping === "standard") return [];
      const key = `${pad.index} ${pad.id} ${axis}`;
      const kind = kindOf(value, this.#kinds.get(key));
      this.#kinds.set(key, kind);
      if (kind === "hat") return HAT[Math.round((value + 1) * 3.5)]?.split(" ") ?? [];
      if (!kind || (kind === "trigger" && value < 0)) return [];
      // Such a D-pad comes last, after at least one pair of other axes.
      const dPad = kind === "switch" && axis > 3 && D_PAD[axis + 2 - pad.axes.length];
      ways = dPad || [`Axis${axis}-`, `Axis${axis}+`];
    }
    const name = ways[value < 0 ? 0 : 1];
    return Math.abs(value) > (before.has(`Pad${name}`) ? STILL_PUSHED : PUSHED) ? [name] : [];
  }
}

/**
 * Only an axis's values tell what it is. A trigger rests at one end, and a switch is never halfway.
 * @param {number} value
 * @param {Kind | undefined} known
 * @returns {Kind | undefined}
 */
function kindOf(value, known) {
  const size = Math.abs(value);
  if (size > 1.1) return "hat";
  if (size < 0.1) return known ?? "switch";
  if (size > 0.9) return known;
  return known === "switch" ? "stick" : (known ?? "trigger");
}

/**
 * @param {Gamepad} pad
 * @param {number} index
 */
function buttonName(pad, index) {
  return BUTTONS[index] ?? (pad.mapping === "standard" ? [] : `Button${index}`);
}

function listed() {
  try {
    return [...navigator.getGamepads()];
  } catch {
    return null; // a frame without allow="gamepad" throws
  }
}
