/** Downloads that stay compressed on any host, report progress, and fail with their cause. */

/**
 * @typedef {object} Download
 * @property {string} url
 * @property {number} size in bytes, unpacked
 * @property {number} weight about how many bytes travel
 * @property {boolean} packed whether a gzip copy lies beside it
 */

const STALL_SECONDS = 20;
const GZIP_MAGIC = [0x1f, 0x8b];

export class DownloadError extends Error {}

/**
 * Whether the host answers with the precompressed copies by itself. Most static hosts do not.
 * @param {Response} probe a tiny file that has such copies
 */
export const hostCompresses = (probe) => probe.headers.has("Content-Encoding");

/** @type {(file: Download, compresses: boolean) => string} */
export const addressOf = (file, compresses) =>
  file.packed && !compresses ? `${file.url}.gz` : file.url;

/**
 * Fails if `work` does, or if it goes quiet for too long.
 * @template T
 * @param {string} url
 * @param {(alive: () => void) => Promise<T>} work
 * @returns {Promise<T>}
 */
export function watched(url, work) {
  return new Promise((resolve, reject) => {
    let quiet = 0;
    /** @param {string} cause */
    const fail = (cause) => reject(new DownloadError(`${url}: ${cause}`));
    // Counting ticks, unlike reading the clock, forgives a device that slept.
    const timer = setInterval(() => {
      if (++quiet > STALL_SECONDS) fail(`nothing has arrived for ${STALL_SECONDS} seconds`);
    }, 1000);
    work(() => (quiet = 0))
      .then(resolve, (error) => fail(error.message || "the file is damaged"))
      .finally(() => clearInterval(timer));
  });
}

/**
 * @param {string} url
 * @param {RequestCache} [cache]
 */
export async function request(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

/**
 * Hands over the file's unpacked content as it arrives, and fails unless all of it does.
 * @param {Response} response
 * @param {number} size
 * @param {(chunk: Uint8Array<ArrayBuffer>, at: number) => void} [receive]
 */
export async function readWhole(response, size, receive) {
  const body = /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (response.body);
  let reader = body.getReader();
  let next = await reader.read();
  // Some hosts label a .gz file so that the browser unpacks it, and some do not. Its start tells.
  if (next.value && isGzip(next.value)) {
    reader.releaseLock();
    reader = unpacked(next.value, body).getReader();
    next = await reader.read();
  }
  let arrived = 0;
  for (; !next.done; next = await reader.read()) {
    if (arrived + next.value.length <= size) receive?.(next.value, arrived);
    arrived += next.value.length;
  }
  if (arrived !== size) throw new Error(`${arrived} of ${size} bytes arrived`);
}

/**
 * @param {string} url
 * @param {number} size
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} [progress]
 */
export function downloaded(url, size, cache, progress) {
  return watched(url, async (alive) => {
    const content = new Uint8Array(size);
    await readWhole(await request(url, cache), size, (chunk, at) => {
      alive();
      content.set(chunk, at);
      progress?.(chunk.length);
    });
    return content;
  });
}

/** @param {Uint8Array} start */
const isGzip = (start) => GZIP_MAGIC.every((byte, index) => (start[index] ?? byte) === byte);

/**
 * @param {Uint8Array<ArrayBuffer>} start
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} rest
 */
function unpacked(start, rest) {
  const gunzip = new DecompressionStream("gzip");
  const writer = gunzip.writable.getWriter();
  writer.write(start).catch(() => {}); // its reader hears why
  writer.releaseLock();
  return rest.pipeThrough(gunzip);
}
