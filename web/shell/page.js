import { Attention } from "./attention.js";
import { Dialog } from "./dialog.js";
import { Display } from "./display.js";
import { button, element, framed, isWebAddress, touchScreen } from "./dom.js";
import { embedded } from "./embedding.js";
import { filesIn, readFiles } from "./files.js";
import { Gamepads } from "./gamepad.js";
import { Inbox } from "./inbox.js";
import { listenToKeyboard } from "./keyboard.js";
import { Notices } from "./notices.js";
import { listenToPointers } from "./pointer.js";
import { TouchControls } from "./touch.js";

/** The picture, the input devices and the dialogs, and which of them has the player's attention. */
export class Page {
  inbox = new Inbox();
  #touch = new TouchControls(this.inbox);
  #gamepads = new Gamepads();
  #cancelDrags;
  /** @type {Dialog | undefined} */
  #dialog;
  #opening = false;
  #playing = false;
  #touched = touchScreen;

  /**
   * @param {HTMLElement} root
   * @param {() => string} address opens the same game in a tab of its own
   */
  constructor(root, address) {
    const area = element("div", { id: "area" });
    root.append(area);
    root.classList.toggle("embedded", embedded);
    root.classList.toggle("framed", framed);
    this.display = new Display(area);
    const invitation = `${touchScreen ? "Tap" : "Click"} to take control`;
    area.append(this.#touch.element, element("p", { id: "unfocused" }, invitation));
    // An iPhone has no fullscreen, and nor has a frame that was not allowed it.
    const enlarge = document.fullscreenEnabled
      ? button("Full screen", () => void this.toggleFullscreen())
      : button("New tab", () => this.openLink(address()));
    enlarge.id = "enlarge";
    area.append(enlarge);
    this.notices = new Notices(root);
    this.attention = new Attention(this.display.canvas);
    this.keyLabels = listenToKeyboard(this.display.canvas, this.inbox, this.attention);
    this.#cancelDrags = listenToPointers(this.display, this.inbox, this.attention, embedded);

    root.addEventListener("pointerdown", () => this.focus());
    // Or a click beside the picture would take the focus away again, and a middle one scroll.
    root.addEventListener("mousedown", (event) => event.preventDefault());
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    document.addEventListener("fullscreenchange", () => {
      this.focus();
      // The Esc that leaves fullscreen never reaches the page.
      if (!document.fullscreenElement) this.lookAway();
    });
    addEventListener("blur", () => this.lookAway());
    this.display.canvas.addEventListener("blur", () => document.hasFocus() && this.lookAway());

    addEventListener(
      "pointerdown",
      (event) => event.pointerType === "touch" && this.#byTouch(true),
    );
    addEventListener("keydown", () => this.#byTouch(false));
    addEventListener("hashchange", () => {
      this.inbox.push({ type: "AddressChanged", fragment: fragment() });
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const files = event.dataTransfer?.files.length ? filesIn(event.dataTransfer) : undefined;
      const text = event.dataTransfer?.getData("text/plain");
      // Left to the browser, a dropped file would replace the page.
      if (files || !this.#dialog) event.preventDefault();
      if (files && this.#dialog) this.#dialog.drop(files);
      else if (files) this.#open(files, "");
      else if (text && !this.#dialog) this.inbox.push({ type: "Pasted", text });
    });
  }

  focus() {
    if (!this.#dialog) this.attention.take();
  }

  /** What happened while the game was loading is not for it, unless the player is still away. */
  begin() {
    if (framed || document.hasFocus()) this.inbox.forgetInput();
  }

  lookAway() {
    this.#letGo();
    if (!this.#dialog && !this.#opening) this.inbox.push({ type: "FocusLost" });
  }

  pollGamepads() {
    this.#gamepads.poll(
      (code, down, pad) => {
        if (!down) this.inbox.release(code, 0, pad);
        else if (framed && !document.hasFocus())
          return; // the pad is meant for another embed
        else if (this.#dialog) this.#dialog.steer(code);
        else {
          this.#byTouch(false);
          this.inbox.press(code, { pad });
        }
      },
      () => this.lookAway(),
    );
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.#playing = playing;
    this.#showControls();
  }

  /** @param {import("./dialog.js").Description} description */
  ask(description) {
    /** @type {(action: string, values: Record<string, unknown>) => void} */
    const answered = (action, values) => {
      this.closeDialog();
      this.inbox.push({ type: "Answer", dialog: description.name, action, values });
    };
    /** @type {(files: Promise<File[]>, purpose: string) => void} */
    const chosen = (files, purpose) => {
      answered("", {});
      this.#open(files, purpose);
    };
    this.interrupt(() => new Dialog(description, answered, chosen));
  }

  /** @param {() => Dialog} open */
  interrupt(open) {
    this.#letGo();
    this.#dialog?.close();
    // Opening moves the focus, which must not look like the player leaving.
    this.#opening = true;
    this.#dialog = open();
    this.#opening = false;
  }

  /** @param {string} url */
  openLink(url) {
    if (!isWebAddress(url)) return;
    // A sandbox that refuses a tab even to a click refuses it to a link as well.
    const hopeless = framed && (origin === "null" || navigator.userActivation?.isActive);
    const tab = window.open(url, "_blank");
    if (tab) {
      tab.opener = null;
      return;
    }
    /** @type {import("./dialog-items.js").Item[]} */
    const items = [
      hopeless
        ? { type: "Text", text: "Copy the address, and paste it into a new tab." }
        : { type: "Link", label: "Open it in a new tab", url },
      { type: "Copyable", label: "Address", text: url },
    ];
    const actions = [{ name: "", label: "Close" }];
    const blocked = { name: "link", title: "The new tab was blocked", items, actions };
    this.interrupt(() => new Dialog(blocked, () => this.closeDialog()));
  }

  async toggleFullscreen() {
    try {
      if (document.fullscreenElement) await document.exitFullscreen();
      else await document.documentElement.requestFullscreen({ navigationUI: "hide" });
    } catch {
      this.notices.toast(
        "Fullscreen is not allowed here. Installing the game gives it the screen.",
      );
    }
  }

  closeDialog() {
    if (!this.#dialog) return;
    const focused = document.hasFocus();
    this.#dialog?.close();
    this.#dialog = undefined;
    if (focused || !framed) this.focus();
  }

  #letGo() {
    this.#touch.releaseAll();
    this.#cancelDrags();
    this.inbox.releaseAll();
  }

  /** @param {boolean} touched */
  #byTouch(touched) {
    if (touched && !this.#touched) {
      // A touch on the poster or beside the picture would otherwise leave signs naming keys.
      this.inbox.press("TouchScreen");
      this.inbox.release("TouchScreen");
    }
    this.#touched = touched;
    this.#showControls();
  }

  #showControls() {
    const showing = this.#playing && this.#touched;
    if (this.#touch.element.hidden !== showing) return;
    this.#touch.element.hidden = !showing;
    this.#touch.releaseAll();
    this.display.makeRoomForControls(showing);
  }

  /**
   * @param {Promise<File[]>} files
   * @param {string} purpose
   */
  async #open(files, purpose) {
    try {
      for (const event of await readFiles(await files, purpose)) this.inbox.push(event);
    } catch (error) {
      this.notices.toast(`That could not be read: ${/** @type {Error} */ (error).message}`);
    }
  }
}

export function fragment() {
  const raw = location.hash.slice(1);
  try {
    return decodeURIComponent(raw);
  } catch {
    return raw; // a stray "%": the link reader will say what is wrong with it
  }
}
