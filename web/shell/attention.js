import { framed } from "./dom.js";

/** A window hears of its focus just before the click that brought it. */
const FOCUS_MS = 200;
const DOUBLE_CLICK = { ms: 500, pixels: 24 };

/** Decides whether a key or a click is meant for the game. */
export class Attention {
  /** The tab is hidden, or the frame is scrolled out of view. */
  unseen = false;
  #lost = framed;
  #regainedAt = -Infinity;
  /** @type {PointerEvent | undefined} the last press that was not the game's */
  #stray;
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    addEventListener("blur", () => (this.#lost = true));
    addEventListener("focus", ({ timeStamp }) => {
      if (this.#lost) this.#regainedAt = timeStamp;
      this.#lost = false;
    });
    addEventListener("pointerdown", (event) => {
      const pressed = event.target instanceof Element && event.target.closest("button, a");
      if (pressed) this.#stray = event;
    });
  }

  get elsewhere() {
    return this.#lost && !document.hasFocus();
  }

  /** Gives the game the keyboard. */
  take() {
    this.#lost = false;
    this.#canvas.focus({ preventScroll: true });
  }

  /**
   * Not the press that brings the focus back, nor the second half of a double click whose first
   * half did that, or pressed a button of the page.
   * @param {PointerEvent} event
   */
  takesPress(event) {
    const { timeStamp, x, y } = event;
    const first = this.#stray;
    const returning = this.elsewhere || timeStamp - this.#regainedAt < FOCUS_MS;
    this.#regainedAt = -Infinity;
    this.#stray = returning ? event : undefined;
    const doubled =
      first !== undefined &&
      timeStamp - first.timeStamp < DOUBLE_CLICK.ms &&
      Math.hypot(x - first.x, y - first.y) < DOUBLE_CLICK.pixels;
    return !returning && !doubled;
  }
}
