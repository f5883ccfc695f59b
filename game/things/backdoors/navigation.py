from game.autopilot.navigation import NAVIGATION, Navigation, Verb
from game.things.backdoors.spec import Backdoor


@NAVIGATION.of(Backdoor)
class BackdoorNavigation(Navigation[Backdoor]):
    def errand(self) -> Verb | None:
        return "go" if self.on() else None
