"""Which gesture a press begins: grips and things come first, and then the tool."""

import math

from game.editor.model.handles import Place
from game.editor.model.parts import SCATTERED
from game.editor.tools.gestures import (
    Block,
    Carry,
    DragHandle,
    Drop,
    Erase,
    Fill,
    Gesture,
    Lasso,
    Pick,
    Put,
    Stretch,
    Stroke,
    Unplug,
    Wire,
)
from game.editor.tools.workbench import Workbench


def begin(bench: Workbench, at: tuple[int, int], *, erasing: bool, picking: bool) -> Gesture:
    """The gesture that starts with a press at this point of the screen."""
    place, tool, part = bench.view.place_at(*at), bench.tool, bench.part
    if not (erasing or picking) and (held := _on_grip(bench, at, place) or _on_thing(bench, place)):
        return held
    bench.select()
    if picking or (tool == "pick" and not erasing):
        return Pick(bench, place)
    if erasing or tool == "erase":
        bench.plugged = None
        return Block(bench, place, "empty") if tool == "rectangle" else Erase(bench, place)
    if other := {"select": Lasso, "wire": Wire, "try": Drop}.get(tool):
        return other(bench, place)
    if not (isinstance(part, str) or traits_of(part).scattered):
        inside = bench.level.bounds.holds(*place)
        return Put(bench, place, part) if inside else Gesture(bench, place)
    if tool == "fill" and isinstance(part, str):
        return Fill(bench, place)
    if tool == "rectangle" or part == "ramp":
        return Block(bench, place, part)
    return Stroke(bench, place)


def _on_grip(bench: Workbench, at: tuple[int, int], place: Place) -> Gesture | None:
    key, plug = bench.selection.only, bench.plug_point()
    offers: list[tuple[tuple[int, int], Gesture]] = [
        (point, Stretch(bench, place, side)) for side, point in bench.edge_points().items()
    ]
    if key is not None and bench.plugged is None:
        view, thing = bench.view, bench.level.things[key]
        offers += [
            (view.point(*one.place), DragHandle(bench, place, key, one)) for one in bench.grips()
        ]
        offers += [(plug, Unplug(bench, place))] if plug else []
        # The thing itself competes with its grips, or a finger could never pick it up.
        offers.append((view.point(thing.x + 0.5, thing.y + 0.5), Carry(bench, place, again=True)))
    point, gesture = min(offers, key=lambda one: math.dist(one[0], at), default=(at, None))
    if math.dist(point, at) > bench.reach:
        return None
    if isinstance(gesture, Stretch):
        bench.deselect()
    return gesture


def _on_thing(bench: Workbench, place: Place) -> Gesture | None:
    """Things can be picked up with the brush as well, so that tools seldom need changing."""
    selection, selecting = bench.selection, bench.tool == "select"
    if bench.plugged is not None:
        return Wire(bench, place)
    if selection and selection.only is None and selection.bounds.holds(*place):
        return Carry(bench, place)
    if not selecting and bench.tool != "brush":
        return None
    key = bench.thing_at(place, slack=selecting * bench.reach // 2, wholly=selecting)
    if key is None:
        return None
    again = selection.only == key
    bench.select(key)
    return Carry(bench, place, again)
