"""What the campaign holds as a whole."""

from pathlib import Path
from typing import get_args

from game import paths, rulesets
from game.app.catalogue import Catalogue
from game.formats.campaign import level_ids, load_solution, solution_names
from game.formats.versions import kinds_of
from game.saves.intel import heading_and_body
from game.things.enemies.spec import Enemy
from game.things.scenery.spec import Decal, DecalArt

CATALOGUE = Catalogue(paths.LEVELS)
STAGES = {level: CATALOGUE.stage(level) for level in CATALOGUE.order}
THINGS = [thing for stage in STAGES.values() for thing in stage.things]
DECALS = get_args(DecalArt)
LANDMARKS = DECALS[DECALS.index("truck") :]
EVERYWHERE = {"terminal", "door", "checkpoint", "sign", "decal", "trinket", "intel", "trigger"}
SCREEN = 30 * 17  # tiles


def test_there_are_twenty_levels_with_titles_of_their_own():
    expected = [f"{zone}-{number}" for zone in range(1, 5) for number in range(1, 6)]
    assert list(CATALOGUE.campaign.order) == level_ids() == expected
    assert len({stage.title for stage in STAGES.values()}) == 20


def test_every_level_after_the_first_two_fills_three_screens():
    small = [level for level, stage in STAGES.items() if stage.width * stage.height < 3 * SCREEN]
    assert set(small) <= {"1-1", "1-2"}


def test_every_level_has_trinkets_and_after_the_first_zone_three_kinds_of_machine_or_enemy():
    for level, stage in STAGES.items():
        kinds = {thing.tag for thing in stage.things}
        assert "trinket" in kinds, level
        assert level.startswith("1-") or len(kinds - EVERYWHERE) >= 3, level


def test_every_kind_of_thing_and_every_behaviour_is_used():
    assert {type(thing) for thing in THINGS} >= set(kinds_of(1))
    used = {thing.variant or thing.tag for thing in THINGS if isinstance(thing, Enemy)}
    assert used >= set(rulesets.behaviours(1))


def test_every_level_has_a_landmark_that_no_other_has():
    homes = {art: set() for art in LANDMARKS}
    for level, stage in STAGES.items():
        for thing in stage.things:
            if isinstance(thing, Decal) and thing.art in homes:
                homes[thing.art].add(level)
    assert {level for home in homes.values() if len(home) == 1 for level in home} == set(STAGES)


def test_at_least_eight_levels_have_a_second_solution_that_hacks_differently():
    def hacks(level, name):
        return frozenset(target for _, _, target in load_solution(level, name).stretches)

    ways = [{hacks(level, name) for name in solution_names(level)} for level in STAGES]
    assert sum(len(each) > 1 for each in ways) >= 8


def test_every_level_has_intel_and_there_are_at_least_24_different_documents():
    assert all(CATALOGUE.documents.values())
    documents = [paper.text for papers in CATALOGUE.documents.values() for paper in papers]
    assert len(set(documents)) == len(documents) >= 24


def test_intel_keeps_its_numbers_because_saves_hold_it_by_number():
    lines = [
        f"{level} {number} {heading_and_body(paper.text)[0]}"
        for level, papers in CATALOGUE.documents.items()
        for number, paper in enumerate(papers)
    ]
    frozen = Path(__file__).with_name("intel_numbers.txt").read_text(encoding="utf-8")
    assert lines == frozen.splitlines(), "put new Intel after the rest of its stage's, and list it"
