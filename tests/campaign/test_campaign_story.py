"""The shipped story, and the art that it and the stages call for by name."""

from typing import get_args

import msgspec
import pygame
import pytest

from game.app.story.portraits import face_of
from game.formats.campaign import read_campaign
from game.formats.errors import StageError
from game.formats.fields import TILE
from game.render import font
from game.render.frame import OVERHANG
from game.render.textart import sheet
from game.things.scenery.spec import DecalArt

CAMPAIGN = read_campaign()
LISTINGS = [listing for zone in CAMPAIGN.zones for listing in zone.exploits]
SHOTS = [shot for ending in CAMPAIGN.endings for shot in ending.shots]
SPEECHES = [speech for each in LISTINGS for speech in each.briefing + each.debriefing]
SPEECHES += [speech for shot in SHOTS for speech in shot.speeches]


def test_every_dossier_earns_an_ending_and_all_three_can_be_earned():
    assert len({CAMPAIGN.ending(percent).title for percent in range(101)}) == 3


def test_every_level_has_a_blurb_and_a_short_briefing():
    for listing in LISTINGS:
        assert listing.blurb, listing.id
        assert 2 <= len(listing.briefing) <= 4, listing.id


def test_every_speaker_has_a_portrait_that_moves_while_they_talk():
    for speech in (speech for speech in SPEECHES if speech.speaker):
        still, talking = face_of(speech, False), face_of(speech, True)
        assert still.frame().size == talking.frame().size, speech
        assert set(talking.grids) - set(still.grids), speech


def test_every_actor_has_its_art():
    sprites = {cue.sprite for shot in SHOTS for actor in shot.actors for cue in actor.cues} - {""}
    assert sprites
    for sprite in sprites:
        file, _, name = sprite.partition(".")
        animations = sheet(file if "/" in file else f"sprites/{file}")
        assert animations, sprite
        assert animations[name or next(iter(animations))].frames, sprite


def test_every_actor_takes_its_cues_in_order():
    for actor in (actor for shot in SHOTS for actor in shot.actors):
        moments = [cue.at for cue in actor.cues]
        assert moments == sorted(moments), actor


@pytest.mark.parametrize("art", get_args(DecalArt))
def test_a_decal_has_art_that_stays_in_view_to_its_edges(art):
    animations = list(sheet(f"decals/{art}").values())
    assert animations
    for picture in animations[0].frames:
        assert picture.width <= TILE + 2 * OVERHANG
        assert picture.height <= TILE + OVERHANG


def test_the_font_draws_every_character_of_the_story():
    texts = [part.text for part in (*SPEECHES, *CAMPAIGN.credits)]
    texts += [listing.blurb for listing in LISTINGS]
    missing = pygame.image.tobytes(font.render(font.STAND_IN), "RGB")
    for character in set("".join(texts)):
        assert pygame.image.tobytes(font.render(character), "RGB") != missing, character


@pytest.mark.parametrize("sprite", ["he\0ro", "../hero", "themes/mine"])
def test_a_sprite_that_cannot_name_art_is_refused_with_its_place(tmp_path, sprite):
    shot = {"actors": [{"cues": [{"x": 1, "y": 1, "sprite": sprite}]}]}
    zones, endings = [{"name": "A", "exploits": []}], [{"title": "End", "shots": [shot]}]
    tree = {"version": 1, "id": "mine", "zones": zones, "endings": endings}
    (tmp_path / "campaign.json").write_bytes(msgspec.json.encode(tree))
    with pytest.raises(StageError, match=r"cues\[0\].* is not a sprite's name"):
        read_campaign(str(tmp_path))
