from game.audio.cues import CUES, KNOCK, SoundCue
from game.things.anchors.rules import AnchorEvent

CUES[AnchorEvent.ZIP] = SoundCue(priority=3, counts=True)
CUES[AnchorEvent.FLING] = CUES[AnchorEvent.VAULT] = KNOCK
