"""Precompressed copies, for the hosts that serve them and for the loader on those that do not."""

import gzip
import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import brotli

from game.site.cache import cached, read_tree, write_tree

COMPRESSED = (".gz", ".png")  # already
PACKED = (".apk", ".wasm", ".zip")  # the loader can fetch and unpack the .gz copies of these
CACHE_FROM_BYTES = 100_000


def compressed_copies(files: Mapping[str, bytes]) -> dict[str, bytes]:
    names = [name for name in files if not name.endswith(COMPRESSED)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        copies = zip(names, pool.map(lambda name: _copies(name, files[name]), names), strict=True)
        return {f"{name}.{kind}": copy for name, both in copies for kind, copy in both.items()}


def _copies(name: str, content: bytes) -> dict[str, bytes]:
    # Brotli's 10 is seven times slower than 9, and 7% smaller: worth it for what seldom changes.
    quality = 10 if name.endswith((".wasm", ".zip")) and not name.startswith("part-") else 9

    def compress() -> dict[str, bytes]:
        smallest = brotli.compress(content, quality=quality, lgwin=24)
        return {"br": smallest, "gz": gzip.compress(content, mtime=0)}

    if len(content) < CACHE_FROM_BYTES:
        return compress()
    ingredients = (content, Path(__file__))
    return read_tree(cached("compressed", ingredients, lambda to: write_tree(to, compress())))
