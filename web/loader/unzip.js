const ENTRY = 0x04034b50;
const HEADER_BYTES = 30;

/**
 * Reads the build's own zips, whose entries are not compressed. Python's zipfile would
 * cost more to import than this takes to run.
 * @param {Uint8Array<ArrayBuffer>} zip
 * @returns {Map<string, Uint8Array<ArrayBuffer>>}
 */
export function unzip(zip) {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const decoder = new TextDecoder();
  const files = new Map();
  for (let at = 0; view.getUint32(at, true) === ENTRY; ) {
    const nameEnd = at + HEADER_BYTES + view.getUint16(at + 26, true);
    const start = nameEnd + view.getUint16(at + 28, true);
    const content = zip.subarray(start, start + view.getUint32(at + 18, true));
    const name = decoder.decode(zip.subarray(at + HEADER_BYTES, nameEnd));
    files.set(name, content);
    at = start + content.length;
  }
  return files;
}
