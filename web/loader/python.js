/** Starts Pyodide on files that the loader downloads, and installs archives in it. */

import { unzip } from "./unzip.js";
import { refuseBrokenWasmGc } from "./wasm-gc.js";

/**
 * @typedef {object} Pyodide
 * @property {{HEAPU8: Uint8Array<ArrayBuffer>}} _module
 * @property {{mkdirTree(path: string): void, writeFile(path: string, content: Uint8Array, options: object): void}} FS
 * @property {(name: string, module: object) => void} registerJsModule
 * @property {(name: string) => Record<string, (...texts: string[]) => void>} pyimport
 */

const HOME = "/app";

/**
 * @param {Promise<{loaderWith: Function, createModule: Function, lock: object}>} script
 * @param {Promise<WebAssembly.Module>} interpreter
 * @param {Promise<Uint8Array<ArrayBuffer>>} stdlib
 * @returns {Promise<Pyodide>}
 */
export async function startPython(script, interpreter, stdlib) {
  // With stack switching on, about one load in 70 crashes Chromium's tab. Nothing here uses it.
  Reflect.deleteProperty(WebAssembly, "Suspending");
  refuseBrokenWasmGc();
  const { loaderWith, createModule, lock } = await script;
  return new Promise((resolve, reject) => {
    // Pyodide fetches and compiles by itself, and after an error only logs it and waits for ever.
    // So its loader gets stand-ins for both, which hand over the work that is already under way.
    /** @param {URL} url */
    const fetch = (url) =>
      url.pathname.endsWith(".zip")
        ? stdlib.then((bytes) => new Response(bytes))
        : Promise.resolve();
    /** @type {(response: unknown, imports: WebAssembly.Imports) => Promise<object | void>} */
    const instantiateStreaming = (_, imports) =>
      interpreter
        .then(async (module) => ({
          module,
          instance: await WebAssembly.instantiate(module, imports),
        }))
        .catch(reject);
    const load = loaderWith(fetch, { __proto__: WebAssembly, instantiateStreaming });
    const env = { HOME, PYTHONPATH: HOME, PYTHONHASHSEED: "0" };
    load({ indexURL: "./", createPyodideModule: createModule, lockFileContents: lock, env }).then(
      resolve,
      reject,
    );
  });
}

/**
 * @param {Pyodide} pyodide
 * @param {Map<string, Uint8Array>} files
 */
export function install(pyodide, files) {
  const folders = new Set([...files.keys()].map((name) => name.replace(/\/?[^/]*$/, "")));
  for (const folder of folders) pyodide.FS.mkdirTree(`${HOME}/${folder}`);
  for (const [name, content] of files) {
    pyodide.FS.writeFile(`${HOME}/${name}`, content, { canOwn: true });
  }
}

/**
 * Installs a zip but for its bytecode, which game/site/wasm/zipped_modules.py imports from there.
 * @param {Pyodide} pyodide
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} zip
 */
export function mount(pyodide, name, zip) {
  const data = [...unzip(zip)].filter(([file]) => !file.endsWith(".pyc"));
  install(pyodide, new Map([...data, [`${name}.zip`, zip]]));
  pyodide.pyimport("zipped_modules").add(`${HOME}/${name}.zip`, HOME);
}
