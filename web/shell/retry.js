/** Loading the page again without losing its place. A history entry carries notes across. */

const PATIENCE_MS = 5000;

/**
 * @typedef {object} Notes
 * @property {boolean} [retried] the browser's cache may hold a damaged copy of any file
 * @property {boolean} [fellBack] this is the version that is kept for offline play
 * @property {import("./orders.js").Place} [place] where an embed was
 */

/** @returns {Notes} what the last page left */
export const notes = () => history.state?.nullroute ?? {};

/** @param {Notes} added */
export const note = (added) => history.replaceState({ nullroute: { ...notes(), ...added } }, "");

export const forgetNotes = () => history.replaceState(null, "");

/** The page names its own script and style, so only a fetch can replace their cached copies. */
export async function tryAgain() {
  const tags = document.querySelectorAll("script[src], link[rel=stylesheet]");
  const urls = [...tags].map((tag) => tag.getAttribute("src") ?? tag.getAttribute("href") ?? "");
  const signal = AbortSignal.timeout(PATIENCE_MS);
  /** @param {string} url */
  const renew = async (url) =>
    (await fetch(url, { cache: "reload", mode: "no-cors", signal })).blob();
  await Promise.allSettled(urls.map(renew));
  note({ retried: true, fellBack: false });
  location.reload();
}

/**
 * When even a retry cannot download an update, goes back to the version that the service worker
 * keeps. Settles only if there is none.
 */
export async function fallBack() {
  const { retried, fellBack } = notes();
  try {
    if (!retried || fellBack || !navigator.serviceWorker.controller) return;
    const kept = await (await fetch("use-kept-version")).text();
    if (document.getElementById("site")?.textContent.includes(kept)) return;
  } catch {
    return; // sandboxed frames and plain HTTP have no service workers
  }
  note({ fellBack: true });
  location.reload();
  await new Promise(() => {});
}
