from game.autopilot.mechanics import MECHANICS, Mechanic, upon
from game.autopilot.navigation import NAVIGATION, Navigation
from game.things.echoes.rules import Double, EchoEvent, Recorder
from game.things.echoes.spec import Echo
from game.things.player.navigation import HeroNavigation


@NAVIGATION.of(Echo)
class EchoNavigation(Navigation[Echo]):
    records, worth_hacking = True, False


@NAVIGATION.of(Recorder)
class RecorderNavigation(Navigation[Recorder]):
    ends_recording, worth_hacking = True, False


NAVIGATION[Double] = HeroNavigation


MECHANICS["echo"] = Mechanic(upon(EchoEvent.ECHO_REPLAY))
