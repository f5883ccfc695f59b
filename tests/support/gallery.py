"""A one-screen stage with every kind of version 1 on it, and a way to film play."""

from pygame import Surface

from game.engine.build import load
from game.engine.tick import tick
from game.formats.fields import Offset, Point, Region
from game.formats.model import Stage
from game.formats.run import Input
from game.render.scene import Scene
from game.things.beams.spec import Fan, Lamp, Laser
from game.things.bosses.spec import Boss
from game.things.carriers.spec import Bumper, Crate, Elevator, Teleporter
from game.things.doors.spec import Breakable, Crumbling, Door
from game.things.enemies.spec import Camera, Crawler, Drone, Guard, Hatch, Turret
from game.things.floods.spec import Flood
from game.things.logic.spec import Gate, Plate, Socket, Terminal, Trigger
from game.things.pickups.spec import Intel, Key, Trinket
from game.things.player.spec import Checkpoint
from game.things.scenery.spec import Decal, Sign
from tests.support.stages import updated_if_need_be

TERRAIN = (
    Region("backdrop", 0, 2, 22, 15),
    Region("ground", 0, 15, 30, 17),
    Region("ground", 0, 1, 22, 2),
    Region("ground", 10, 10, 30, 11),
    Region("platform", 0, 6, 14, 7),
    Region("shadow", 18, 11, 30, 15),
)
THINGS = (
    Sign(1, 14, text="Hold {hack} to hack. {jump} jumps."),
    Terminal(6, 14, links=("door", "lift"), reset=300),
    Door(11, 14, id="door", height=4, links=("laser",)),
    Elevator(7, 11, id="lift"),
    Laser(13, 14, id="laser"),
    Plate(9, 14),
    Crate(16, 14),
    Guard(20, 14, patrol=()),
    Lamp(25, 11, radius=3),
    Crawler(23, 14, facing="right"),
    Fan(0, 14, length=5),
    Socket(2, 10, cell=True),
    Terminal(2, 5, needs_key="cyan"),
    Teleporter(5, 5),
    Checkpoint(7, 5),
    Hatch(9, 5),
    Gate(11, 4),
    Key(3, 3),
    Key(4, 3, colour="cyan"),
    Key(5, 3, colour="pink"),
    Trinket(7, 3),
    Intel(9, 3),
    Camera(21, 2),
    Bumper(11, 9),
    Crumbling(14, 6),
    Breakable(15, 6),
    Turret(16, 9, facing="right", sight=4),
    Guard(27, 9, variant="heavy", sight=4, patrol=()),
    Drone(23, 6, patrol=(Offset(-1), Offset(1))),
    Boss(27, 3, inert=True),
    Decal(13, 9, art="barrel"),
    Trigger(29, 14),
    Flood(22, 16, width=6),
)


def gallery(theme="streets", things=THINGS, regions=TERRAIN, **fields):
    usual = {"width": 30, "height": 17, "start": Point(3, 14), "exit": Point(28, 14)}
    fields = usual | {"version": 1} | fields
    return updated_if_need_be(Stage(theme=theme, regions=regions, things=things, **fields))


class Film:
    def __init__(self, stage, size=(480, 270)):
        self.world = load(stage)
        self.scene = Scene(stage, self.world)
        self.surface = Surface(size)
        self.draw()

    def draw(self, blend=1.0, **how):
        self.scene.draw(self.surface, self.world, blend, **how)
        return self.surface

    def play(self, ticks=1, buttons=0, target=0, **how):
        for _ in range(ticks):
            self.scene.observe(self.world, tick(self.world, Input(buttons, target)))
            self.draw(**how)
            target = 0
        return self.surface
