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
    read: (key) => localStorage.getItem(prefix + key) ?? undefined,
    /**
     * @param {string} key
     * @param {string} value
     */
    write: (key, value) => localStorage.setItem(prefix + key, value),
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
