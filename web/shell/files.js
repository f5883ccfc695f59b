import { element } from "./dom.js";

/** As in game/host/events.py. */
const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** @param {string} base64 which is how msgspec writes bytes */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));

/**
 * @param {string} filename
 * @param {Blob} blob
 */
export function download(filename, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {File} file
 * @param {string} purpose
 * @returns {Promise<import("./inbox.js").HostEvent>}
 */
export function readFile(file, purpose) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () => {
      const data = String(reader.result).split(",")[1] ?? "";
      resolve({ type: "FileOpened", name: file.name, data, purpose });
    };
    reader.readAsDataURL(file.slice(0, MAX_FILE_BYTES + 1));
  });
}
