/** What the embedding page has asked for, which must outlast the wait for the game, and a retry. */

/** @typedef {{level?: string, muted?: boolean, paused?: boolean}} Place */
/** @typedef {{name: string, level?: string, muted?: boolean}} Command */

export class Orders {
  /** @type {((command: Command) => void) | undefined} */
  #game;
  /** @type {string | undefined} the last level that opened */
  #opened;

  /** @param {Place} place */
  constructor(place) {
    this.place = place;
  }

  /** @param {Command} command */
  give(command) {
    const { name, level, muted } = command;
    if (name === "mute") this.place.muted = muted;
    else this.place.paused = name === "pause";
    if (name === "load") this.place.level = level;
    this.#game?.(command);
  }

  /**
   * The game has opened the level of `place`, and is given the rest.
   * @param {(command: Command) => void} game
   */
  start(game) {
    this.#game = game;
    const { muted, paused } = this.place;
    if (muted !== undefined) game({ name: "mute", muted });
    if (paused) game({ name: "pause" });
  }

  /** @param {string} event that the game reports. A level that it refused is no place to go to. */
  hear(event) {
    if (event === "start") this.#opened = this.place.level;
    if (event === "error") this.place.level = this.#opened;
  }
}
