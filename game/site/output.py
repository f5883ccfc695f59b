"""Writes a site to a folder that may hold other people's files, or to a zip."""

import os
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from game.site.archives import zipped
from game.site.cache import digest
from game.site.compression import PACKED
from game.site.steps import BuildError

RECORD = ".nullroute-files"
"""A line for each file that a build wrote: the hash of its content, and its name."""
WRITTEN_LAST = ("index.html", "service-worker.js")


def write_site(site: Mapping[str, bytes], out: Path) -> None:
    """Replaces and deletes only files that an earlier build wrote and nobody has changed since."""
    before = _read_record(out)
    after = {(digest(content), name) for name, content in site.items()}
    names = {name for _, name in before | after}
    present = {(digest(out / name), name) for name in names if (out / name).exists()}
    if foreign := sorted(name for _, name in present - before - after if name in site):
        raise BuildError(
            f"{out / foreign[0]} is not as a build left it, and would be overwritten. "
            "Move it away, or build into another folder."
        )
    out.mkdir(parents=True, exist_ok=True)
    _write_record(out, before | after)  # first, so that a build cut short can be run again
    # A visitor who comes meanwhile must not get a page whose files are still to come.
    for name in sorted((n for _, n in after - present), key=lambda n: n.startswith(WRITTEN_LAST)):
        _replace(out / name, site[name])
    for _, name in present & before:
        if name not in site:
            (out / name).unlink()
            if "/" in name:
                with suppress(OSError):  # it still holds something
                    (out / name).parent.rmdir()
    _write_record(out, after)


def write_zip(site: Mapping[str, bytes], target: Path) -> None:
    """For itch.io, which serves no precompressed copies: only those that the loader asks for."""
    fetched = tuple(f"{suffix}.gz" for suffix in (*PACKED, ".tar"))
    names = (name for name in site if name.endswith(fetched) or not name.endswith((".br", ".gz")))
    if target.exists() and not _is_site_zip(target):
        raise BuildError(f"{target} is not the zip of a site. Move it away, or name another file.")
    _replace(target, zipped({name: site[name] for name in names}, zipfile.ZIP_DEFLATED))


def _is_site_zip(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return "source/pygame_wheel.py" in archive.namelist()


def _read_record(out: Path) -> set[tuple[str, str]]:
    lines = (out / RECORD).read_text("utf-8").splitlines() if (out / RECORD).exists() else []
    entries = (line.partition(" ")[::2] for line in lines)
    inside = out.resolve()
    return {entry for entry in entries if inside in (out / entry[1]).resolve().parents}


def _write_record(out: Path, entries: Iterable[tuple[str, str]]) -> None:
    _replace(out / RECORD, "".join(f"{mark} {name}\n" for mark, name in sorted(entries)).encode())


def _replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
