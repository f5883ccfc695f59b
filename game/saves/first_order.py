"""The order of the levels, and of the Intel in each, that version 1 saves go by."""

FIRST_OPEN = 2  # uncleared levels were open

# By campaign and level, the heading of each document. It describes old saves, so never edit it.
FIRST_ORDER: dict[str, dict[str, tuple[str, ...]]] = {
    "nullroute": {
        "1-1": ("Delivery note 88120",),
        "1-2": ("Notice to stallholders",),
        "1-3": ("Incident report, Officer Bunce", "Ad copy, approved"),
        "1-4": ("Oona's notebook, page 1",),
        "1-5": ("Lost property, Tower Line",),
        "2-1": ("Visitor book, Tuesday", "To all staff: my yoghurt"),
        "2-2": ("Security bulletin: the wind",),
        "2-3": ("Appraisal: the intern", "Ticket 4471: Canary is odd"),
        "2-4": ("Ticket 4502: the copier",),
        "2-5": ("Payroll query", "Minutes of the board"),
        "3-1": ("Power priorities",),
        "3-2": ("Canary release notes, 19.4", "Work order: the mainframe"),
        "3-3": ("Undeliverable: 6,935 messages",),
        "3-4": ("Tape 0001: Shaft Nine, 03:12", "To all staff: I have won"),
        "3-5": ("Coolant safety sheet",),
        "4-1": ("Chalked on the cage wall", "Inspector's report (withdrawn)"),
        "4-2": ("Oona's notebook, last page",),
        "4-3": ("Resignation, Officer Bunce", "Care of the canary"),
        "4-4": ("Project Day Shift", "Welcome aboard, 413!"),
        "4-5": ("ROOT: fault log, pod 413",),
    }
}
