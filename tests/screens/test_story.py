"""The shipped campaign."""

from game.screens.dialogue import PORTRAITS
from game.stage.campaign import read_campaign
from game.view.textart import sheet

CAMPAIGN = read_campaign()
SHOTS = [shot for ending in CAMPAIGN.endings for shot in ending.shots]


def test_every_dossier_earns_an_ending_and_all_three_can_be_earned():
    assert len({CAMPAIGN.ending(percent).title for percent in range(101)}) == 3


def test_every_speaker_has_a_portrait():
    exploits = [exploit for zone in CAMPAIGN.zones for exploit in zone.exploits]
    speeches = [speech for each in exploits for speech in each.briefing + each.debriefing]
    speeches += [speech for shot in SHOTS for speech in shot.speeches]
    assert {speech.portrait for speech in speeches} - {""} <= set(sheet(PORTRAITS))


def test_every_actor_has_its_art():
    sprites = {cue.sprite for shot in SHOTS for actor in shot.actors for cue in actor.cues} - {""}
    assert sprites
    for sprite in sprites:
        file, _, animation = sprite.partition(".")
        animations = sheet(file if "/" in file else f"sprites/{file}")
        assert animation in animations or (animations and not animation), sprite
