"""Check a campaign's levels against the rules that they all obey."""

from argparse import ArgumentParser, Namespace

from game import paths
from game.autopilot.audit import RULES, audit_of
from game.formats import campaign
from game.formats.errors import StageError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="such as 1-1; by default, all")
    parser.add_argument("--levels", default=paths.LEVELS, metavar="DIR", help="the campaign")


def run(args: Namespace) -> int:
    failures = 0
    if not (ids := args.ids or campaign.level_ids(args.levels)):
        raise StageError("there are no stages", args.levels)
    for level in ids:
        audit = audit_of(level, args.levels)
        for name, rule in RULES.items():
            holds, detail = rule(audit)
            failures += not holds
            print(f"{level}  {'ok  ' if holds else 'FAIL'}  {name:13}  {detail}")
    return 1 if failures else 0
