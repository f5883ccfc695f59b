"""Check a campaign's levels against the rules that they all obey, and measure their design.

With no ID it ends with the totals of the whole campaign. The bars for those measures are Null
Route's own, so in any other campaign only a broken rule makes the command fail.
"""

from argparse import ArgumentParser, Namespace

from game import paths
from game.autopilot.audit import RULES, audit_of
from game.autopilot.survey import Findings, survey_of, totals
from game.formats import campaign
from game.formats.errors import StageError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="such as 1-1; by default, all")
    parser.add_argument("--levels", default=paths.LEVELS, metavar="DIR", help="the campaign")
    about = "leave out the bot and the search for dead ends, which take the longest"
    parser.add_argument("--quick", action="store_true", help=about)


def run(args: Namespace) -> int:
    if not (ids := args.ids or campaign.level_ids(args.levels)):
        raise StageError("there are no stages", args.levels)
    story = campaign.read_campaign(args.levels)
    broken, missed, surveys = 0, 0, []
    for level in ids:
        audit = audit_of(level, args.levels)
        broken += _report(level, ((name, rule(audit)) for name, rule in RULES.items()))
        surveys.append(survey_of(level, audit, story))
        missed += _report(level, surveys[-1].findings(quick=args.quick))
    if not args.ids:
        missed += _report("all", totals(surveys, quick=args.quick))
    return 1 if broken or (missed and args.levels == paths.LEVELS) else 0


def _report(subject: str, findings: Findings) -> int:
    """Returns how many failed."""
    failures = 0
    for name, (holds, detail) in findings:
        failures += not holds
        head = f"{subject}  {'ok  ' if holds else 'FAIL'}  {name:13}  "
        print(head + detail.replace("\n", "\n" + " " * len(head)), flush=True)
    return failures
