"""Runs `nullroute serve` as a user does."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def nullroute_serve(*options, program=(sys.executable, "-m", "game.cli"), cwd=None):
    """The process, with its `.url`. Its errors come with its `.stdout`."""
    with subprocess.Popen(
        [*program, "serve", "--port", "0", *options],
        cwd=cwd,
        env=os.environ | {"PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        try:
            process.url = re.search(r"http://\S+", read_until(process, "Serving at"))[0]
            yield process
        finally:
            process.terminate()


def read_until(process, words):
    text = ""
    while words not in text:
        line = process.stdout.readline()
        assert line, text
        text += line
    return text
