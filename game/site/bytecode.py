"""Compiles Python for the browser, redoing only the files that changed since the last build."""

from pathlib import Path

from game.site.cache import Files, cached, digest, latest, read_tree, write_tree
from game.site.node import HERE, RUNNER, pyodide_folder, run_in_pyodide


def compiled(files: Files, kind: str, stdlib: Path, optimize: int) -> dict[str, bytes]:
    """The files, with bytecode in place of each source. `stdlib` is only for the compiler's use."""
    recipe = digest(HERE / "wasm/compile.py", RUNNER, pyodide_folder() / "package.json")
    keys = {
        name: digest(recipe, str(optimize), name, source)
        for name, source in files.items()
        if name.endswith(".py")
    }

    def fill(folder: Path) -> None:
        previous = latest(folder.parent)
        known = read_tree(previous) if previous else {}
        changed = {name: files[name] for name, key in keys.items() if key not in known}
        job = changed | {"sources": "\n".join([str(optimize), *changed]).encode()}
        made = run_in_pyodide("compile.py", job, stdlib, "Compiling to bytecode")
        known |= {keys[name]: made[f"{name}c"] for name in changed}
        write_tree(folder, {key: known[key] for key in keys.values()})

    bytecode = read_tree(cached(f"bytecode-{kind}", sorted(keys.values()), fill))
    data = {name: content for name, content in files.items() if name not in keys}
    return data | {f"{name}c": bytecode[key] for name, key in keys.items()}
