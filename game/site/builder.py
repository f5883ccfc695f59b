"""Puts the site together. Every slow step is cached by content, so a rebuild redoes little."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from game import paths
from game.audio.render import rendered_audio
from game.site import page
from game.site.bytecode import compiled
from game.site.cache import cache_root, digest, read_tree
from game.site.compression import compressed_copies
from game.site.game_archive import game_files, pack
from game.site.imports import MAIN, reachable
from game.site.levels import campaign_files
from game.site.licences import licence_files
from game.site.node import pyodide_folder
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


def build_site(
    levels: Path = Path(paths.LEVELS), base_url: str = "", watch: bool = False, main: Path = MAIN
) -> Site:
    """With `watch`, the page reloads when it is built again, and keeps nothing for offline play."""
    campaign, level_files = campaign_files(levels)
    reach = reachable(main)
    game = game_files(reach)
    with ThreadPoolExecutor() as pool:
        audio = pool.submit(rendered_audio, cache=cache_root() / "audio")
        drawn = pool.submit(pictures, game, campaign)
        runtime = trimmed_runtime(reach.wanted)
        # Not optimised: the game's assertions hold in the browser as they do in its tests.
        game = compiled(game, "game", runtime.stdlib, optimize=0)
        files = drawn.result() | page.bundles()
    title = page.as_html(campaign.title)
    archive, template = pack(main.read_bytes(), game | level_files, title, files["icon32.png"])
    embed, worker, watcher = (files.pop(f"{n}.js") for n in ("embed", "service-worker", "watch"))
    files |= {
        "game.apk": archive,
        "pyodide.js": page.pyodide_script(),
        "python.wasm": (pyodide_folder() / "pyodide.asm.wasm").read_bytes(),
        "stdlib.zip": runtime.stdlib.read_bytes(),
        "packages.zip": runtime.packages.read_bytes(),
        "probe.bin": PROBE,
    }
    if watch:
        files["boot.js"] += b"{%b}" % watcher
    url = {name: name.replace(".", f"-{digest(content)}.") for name, content in files.items()}
    site = {url[name]: content for name, content in files.items()}
    site |= compressed_copies(site)

    def download(address: str) -> dict[str, object]:
        weight = len(site.get(f"{address}.gz", site[address]))
        packed = address.endswith((".wasm", ".zip", ".apk"))
        return {"url": address, "size": len(site[address]), "weight": weight, "packed": packed}

    sounds = f"audio-{audio.result().name}/"
    version = digest(url.values(), sounds, template, base_url, worker, Path(page.__file__))
    shared = {"version": version, "probe": url["probe.bin"], "audio": sounds}
    fields = {name.partition(".")[0]: address for name, address in url.items()}
    fields |= {"favicon": fields["icon32"], "icon": fields["icon192"]}
    fields |= {"preview": base_url + fields["preview"], "description": page.description(campaign)}
    config = {"campaign": campaign.id, "title": campaign.title, "shareAddress": base_url}
    loaded = {key: download(url[name]) for key, name in DOWNLOADS.items()}
    icons = {size: fields[f"icon{size}"] for size in ICON_SIZES}
    kept = [download(url[name]) for name in url if name not in ("preview.png", "probe.bin")]
    unhashed = {
        "index.html": page.fill_page(
            template, fields, {**shared, **config, "offline": not watch, "files": loaded}
        ),
        "service-worker.js": page.service_worker(worker, {**shared, "files": kept}),
        "manifest.webmanifest": page.web_manifest(campaign, icons),
        "embed.js": embed,
        **page.embedding_files(),
        **licence_files(runtime.licences),
    }
    site |= {sounds + name: content for name, content in read_tree(audio.result()).items()}
    return site | unhashed | compressed_copies(unhashed)
