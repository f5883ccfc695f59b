/** The file of glyphs for other scripts and emoji, which is no part of the first download. */

const RETRY_MS = 5000;

/**
 * Returns a function that gives the file if it has arrived, and otherwise starts to fetch it.
 * @param {{url: string, size: number}} file
 */
export function glyphSource({ url, size }) {
  /** @type {Uint8Array | undefined} */
  let arrived;
  let asked = false;
  /** @type {RequestCache} */
  let cache = "default";

  async function fetchWhole() {
    try {
      const bytes = new Uint8Array(await (await fetch(url, { cache })).arrayBuffer());
      if (bytes.length !== size) throw new Error("it is not the file");
      arrived = bytes;
    } catch {
      cache = "reload"; // the browser may hold a damaged copy
      setTimeout(() => (asked = false), RETRY_MS);
    }
  }

  return () => {
    if (!asked) void fetchWhole();
    asked = true;
    return arrived;
  };
}
