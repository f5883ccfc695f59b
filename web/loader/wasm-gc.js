/**
 * WebAssembly's garbage collection crashes the tab on iOS before 26. Pyodide has two tiny modules
 * that use it, and does the same work in JavaScript if they do not compile.
 */

const FIRST_SOUND_IOS = 26;
const EXPORTS = /Jsv_GetError_import|trampoline_call/;
const LARGEST_BYTES = 4096;

export function refuseBrokenWasmGc() {
  if (!isOldIos()) return;
  const { compile, Module } = WebAssembly;
  Object.assign(WebAssembly, {
    /** @param {BufferSource} bytes */
    compile: async (bytes) => compile(allowed(bytes)),
    Module: new Proxy(Module, { construct: (_, [bytes]) => new Module(allowed(bytes)) }),
  });
}

/** An iPad calls itself a Mac, and Safari 26 still says "OS 18": only its own version tells. */
function isOldIos() {
  const { userAgent, maxTouchPoints } = navigator;
  const iPad = userAgent.includes("Macintosh") && maxTouchPoints > 1;
  const versions = [...userAgent.matchAll(/(?: OS |Version\/)(\d+)/g)].map(([, n]) => Number(n));
  return (iPad || /iPhone|iPad|iPod/.test(userAgent)) && Math.max(...versions) < FIRST_SOUND_IOS;
}

/** @param {BufferSource} bytes */
function allowed(bytes) {
  if (bytes.byteLength < LARGEST_BYTES && EXPORTS.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("wasm-gc is not safe on this version of iOS");
  }
  return bytes;
}
