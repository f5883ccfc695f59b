/**
 * One campaign's corner of localStorage. The path plays no part, because itch.io moves a game on
 * every upload. Whatever names `localStorage` may throw.
 * @param {string} campaign
 * @param {import("./inbox.js").Inbox} inbox
 */
export function createShelf(campaign, inbox) {
  const prefix = `nullroute:${encodeURIComponent(campaign)}:`;
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(prefix)) {
      inbox.push({ type: "StorageChanged", key: key.slice(prefix.length) });
    }
  });
  let lasting = false;
  /** @param {Promise<boolean> | undefined} answer */
  const note = (answer) => void answer?.then((granted) => (lasting ||= granted)).catch(() => {});
  note(navigator.storage?.persisted?.());
  return {
    /** @param {string} key */
    read(key) {
      const text = localStorage.getItem(prefix + key);
      return text === null ? undefined : new TextEncoder().encode(text);
    },
    /**
     * @param {string} key
     * @param {Uint8Array} text
     */
    write: (key, text) => localStorage.setItem(prefix + key, new TextDecoder().decode(text)),
    /** @param {string} key */
    remove: (key) => localStorage.removeItem(prefix + key),
    names: () =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith(prefix))
        .map((key) => key.slice(prefix.length)),
    lasting: () => lasting,
    persist: () => note(navigator.storage?.persist?.()),
  };
}
