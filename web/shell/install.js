/** Installing the game, which is what makes a browser keep its storage. */

import { button, element, framed } from "./dom.js";

const BY_HAND = `To install the game, press Share in the browser, then Add to Home Screen. The
  installed game has storage of its own, so download a backup here and open it there.`;

/** @type {Event & {prompt?: () => Promise<unknown>} | undefined} good for one prompt */
let offer;
addEventListener("beforeinstallprompt", (event) => (offer = event));
addEventListener("appinstalled", () => (offer = undefined));

/** iOS has no prompt. `standalone` is false there until the game is on the home screen. */
const byHand = () => Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0;

export const installable = () => !framed && (offer !== undefined || byHand());

/** @param {string} label */
export function installer(label) {
  if (!installable()) return element("span", { hidden: true });
  if (!offer) return element("p", {}, BY_HAND.replace(/\s+/g, " "));
  const install = button(label, () => {
    offer?.prompt?.().catch(() => {});
    offer = undefined;
    install.disabled = true;
  });
  return install;
}
