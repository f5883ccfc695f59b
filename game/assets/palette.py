"""The one palette. Text art spells each colour with the character it has in `CODES`.

Colour carries meaning. The firm's colours mark enemies, green belongs to the hero and to what
he has hacked, and the three keys are amber, cyan and pink. Each ramp runs from dark to light.
"""

Colour = tuple[int, int, int]

# Cool greys: concrete, metal, text.
INK: Colour = (8, 10, 15)
NIGHT: Colour = (16, 22, 30)
COAL: Colour = (26, 35, 46)
SLATE: Colour = (40, 53, 66)
STEEL: Colour = (62, 80, 94)
ASH: Colour = (95, 118, 130)
SILVER: Colour = (144, 167, 174)
MIST: Colour = (198, 216, 216)
WHITE: Colour = (246, 252, 244)

# Teals and blues: distance, glass, screens.
ABYSS: Colour = (11, 33, 41)
DEEP: Colour = (16, 54, 63)
PETROL: Colour = (23, 85, 93)
TEAL: Colour = (36, 142, 144)
CYAN: Colour = (84, 234, 240)
BLUE: Colour = (72, 156, 255)

# Earths: rock, brick, wood, skin.
SOOT: Colour = (28, 20, 23)
UMBER: Colour = (51, 33, 32)
BROWN: Colour = (86, 52, 41)
RUST: Colour = (140, 77, 47)
TAN: Colour = (194, 134, 83)
SAND: Colour = (238, 202, 148)

# Fire and lamplight.
ORANGE: Colour = (246, 106, 28)
AMBER: Colour = (255, 182, 46)
YELLOW: Colour = (255, 241, 128)

# The hero.
PINE: Colour = (21, 88, 52)
GREEN: Colour = (50, 182, 76)
LIME: Colour = (162, 244, 92)

# Neon.
WINE: Colour = (78, 29, 54)
ROSE: Colour = (164, 54, 106)
PINK: Colour = (255, 116, 184)

# The firm.
NAVY: Colour = (30, 34, 102)
INDIGO: Colour = (78, 80, 192)
PURPLE: Colour = (156, 98, 232)
LILAC: Colour = (214, 184, 255)
BLOOD: Colour = (150, 18, 38)
RED: Colour = (255, 44, 60)

CIRCUIT_COLOURS = {"blue": BLUE, "orange": ORANGE, "yellow": YELLOW, "white": MIST}

# Never drawn: the colour key of every surface with holes in it, spelt `CLEAR_CODE` in text art.
CLEAR: Colour = (255, 0, 255)
CLEAR_CODE = "."

CODES: dict[str, Colour] = {
    "0": INK, "1": NIGHT, "2": COAL, "3": SLATE, "4": STEEL, "5": ASH, "6": SILVER, "7": MIST,
    "8": WHITE,
    "a": ABYSS, "d": DEEP, "e": PETROL, "t": TEAL, "c": CYAN, "x": BLUE,
    "s": SOOT, "u": UMBER, "b": BROWN, "h": RUST, "n": TAN, "f": SAND,
    "o": ORANGE, "m": AMBER, "y": YELLOW,
    "q": PINE, "g": GREEN, "l": LIME,
    "w": WINE, "z": ROSE, "k": PINK,
    "N": NAVY, "I": INDIGO, "P": PURPLE, "L": LILAC, "B": BLOOD, "R": RED,
}  # fmt: skip
