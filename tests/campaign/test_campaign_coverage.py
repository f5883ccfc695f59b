"""What the campaign holds as a whole."""

from typing import get_args

from game import paths, rulesets
from game.app.campaign.par_ghost import par_run
from game.app.campaign.stored_ghost import load_ghost
from game.app.catalogue import Catalogue
from game.engine.replay import replayed
from game.formats.campaign import level_ids, load_solution, solution_names
from game.formats.versions import kinds_of
from game.saves.first_order import FIRST_ORDER
from game.saves.intel import heading_and_body
from game.things.bosses.spec import Boss
from game.things.enemies.spec import Enemy
from game.things.scenery.spec import Decal, DecalArt

CATALOGUE = Catalogue(paths.LEVELS)
STAGES = {level: CATALOGUE.stage(level) for level in CATALOGUE.order}
THINGS = [thing for stage in STAGES.values() for thing in stage.things]
DECALS = get_args(DecalArt)
LANDMARKS = DECALS[DECALS.index("truck") :]
EVERYWHERE = {"terminal", "door", "checkpoint", "sign", "decal", "trinket", "intel", "trigger"}
FIRST = FIRST_ORDER["nullroute"]
SCREEN = 30 * 17  # tiles


def test_the_first_twenty_ids_keep_their_order_and_titles_are_all_different():
    assert [level for level in CATALOGUE.order if level in FIRST] == list(FIRST)
    assert set(CATALOGUE.order) == set(level_ids())
    assert len({stage.title for stage in STAGES.values()}) == len(STAGES)


def test_every_level_after_the_first_two_fills_three_screens():
    small = [level for level, stage in STAGES.items() if stage.width * stage.height < 3 * SCREEN]
    assert set(small) <= {"1-1", "1-2"}


def test_every_level_has_trinkets_and_after_the_first_zone_three_kinds_of_machine_or_enemy():
    for level, stage in STAGES.items():
        kinds = {thing.tag for thing in stage.things}
        assert "trinket" in kinds, level
        assert level.startswith("1-") or len(kinds - EVERYWHERE) >= 3, level


def test_every_kind_of_thing_and_every_behaviour_is_used():
    assert {type(thing) for thing in THINGS} >= set(kinds_of(1)) - {Boss}  # wardens replace it
    used = {thing.variant or thing.tag for thing in THINGS if isinstance(thing, Enemy)}
    assert used >= set(rulesets.behaviours(1)) - {"boss"}


def test_each_of_the_first_twenty_levels_has_a_landmark_that_the_rest_of_them_lack():
    homes = {art: set() for art in LANDMARKS}
    for level in FIRST:
        for thing in STAGES[level].things:
            if isinstance(thing, Decal) and thing.art in homes:
                homes[thing.art].add(level)
    alone = {level for home in homes.values() if len(home) == 1 for level in home}
    assert alone >= set(FIRST)


def test_at_least_eight_levels_have_a_second_solution_that_hacks_differently():
    def hacks(level, name):
        return frozenset(target for _, _, target in load_solution(level, name).stretches)

    ways = [{hacks(level, name) for name in solution_names(level)} for level in STAGES]
    assert sum(len(each) > 1 for each in ways) >= 8


def test_every_level_has_the_ghost_of_its_par_run():
    for level, stage in STAGES.items():
        run = par_run(level, stage, paths.LEVELS)
        ghost = load_ghost(level, paths.LEVELS, stage, run)
        assert ghost, f"run `nullroute record {level}`"
        assert bytes(ghost).startswith(bytes(replayed(stage, run.cut_to(60)).track)), level


def test_there_are_at_least_24_different_documents():
    assert all(CATALOGUE.documents[level] for level in FIRST)
    documents = [paper.text for papers in CATALOGUE.documents.values() for paper in papers]
    assert len(set(documents)) == len(documents) >= 24


def test_every_released_document_is_still_in_its_level_because_saves_hold_it():
    for level, released in FIRST.items():
        headings = {heading_and_body(paper.text)[0] for paper in CATALOGUE.documents[level]}
        assert headings >= set(released), level
