/** The same game and shell, started as Pyodide's documentation advises. */

import { createShell } from "../../../web/shell/shell.js";

const site = JSON.parse(document.getElementById("site").textContent);
const shell = createShell(site);
try {
  Reflect.deleteProperty(WebAssembly, "Suspending");
  const game = fetch("game.zip").then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(new URL("pyodide.mjs", location.href).href);
  const pyodide = await loadPyodide({ packages: site.wheels });
  pyodide.unpackArchive(await game, "zip");
  pyodide.registerJsModule("shell", {
    ...shell.connect(pyodide),
    lateFiles: "{}",
    installPart: null,
  });
  pyodide.runPython(pyodide.FS.readFile("main.py", { encoding: "utf8" }));
} catch (error) {
  shell.fail("crash", error);
}
