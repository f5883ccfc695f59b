"""The page and what goes with it: scripts, style, manifest and embedding."""

import html
import json
import re
from collections.abc import Mapping
from pathlib import Path

from game import paths
from game.assets import palette
from game.formats.story import Campaign
from game.site.cache import cached, read_tree, write_tree
from game.site.node import esbuild

WEB = Path(paths.WEB)
COLOUR = f"#{bytes(palette.INK).hex()}"
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'none'; "
    "form-action 'none'"
)
# Lets Chromium compile a whole script while it downloads, and not each function at its first call.
COMPILE_AHEAD = b"//# allFunctionsCalledOnLoad\n"
# Published name: its source, and the form that a browser wants it in.
BUNDLES = {
    "boot.js": ("loader/boot.js", "--format=esm"),
    "rescue.js": ("loader/rescue.js", "--format=iife"),
    "watch.js": ("loader/watch.js", "--format=esm"),
    "style.css": ("loader/loader.css", "--format=esm"),
    "service-worker.js": ("loader/service-worker.js", "--format=iife"),
    "embed.js": ("embed.js", "--format=iife"),
}


def bundles() -> dict[str, bytes]:
    def fill(folder: Path) -> None:
        for name, (source, form) in BUNDLES.items():
            write_tree(folder, {name: esbuild(WEB / source, "--bundle", "--minify", form)})

    return read_tree(cached("bundles", (WEB, Path(__file__)), fill))


def embedding_files(campaign: Campaign, icon: str) -> dict[str, bytes]:
    files = [WEB / "embed.d.ts", *WEB.glob("embed-example.*")]
    fields = {"first": campaign.order[0], "second": campaign.order[:2][-1], "icon": icon}
    return {file.name: fill_page(file.read_text("utf-8"), fields, {}) for file in sorted(files)}


def pyodide_script(folder: Path) -> bytes:
    """Pyodide's two scripts as one module, whose loader can be given its own `fetch`."""
    loader = (folder / "pyodide.js").read_text("utf-8").partition("//# sourceMappingURL")[0]
    lock = {"info": json.loads((folder / "pyodide-lock.json").read_bytes())["info"], "packages": {}}
    parts = [
        (folder / "pyodide.asm.mjs").read_text("utf-8"),
        "export { _createPyodideModule as createModule };",
        f"export const lock = {json.dumps(lock)};",
        "export function loaderWith(fetch, WebAssembly) {",
        loader,
        "return loadPyodide.loadPyodide; }",
    ]
    return COMPILE_AHEAD + "\n".join(parts).encode()


def as_html(text: str) -> str:
    """Braces are escaped too, so that no title is taken for one of the template's fields."""
    return html.escape(text).replace("{", "&#123;")


def description(campaign: Campaign) -> str:
    return campaign.tagline or "A hacking stealth platformer that plays in the browser."


def fill_page(template: str, fields: Mapping[str, str], config: Mapping[str, object]) -> bytes:
    values = {name: as_html(value) for name, value in {**fields, "colour": COLOUR}.items()}
    values |= {"policy": POLICY, "config": json.dumps(config).replace("<", "\\u003c")}
    return re.sub(r"\{\{site\.(\w+)\}\}", lambda field: values[field[1]], template).encode()


def web_manifest(campaign: Campaign, icons: Mapping[int, str]) -> bytes:
    listed = [{"src": url, "sizes": f"{n}x{n}", "type": "image/png"} for n, url in icons.items()]
    manifest = {
        "name": campaign.title,
        "description": description(campaign),
        "start_url": "./",
        "display": "fullscreen",
        "background_color": COLOUR,
        "theme_color": COLOUR,
        "icons": listed,
    }
    return json.dumps(manifest).encode()
