"""Compiles pygame-ce for Pyodide, for which no wheel is published. The compiler is Zig's clang.

The wheel has pygame's core: Surface, draw, transform, mask, surfarray, display and event. It has no
font, mixer or PNG loader, which need SDL_ttf, SDL_mixer and SDL_image.
"""

import os
import re
import runpy
import shutil
import tarfile
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from game.site import downloads, sdl_patches, sdl_source
from game.site.archives import zipped
from game.site.cache import cached, write_tree
from game.site.node import pyodide_folder
from game.site.steps import announce, run

VERSION = downloads.PYGAME.requirement.partition("==")[2]
WHEEL = f"pygame_ce-{VERSION}-cp314-cp314-{downloads.WASM_PLATFORM}.whl"

C_MODULES = """base bufferproxy color constants display draw event image joystick key mask math
    mouse pixelarray pixelcopy rect rwobject surface surflock system time transform window"""
C_HELPERS = """alphablit bitmask pgcompat_rect rotozoom scale2x surface_fill simd_blitters_avx2
    simd_blitters_sse2 simd_surface_fill_avx2 simd_surface_fill_sse2 simd_transform_avx2
    simd_transform_sse2"""
PY_MODULES = """__init__ _data_classes _debug _sprite colordict cursors locals pkgdata sprite
    surfarray typing version"""

PIXEL_LOOPS = re.compile("blit(?!_auto)|fill|RLE|stretch|surface|draw|transform|pixelcopy|rect")

# Every C module lives in one library so that they share one SDL. This finder points each import
# at it, in place of the loader that pygame has for its own all-in-one WebAssembly build.
UPSTREAM_LOADER = b'if sys.platform in ("wasi", "emscripten"):'
FINDER = f"""import importlib.machinery, importlib.util
class _NativeFinder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name in {[f"pygame.{module}" for module in C_MODULES.split()]!r}:
            library = os.path.join(os.path.dirname(__file__), "_native.so")
            loader = importlib.machinery.ExtensionFileLoader(name, library)
            return importlib.util.spec_from_loader(name, loader)
sys.meta_path.insert(0, _NativeFinder)
if False:""".encode()


