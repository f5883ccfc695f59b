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

/** @typedef {"hat" | "trigger" | "switch" | "stick"} Kind */

/** All connected pads act as one. */
export class Gamepads {
  /** @type {Set<string>} */
  #down = new Set();
  /** @type {Map<string, Kind | undefined>} of the further axes of pads with no standard layout */
  #kinds = new Map();

  /** @param {(code: string, down: boolean) => void} changed */
  poll(changed) {
    const before = this.#down;
    const names = connected().flatMap((pad) => [
      ...pad.buttons.flatMap((button, n) => (button?.pressed ? buttonName(pad, n) : [])),
      ...pad.axes.flatMap((_, n) => this.#pushed(pad, n)),
    ]);
    const now = new Set(names.map((name) => `Pad${name}`));
    this.#down = now;
    for (const code of before) if (!now.has(code)) changed(code, false);
    for (const code of now) if (!before.has(code)) changed(code, true);
  }

  /**
   * @param {Gamepad} pad
   * @param {number} axis
   * @returns {string[]}
   */
  #pushed(pad, axis) {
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
    return Math.abs(value) > (this.#down.has(`Pad${name}`) ? STILL_PUSHED : PUSHED) ? [name] : [];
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

function connected() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null && pad !== undefined);
  } catch {
    return []; // a frame without allow="gamepad" throws
  }
}
