"""`lint` runs the linters and type checks. `test` adds the tests, and passes pytest the rest."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from game.site.builder import build_site
from game.site.cache import digest
from game.site.node import NODE, install_packages
from game.site.steps import BuildError
from tools.browsers import install_chromium, install_others

PYTHON = (sys.executable, "-m")
TSC = (NODE, "node_modules/typescript/bin/tsc", "--project")
LINTERS: dict[str, Sequence[str | Path]] = {
    "ruff check": (*PYTHON, "ruff", "check"),
    "ruff format": (*PYTHON, "ruff", "format", "--check"),
    "mypy": (*PYTHON, "mypy"),
    "import-linter": (Path(sys.executable).with_name("lint-imports"),),
    "biome": (NODE, "node_modules/@biomejs/biome/bin/biome", "ci", "--error-on-warnings"),
    "tsc, page": (*TSC, "."),
    "tsc, service worker": (*TSC, "web/loader"),
}


def install_javascript_tools() -> None:
    stamp, pinned = Path("node_modules/.installed"), digest(Path("package-lock.json"))
    if not (stamp.exists() and stamp.read_text() == pinned):
        install_packages(Path.cwd())
        stamp.write_text(pinned)


def install_browsers() -> None:
    install_chromium()
    install_others()


def lint() -> list[str]:
    """The names of the checks that failed."""
    failed = []
    for name, command in LINTERS.items():
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        print(f"{name}: {'FAILED' if done.returncode else 'ok'}", flush=True)
        if done.returncode:
            print(done.stdout + done.stderr, flush=True)
            failed.append(name)
    return failed


def pytest(arguments: Sequence[str]) -> list[str]:
    # A file's tests stay in one process, because they share a booted page. Files go in order
    # of name, which puts the slow ones early and lets the processes finish together.
    workers = f"--numprocesses={min(os.cpu_count() or 1, 6)}"
    sharing = (workers, "--dist=loadfile", "--no-loadscope-reorder")
    return ["pytest"] if subprocess.call([*PYTHON, "pytest", *sharing, *arguments]) else []


def test(arguments: Sequence[str]) -> list[str]:
    """The site is built meanwhile. A test that needs it waits for each step in the cache."""
    with ThreadPoolExecutor() as pool:
        browsers, site = pool.submit(install_browsers), pool.submit(build_site)
        failed = lint()
        browsers.result()
        failed += pytest(arguments)
    site.result()
    return failed


def main(task: str, *arguments: str) -> None:
    started = time.monotonic()
    # Containers often set this. Each process that a test starts would compile all that it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    try:
        install_javascript_tools()
        failed = test(arguments) if task == "test" else lint()
    except BuildError as error:
        sys.exit(str(error))
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")
    print(f"Every check passed, in {time.monotonic() - started:.0f} s.")


if __name__ == "__main__":
    main(*sys.argv[1:])
