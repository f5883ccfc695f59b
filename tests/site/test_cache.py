import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from game.site import cache
from game.site.cache import cached, digest, read_tree, write_tree


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NULLROUTE_CACHE", str(tmp_path / "cache"))


def test_a_failed_step_leaves_nothing_for_the_next_build_to_trust(tmp_path):
    def fail(folder):
        (folder / "half").write_text("written")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("things", "key", fail)
    assert not list(tmp_path.rglob("half"))
    assert read_tree(cached("things", "key", lambda to: (to / "whole").touch())) == {"whole": b""}


def test_builds_side_by_side_make_an_entry_once():
    together, made = threading.Barrier(4), []

    def build(_):
        together.wait()
        return cached("things", "key", made.append)

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(build, range(4)))) == len(made) == 1


def test_a_folder_counts_by_its_names_and_contents_and_not_by_its_place(tmp_path):
    trees = {"a": {"x": b"1"}, "b": {"x": b"1"}, "c": {"x": b"2"}, "d": {"y": b"1"}}
    for name, files in trees.items():
        write_tree(tmp_path / name, files)
    a, b, c, d = (digest(tmp_path / name) for name in trees)
    assert a == b
    assert len({a, c, d}) == 3
    assert digest("ab", "c") != digest("a", "bc")


def test_the_entries_longest_unused_make_room(monkeypatch):
    monkeypatch.setattr(cache, "SPARE_ENTRIES", 1)
    old = [cached("things", key, lambda _: None) for key in "abc"]
    for date, entry in enumerate(old):
        os.utime(entry, (date, date))
    new = cached("things", "d", lambda _: None)
    assert [entry.exists() for entry in (*old, new)] == [False, False, True, True]
