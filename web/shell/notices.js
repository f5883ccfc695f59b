import { element } from "./dom.js";

const TOAST_MS = 5000;
const KEPT_ANNOUNCEMENTS = 3;

/** Words from the page itself: spoken by a screen reader, or shown for a moment. */
export class Notices {
  #spoken = element("div", { id: "announcements", ariaLive: "polite" });
  #toast = element("p", { id: "toast", role: "status" });
  #timer = 0;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.#spoken, this.#toast);
  }

  /**
   * Each is a new node, so that the same words twice are spoken twice.
   * @param {string} text
   */
  announce(text) {
    this.#spoken.append(element("p", {}, text));
    if (this.#spoken.children.length > KEPT_ANNOUNCEMENTS) this.#spoken.firstChild?.remove();
  }

  /** @param {string} text */
  toast(text) {
    this.#toast.textContent = text;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#toast.replaceChildren(), TOAST_MS);
  }
}
