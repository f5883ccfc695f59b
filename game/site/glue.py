"""Emscripten's JavaScript for the interpreter, without what neither it nor a library calls.

The script lists every function three or four times, which keeps WebGL, SDL and OpenAL in it. Once
the lists hold only what is used, esbuild can drop the rest.
"""

import re
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory

from game.site.node import esbuild
from game.site.patches import edited

FACTORY = r"\Aasync function _createPyodideModule\(moduleArg=\{\}\)\{"
WEBGL = "emscripten_gl"
EDITS = {
    FACTORY: "",
    r";return moduleRtn\}export default _createPyodideModule;\s*\Z": ";giveBack(moduleRtn)",
    r"(?<![\w.$])eval\(": "(0,eval)(",  # a direct one could name anything
    # Nothing here can reach WebGL, and each of its 270 function pointers would cost a module.
    r"if\(!value&&!entry\.required\)": (
        f'if(!value&&(!entry.required||symName.startsWith("{WEBGL}")))'
    ),
    # Its first few statements of Python would start the compiler, which nothing else needs yet.
    r'API\.rawRun\("import _pyodide_core"\)': (
        '[!_PyImport_ImportModule(Module.stringToNewUTF8("_pyodide_core")),""]'
    ),
    r'API\._pyodide\._base\.eval_code\("{}"\)': "API._pyodide._base.builtins.dict()",
    r'API\.runPythonInternal\("import (\w+); \1([\w.]*)"\)': (
        r'API._pyodide._base.import_module("\1")\2'
    ),
    r"registerPostMainLoop\(\(\)=>SDL\.audio\?\.queueNewAudioData\?\.\(\)\);": "",
}
FROM_WASM = r"(?<=function assignWasmExports\(wasmExports\)\{)[^}]*"
WRAPPED = r'wasmExports\["([\w$]+)"\]=makeWrapper_\w+\(wasmExports\["\1"\]\);'
PUBLISHED = r'Module\["([\w$]+)"\]=\1;'
OFFERED = r"(?<=var wasmImports=\{)[^}]*"
SIGNATURE = r'(?<=[;}])([\w$]+)\.sig="\w+";'
DECLARED = r"(?<=var )_set_method_docstring,[^;]*"


def trimmed(pyodide: Path, imported: Collection[str]) -> tuple[str, set[str]]:
    """The script, and the interpreter's exports that it uses."""
    script = edited("pyodide.asm.mjs", (pyodide / "pyodide.asm.mjs").read_bytes(), EDITS).decode()
    rest = re.sub("|".join((FROM_WASM, OFFERED, DECLARED)), " ", re.sub(WRAPPED, " ", script))
    rest = re.sub(PUBLISHED, " ", rest) + (pyodide / "pyodide.js").read_text("utf-8")
    words = set(re.findall(r"[\w$]+", rest))
    members = set(re.findall(r'(?:\.|")([\w$]+)', rest))
    by_name = set(re.findall(r'wasm(?:Ex|Im)ports(?:\["|\.)([\w$]+)', rest))
    by_name |= {"main", "__main_argc_argv"}  # which the dynamic linker looks up
    assigned = re.findall(FROM_WASM, script)[0].split(";")
    assigned = [each for each in assigned if words.intersection(re.findall(r"([\w$]+)=", each))]
    exports = by_name.union(re.findall(r'wasmExports\["([\w$]+)', ";".join(assigned)))

    offered = re.findall(OFFERED, script)[0].split(",")
    used = {name for name in (*imported, *by_name) if not name.startswith(WEBGL)}
    offered = [each for each in offered if each.partition(":")[0] in used]
    linked = {each.rpartition(":")[2] for each in offered}
    for pattern, replacement in {
        FROM_WASM: lambda _: ";".join(assigned),
        WRAPPED: lambda found: found[0] * (found[1] in exports),
        PUBLISHED: lambda found: found[0] * (found[1] in members),
        OFFERED: lambda _: ",".join(offered),
        SIGNATURE: lambda found: found[0] * (found[1] in linked),
    }.items():
        script = re.sub(pattern, replacement, script)
    return _shaken(script), exports


def _shaken(body: str) -> str:
    """esbuild drops only what is unused at the top level, so it is given the factory's inside."""
    with TemporaryDirectory() as work:
        (source := Path(work, "glue.mjs")).write_text(body, "utf-8")
        body = esbuild(source, "--format=esm", "--tree-shaking=true", "--minify").decode()
    factory = f"async function _createPyodideModule(moduleArg={{}}){{{body}}}"
    return f"{factory.replace('giveBack(', 'return(')}\nexport default _createPyodideModule;\n"
