/** The page's half of the host. The loader creates it, and game/host/browser.py calls it. */

import { createSound } from "../audio.js";
import { framed, touchScreen } from "./dom.js";
import {
  addressOf,
  embedded,
  listenToParent,
  options,
  showPoster,
  tellParent,
} from "./embedding.js";
import { FAILURES, missingFeature, showFailure } from "./failure.js";
import { bytesOf, download } from "./files.js";
import { glyphSource } from "./glyphs.js";
import { installable } from "./install.js";
import { Loop } from "./loop.js";
import { Orders } from "./orders.js";
import { fragment, Page } from "./page.js";
import { note, notes, tryAgain } from "./retry.js";
import { createShelf } from "./storage.js";
import { watchVisibility } from "./visibility.js";

/**
 * @param {object} site
 * @param {string} site.campaign namespaces the storage
 * @param {string} site.title
 * @param {string} site.shareAddress or "" for the page's own
 * @param {string} site.audio the folder of sounds
 * @param {Parameters<typeof glyphSource>[0]} site.glyphs
 */
export function createShell({ campaign, title, shareAddress, audio, glyphs }) {
  const root = /** @type {HTMLElement} */ (document.getElementById("game"));
  const page = new Page(root, () => addressOf(orders.place.level));
  const { place } = notes();
  const orders = new Orders(place ?? { muted: (embedded && isSet("muted")) || undefined });
  const loop = new Loop(page, (error) => fail("crash", error));
  const sound = createSound(audio);
  const glyphFile = glyphSource(glyphs);
  /** @type {[number, number, number, number] | undefined} */
  let mix;
  let failed = false;
  /** @type {() => object} */
  let state = () => ({ screen: document.getElementById("poster") ? "poster" : "loading" });

  /**
   * @param {import("./failure.js").Failure} kind
   * @param {unknown} error
   */
  function fail(kind, error) {
    if (failed) return; // the first failure is the cause, and any others follow from it
    failed = true;
    console.error(error);
    loop.stop();
    sound.music(null);
    state = () => ({ screen: "failure" });
    tellParent("error", { message: FAILURES[kind].title, fatal: true });
    page.interrupt(() => showFailure(kind, error, retry));
  }

  function retry() {
    if (embedded) note({ place: { ...orders.place, paused: false } });
    tellParent("reloading");
    void tryAgain();
  }

  /** @param {boolean} hidden */
  function setUnseen(hidden) {
    if (hidden === page.attention.unseen) return;
    page.attention.unseen = hidden;
    if (hidden) page.lookAway();
    loop.sleep(hidden);
    applyMix();
  }

  function address() {
    return orders.place.level ? `level=${orders.place.level.toWellFormed()}` : fragment();
  }

  function applyMix() {
    if (page.attention.unseen) sound.mix(0, 0, 0, 0);
    else if (mix) sound.mix(...mix);
  }

  async function whenWanted() {
    const missing = missingFeature();
    if (missing) {
      fail("unsupported", `This browser lacks ${missing}.`);
      await new Promise(() => {});
    }
    // A frame takes the focus only when it is clicked, be it on Play or on Try again.
    if (embedded && !place && !isSet("autostart")) await showPoster(title, root);
    else if (framed && !(notes().retried && document.hasFocus())) return;
    page.focus();
  }

  Object.assign(window, { nullroute: { state: () => state() } });
  watchVisibility(setUnseen);
  listenToParent(orders, () => state());
  loop.playable.then(() => {
    performance.mark("nullroute:playable");
    document.body.classList.add("playable");
    tellParent("ready");
    sound.load();
    if (!embedded) glyphFile(); // a level's card is drawn only once, so they must be here by then
  });

  /** @param {{_module: {HEAPU8: Uint8Array<ArrayBuffer>}}} pyodide */
  const connect = (pyodide) => ({
    embedded,
    shareAddress: shareAddress || location.href.replace(/(index\.html)?([?#].*)?$/, ""),
    shelf: createShelf(campaign, page.inbox),
    sound: {
      /** @type {typeof sound.play} */
      play: (...effect) => sound.play(...effect),
      /** @param {string | undefined} name Python's None arrives as undefined */
      music: (name) => sound.music(name ?? null),
      /** @param {[number, number, number, number]} levels */
      mix(...levels) {
        mix = levels;
        applyMix();
      },
    },
    /** @param {import("./loop.js").Step} step */
    run(step) {
      page.begin();
      orders.start((command) => {
        page.inbox.push({ type: "Command", ...command });
        loop.nudge();
      });
      loop.start(step, () => pyodide._module.HEAPU8.buffer);
    },
    fragment: address,
    /** @param {string} text */
    setFragment(text) {
      // A frame keeps the address it was given, which decides whether it is an embed.
      if (!framed) history.replaceState(null, "", text ? `#${text}` : location.href.split("#")[0]);
    },
    touchScreen,
    reducedMotion: matchMedia("(prefers-reduced-motion: reduce)"),
    /** @param {boolean} playing */
    setPlaying: (playing) => page.setPlaying(playing),
    /** @param {string} code */
    keyLabel: (code) => page.keyLabels.get(code) ?? "",
    toggleFullscreen: () => void page.toggleFullscreen(),
    /** @param {string} text */
    announce: (text) => page.notices.announce(text),
    /** @param {string} text */
    setLabel: (text) => page.display.canvas.setAttribute("aria-label", text),
    installable,
    glyphFile,
    /** @param {string} json */
    showDialog: (json) => page.ask(JSON.parse(json)),
    closeDialog: () => page.closeDialog(),
    /** @type {(filename: string, base64: string) => void} */
    download: (filename, base64) => download(filename, new Blob([bytesOf(base64)])),
    /** @param {string} url */
    openLink: (url) => page.openLink(url),
    /** @param {() => string} json */
    exposeState(json) {
      state = () => JSON.parse(json());
    },
    /** @type {(name: string, json: string) => void} */
    report(name, json) {
      orders.hear(name);
      // Waiting for `playable` puts `ready` before whatever the first frame reports.
      loop.playable.then(() => tellParent(name, JSON.parse(json)));
    },
  });

  return { whenWanted, playable: loop.playable, connect, fail, address };
}

/** @param {string} option */
function isSet(option) {
  return options.has(option) && !/^(0|false)$/.test(options.get(option) ?? "");
}
