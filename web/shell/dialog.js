import { buildItem } from "./dialog-items.js";
import { button, element, framed } from "./dom.js";

/**
 * @typedef {object} Description
 * @property {string} name
 * @property {string} title
 * @property {import("./dialog-items.js").Item[]} items
 * @property {{name: string, label: string}[]} actions
 * @property {boolean} [final] there is nothing behind it to go back to, so Esc does not close it
 */

const CONTROLS = "button, a[href], textarea, input:not([hidden])";
const IME_KEY = 229;

/** One dialog, open from its construction until `close`. */
export class Dialog {
  #element;
  #dismiss;
  #resizes;
  /** @type {(files: Promise<File[]>) => void} takes them as if chosen, if a file is wanted */
  drop;

  /**
   * @param {Description} description
   * @param {(action: string, values: Record<string, string>) => void} answered
   * @param {(files: Promise<File[]>, purpose: string) => void} [chosen]
   */
  constructor({ name, title, items, actions, final }, answered, chosen = () => {}) {
    const built = items.map((item) => buildItem(item, chosen));
    const body = element("div", { className: "items" }, ...built.map(({ node }) => node));
    const fields = built.flatMap(({ field }) => field ?? []);
    /** @param {string} action */
    const answer = (action) =>
      answered(action, Object.fromEntries(fields.map((field) => [field.name, field.value])));
    const buttons = actions.map((action) => button(action.label, () => answer(action.name)));
    const heading = element("h2", { id: "dialog-title" }, title);
    const dialog = element("dialog", {}, heading, body, element("footer", {}, ...buttons));
    dialog.dataset.name = name;
    dialog.setAttribute("aria-labelledby", heading.id);
    this.#element = dialog;
    const opener = items.find((item) => item.type === "OpenFile");
    this.drop = (files) => opener && chosen(files, opener.purpose);
    this.#dismiss = final ? () => {} : () => answer("");

    // There is no <form>, because a sandboxed frame may not submit one.
    dialog.onkeydown = (event) => {
      event.stopPropagation();
      // Safari ends the composition before the Enter that confirms it, which only its code tells.
      if (event.isComposing || event.keyCode === IME_KEY) return;
      if (event.key !== "Enter" && event.key !== "Escape") return;
      const submits = event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey;
      if (event.repeat || submits || event.key === "Escape") event.preventDefault();
      if (event.repeat) return; // still the press that opened the dialog
      if (event.key === "Escape") this.#dismiss();
      else if (submits) buttons[0]?.click();
    };
    // The second half of the double click that opened the dialog is not meant for it.
    let clicked = false;
    /** @param {MouseEvent} event */
    const screen = (event) => {
      clicked ||= event.detail < 2;
      if (!clicked) event.stopPropagation();
    };
    dialog.addEventListener("click", screen, true);
    // A phone's Back gesture closes a dialog without any key.
    dialog.onclose = () => (final ? dialog.showModal() : this.#dismiss());

    const [field] = fields;
    const first = field ?? (final ? null : body.querySelector("button")) ?? buttons[0];
    document.body.append(dialog);
    // Opening it as a modal would pull the focus out of the page around an idle frame.
    if (framed && !document.hasFocus()) dialog.open = true;
    else {
      first?.setAttribute("autofocus", "");
      dialog.showModal();
    }
    if (field instanceof HTMLInputElement) field.select();
    for (const scroller of [dialog, body]) scroller.scrollTop = 0;
    if (body.scrollHeight > body.clientHeight && !body.querySelector(CONTROLS)) body.tabIndex = 0;

    // A phone draws no scroll bar, so the dialog itself says that it goes on.
    const markMore = () => {
      const below = body.scrollHeight - body.clientHeight - body.scrollTop;
      dialog.classList.toggle("more", below > parseFloat(getComputedStyle(body).paddingBottom) + 1);
    };
    body.onscroll = markMore;
    this.#resizes = new ResizeObserver(markMore);
    for (const part of [body, ...body.children]) this.#resizes.observe(part);
  }

  close() {
    this.#resizes.disconnect();
    this.#element.onclose = null;
    this.#element.remove();
  }

  /** @param {string} code a gamepad button that went down */
  steer(code) {
    const controls = /** @type {HTMLElement[]} */ ([...this.#element.querySelectorAll(CONTROLS)]);
    const index = controls.findIndex((control) => control.matches(":focus"));
    const step = /Up|Left/.test(code) ? -1 : /Down|Right/.test(code) ? 1 : 0;
    this.#element.classList.add("steered");
    if (step) controls.at((index + step) % controls.length)?.focus();
    else if (code === "PadA") controls[index]?.click();
    else if (code === "PadB") this.#dismiss();
  }
}
