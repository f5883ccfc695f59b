"""SDL's source: from the system's mirror on Debian 12, and from SDL's own release elsewhere.

Debian's copy is that release less some files that are not compiled, so one checksum over the
files in use pins both.
"""

import os
import re
import shutil
import tarfile
import tempfile
from pathlib import Path

from game.site.cache import cached, digest, write_tree
from game.site.downloads import download
from game.site.steps import CHECK_NETWORK, BuildError, announce, run

VERSION = "2.26.5"
RELEASES = "https://github.com/libsdl-org/SDL/releases/download"
RELEASE_URL = f"{RELEASES}/release-{VERSION}/SDL2-{VERSION}.tar.gz"
CHECKSUM = "2571b7dcbfd60146"
DEBIAN_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"

# The page does the drawing, input and sound, so SDL gets its dummy drivers.
COMPILED_FOLDERS = """. atomic audio audio/dummy cpuinfo events file filesystem/dummy haptic
    haptic/dummy joystick joystick/dummy loadso/dummy locale locale/dummy misc misc/dummy power
    render render/software sensor sensor/dummy stdlib thread thread/generic timer timer/unix video
    video/dummy video/yuv2rgb"""
IN_USE = re.compile(r"(src|include)(/[\w-]+)+\.[ch]|LICENSE\.txt")
DIFFERENT_IN_DEBIAN = ("src/hidapi/", "src/render/metal/", "src/video/os2/")


def sdl_source() -> Path:
    """A folder with `include/`, `src/` and `LICENSE.txt`."""

    def fill(folder: Path) -> None:
        announce(f"Downloading SDL {VERSION}...")
        with tempfile.TemporaryDirectory() as work:
            write_tree(folder, _files_in_use(_fetch(Path(work))))

    return cached("downloads", ("sdl", CHECKSUM), fill)


def compiled_files(source: Path) -> list[Path]:
    folders = COMPILED_FOLDERS.split()
    return [path for folder in folders for path in sorted((source / "src" / folder).glob("*.c"))]


def _fetch(work: Path) -> Path:
    url = os.environ.get("NULLROUTE_SDL_URL")
    mirror = None if url else _debian_12_mirror()
    return _from_debian(mirror, work) if mirror else download(url or RELEASE_URL, work)


def _debian_12_mirror() -> str | None:
    if not (shutil.which("apt-get") and Path(DEBIAN_KEYRING).exists()):
        return None
    listing = ("apt-get", "indextargets", "--no-release-info", "--format")
    targets = run(*listing, "$(COMPONENT) $(REPO_URI) $(RELEASE)", doing="Reading apt's sources")
    lines = (line.split() for line in targets.splitlines())
    return next((line[1] for line in lines if line[::2] == ["main", "bookworm"]), None)


def _from_debian(mirror: str, work: Path) -> Path:
    """apt works in a folder of its own here, so this needs no root."""
    sources = work / "sources.list"
    sources.write_text(f"deb-src [signed-by={DEBIAN_KEYRING}] {mirror} bookworm main\n")
    (work / "lists/partial").mkdir(parents=True)
    apt = ["apt-get", f"-oDir::Etc::SourceList={sources}", "-oDir::Etc::SourceParts=-"]
    apt += [f"-oDir::State::Lists={work}/lists", f"-oDir::Cache={work}"]
    advice = f"{CHECK_NETWORK} Or set NULLROUTE_SDL_URL={RELEASE_URL}"
    for verb in (["update"], ["source", "--download-only", "libsdl2"]):
        run(*apt, *verb, cwd=work, doing="Downloading SDL from Debian", advice=advice)
    return next(work.glob("libsdl2_*.orig.tar.gz"))


def _files_in_use(archive: Path) -> dict[str, bytes]:
    files = {}
    try:
        with tarfile.open(archive) as tar:
            for member in tar:
                name = member.name.partition("/")[2]
                in_use = IN_USE.fullmatch(name) and not name.startswith(DIFFERENT_IN_DEBIAN)
                if in_use and (file := tar.extractfile(member)):
                    files[name] = file.read()
    except (tarfile.TarError, EOFError):
        raise BuildError(f"{archive.name} is not a whole archive.\n{CHECK_NETWORK}") from None
    files["include/SDL_revision.h"] = b'#define SDL_REVISION ""\n#define SDL_REVISION_NUMBER 0\n'
    if digest(files) != CHECKSUM:
        cause = f"{archive.name} does not hold the pinned source of SDL {VERSION}"
        raise BuildError(f"{cause}.\nSet NULLROUTE_SDL_URL to a true copy of {RELEASE_URL}")
    return files