def pygame_wheel() -> Path:
    def fill(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as work:
            _build(Path(work), folder / WHEEL)

    pins = (downloads.PYGAME, downloads.EMSCRIPTEN, downloads.PYTHON_HEADERS, sdl_source.CHECKSUM)
    recipe = Path(__file__), Path(sdl_patches.__file__), Path(sdl_source.__file__)
    ingredients = (recipe, pins, version("ziglang"), pyodide_folder() / "package.json")
    return cached("pygame", ingredients, fill) / WHEEL


def _build(work: Path, wheel: Path) -> None:
    pygame = _unpack_pygame(work / "pygame")
    sdl = shutil.copytree(sdl_source.sdl_source(), work / "sdl")
    sdl_patches.patch_sdl(sdl)
    announce("Downloading the headers of Emscripten and Python...")
    emscripten = downloads.conda_package(downloads.EMSCRIPTEN, work / "emscripten")
    python = downloads.conda_package(downloads.PYTHON_HEADERS, work / "python")
    headers = python / "include/python3.14"
    _retarget_python_headers(headers)
    announce("Compiling pygame-ce to WebAssembly (only this once)...")
    sysroot = next(emscripten.glob("lib/emscripten-*/cache/sysroot"))
    includes = [sdl / "include", headers, pygame / "src_c/include"]
    sources = sdl_source.compiled_files(sdl)
    sources += [pygame / f"src_c/{name}.c" for name in f"{C_MODULES} {C_HELPERS}".split()]
    library = _link(_compile(sources, sysroot, includes, work), work)
    wheel.write_bytes(zipped(_wheel_files(pygame, sdl, library), zipfile.ZIP_DEFLATED))


def _unpack_pygame(into: Path) -> Path:
    with tarfile.open(downloads.source_archive(downloads.PYGAME)) as tar:
        members = ((member.name.partition("/")[2], tar.extractfile(member)) for member in tar)
        wanted = ("src_c/", "src_py/", "docs/LGPL.txt")
        write_tree(into, {name: f.read() for name, f in members if f and name.startswith(wanted)})
    return into


def _retarget_python_headers(headers: Path) -> None:
    """Rewrite pyconfig.h with the values that Pyodide's own interpreter was configured with."""
    with zipfile.ZipFile(pyodide_folder() / "python_stdlib.zip") as stdlib:
        source = stdlib.extract("_sysconfigdata__emscripten_wasm32-emscripten.py", headers)
    values = runpy.run_path(source)["build_time_vars"]
    config = headers / "pyconfig.h"
    names = re.findall(rb"^(?:#\s*define|/\* #\s*undef) (\w+)", config.read_bytes(), re.MULTILINE)
    unique = (name.decode() for name in dict.fromkeys(names))
    lines = [f"#define {name} {values[name]}" for name in unique if values.get(name)]
    config.write_text("\n".join(["#pragma once", "#define _GNU_SOURCE 1", *lines, ""]))


def _zig() -> Path:
    return Path(str(files("ziglang"))) / "zig"


def _compile(sources: list[Path], sysroot: Path, includes: list[Path], work: Path) -> list[Path]:
    major, minor, patch = VERSION.split(".")
    flags = ["--target=wasm32-unknown-emscripten", f"--sysroot={sysroot}"]
    flags += [f"-isystem{sysroot}/include/compat", f"-idirafter{_zig().parent}/lib/include"]
    flags += ["-fPIC", "-fwrapv", "-fvisibility=hidden", "-DNDEBUG", "-w"]
    flags += ["-DSDL_HAVE_YUV=0", "-DSDL_HAVE_BLIT_N_RGB565=0", "-DSDL_VIDEO_RENDER_SW=0"]
    flags += [f"-I{path}" for path in includes]
    flags += [f"-DPG_MAJOR_VERSION={major}", f"-DPG_MINOR_VERSION={minor}"]
    flags += [f"-DPG_PATCH_VERSION={patch}", '-DPG_VERSION_TAG=""', f"-ffile-prefix-map={work}=."]

    def compile_one(source: Path) -> Path:
        target = source.with_suffix(".o")
        tuning = ["-O2", "-msimd128"] if PIXEL_LOOPS.search(source.name) else ["-Os"]
        doing = f"Compiling {source.name}"
        run(_zig(), "clang", *flags, *tuning, "-c", source, "-o", target, doing=doing)
        return target.relative_to(work)  # short, for Windows' limit on a command's length

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_one, sources))


def _link(objects: list[Path], work: Path) -> Path:
    flags = ["-shared", "--experimental-pic", "--import-memory", "-Bsymbolic", "--strip-all"]
    flags += ["--unresolved-symbols=import-dynamic"]
    flags += ["--allow-multiple-definition"]  # each module defines the same table of C API slots
    flags += [f"--export-if-defined=__wasm_{hook}" for hook in ("call_ctors", "apply_data_relocs")]
    run(_zig(), "wasm-ld", *flags, *objects, "-o", "_native.so", cwd=work, doing="Linking pygame")
    return work / "_native.so"


def _wheel_files(pygame: Path, sdl: Path, library: Path) -> dict[str, bytes]:
    info = f"pygame_ce-{VERSION}.dist-info"
    names = [*(f"{module}.py" for module in PY_MODULES.split()), "pygame_icon.bmp"]
    contents = {f"pygame/{name}": (pygame / "src_py" / name).read_bytes() for name in names}
    return contents | {
        "pygame/__init__.py": contents["pygame/__init__.py"].replace(UPSTREAM_LOADER, FINDER),
        "pygame/_native.so": library.read_bytes(),
        f"{info}/licenses/LGPL.txt": (pygame / "docs/LGPL.txt").read_bytes(),
        f"{info}/licenses/SDL.txt": (sdl / "LICENSE.txt").read_bytes(),
        f"{info}/METADATA": b"Metadata-Version: 2.1\nName: pygame-ce\nVersion: %b\n"
        % VERSION.encode(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\n",
    }
