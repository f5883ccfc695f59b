import { element } from "./dom.js";

/** As in game/host/events.py. */
const MAX_FILE_BYTES = 16 * 1024 * 1024;
const MAX_FILES = 200;
const MAX_ENTRIES = 5000;
const MAP_FILE = /\.(tm[xj]|ts[xj]|t[xj]|json|xml|ldtkl?)$/i;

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
 * What was dropped, and the maps and tilesets in any folders. It must be asked during the event.
 * @param {DataTransfer} carried
 * @returns {Promise<File[]>}
 */
export async function filesIn(carried) {
  const entries = [...carried.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...carried.files];
  const files = [];
  for (const entry of entries) {
    if (entries.length > MAX_ENTRIES) throw new Error("there are too many files in it");
    if (entry.isDirectory) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let some = await more(); some.length; some = await more()) entries.push(...some);
    } else if (MAP_FILE.test(entry.name)) {
      const found = /** @type {FileSystemFileEntry} */ (entry);
      files.push(await new Promise((resolve, reject) => found.file(resolve, reject)));
    }
  }
  if (!files.length) throw new Error("there is no map in it");
  return files;
}

/**
 * All at once, so that a map and its tilesets reach the game in the same frame.
 * @param {File[]} files
 * @param {string} purpose
 */
export async function readFiles(files, purpose) {
  const bytes = files.reduce((sum, file) => sum + Math.min(file.size, MAX_FILE_BYTES), 0);
  if (files.length > MAX_FILES || bytes > 2 * MAX_FILE_BYTES) {
    throw new Error(`the limit is ${MAX_FILES} files and 32 MB at a time`);
  }
  return Promise.all(files.map((file) => readFile(file, purpose)));
}

/**
 * @param {File} file
 * @param {string} purpose
 * @returns {Promise<import("./inbox.js").HostEvent>}
 */
function readFile(file, purpose) {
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
