"""A one-screen stage with every kind of thing on it, and a way to film play."""

from pygame import Surface

from game.sim.build import load
from game.sim.tick import tick
from game.stage import things as t
from game.stage.fields import Offset, Point
from game.stage.model import Region, Stage
from game.stage.run import Input
from game.view.scene import Scene

TERRAIN = (
    Region("backdrop", 0, 2, 22, 15),
    Region("ground", 0, 15, 30, 17),
    Region("ground", 0, 1, 22, 2),
    Region("ground", 10, 10, 30, 11),
    Region("platform", 0, 6, 14, 7),
    Region("shadow", 18, 11, 30, 15),
)
THINGS = (
    t.Sign(1, 14, text="Hold {hack} to hack. {jump} jumps."),
    t.Terminal(6, 14, links=("door", "lift"), reset=300),
    t.Door(11, 14, id="door", height=4, links=("laser",)),
    t.Elevator(7, 11, id="lift"),
    t.Laser(13, 14, id="laser"),
    t.Plate(9, 14),
    t.Crate(16, 14),
    t.Guard(20, 14, patrol=()),
    t.Lamp(25, 11, radius=3),
    t.Crawler(23, 14, facing="right"),
    t.Fan(0, 14, length=5),
    t.Socket(2, 10, cell=True),
    t.Terminal(2, 5, needs_key="cyan"),
    t.Teleporter(5, 5),
    t.Checkpoint(7, 5),
    t.Hatch(9, 5),
    t.Gate(11, 4),
    t.Key(3, 3),
    t.Key(4, 3, colour="cyan"),
    t.Key(5, 3, colour="pink"),
    t.Trinket(7, 3),
    t.Intel(9, 3),
    t.Camera(21, 2),
    t.Bumper(11, 9),
    t.Crumbling(14, 6),
    t.Breakable(15, 6),
    t.Turret(16, 9, facing="right", sight=4),
    t.Guard(27, 9, variant="heavy", sight=4, patrol=()),
    t.Drone(23, 6, patrol=(Offset(-1), Offset(1))),
    t.Boss(27, 3, inert=True),
    t.Decal(13, 9, art="barrel"),
    t.Trigger(29, 14),
    t.Flood(22, 16, width=6),
)


def gallery(theme="streets", things=THINGS, regions=TERRAIN, **fields):
    usual = {"width": 30, "height": 17, "start": Point(3, 14), "exit": Point(28, 14)}
    return Stage(version=1, theme=theme, regions=regions, things=things, **usual | fields)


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
