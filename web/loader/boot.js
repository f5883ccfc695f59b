/** The page's entry point: downloads the runtime and the game, and hands over to main.py. */

import { embedded } from "../shell/embedding.js";
import { fallBack, forgetNotes, note, notes } from "../shell/retry.js";
import { createShell } from "../shell/shell.js";
import {
  addressOf,
  DownloadError,
  hostCompresses,
  readWhole,
  request,
  watched,
} from "./download.js";
import { Parts } from "./parts.js";
import { install, startPython } from "./python.js";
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
  arrived += weight;
  bar.value += (weight / total) * (1 - STARTING_SHARE);
  caption.textContent = `Downloading ${Math.round((100 * arrived) / total)}%`;
}

/**
 * @param {Download} file
 * @param {boolean} compresses
 */
function open(file, compresses) {
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  const url = addressOf(file, compresses);
  const headers = { "Content-Type": WASM }; // whatever the host calls it
  // A browser keeps the machine code that it makes for the next visit, but only from a response
  // that came straight from its cache or the network.
  /** @type {(response: Response) => boolean} */
  const isDirect = (response) => compresses && response.headers.get("Content-Type") === WASM;
  const fetched = request(url, cache);
  const response = fetched.then((direct) => {
    if (!isDirect(direct)) return new Response(readable, { headers });
    void readable.cancel();
    return direct.clone();
  });
  response.catch(() => {}); // `done` reports it
  const done = watched(url, async (alive) =>
    readWhole(await fetched, file.size, (chunk) => {
      alive();
      advance((chunk.length / file.size) * file.weight);
      writer.write(chunk).catch(() => {}); // a reader that gave up reports why itself
    }),
  ).then(() => void writer.close().catch(() => {}));
  return { done, response };
}

/** @param {ReturnType<typeof open>} opened */
async function bytesOf({ done, response }) {
  const [buffer] = await Promise.all([
    response.then(
      (body) => body.arrayBuffer(),
      () => done.then(() => new ArrayBuffer()),
    ),
    done,
  ]);
  return new Uint8Array(buffer);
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

  // The interpreter gets the line to itself, and then starts up while the rest arrives.
  const [wasm, stdlib] = [open(files.interpreter, compresses), open(files.stdlib, compresses)];
  const firstWave = Promise.all([wasm.done, stdlib.done]);
  /** @param {Download} file */
  const later = (file) => firstWave.then(() => bytesOf(open(file, compresses)));
  // Waiting for `done` first lets a cut-off download be reported as that, and not as bad code.
  const compiling = WebAssembly.compileStreaming(wasm.response);
  compiling.catch(() => {});
  const interpreter = wasm.done.then(() => compiling);
  const python = startPython(script, interpreter, bytesOf(stdlib));
  python.then(() => (bar.value += STARTING_SHARE / 2)).catch(() => {});
  const [packages, game] = [later(files.packages).then(unzip), later(files.game).then(unzip)];
  const early = needed.map(async ([name, part]) => parts.add(name, await later(part)));
  return Promise.all([python, packages, game, interpreter, ...early]);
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
  install(pyodide, packages);
  install(pyodide, unzip(archive.get("assets/game.zip") ?? new Uint8Array()));
  // Python notices new files by their folder's time, which a coarse or stopped clock leaves as it was.
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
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
  const main = new TextDecoder().decode(archive.get("assets/main.py"));
  // Nearly all that start-up makes lives for good: searching it for cycles is wasted, then and later.
  const gc = pyodide.pyimport("gc");
  gc.disable();
  pyodide.runPython(main, { filename: "main.py" });
  await shell.playable;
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
