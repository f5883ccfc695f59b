from game.audio.cues import ANSWER, CUES, KNOCK, ORDINARY
from game.things.doors.rules import DoorEvent

CUES.of(DoorEvent.DOOR_OPEN, DoorEvent.DOOR_SHUT)(ANSWER)
CUES.of(DoorEvent.CRUMBLE, DoorEvent.BUMP, DoorEvent.BREAK)(KNOCK)
CUES[DoorEvent.SHAKE] = ORDINARY
CUES[DoorEvent.SLAM] = ANSWER
CUES.of(DoorEvent.ADMIT, DoorEvent.LATCH)(ORDINARY)
