from game.audio.cues import ANSWER, CUES, KNOCK
from game.things.launchers.rules import LauncherEvent

CUES[LauncherEvent.LOAD] = KNOCK
CUES[LauncherEvent.LAUNCH] = ANSWER
