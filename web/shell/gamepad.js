/** Names of the buttons of the standard layout, by index. */
const BUTTONS = "A B X Y LB RB LT RT Select Start LS RS Up Down Left Right".split(" ");
/** @type {[string, number, number][]} name, axis and sign */
const STICK = [
  ["StickLeft", 0, -1],
  ["StickRight", 0, 1],
  ["StickUp", 1, -1],
  ["StickDown", 1, 1],
];
/** A stick lets go later than it takes hold, so that one resting on the edge does not chatter. */
const PUSHED = 0.5;
const STILL_PUSHED = 0.35;

/** All connected pads act as one. */
export class Gamepads {
  /** @type {Set<string>} */
  #down = new Set();

  /** @param {(code: string, down: boolean) => void} changed */
  poll(changed) {
    const before = this.#down;
    const now = new Set();
    for (const pad of connected()) {
      BUTTONS.forEach((name, index) => {
        if (pad.buttons[index]?.pressed) now.add(`Pad${name}`);
      });
      for (const [name, axis, sign] of STICK) {
        const threshold = before.has(`Pad${name}`) ? STILL_PUSHED : PUSHED;
        if ((pad.axes[axis] ?? 0) * sign > threshold) now.add(`Pad${name}`);
      }
    }
    this.#down = now;
    for (const code of before) if (!now.has(code)) changed(code, false);
    for (const code of now) if (!before.has(code)) changed(code, true);
  }
}

function connected() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null && pad !== undefined);
  } catch {
    return []; // a frame without allow="gamepad" throws
  }
}
