"""Telling what a pasted or dropped thing is, files that carry a run, and the fingerprint."""

import io
import json
import quopri
import textwrap
from urllib.parse import quote

import pytest
from msgspec.structs import replace
from PIL import Image

from game.formats import link
from game.formats.errors import StageError
from game.formats.fields import Region
from game.formats.link import bits, finding, letters
from game.formats.opening import identify
from game.formats.reader import RUN_LOST, RUN_NEWER, Opened, read_stage, write_run, write_stage
from game.formats.run import Input, belongs_to, fingerprint, record, stage_hash
from game.things.doors.spec import Door
from game.things.logic.spec import Terminal
from game.things.pickups.spec import Intel
from game.things.scenery.spec import Decal, Sign
from tests.support.opening import open_data
from tests.support.stages import DOCK, sample

STAGE = sample(3)
RUN = record(STAGE, [Input(n % 7) for n in range(300)])
SITE = "https://example.org/game/"
IDS = "1-1", "1-10", "undergroundlab", "loading dock", "café 100%"


def wrapped(text, margin, width=41):
    return textwrap.indent("\r\n".join(textwrap.wrap(text, width)), margin)


def mailed(text):
    return quopri.encodestring(text.encode()).decode()


MANGLINGS = {
    "words after": lambda url, code: f"{url} have fun",
    "a signature": lambda url, code: f"{url}\n\n-- \nZoe Z., ZZ Top fan\n555 0100",
    "words before a code": lambda url, code: f"try this: {code}",
    "words around a code": lambda url, code: f"Zap! My 2nd try {code} OK Zed",
    "a long mail": lambda url, code: "Nothing to see in this line. " * 500 + code,
    "bar quoting": lambda url, code: wrapped(url, "| "),
    "mixed quoting": lambda url, code: wrapped(f"see {code} soon", "> : # "),
    "quoted-printable": lambda url, code: mailed(f"Voilà: {url} \nbye"),
    "quoted-printable, quoted": lambda url, code: textwrap.indent(mailed(url), "> "),
    "encoded twice": lambda url, code: quote(quote(url, safe=""), safe=""),
    "a redirect": lambda url, code: f"https://out.example/?to={quote(url, safe='')}&id=Z9",
    "words in the address": lambda url, code: f"{url}%20have%20fun",
    "a shortened label": lambda url, code: f"[{url[:60]}…]({url})",
    "embed code": lambda url, code: f'<null-route level="{code}"></null-route>',
    "a shortcut file": lambda url, code: f"[InternetShortcut]\r\nURL={url}\r\n".encode(),
}


@pytest.mark.parametrize("run", [None, RUN], ids=["bare", "with a run"])
@pytest.mark.parametrize("mangling", MANGLINGS)
def test_a_link_is_found_whole_and_no_words_stick_to_it(mangling, run):
    code = link.encode(STAGE, run)
    found = identify(MANGLINGS[mangling](f"{SITE}#level={code}", code), IDS)
    assert (found.kind, found.level()) == ("link", Opened(STAGE, run))
    assert found.content == code


def test_a_link_beside_a_scrap_of_json_is_a_link():
    assert open_data(f'Note: {{"start": 1}} {link.share_url(SITE, STAGE)}') == Opened(STAGE)


def test_a_link_that_has_lost_its_capitals_is_called_damaged():
    with pytest.raises(StageError, match="link is damaged"):
        identify(link.share_url(SITE, STAGE).lower(), IDS).level()


def test_of_two_codes_the_first_opens():
    assert open_data(f"{link.encode(STAGE)}\n{link.encode(sample(1))}") == Opened(STAGE)


def test_a_link_may_be_wrapped_at_any_letter():
    stage = read_stage(DOCK)
    url = link.share_url(SITE, stage, run := record(stage, [Input(2)] * 9))
    for at in range(len(url)):
        assert open_data(f"{url[:at]}\n| {url[at:]} bye") == Opened(stage, run)


def test_a_damaged_link_amid_words_is_called_damaged():
    code = link.encode(STAGE)
    for text in f"try {code[:70]}{code[71:]} now", f"{SITE}#level={code[:50]} now":
        with pytest.raises(StageError, match="link is damaged"):
            open_data(text)


@pytest.mark.parametrize("text", ["Aa1 " * 50_000, "level=0" * 50_000], ids=["words", "markers"])
def test_the_search_for_a_code_reads_a_bounded_number_of_letters(text, monkeypatch):
    tried = []
    monkeypatch.setattr(finding, "from_letters", lambda part: tried.append(len(part)))
    assert finding.code_in(text + "Z") == ""
    assert 0 < sum(tried) <= 2 * finding.LONGEST_LINK


