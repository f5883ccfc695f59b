/** Whether the player can see enough of the game to play it. */

import { framed } from "./dom.js";

/** A frame cannot measure the window around it, which may never have room for half of it. */
const ENOUGH_PIXELS = 160;
const EVERY_PERCENT = Array.from({ length: 101 }, (_, percent) => percent / 100);

/** @param {(unseen: boolean) => void} changed told of a hidden tab, or a frame scrolled away */
export function watchVisibility(changed) {
  let inView = true;
  const tell = () => changed(document.hidden || !inView);
  document.addEventListener("visibilitychange", tell);
  // Safari may leave a page without ever calling it hidden.
  addEventListener("pagehide", () => changed(true));
  addEventListener("pageshow", tell);
  if (!framed) return;

  /** @param {IntersectionObserverEntry[]} entries */
  function follow(entries) {
    const before = inView;
    inView = entries.slice(-1).every(showsEnough);
    // Leaving keys unhandled is not enough: Space does not scroll a page from inside a frame.
    if (before && !inView && document.hasFocus()) parent.focus();
    tell();
  }
  new IntersectionObserver(follow, { threshold: EVERY_PERCENT }).observe(document.body);
  // Whoever presses the strip that still shows wants to play. A swipe ends in no pointerup.
  addEventListener("pointerup", () => {
    if (!inView) document.body.scrollIntoView({ block: "nearest", behavior: "instant" });
  });
}

/** @param {IntersectionObserverEntry} entry */
function showsEnough({ isIntersecting, intersectionRect: shown, boundingClientRect: whole }) {
  return (
    isIntersecting &&
    shown.width >= Math.min(whole.width / 2, ENOUGH_PIXELS) &&
    shown.height >= Math.min(whole.height / 2, ENOUGH_PIXELS)
  );
}
