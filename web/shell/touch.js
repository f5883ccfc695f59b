import { element, icon } from "./dom.js";

const ARROW = `
  ......... ....#.... ...###... ..#####.. .#######. ######### ...###... ...###... .........`;
/** @type {[string, string][]} */
const ACTIONS = [
  [
    "Jump",
    `....#.... ...###... ..##.##.. .##...##. ....#.... ...###... ..##.##.. .##...##.
    .........`,
  ],
  [
    "Hack",
    `###...### #.......# #.......# ...###... ...#.#... ...###... #.......# #.......#
    ###...###`,
  ],
  [
    "Rollback",
    `......... ...#...#. ..##..##. .###.###. ########. .###.###. ..##..##. ...#...#.
    .........`,
  ],
  [
    "Pause",
    `......... ..##.##.. ..##.##.. ..##.##.. ..##.##.. ..##.##.. ..##.##.. ..##.##..
    .........`,
  ],
];

/** The on-screen controls. Where they sit is up to layout.js and the style sheet. */
export class TouchControls {
  #inbox;
  /** @type {Map<number, string[]>} what each finger holds */
  #fingers = new Map();
  /** @type {Map<string, HTMLElement>} */
  #keys = new Map();

  /** @param {import("./inbox.js").Inbox} inbox */
  constructor(inbox) {
    this.#inbox = inbox;
    const arrows = ["Up", "Left", "Right", "Down"].map((name) => this.#key(name, ARROW));
    const pad = element("div", { className: "pad" }, ...arrows);
    this.#track(pad, (event) => directions(pad, event));
    const actions = ACTIONS.map(([name, art]) => {
      const key = this.#key(name, art);
      this.#track(key, () => [name]);
      return key;
    });
    this.element = element("div", { id: "touch", hidden: true }, pad, ...actions);
    // Without this, iOS zooms on a double tap and shows its magnifier on a long press.
    this.element.addEventListener("touchstart", (event) => event.preventDefault(), {
      passive: false,
    });
  }

  releaseAll() {
    this.#fingers.clear();
    this.#sync();
  }

  /**
   * @param {string} name
   * @param {string} art
   */
  #key(name, art) {
    const key = element("div", { className: "key", role: "button", ariaLabel: name });
    key.append(icon(art), element("span", {}, name));
    key.dataset.key = name;
    this.#keys.set(name, key);
    return key;
  }

  /**
   * A finger stays with the control it landed on, however far it drifts.
   * @param {HTMLElement} control
   * @param {(event: PointerEvent) => string[]} holds
   */
  #track(control, holds) {
    /** @param {PointerEvent} event */
    const hold = (event) => {
      this.#fingers.set(event.pointerId, holds(event));
      this.#sync();
    };
    /** @param {PointerEvent} event */
    const lift = (event) => {
      this.#fingers.delete(event.pointerId);
      this.#sync();
    };
    control.onpointerdown = (event) => {
      hold(event);
      control.setPointerCapture(event.pointerId);
    };
    control.onpointermove = (event) => this.#fingers.has(event.pointerId) && hold(event);
    control.onpointerup = lift;
    control.onpointercancel = lift;
  }

  #sync() {
    const held = new Set([...this.#fingers.values()].flat());
    for (const [name, key] of this.#keys) {
      key.classList.toggle("held", held.has(name));
      if (held.has(name)) this.#inbox.press(`Touch${name}`);
      else this.#inbox.release(`Touch${name}`);
    }
  }
}

/**
 * A thumb rolls from one direction to the next, and the corners hold two, for crawling.
 * @param {HTMLElement} pad
 * @param {PointerEvent} event
 */
function directions(pad, { clientX, clientY }) {
  const box = pad.getBoundingClientRect();
  const across = clientX - box.x - box.width / 2;
  const down = clientY - box.y - box.height / 2;
  const vertical = Math.abs(down) > Math.max(box.height * 0.2, Math.abs(across) * 0.6);
  const horizontal = Math.abs(across) > (vertical ? box.width * 0.22 : 2);
  return [
    ...(horizontal ? [across < 0 ? "Left" : "Right"] : []),
    ...(vertical ? [down < 0 ? "Up" : "Down"] : []),
  ];
}
