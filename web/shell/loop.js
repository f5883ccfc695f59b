/**
 * @callback Step runs one frame of Python's `main()`
 * @param {number} seconds
 * @param {string} events
 * @param {number} columns
 * @param {number} rows
 * @returns {number} where the frame's pixels are in the WebAssembly heap
 */

/** Steps the game from inside requestAnimationFrame, so that input shows in the very next paint. */
export class Loop {
  #page;
  #crashed;
  /** @type {{step: Step, heap: () => ArrayBuffer} | undefined} */
  #game;
  /** @type {number | undefined} */
  #previous;
  /** @type {ImageData | undefined} a view of the pixels in the heap */
  #image;
  #asleep = false;
  /** @type {() => void} */
  #started = () => {};
  /** @type {Promise<void>} */
  playable = new Promise((resolve) => {
    this.#started = resolve;
  });

  /**
   * @param {import("./page.js").Page} page
   * @param {(error: unknown) => void} crashed
   */
  constructor(page, crashed) {
    this.#page = page;
    this.#crashed = crashed;
  }

  /**
   * @param {Step} step
   * @param {() => ArrayBuffer} heap asked anew each frame, because growing replaces it
   */
  start(step, heap) {
    this.#game = { step, heap };
    if (this.#asleep) setTimeout(() => this.nudge());
    requestAnimationFrame(this.#frame);
  }

  /** Frames go on without the game, or begin, so that a gamepad can work the dialog. */
  stop() {
    if (!this.#game) requestAnimationFrame(this.#frame);
    this.#game = undefined;
  }

  /** @param {boolean} asleep nobody can see the game, so it gets no frames */
  sleep(asleep) {
    this.#asleep = asleep;
    this.#previous = undefined;
    if (asleep) this.nudge();
  }

  /** Delivers the waiting events at once, with no time passing. */
  nudge() {
    this.#step(0);
  }

  /** @param {number} now */
  #frame = (now) => {
    requestAnimationFrame(this.#frame);
    if (this.#asleep) return;
    this.#page.pollGamepads();
    const seconds = (now - (this.#previous ?? now)) / 1000;
    this.#previous = now;
    this.#step(seconds);
  };

  /** @param {number} seconds */
  #step(seconds) {
    if (!this.#game) return;
    const { step, heap } = this.#game;
    const { inbox, display } = this.#page;
    const { columns, rows } = display;
    try {
      const start = step(seconds, inbox.drain(), columns, rows);
      // Growing the heap empties the old view, so that it no longer matches.
      const { data, width } = this.#image ?? {};
      const size = 4 * columns * rows;
      if (!this.#image || data?.byteOffset !== start || data.length !== size || width !== columns) {
        this.#image = new ImageData(new Uint8ClampedArray(heap(), start, size), columns, rows);
      }
      display.show(this.#image);
      this.#started();
    } catch (error) {
      this.#crashed(error);
    }
  }
}
