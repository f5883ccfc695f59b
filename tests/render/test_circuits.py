from game.assets.palette import GREEN, ORANGE, YELLOW
from game.formats.run import RIGHT
from game.things.beams.spec import Lamp
from game.things.floods.spec import Flood
from game.things.logic.spec import Gate, Plate, Socket, Terminal
from tests.render.test_scene import count, pixels, room


def test_a_wire_from_a_plate_to_a_gate_lights_while_the_plate_is_pressed():
    film = room(Plate(6, 14, width=12, links=("gate",)), Gate(20, 4, id="gate"))
    above_the_hero = film.surface.subsurface(0, 0, 480, 120)
    dead = count(above_the_hero, GREEN)
    film.play(60, RIGHT)
    assert count(above_the_hero, GREEN) > dead + 100


def test_a_wire_from_a_socket_is_lit_until_its_cell_is_taken():
    film = room(Socket(6, 14, cell=True, links=("lamp",)), Lamp(25, 6, id="lamp"))
    between = film.surface.subsurface(150, 60, 150, 60)
    assert count(between, YELLOW) >= 300
    film.play(1, target=1)
    film.play(60)
    assert count(between, YELLOW) == 0


def test_the_flood_is_coolant_in_the_vaults_and_molten_in_the_mine():
    flood = Flood(10, 14)
    vaults, mine = (room(flood, theme=theme).surface for theme in ("vaults", "mine"))
    assert count(mine, ORANGE) > 1000 > count(vaults, ORANGE)


def test_the_drawn_wires_follow_a_rewiring():
    def film(target):
        gates = Gate(12, 4, id="near"), Gate(25, 4, id="far")
        return room(Terminal(6, 14, links=(target,)), *gates)

    rewired, far = film("near"), film("far")
    assert (pixels(rewired.play(2)) != pixels(far.play(2))).any()
    rewired.world.rewire(1, [3])
    assert (pixels(rewired.play(2)) == pixels(far.play(2))).all()
