"""Mistakes in a campaign that its format allows, and that players would be the first to find."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from game import paths
from game.app.story.portraits import PORTRAITS, portraits_meant
from game.formats.campaign import load_stage
from game.formats.errors import StageError, did_you_mean, quoted, suggestion
from game.formats.story import SET_HEIGHT, SET_WIDTH, Campaign, Speech, StoryShot
from game.render.textart import ART_FOLDERS, sheet

Mistakes = Iterator[tuple[str, str]]  # the place and the cause


def check_story(campaign: Campaign) -> None:
    for place, cause in (*_zones(campaign), *_endings(campaign)):
        raise StageError(cause, f"campaign.json: {place}")


def check_ways(campaign: Campaign, folder: str) -> None:
    for listing in (each for zone in campaign.zones for each in zone.exploits if each.ways):
        ids = [thing.id for thing in load_stage(listing.id, folder).things]
        for name, trigger in ((way.name, way.trigger) for way in listing.ways):
            if trigger not in ids:
                cause = f"{listing.id}.json has no {quoted(trigger)}{did_you_mean(trigger, ids)}"
                raise StageError(cause, f"campaign.json: the way {quoted(name)}")


def _zones(campaign: Campaign) -> Mistakes:
    for number, zone in enumerate(campaign.zones):
        place = f"zones[{number}].exploits"
        if not zone.exploits:
            yield place, "there are no levels, and a zone needs one"
        elif zone.exploits[0].role == "side":
            yield f"{place}[0].role", "a zone cannot begin with a side level"
        for index, listing in enumerate(zone.exploits):
            yield from _speeches(listing.briefing, f"{place}[{index}].briefing")
            yield from _speeches(listing.debriefing, f"{place}[{index}].debriefing")


def _endings(campaign: Campaign) -> Mistakes:
    firsts: dict[int, int] = {}
    for number, ending in enumerate(campaign.endings):
        if (first := firsts.setdefault(ending.dossier, number)) != number:
            cause = f"endings[{first}] asks for the same, so this ending is never shown"
            yield f"endings[{number}].dossier", cause
        for index, shot in enumerate(ending.shots):
            yield from _shot(shot, f"endings[{number}].shots[{index}]")


def _shot(shot: StoryShot, place: str) -> Mistakes:
    yield from _speeches(shot.speeches, f"{place}.speeches")
    for index, area in enumerate(shot.regions):
        if area.left >= min(area.right, SET_WIDTH) or area.top >= min(area.bottom, SET_HEIGHT):
            cause = f"it covers no tile of the set, which is {SET_WIDTH} by {SET_HEIGHT}"
            yield f"{place}.regions[{index}]", cause
    for number, actor in enumerate(shot.actors):
        cues = f"{place}.actors[{number}].cues"
        for index, cue in enumerate(actor.cues):
            if cause := cue.sprite and _missing_art(cue.sprite):
                yield f"{cues}[{index}].sprite", cause
        for index, (before, cue) in enumerate(pairwise(actor.cues), 1):
            if cue.at < before.at:
                yield f"{cues}[{index}].at", f"{cue.at:g} is before the cue ahead of it"


def _speeches(speeches: Sequence[Speech], place: str) -> Mistakes:
    for index, speech in enumerate(speeches):
        if (name := speech.portrait) and not portraits_meant(speech) & sheet(PORTRAITS).keys():
            hint = suggestion(name, sheet(PORTRAITS))
            yield f"{place}[{index}].portrait", f"there is no portrait {quoted(name)}{hint}"


def _missing_art(sprite: str) -> str:
    file, *names = sprite.split(".")
    known = [name for at in ART_FOLDERS for name in paths.stems(f"{at}/sprites", ".txt")]
    known += [f"decals/{n}" for at in ART_FOLDERS for n in paths.stems(f"{at}/decals", ".txt")]
    if file not in known:
        return f"there is no sprite {quoted(file)}{did_you_mean(file, known)}"
    animations = sheet(file if "/" in file else f"sprites/{file}")
    if names and not any(name in animations for name in names):
        return f"{file} has no animation {quoted(names[0])}{suggestion(names[0], animations)}"
    return ""
