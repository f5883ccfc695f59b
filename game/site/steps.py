"""How a build runs programs, shows progress and fails."""

import subprocess
import sys
from pathlib import Path
from typing import Any

CHECK_NETWORK = "Check the network connection and run the command again."


class BuildError(Exception):
    """The message says what failed and what to do about it."""


def announce(message: str) -> None:
    sys.stderr.write(f"{message}\n")  # one write, because steps run side by side


def run(*command: str | Path, doing: str, advice: str = "", **options: Any) -> str:
    """The program's output. `doing` begins the sentence that reports its failure."""
    options |= {"capture_output": True, "encoding": "utf-8", "errors": "replace"}
    try:
        done: subprocess.CompletedProcess[str] = subprocess.run(command, **options)
    except OSError as error:
        raise BuildError(f"{doing} failed: {error}\n{advice}".strip()) from None
    if done.returncode:
        output = (done.stderr.strip() or done.stdout.strip())[-3000:]
        raise BuildError(f"{doing} failed:\n{output}\n{advice}".strip())
    return done.stdout