@pytest.mark.parametrize("level", IDS)
@pytest.mark.parametrize(
    "form", ["{0}", " {1}\n", "play={0}", "level={1}", "see x.org/#play={1}, then", "#play={2}"]
)
def test_a_campaign_id_is_known_by_the_campaign_and_not_by_its_shape(level, form):
    text = form.format(level, quote(level), quote(quote(level)))
    assert identify(text, IDS)[:2] == ("id", level)


def test_a_longer_id_is_not_taken_for_one_that_it_begins_with():
    assert identify(f"{SITE}#play=1-12.", IDS)[:2] == ("id", "1-12")


@pytest.mark.parametrize("form", ["{}", "\ufeff{}", "Mine:\n```json\n{}\n```\nEnjoy"])
def test_a_stage_is_a_stage_whatever_its_signs_say(form):
    words = f'#play=1-1 #level={link.encode(read_stage(DOCK))} "campaign": "layers" "tilewidth":'
    stage = replace(STAGE, things=(Sign(1, 1, text=words),))
    assert identify(form.format(write_stage(stage).decode()), IDS).level() == Opened(stage)


def picture(kind):
    Image.new("RGB", (16, 16)).save(file := io.BytesIO(), kind)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'<?xml version="1.0"?>\n<!-- <map> -->\n<svg/>', "an SVG picture, not a level. Use"),
        (picture("JPEG"), "a JPEG picture"),
        (picture("GIF"), "a GIF picture"),
        (picture("WEBP"), "a WebP picture"),
        (picture("BMP"), "a picture"),
        (picture("TIFF"), "a picture"),
        (b"PK\3\4", "an archive"),
        (b"ID3\3\0\0", "a binary file"),
        (DOCK.encode("utf-16"), "UTF-16 text. Save it as UTF-8"),
        (b'<tileset name="a"/>', "a Tiled tileset"),
        (b'{"layers": [], "tilewidth": 8, "width": 3}', "a Tiled map"),
        (b'{"version": 1, "campaign": "a", "exploits": {"start": {}}}', "a saved game"),
        (b'{"version": 1, "campaign": "a", "expl', "a saved game"),
        (b'{"version": 1, "id": "a", "zones": []}', "a campaign's list"),
        (write_run(RUN), "a recorded run"),
        (b"", "an empty file"),
        (" \n", "Nothing was entered"),
        ("undergroundlb", 'did you mean "undergroundlab"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_what_it_was(data, words):
    with pytest.raises(StageError, match=words):
        identify(data, IDS).level()


def test_a_stage_file_carries_its_run_and_is_unchanged_without_one():
    assert open_data(write_stage(STAGE, RUN)) == Opened(STAGE, RUN)
    assert read_stage(write_stage(STAGE, RUN)) == STAGE
    assert "run" not in json.loads(write_stage(STAGE))


@pytest.mark.parametrize(
    ("run", "note"), [({"rules": 1}, RUN_LOST), (7, RUN_LOST), ({"rules": 3, "a": 1}, RUN_NEWER)]
)
def test_an_unreadable_run_in_a_file_costs_only_the_run(run, note):
    file = json.dumps(json.loads(DOCK) | {"run": run})
    assert open_data(file) == Opened(read_stage(DOCK), None, (note,))


def test_a_link_s_run_from_a_newer_release_is_not_called_damaged():
    newer = letters.to_letters(bits.bytes_of(bits.golomb(2) + "1" * 40))
    assert open_data(link.encode(STAGE) + newer) == Opened(STAGE, None, (RUN_NEWER,))


THINGS = (
    Terminal(1, 1, links=("a",), intel="Memo"),
    Door(2, 1, "a"),
    Door(3, 1, "b"),
    Sign(4, 1, text="Helo"),
    Decal(5, 1),
    Intel(6, 1, text="Note"),
)
WORDY = replace(STAGE, things=THINGS, regions=())


def edited(**changes):
    """Changes fields of things, named like `text_3`."""
    things = list(THINGS)
    for name, value in changes.items():
        field, index = name.split("_")
        things[int(index)] = replace(things[int(index)], **{field: value})
    return replace(WORDY, things=tuple(things))


@pytest.mark.parametrize(
    ("stage", "same"),
    [
        (edited(text_3="Hello", text_5="", intel_0="Memo 2"), True),
        (edited(art_4="cat", flipped_4=True), True),
        (edited(id_1="gate", links_0=("gate",)), True),
        (replace(WORDY, title="B", par=9, regions=(Region("backdrop", 0, 0, 2, 2),)), True),
        (edited(intel_0=""), False),
        (edited(id_1="b", id_2="a"), False),
        (edited(open_1=True), False),
        (replace(WORDY, regions=(Region("shadow", 0, 0, 2, 2),)), False),
    ],
)
def test_the_fingerprint_covers_what_is_played_and_nothing_else(stage, same):
    assert belongs_to(fingerprint(WORDY), stage) == same
    assert belongs_to(stage_hash(stage), stage)
