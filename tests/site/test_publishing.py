import gzip
import json
import re
import zipfile
from pathlib import Path

import brotli
import pytest

from game import paths
from game.cli import main
from game.cli.addresses import site_address
from game.site.builder import build_site
from game.site.cache import read_tree
from game.site.levels import campaign_files
from game.site.output import RECORD, write_site, write_zip
from game.site.steps import BuildError
from tests.support.campaigns import own_levels


def test_a_rebuild_removes_its_own_old_files_and_no_others(tmp_path):
    write_site(
        {"index.html": b"1", "old/a.js": b"a", "edited.js": b"b", "kept/c.js": b"c"}, tmp_path
    )
    theirs = {"CNAME": b"example.org", "edited.js": b"mine now", "kept/notes.txt": b"mine"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    write_site({"index.html": b"2"}, tmp_path)
    assert read_tree(tmp_path) == {"index.html": b"2", **theirs}
    assert not (tmp_path / "old").exists()


def test_somebody_elses_file_is_never_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    with pytest.raises(BuildError, match=r"index\.html .* would be overwritten"):
        write_site({"boot.js": b"", "index.html": b"game"}, tmp_path)
    with pytest.raises(BuildError, match="not the zip of a site"):
        write_zip({"index.html": b"game"}, tmp_path / "index.html")
    assert read_tree(tmp_path) == {"index.html": b"my home page"}


def test_a_record_cannot_name_a_file_outside_its_folder(tmp_path):
    write_site({"precious": b"data"}, tmp_path)
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / RECORD).write_text((tmp_path / RECORD).read_text().replace(" ", " ../"))
    write_site({"index.html": b""}, tmp_path / "out")
    assert (tmp_path / "precious").read_bytes() == b"data"


def test_the_same_sources_give_the_same_site(site):
    assert build_site() == site


def test_what_the_page_names_is_there_under_a_hashed_name(site):
    names = set(
        re.findall(r'"([\w-]+\.(?:js|css|png|bin|wasm|zip|apk))"', site["index.html"].decode())
    )
    assert len(names) >= 10
    assert all(name in site and re.search(r"-[0-9a-f]{16}\.", name) for name in names)


def test_the_compressed_copies_are_true_copies(site):
    originals = [name.removesuffix(".br") for name in site if name.endswith(".br")]
    assert {"index.html", "embed.js"} < set(originals)
    for name in originals:
        assert brotli.decompress(site[f"{name}.br"]) == site[name]
        assert gzip.decompress(site[f"{name}.gz"]) == site[name]


def test_the_licences_are_there_with_the_source_of_pygame(site):
    notice = site["licenses.txt"].decode()
    for words in (
        "LESSER GENERAL PUBLIC",
        "NumPy Developers",
        "Sam Lantinga",
        "msgspec",
        "Pyodide",
    ):
        assert words in notice
    promised = re.findall(r"source/[\w.-]+\w", notice.partition("=====")[0])
    assert any(name.endswith(".tar.gz") for name in promised)
    assert set(promised) <= site.keys()


def test_a_published_campaign_has_its_address_and_title_and_a_zip_that_fits_itch(tmp_path):
    title = '</script><b>"{{site.boot}} é'
    levels = own_levels(tmp_path / "levels", title=title)
    (levels / "passwords.txt").write_text("private")
    out = tmp_path / "out"
    options = ["--levels", str(levels), "--base-url", "https://example.org/my game"]
    assert main(["build", "--out", str(out), "--zip", *options]) == 0
    page = (out / "index.html").read_text("utf-8")
    config = json.loads(re.search(r'id="site">(.*?)</script>', page)[1])
    assert (config["title"], config["shareAddress"]) == (title, "https://example.org/my%20game/")
    assert "<b>" not in page
    assert (out / re.search(r'og:image" content=".*my%20game/(.*?)"', page)[1]).is_file()
    assert b"passwords" not in (out / config["files"]["game"]["url"]).read_bytes()
    assert not re.search(r'(src|href)="(/|\w+:)', page)
    names = zipfile.ZipFile(tmp_path / "out.zip").namelist()
    assert "index.html" in names
    assert len(names) <= 1000
    assert {f"{file['url']}.gz" for file in config["files"].values() if file["packed"]} < set(names)


@pytest.mark.parametrize(
    "typed", ["https://a.org/b", " https://a.org/b/ ", "https://a.org/b/index.html"]
)
def test_an_address_is_taken_as_people_type_it(typed):
    assert site_address(typed) == "https://a.org/b/"


def test_a_bad_level_stops_the_build_and_is_named(tmp_path, capsys):
    levels = own_levels(tmp_path / "levels")
    (levels / "1-2.json").write_text('{"version": 1')
    assert main(["build", "--out", str(tmp_path / "out"), "--levels", str(levels)]) == 1
    assert "1-2.json" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_campaigns_of_ones_own_never_take_the_saves_of_another(tmp_path):
    folders = [
        own_levels(tmp_path / "anna/levels"),
        own_levels(tmp_path / "ben/levels"),
        own_levels(tmp_path / "copy", id=(original := campaign_files(Path(paths.LEVELS))[0].id)),
    ]
    assert len({original, *(campaign_files(folder)[0].id for folder in folders)}) == 4
