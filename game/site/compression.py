"""Precompressed copies, for the hosts that serve them and for the loader on those that do not."""

import gzip
import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import brotli

from game.site.cache import cached, read_tree, write_tree

COMPRESSIBLE = (".bin", ".css", ".html", ".js", ".txt", ".wasm", ".webmanifest", ".zip")
BROTLI_QUALITY = 9
CACHE_FROM_BYTES = 100_000


def compressed_copies(files: Mapping[str, bytes]) -> dict[str, bytes]:
    names = [name for name in files if name.endswith(COMPRESSIBLE)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        copies = zip(names, pool.map(_copies, (files[name] for name in names)), strict=True)
        return {f"{name}.{kind}": copy for name, both in copies for kind, copy in both.items()}


def _copies(content: bytes) -> dict[str, bytes]:
    def compress() -> dict[str, bytes]:
        return {
            "br": brotli.compress(content, quality=BROTLI_QUALITY, lgwin=24),
            "gz": gzip.compress(content, mtime=0),
        }

    if len(content) < CACHE_FROM_BYTES:
        return compress()
    ingredients = (content, Path(__file__))
    return read_tree(cached("compressed", ingredients, lambda to: write_tree(to, compress())))
