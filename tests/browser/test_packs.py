from game.formats.reader import write_stage
from game.things.pickups.spec import Trinket
from game.ui.echoes import DOUBLE_CLICK
from tests.support import maps
from tests.support.browser import let_pass, open_game, run_python, state, wait_for_state
from tests.support.hands import Mouse
from tests.support.player import clearing_run, corridor
from tests.support.probing import serious_violations

LAVA_IN_THE_LATEST_DRAFT = """
import gc
from game.editor.screen import Editor
editor = next(one for one in gc.get_objects() if isinstance(one, Editor) and one in one.app.stack)
any(region.type == "lava" for region in editor.level.stage().regions)
"""


def drop(page, folder, files):
    """As from a file manager. A name with a folder in it drops that folder."""
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)
    paths = [str(folder / top) for top in dict.fromkeys(name.split("/")[0] for name in files)]
    carried = {"x": 480, "y": 270, "data": {"items": [], "files": paths, "dragOperationsMask": 1}}
    devtools = page.context.new_cdp_session(page)
    for phase in "dragEnter", "dragOver", "drop":
        devtools.send("Input.dispatchDragEvent", {"type": phase, **carried})


def test_each_kind_of_map_is_dropped_and_opens_as_a_draft(page, site_url, tmp_path):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    open_game(page, site_url)
    page.wait_for_function("() => performance.getEntriesByName('nullroute:settled').length")
    drop(page, tmp_path, {"level.json": b'{"ogmoVersion": "3.4.0", "layers": []}'})
    assert "Ogmo" in wait_for_state(page, "s.screen === 'question'")["message"]
    assert not any("importers" in address for address in requested)

    tiled = {"cave.tmx": maps.TMX_WITH_TILESET.encode(), "art/Cave.tsx": maps.TSX.encode()}
    drop(page, tmp_path, tiled)
    assert wait_for_state(page, "s.title === 'cave'")["size"] == [8, 4]
    assert any("importers" in address for address in requested)
    assert run_python(page, LAVA_IN_THE_LATEST_DRAFT)
    page.get_by_text("became lava").wait_for()
    assert serious_violations(page) == []

    drop(page, tmp_path, {"sketch.png": maps.png_map()})
    assert wait_for_state(page, "s.title === 'sketch'")["things"] == 1
    drop(page, tmp_path, {"tower.ldtk": maps.TWO_HALLS})
    assert wait_for_state(page, "s.pack")["pack"]["levels"] == ["East hall", "West hall"]


def test_a_pack_is_made_and_a_stranger_opens_its_link_and_clears_it(new_page, site_url, tmp_path):
    page = open_game(new_page(), site_url + "#edit")
    for stage in corridor(title="One"), corridor(Trinket(8, 3), title="Two"):
        drop(page, tmp_path, {"level.json": write_stage(stage, clearing_run(stage))})
        wait_for_state(page, f"s.title === '{stage.title}' && s.saved")
    mouse = Mouse(page)
    for name in "library", "Packs", "New pack", "Draft 2", "Draft 1", "Done", "Share":
        wait_for_state(page, f"s.buttons?.[{name!r}]")
        let_pass(page, DOUBLE_CLICK)
        mouse.push(name)
    page.get_by_label("Pack title").fill("Night Shift")
    page.keyboard.press("Enter")
    url = page.get_by_label("Link: ").input_value()
    page.close()

    stranger = open_game(new_page(), url)
    assert wait_for_state(stranger, "s.screen === 'pack'")["title"] == "Night Shift"
    ticks = 0
    for title in "One", "Two":
        stranger.keyboard.press("Enter")
        wait_for_state(stranger, f"s.title === '{title}' && s.verified")
        stranger.keyboard.press("x")
        stranger.keyboard.down("ArrowRight")
        ticks += wait_for_state(stranger, "s.screen === 'tally' && s.ready")["tick"]
        stranger.keyboard.up("ArrowRight")
    assert state(stranger)["focus"] == "See the total time"
    stranger.keyboard.press("Enter")
    cleared = wait_for_state(stranger, "s.screen === 'pack'")["pack"]
    assert cleared == {"levels": 2, "cleared": 2, "seconds": ticks / 60}
    assert stranger.url == url
