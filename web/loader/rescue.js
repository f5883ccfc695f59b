/**
 * Runs after boot.js, and speaks for it if it could not run. A classic script, which even a
 * sandboxed frame without CORS headers may load.
 */

import { element } from "../shell/dom.js";
import { listenToParent, tellParent } from "../shell/embedding.js";
import { Orders } from "../shell/orders.js";
import { fallBack, note, notes, tryAgain } from "../shell/retry.js";

const SANDBOXED = "A sandboxed frame needs the site to send Access-Control-Allow-Origin: *.";

/** @param {HTMLElement} notice */
async function rescue(notice) {
  await fallBack();
  const link = element("a", { href: location.href }, "try again");
  const orders = new Orders(notes().place ?? {});
  link.onclick = (event) => {
    event.preventDefault();
    note({ place: orders.place });
    tellParent("reloading");
    void tryAgain();
  };
  const advice = "The game's script did not arrive whole, or is too new for this browser. ";
  notice.replaceChildren(advice, "Check your connection and ", link, ".");
  notice.style.visibility = "visible";
  const message = `The game's script did not start. ${origin === "null" ? SANDBOXED : ""}`.trim();
  listenToParent(orders, () => ({ screen: "failure" }));
  tellParent("error", { message, fatal: true });
}

const notice = document.getElementById("no-script");
if (notice) void rescue(notice);
