import os

import pytest

from game.host.desktop_files import FolderShelf, save_download
from game.host.events import StorageFailed
from game.host.storage import Storage
from tests.support.scripted_host import MemoryShelf


def storage_on(shelf, **options):
    notices = []
    return Storage(shelf, notices.append, **options), notices


def test_what_a_full_shelf_refuses_stays_in_memory_and_is_reported_once():
    shelf = MemoryShelf(old=b"0")
    storage, notices = storage_on(shelf)
    shelf.broken = True
    assert not storage.write("a", b"1")
    assert not storage.write("b", b"2")
    storage.remove("b")
    assert (storage.read("a"), storage.read("b"), storage.keys()) == (b"1", None, ["a"])
    assert notices == [StorageFailed("the disk is full")]
    assert shelf == {"old": b"0"}


def test_a_second_failure_is_reported_after_storage_has_recovered():
    shelf = MemoryShelf()
    storage, notices = storage_on(shelf)
    for broken in (True, False, True):
        shelf.broken = broken
        assert storage.write("a", b"1") is not broken
    assert len(notices) == 2


def test_a_value_that_could_not_be_read_is_not_overwritten():
    shelf = MemoryShelf(save=b"twenty levels")
    storage, _ = storage_on(shelf)
    shelf.broken = True
    assert storage.read("save") is None
    shelf.broken = False
    assert not storage.write("save", b"a new game")
    assert shelf == {"save": b"twenty levels"}


def test_an_embed_never_changes_the_shelf():
    shelf = MemoryShelf(save=b"old", draft=b"mine")
    storage, notices = storage_on(shelf, read_only=True)
    storage.write("save", b"new")
    storage.remove("draft")
    assert (storage.read("save"), storage.keys()) == (b"new", ["save"])
    assert (shelf, notices) == ({"save": b"old", "draft": b"mine"}, [])


def test_two_windows_on_one_folder_see_each_others_writes(tmp_path):
    (first, _), (second, _) = (storage_on(FolderShelf(tmp_path / "new")) for _ in range(2))
    assert (first.keys(), first.read("slot.1")) == ([], None)
    assert first.write("slot.1", b"\0\xff")
    assert second.write("draft.../x", b"")
    assert (second.read("slot.1"), first.keys("draft")) == (b"\0\xff", ["draft.../x"])
    second.remove("slot.1")
    assert first.read("slot.1") is None


def test_a_write_that_dies_half_way_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    shelf = FolderShelf(tmp_path)
    shelf.write("save", b"old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        shelf.write("save", b"new")
    assert shelf.read("save") == b"old"
    assert len(list(tmp_path.iterdir())) == 1


def test_a_download_stays_in_its_folder_and_replaces_nothing(tmp_path):
    paths = [save_download(tmp_path, "../My level?.json", data) for data in (b"1", b"2")]
    assert [path.parent for path in paths] == [tmp_path, tmp_path]
    assert [path.read_bytes() for path in paths] == [b"1", b"2"]
