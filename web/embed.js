/**
 * <null-route level="1-1">: one level of the game in a frame. See docs/embedding.md.
 * A classic script, because a module from another origin would need CORS headers.
 */
(() => {
  const site = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const EVENTS = ["ready", "start", "death", "clear", "error"];

  /** How long the frame's page may stay silent: from its start, and once it has loaded. */
  const PATIENCE_MS = { start: 30_000, loaded: 2000 };
  const FAILED = "The game's page did not load.";
  // The ::before is as wide as it may be, so a parent that shrinks to fit has something to fit.
  // The height is not `auto`, which a row would stretch out of shape.
  const STYLE = `
    :host{display:block;position:relative;height:fit-content;aspect-ratio:16/9;
      break-inside:avoid;background:#080a0f}
    :host::before{content:"";display:grid;grid-template-columns:minmax(var(--least,0px),100vw)}
    :host([hidden]){display:none}
    iframe,button{position:absolute;inset:0;width:100%;height:100%;border:0}
    button{font:15px monospace;color:#f6fcf4;background:#080a0f;cursor:pointer}
    @media (pointer:coarse){:host{max-height:90svh}}
    @media (pointer:coarse) and (max-width:520px){:host{aspect-ratio:3/5}}`;

  const PLAYABLE = { pixels: 320, shareOfWindow: 0.75 };
  const GROWTH_PIXELS = 8;

  /** @type {Map<HTMLElement, (pixels: number) => void>} each embed, and how to set its least width */
  const embeds = new Map();
  let sharing = 0;

  /** @type {(element: Element | null) => Element[]} it, and all that it is inside */
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);

  /** @param {Element} embed measured inside any border or padding, and 0 if hidden */
  const widthOf = (embed) => parseFloat(getComputedStyle(embed, "::before").width) || 0;

  /** @param {Element} embed */
  const overflowAround = (embed) =>
    lineage(embed).reduce((sum, box) => sum + box.scrollWidth - box.clientWidth, 0);

  /**
   * Text in the same row squeezes an embed to nothing, and CSS has no least width that gives way to
   * a narrow column. So squeezed embeds grow by turns, until they are playable or out of room.
   */
  function shareRoom() {
    const { pixels, shareOfWindow } = PLAYABLE;
    const playable = Math.min(pixels, shareOfWindow * document.documentElement.clientWidth);
    for (const setLeast of embeds.values()) setLeast(0);
    const turns = [...embeds].map(([embed, setLeast]) => {
      return { embed, setLeast, least: Math.min(widthOf(embed), playable) };
    });
    // Each holds on to what it has, so that none grows at another's cost.
    for (const { setLeast, least } of turns) setLeast(least);
    for (const { embed, setLeast, least } of turns) {
      if (least === playable) continue;
      const [wider, overflow] = [Math.min(least + GROWTH_PIXELS, playable), overflowAround(embed)];
      setLeast(wider);
      const grew = widthOf(embed) > wider - 1 && overflowAround(embed) <= overflow;
      if (grew) turns.push({ embed, setLeast, least: wider });
      else setLeast(least);
    }
  }

  /** Watches only widths: heights change all the time while a page loads. */
  function widthObserver() {
    const widths = new WeakMap();
    return new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) {
        if (widths.get(target) === contentRect.width) continue;
        widths.set(target, contentRect.width);
        // Resizing from inside an observer would raise an error in the page.
        cancelAnimationFrame(sharing);
        sharing = requestAnimationFrame(shareRoom);
      }
    });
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
    /** @type {{level?: string, muted?: boolean}} what commands have changed, for the next frame */
    #place = {};
    #timer = 0;
    #failed = false;
    #sheet = new CSSStyleSheet();
    /** @type {ResizeObserver | undefined} */
    #widths;

    constructor() {
      super();
      // A constructed sheet passes a page's Content-Security-Policy, where <style> may not.
      this.#sheet.replaceSync(STYLE);
      this.#root.adoptedStyleSheets = [this.#sheet];
    }

    connectedCallback() {
      const { style } = /** @type {CSSStyleRule} */ (this.#sheet.cssRules[0]);
      embeds.set(this, (pixels) => style.setProperty("--least", `${pixels}px`));
      this.#widths = widthObserver();
      for (const box of lineage(this)) this.#widths.observe(box);
      addEventListener("message", this.#hear);
      document.addEventListener("fullscreenchange", this.#followFullscreen);
      this.#open(this.hasAttribute("autostart"));
    }

    disconnectedCallback() {
      embeds.delete(this);
      this.#widths?.disconnect();
      removeEventListener("message", this.#hear);
      document.removeEventListener("fullscreenchange", this.#followFullscreen);
      clearTimeout(this.#timer);
      this.#root.replaceChildren();
      this.#frame = undefined;
      this.#waiting = [];
      for (const { reject } of this.#questions.values()) reject(new Error("the game was removed"));
      this.#questions.clear();
    }

    /** @type {(name: string, before: string | null, now: string | null) => void} */
    attributeChangedCallback(name, before, now) {
      if (before === now) return;
      if (!this.#frame) Reflect.deleteProperty(this.#place, name);
      else if (name === "muted") this.mute(now !== null);
      else if (now) this.load(now);
    }

    /** @param {string} level */
    load(level) {
      if (typeof level === "string" && level) this.#place.level = level;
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
      if (typeof muted === "boolean") this.#place.muted = muted;
      this.#send({ nullroute: "mute", muted });
    }

    state() {
      if (this.#failed) return Promise.resolve({ screen: "failure" });
      return new Promise((resolve, reject) => {
        this.#questions.set(++this.#asked, { resolve, reject });
        if (!this.#waiting) this.#send({ nullroute: "state", id: this.#asked });
      });
    }

    /** @param {boolean} autostart */
    #open(autostart) {
      const { level = this.getAttribute("level"), muted = this.hasAttribute("muted") } =
        this.#place;
      const frame = document.createElement("iframe");
      frame.title = this.title || "Null Route, a game";
      frame.allow = "autoplay; clipboard-write; fullscreen; gamepad; web-share";
      const sandbox = this.getAttribute("sandbox");
      if (sandbox !== null) frame.setAttribute("sandbox", sandbox || "allow-scripts");
      const flags = `embed${autostart ? "&autostart" : ""}${muted ? "&muted" : ""}`;
      // Only the game can tell an id from a code.
      const fragment = level?.trim() ? `#level=${encodeURIComponent(level.trim())}` : "";
      frame.src = `${site}index.html?${flags}${fragment}`;
      frame.onload = () => this.#waiting && !this.#failed && this.#await(PATIENCE_MS.loaded);
      this.#frame = frame;
      this.#failed = false;
      this.#root.replaceChildren(frame);
      this.#await(PATIENCE_MS.start);
    }

    /** @param {number} ms a frame does not say that its page is missing; it only stays silent */
    #await(ms) {
      clearTimeout(this.#timer);
      this.#waiting ??= [];
      this.#timer = window.setTimeout(() => this.#fail(), ms);
    }

    #fail() {
      this.#failed = true;
      const retry = document.createElement("button");
      retry.textContent = `${FAILED} Try again`;
      retry.onclick = () => this.#open(true);
      this.#root.append(retry);
      for (const { resolve } of this.#questions.values()) resolve({ screen: "failure" });
      this.#questions.clear();
      this.dispatchEvent(new CustomEvent("error", { detail: { message: FAILED, fatal: true } }));
    }

    /** The Esc that leaves the page's own fullscreen never reaches the game. */
    #followFullscreen = (/** @type {Event} */ { target }) => {
      const ours = target instanceof Node && target.contains(this);
      if (ours && !document.fullscreenElement) this.pause();
    };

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
        clearTimeout(this.#timer);
        this.#failed = false;
        this.#root.querySelector("button")?.remove();
        const commands = this.#waiting ?? [];
        this.#waiting = undefined;
        for (const command of commands) this.#send(command);
        for (const id of this.#questions.keys()) this.#send({ nullroute: "state", id });
      } else if (name === "reloading") {
        this.#await(PATIENCE_MS.start);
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
