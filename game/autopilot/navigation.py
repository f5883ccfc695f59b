"""What a family tells the autopilot of its kinds: subclass `Navigation`, or declare it as it is."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar

from msgspec import Meta

from game.autopilot.arcs import Gait
from game.autopilot.layout import Feature, Layout, covered
from game.autopilot.names import tile_of
from game.autopilot.nav_graph import NavGraph
from game.engine.events import Happened, Happening
from game.engine.sight import Box
from game.engine.world import World
from game.families import Declared
from game.formats.fields import SECOND
from game.formats.thing import Thing

T = TypeVar("T", bound=Thing)
Count = Annotated[int, Meta(ge=1, le=60 * SECOND)]
Verb = Literal["collect", "go"]


class Navigation(Generic[T]):
    """There is one for each row. It answers for the world as it stands."""

    collectable: ClassVar[bool] = False
    checkpoint: ClassVar[bool] = False  # play resumes here, and `go` is met once it is `on`
    worth_hacking: ClassVar[bool] = True  # to `solve`, in search of a way on
    launches: ClassVar[Happening | None] = None  # its event, as it fires the body `value`
    records: ClassVar[bool] = False  # a hack from on top of it begins a recording
    ends_recording: ClassVar[bool] = False
    instructs: ClassVar[bool] = False  # it is a sign, of which the campaign may have only so many
    touchy: ClassVar[bool] = False  # set off by any body that its rules care about
    used_by: ClassVar[str] = ""  # the step in which the hero presses Up at it

    def __init__(self, world: World, row: int, thing: T) -> None:
        self.world, self.at, self.row, self.thing = world, world.at, row, thing

    @property
    def gait(self) -> Gait:
        """Only for a body that a player can steer."""
        raise NotImplementedError

    @property
    def swimming(self) -> bool:
        """For a body that a player steers."""
        return False

    def slid(self, speed: int, down: int) -> int:
        """For a hero: his speed after sliding across a tile that falls by 1, 0 or -1."""
        raise NotImplementedError

    def feature(self) -> Feature | None:
        """What it adds to the layout."""
        return None

    def sensor(self) -> tuple[int, Box]:
        """The groups of bodies that set it off with no hack, and where."""
        return self.at.cares[self.row] * self.touchy, self.world.box(self.row)

    def patrol(self) -> list[int]:
        """The tiles that it walks over by itself."""
        return []

    def prime(self) -> None:
        """For one that remembers signals: be as ready to answer the next as it could ever be."""

    def errand(self) -> Verb | None:
        """What `solve` may try with it, besides a hack."""
        return None

    def tiles(self, graph: NavGraph) -> list[int]:
        """Where `go` leads."""
        return covered(graph.grid, self.world.box(self.row))

    def spot(self) -> tuple[float, float]:
        """Where it is `at`, in tiles."""
        return tile_of(self.world, self.row)

    def on(self) -> bool:
        return self.at.on[self.row] != 0

    def hearing(self) -> int:
        """For one that THINKS: the percent of a noise's radius at which it would hear that now."""
        return 0

    def roused(self) -> bool:
        """For one that THINKS: whether it has left its routine."""
        return False


NAVIGATION = Declared[type[Thing], type[Navigation[Any]]]("navigation")
NAVIGATION[Thing] = Navigation  # the row of NOBODY
# More keys for a route's `wait`: each one's type, and a test of `world.at`, a row and the value.
CONDITIONS: dict[str, tuple[Any, Callable[[Any, int, Any], bool]]] = {}
BOUNCES: set[Happening] = set()  # a `Bouncer` has thrown something
RELEASES: set[Happening] = set()  # a `Grapple` has let go of a body
WARNINGS: set[Happening] = {Happened.ALERT}  # what a careful player would rather not cause


class Navigator(list[Navigation[Any]]):
    """The navigation of each of a world's rows."""

    def __init__(self, world: World) -> None:
        self.world = world
        self += (NAVIGATION[type(it)](world, row, it) for row, it in enumerate(world.things))
        placed = (one for one in self if type(one).feature is not Navigation.feature)
        self._features = [one.feature for one in placed]  # it is asked for at every move

    def layout(self) -> Layout:
        features = tuple(filter(None, [feature() for feature in self._features]))
        return Layout(self[self.world.steered].gait, features)
