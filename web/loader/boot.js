/** The page's entry point: downloads the runtime and the game, and hands over to main.py. */

import { embedded } from "../shell/embedding.js";
import { fallBack, forgetNotes, note, notes } from "../shell/retry.js";
import { createShell } from "../shell/shell.js";
import {
  addressOf,
  DownloadError,
  downloaded,
  hostCompresses,
  readWhole,
  request,
  watched,
} from "./download.js";
import { Parts } from "./parts.js";
import { install, mount, startPython } from "./python.js";
import { unzip } from "./unzip.js";

/** @typedef {import("./download.js").Download} Download */
/**
 * Written into the page by game/site/page.py.
 * @typedef {Parameters<typeof createShell>[0] & {
 *   probe: string,
 *   offline: boolean,
 *   parts: ConstructorParameters<typeof Parts>[0],
 *   files: Record<"script" | "interpreter" | "stdlib" | "packages" | "game", Download>,
 * }} Site
 */

/** The bar's last stretch, which fills as Python starts and the game is unpacked. */
const STARTING_SHARE = 0.1;
const WASM = "application/wasm";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {Site} */
const site = JSON.parse(find("#site").textContent);
const bar = /** @type {HTMLProgressElement} */ (find("#loader progress"));
const caption = find("#loading");
const parts = new Parts(site.parts);
let total = 0;
let arrived = 0;

// After a failed download the browser may hold a damaged copy, which a retry must not be given.
const cache = notes().retried ? "reload" : "default";

/** @param {number} weight */
function advance(weight) {
  const before = Math.round((100 * arrived) / total);
  arrived += weight;
  const percent = Math.round((100 * arrived) / total);
  if (percent === before) return;
  bar.value += ((percent - before) / 100) * (1 - STARTING_SHARE);
  caption.textContent = `Downloading ${percent}%`;
}

/** @type {(file: Download) => (bytes: number) => void} */
const progressOf = (file) => (bytes) => advance((bytes / file.size) * file.weight);

/**
 * Compiles it as it arrives.
 * @param {Download} file
 * @param {boolean} compresses
 */
function compile(file, compresses) {
  const url = addressOf(file, compresses);
  /** @type {WritableStreamDefaultWriter | undefined} */
  let writer;
  const fetched = request(url, cache);
  const response = fetched.then((direct) => {
    // A browser keeps the machine code that it makes for the next visit, but only from a response
    // that came straight from its cache or the network.
    if (compresses && direct.headers.get("Content-Type") === WASM) return direct.clone();
    const { readable, writable } = new TransformStream();
    writer = writable.getWriter();
    return new Response(readable, { headers: { "Content-Type": WASM } });
  });
  const compiling = WebAssembly.compileStreaming(response);
  compiling.catch(() => {});
  const done = watched(url, async (alive) =>
    readWhole(await fetched, file.size, (chunk) => {
      alive();
      progressOf(file)(chunk.length);
      writer?.write(chunk).catch(() => {}); // a reader that gave up reports why itself
    }),
  ).then(() => void writer?.close().catch(() => {}));
  // Waiting for `done` first lets a cut-off download be reported as that, and not as bad code.
  return { done, module: done.then(() => compiling) };
}

async function load() {
  const { files } = site;
  const needed = parts.neededAt(shell.address());
  for (const [, file] of [...Object.entries(files), ...needed]) total += file.weight;
  const scriptUrl = new URL(files.script.url, location.href).href;
  const script = watched(files.script.url, async () => {
    if (cache === "reload") await (await request(scriptUrl, cache)).blob();
    return import(scriptUrl);
  });
  script.then(() => advance(files.script.weight)).catch(() => {});
  const compresses = hostCompresses(await watched(site.probe, () => request(site.probe)));
  parts.compresses = compresses;
  /** @param {Download} file */
  const get = (file) => downloaded(addressOf(file, compresses), file.size, cache, progressOf(file));

  // The interpreter gets the line to itself, and then starts up while the rest arrives.
  const [interpreter, stdlib] = [compile(files.interpreter, compresses), get(files.stdlib)];
  const firstWave = Promise.all([interpreter.done, stdlib]);
  /** @param {Download} file */
  const later = (file) => firstWave.then(() => get(file));
  const python = startPython(script, interpreter.module, stdlib);
  python.then(() => (bar.value += STARTING_SHARE / 2)).catch(() => {});
  const [packages, game] = [later(files.packages), later(files.game).then(unzip)];
  const early = needed.map(async ([name, part]) => parts.add(name, await later(part)));
  return Promise.all([python, packages, game, interpreter.module, ...early]);
}

/** A browser applies as much of a style sheet as it got, and says nothing. */
function checkStyle() {
  if (getComputedStyle(document.body).getPropertyValue("--whole")) return;
  find("#loader").remove();
  find("#game").hidden = true;
  const url = find("link[rel=stylesheet]").getAttribute("href");
  throw new DownloadError(`${url}: it is missing or cut off`);
}

async function boot() {
  checkStyle();
  await shell.whenWanted();
  const [pyodide, packages, archive] = await load();
  forgetNotes();
  caption.textContent = "Starting";
  mount(pyodide, "packages", packages);
  mount(pyodide, "game", archive.get("assets/game.zip") ?? new Uint8Array());
  bar.value = 1;
  Object.assign(window, { pyodide }); // for the console, tests and benchmarks
  pyodide.registerJsModule("shell", {
    ...shell.connect(pyodide),
    lateFiles: JSON.stringify(parts.files),
    /** @param {string} name */
    installPart(name) {
      const zip = parts.take(name);
      return typeof zip === "string" ? zip : install(pyodide, unzip(zip));
    },
  });
  pyodide.pyimport("zipped_modules").run("main");
  await shell.playable;
  // Nearly all that start-up makes lives for good: searching it for cycles is wasted, then and later.
  const gc = pyodide.pyimport("gc");
  gc.freeze();
  gc.enable();
  find("#loader").remove();
  if (!embedded) await parts.downloadAll();
  performance.mark("nullroute:settled");
  if (site.offline && !embedded) void keepForOffline();
}

async function keepForOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
    const { active } = await navigator.serviceWorker.ready;
    // Sounds that were fetched before the worker took over are kept too.
    new PerformanceObserver((list) => {
      active?.postMessage(list.getEntries().map((entry) => entry.name));
    }).observe({ type: "resource", buffered: true });
  } catch {
    // Sandboxed frames, private windows and plain HTTP have no service workers. The game runs on.
  }
}

find("#no-script").remove();
const shell = createShell(site);
boot().catch(async (error) => {
  if (error instanceof DownloadError) {
    await fallBack();
    note({ retried: true }); // for the browser's own Reload
    shell.fail("download", error);
  } else {
    // The interpreter arrived whole, so a browser that cannot compile it is too old for it.
    shell.fail(error?.name === "CompileError" ? "unsupported" : "crash", error);
  }
});
