"""Sets up `.venv` and runs a task in it. Needs nothing but Python.

usage: python bootstrap.py TASK [ARGUMENT...]

  play   build the site, serve it and open the browser
  web    write the site to build/web
  test   install the browsers; run the linters, type checks and all tests
  lint   run the linters and type checks alone
  bench  run the benchmarks
  lock   pin the dependencies that pyproject.toml lists
"""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
NO_WHEEL = """A package has no build for this Python on this system; pip names it above.
They all have one for Python 3.11 to 3.15 on 64-bit Linux, Windows, and macOS 12 or later.
Delete .venv, and run this with one of those, as in: make play PYTHON=python3.13"""
NO_NETWORK = "Check the network connection and try again."

# Task: the requirements that it needs, and the module that does it, with its arguments.
TASKS = {
    "play": ("play", ["game.cli", "serve", "--open"]),
    "web": ("play", ["game.cli", "build"]),
    "test": ("dev", ["tools.checks", "test"]),
    "lint": ("dev", ["tools.checks", "lint"]),
    "bench": ("dev", ["tests.bench"]),
    "lock": ("dev", ["tools.lock"]),
}


def make_venv() -> None:
    print("Making .venv...", flush=True)
    afresh = [] if PYTHON.exists() else ["--clear"]  # its Python may have been uninstalled
    if subprocess.call([sys.executable, "-m", "venv", *afresh, VENV]):
        advice = "On Debian and Ubuntu, install the package python3-venv and try again."
        sys.exit(f"Making .venv failed. {advice}")


def install(doing: str, *arguments: "str | Path") -> None:
    print(f"{doing}...", flush=True)
    pip = (PYTHON, "-m", "pip", "install", "--no-deps", "--disable-pip-version-check")
    done = subprocess.run([*pip, *arguments], cwd=ROOT, stderr=subprocess.PIPE, errors="replace")
    sys.stderr.write(done.stderr)
    if done.returncode:
        sys.exit(f"{doing} failed. {advice_on(done.stderr)}")


def advice_on(complaint: str) -> str:
    """pip finds no matching distribution when it cannot connect too, so that is asked first."""
    if re.search(r"Retrying|Connection|timed out|HTTP error", complaint):
        return NO_NETWORK
    if "No matching distribution" in complaint:
        return NO_WHEEL
    return "pip gives the cause above. If it fails again, delete .venv first."


def set_up(group: str) -> None:
    """Does nothing if it has been done for these requirements, in this place."""
    requirements = ROOT / "requirements" / f"{group}.txt"
    inputs = requirements.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp, done = VENV / f"{group}.stamp", hashlib.sha256(inputs).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == done:
        return
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        make_venv()
    # Without a wheel, pip would compile the package, and fail minutes later for want of a tool.
    wheels = ("--only-binary=:all:", "--no-compile", "-r", requirements)
    install("Installing the Python packages", *wheels)
    install("Installing nullroute", "--quiet", "--no-build-isolation", "-e", ".")
    stamp.write_text(done)


def main(task: str = "", *arguments: str) -> int:
    if task not in TASKS:
        sys.exit(__doc__)
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"This needs Python 3.11 or later. Try: make {task} PYTHON=python3.13")
    group, module = TASKS[task]
    set_up(group)
    command = [str(PYTHON), "-m", *module, *arguments]
    os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the task
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
