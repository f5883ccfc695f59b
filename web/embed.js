/**
 * <null-route level="1-1">: one level of the game in a frame. See docs/embedding.md.
 * A classic script, because a module from another origin would need CORS headers.
 */
(() => {
  const site = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const EVENTS = ["ready", "start", "death", "clear", "error"];

  /** @param {string} level a campaign id, a code or a whole link */
  function fragmentFor(level) {
    const text = level.trim();
    if (text.includes("#")) return text.slice(text.indexOf("#"));
    // Codes are long, and only letters and digits.
    const isId = text.length < 12 || /^\w*[-_.][\w.-]+$/.test(text);
    return text && `#${isId ? "play" : "level"}=${encodeURIComponent(text)}`;
  }

  class NullRoute extends HTMLElement {
    static observedAttributes = ["level", "muted"];

    #root = this.attachShadow({ mode: "open" });
    /** @type {HTMLIFrameElement | undefined} */
    #frame;
    /** @type {object[] | undefined} commands that wait for the frame to listen */
    #waiting = [];
    /** @type {Map<number, {resolve: (state: object) => void, reject: (error: Error) => void}>} */
    #questions = new Map();
    #asked = 0;

    constructor() {
      super();
      // A constructed sheet passes a page's Content-Security-Policy, where <style> may not.
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(
        `:host{display:block;position:relative;aspect-ratio:16/9;background:#080a0f}
        :host([hidden]){display:none}
        iframe{position:absolute;inset:0;width:100%;height:100%;border:0}
        @media (pointer:coarse) and (max-width:520px){:host{aspect-ratio:3/5;max-height:90svh}}`,
      );
      this.#root.adoptedStyleSheets = [sheet];
    }

    connectedCallback() {
      const flags = ["autostart", "muted"].filter((name) => this.hasAttribute(name));
      const frame = document.createElement("iframe");
      frame.title = this.title || "Null Route, a game";
      frame.allow = "autoplay; clipboard-write; fullscreen; gamepad; web-share";
      const sandbox = this.getAttribute("sandbox");
      if (sandbox !== null) frame.setAttribute("sandbox", sandbox || "allow-scripts");
      const fragment = fragmentFor(this.getAttribute("level") ?? "");
      frame.src = `${site}index.html?${["embed", ...flags].join("&")}${fragment}`;
      this.#frame = frame;
      addEventListener("message", this.#hear);
      this.#root.append(frame);
    }

    disconnectedCallback() {
      removeEventListener("message", this.#hear);
      this.#frame?.remove();
      this.#frame = undefined;
      this.#waiting = [];
      for (const { reject } of this.#questions.values()) reject(new Error("the game was removed"));
      this.#questions.clear();
    }

    /** @type {(name: string, before: string | null, now: string | null) => void} */
    attributeChangedCallback(name, before, now) {
      if (!this.#frame || before === now) return;
      if (name === "muted") this.mute(now !== null);
      else if (now) this.load(now);
    }

    /** @param {string} level */
    load(level) {
      this.#send({ nullroute: "load", level });
    }

    pause() {
      this.#send({ nullroute: "pause" });
    }

    resume() {
      this.#send({ nullroute: "resume" });
    }

    restart() {
      this.#send({ nullroute: "restart" });
    }

    mute(muted = true) {
      this.#send({ nullroute: "mute", muted });
    }

    state() {
      return new Promise((resolve, reject) => {
        this.#questions.set(++this.#asked, { resolve, reject });
        this.#send({ nullroute: "state", id: this.#asked });
      });
    }

    /** @param {object} command */
    #send(command) {
      // A sandboxed frame has no origin to name, and a command holds nothing private.
      if (this.#waiting) this.#waiting.push(command);
      else this.#frame?.contentWindow?.postMessage(command, "*");
    }

    /** @param {MessageEvent} message */
    #hear = ({ source, data }) => {
      if (!source || source !== this.#frame?.contentWindow) return;
      const { nullroute: name, detail, id } = data ?? {};
      if (name === "listening") {
        const commands = this.#waiting ?? [];
        this.#waiting = undefined;
        for (const command of commands) this.#send(command);
      } else if (name === "state") {
        this.#questions.get(id)?.resolve(detail);
        this.#questions.delete(id);
      } else if (EVENTS.includes(name)) {
        this.dispatchEvent(new CustomEvent(name, { detail }));
      }
    };
  }

  if (!customElements.get("null-route")) customElements.define("null-route", NullRoute);
})();
