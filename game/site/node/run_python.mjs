// Runs one Python script on Pyodide, in a folder that it shares with the build.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodideFolder, stdLibURL, work, script] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`).href);
  // Bytecode keeps line numbers, but no columns: the browser has no source to point into.
  const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ stdLibURL, env });
  pyodide.mountNodeFS("/job", work);
  pyodide.FS.chdir("/job");
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message); // uncaught, Node would print all of Pyodide's minified source
  process.exit(1);
}
