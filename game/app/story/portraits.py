"""Who is speaking: the names that a speech answers to, and its face."""

from game.formats.story import Speech
from game.render.textart import Animation, sheet

PORTRAITS = "sprites/portraits"


def names_of(speech: Speech) -> list[str]:
    """To the art, Chairman Crake is `crake`."""
    return [*filter(None, [speech.portrait.partition("_")[0]]), *speech.speaker.lower().split()]


def portraits_meant(speech: Speech) -> set[str]:
    """Its `portrait` is a picture's whole name, or a mood of the speaker's."""
    moods = (f"{name}_{speech.portrait}" for name in speech.speaker.lower().split())
    return {speech.portrait, *moods}


def face_of(speech: Speech, talking: bool) -> Animation | None:
    portraits = sheet(PORTRAITS)
    tried = *sorted(portraits_meant(speech)), *speech.speaker.lower().split()
    found = next((name for name in tried if name in portraits), "")
    return (portraits.get(f"{found}_talk") if talking else None) or portraits.get(found)


def spoken(speech: Speech) -> str:
    """For a screen reader."""
    return ": ".join(filter(None, (speech.speaker, speech.text)))
