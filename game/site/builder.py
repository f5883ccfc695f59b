"""Puts the site together. Every slow step is cached by content, so a rebuild redoes little."""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from game import paths
from game.audio.render import rendered_audio
from game.formats.story import Campaign
from game.site import page
from game.site.archives import zipped
from game.site.bytecode import compiled
from game.site.cache import cache_root, digest, read_tree
from game.site.compression import PACKED, compressed_copies
from game.site.game_archive import game_files, pack
from game.site.glyphs import glyph_files
from game.site.imports import MAIN
from game.site.interpreter import WASM
from game.site.levels import campaign_files
from game.site.licences import licence_files
from game.site.parts import FIRST, PARTS, reach_by_part, split
from game.site.pictures import ICON_SIZES, pictures
from game.site.runtime import trimmed_runtime

Site = dict[str, bytes]
"""Contents by relative address."""

# What the loader downloads, by its name in web/loader/boot.js.
DOWNLOADS = {
    "script": "pyodide.js",
    "interpreter": "python.wasm",
    "stdlib": "stdlib.zip",
    "packages": "packages.zip",
    "game": "game.apk",
}
# Tells the loader whether the host serves compressed copies. Some ignore files under 1 KB.
PROBE = bytes(2048)
NOT_KEPT_OFFLINE = ("preview.png", "probe.bin")


def build_site(
    levels: Path = Path(paths.LEVELS), base_url: str = "", watch: bool = False, main: Path = MAIN
) -> Site:
    """With `watch`, the page reloads when it is built again, and keeps nothing for offline play."""
    campaign, level_files = campaign_files(levels, editing=watch)
    reach = reach_by_part(main)
    game = game_files([*reach.values()][-1])
    with ThreadPoolExecutor() as pool:
        audio = pool.submit(rendered_audio, cache=cache_root() / "audio")
        drawn = pool.submit(pictures, game, campaign)
        glyphs = pool.submit(glyph_files)
        runtime = trimmed_runtime({part: shipped.wanted for part, shipped in reach.items()})
        # Not optimised: the game's assertions hold in the browser as they do in its tests.
        packed = compiled(game, "game", runtime.stdlib, optimize=0) | level_files
        images = drawn.result()
        packed |= {f"game/assets/{n}": images.pop(n) for n in [*images] if not n.endswith(".png")}
        early = (f"game/levels/{name}.json" for name in ("campaign", campaign.order[0]))
        parts = split(packed, reach, early)
        late = {part: parts[part] | runtime.late[part] for part in PARTS}
        late = {part: content for part, content in late.items() if content}
        title, icon = page.as_html(campaign.title), images["icon32.png"]
        archive, template = pack(main.read_bytes(), parts[FIRST], title, icon)
        bundles = page.bundles()
        watching = b"{%b}" % bundles["watch.js"] if watch else b""
        files = {
            "boot.js": page.COMPILE_AHEAD + bundles["boot.js"] + watching,
            "rescue.js": bundles["rescue.js"],
            "style.css": bundles["style.css"],
            "probe.bin": PROBE,
            "pyodide.js": page.pyodide_script(runtime.pyodide),
            "python.wasm": (runtime.pyodide / WASM).read_bytes(),
            "stdlib.zip": runtime.stdlib.read_bytes(),
            "packages.zip": runtime.packages.read_bytes(),
            "game.apk": archive,
            **{f"part-{part}.zip": zipped(content) for part, content in late.items()},
            "glyphs.bin": (glyphs.result() / "glyphs.bin").read_bytes(),
        }
        hashed = HashedFiles(files | images)
    sounds = f"audio-{audio.result().name}/"
    worker = bundles["service-worker.js"]
    version = digest(hashed.url.values(), sounds, template, base_url, worker, Path(page.__file__))
    shared = {"version": version, "probe": hashed.url["probe.bin"], "audio": sounds}
    kept = [hashed.download(name) for name in hashed.url if name not in NOT_KEPT_OFFLINE]
    worker_config = json.dumps({**shared, "files": kept})
    icons = {size: hashed.url[f"icon{size}.png"] for size in ICON_SIZES}
    font_licence = (glyphs.result() / "LICENSE").read_bytes()
    listed = {
        part: hashed.download(f"part-{part}.zip")
        | {"address": PARTS[part].address, "ahead": PARTS[part].ahead, "files": sorted(files)}
        for part, files in late.items()
    }
    config = shared | {"offline": not watch, "parts": listed}
    unhashed = {
        "index.html": _index(template, campaign, base_url, hashed, config),
        "service-worker.js": f"const SITE={worker_config};".encode() + worker,
        "manifest.webmanifest": page.web_manifest(campaign, icons),
        "embed.js": bundles["embed.js"],
        **page.embedding_files(campaign, icons[min(icons)]),
        **licence_files({**runtime.licences, "Fusion Pixel Font": font_licence}),
    }
    sound_files = {sounds + name: content for name, content in read_tree(audio.result()).items()}
    return hashed.site | sound_files | unhashed | compressed_copies(unhashed)


class HashedFiles:
    """Files published under a name with their hash in it, and their compressed copies."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.url = {name: name.replace(".", f"-{digest(file)}.") for name, file in files.items()}
        self.site = {self.url[name]: file for name, file in files.items()}
        self.site |= compressed_copies(self.site)

    def download(self, name: str) -> dict[str, object]:
        """A `Download` of web/loader/download.js."""
        url = self.url[name]
        content = self.site[url]
        weight = len(self.site.get(f"{url}.gz", content))
        return {"url": url, "size": len(content), "weight": weight, "packed": url.endswith(PACKED)}


def _index(
    template: str, campaign: Campaign, base_url: str, hashed: HashedFiles, config: dict[str, object]
) -> bytes:
    fields = {name.partition(".")[0]: url for name, url in hashed.url.items()}
    fields |= {"preview": base_url + fields["preview"], "description": page.description(campaign)}
    names = {"campaign": campaign.id, "title": campaign.title, "shareAddress": base_url}
    files = {key: hashed.download(name) for key, name in DOWNLOADS.items()}
    later = {"glyphs": hashed.download("glyphs.bin")}
    return page.fill_page(template, fields, {**config, **names, **later, "files": files})
