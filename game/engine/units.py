"""Fixed-point lengths and integer angles, which come out the same on every machine."""

from game.formats.fields import SECOND

SUB_BITS = 8
PIXEL = 1 << SUB_BITS  # positions and speeds are in 256ths of a pixel
TILE_BITS = 4  # from pixels to tiles

DEGREE = 4  # angles are in quarter degrees, clockwise from the right, as the screen's y is down
HALF_TURN = 180 * DEGREE
UNIT = 4096  # what `sine` returns for one


def per_tick(pixels_a_second: int) -> int:
    return pixels_a_second * PIXEL // SECOND


def sign(value: int) -> int:
    return (value > 0) - (value < 0)


def clamp(value: int, limit: int) -> int:
    return -limit if value < -limit else limit if value > limit else value


def distance_squared(a: tuple[int, int], b: tuple[int, int]) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def sine(angle: int) -> int:
    """Bhaskara's approximation: within 0.2%, and free of floating point."""
    half_turns, angle = divmod(angle, HALF_TURN)
    bulge = 4 * angle * (HALF_TURN - angle)
    size = 4 * UNIT * bulge // (5 * HALF_TURN * HALF_TURN - bulge)
    return -size if half_turns % 2 else size


def cosine(angle: int) -> int:
    return sine(angle + HALF_TURN // 2)


def pitch_of(across: int, down: int) -> int:
    """The angle below level of a direction, for `across` >= 0. Good to about a degree."""
    steep = abs(down) > across
    low, high = (across, abs(down)) if steep else (abs(down), across or 1)
    shallow = DEGREE * low * (61 * high - 16 * low) // (high * high)
    return sign(down) * (90 * DEGREE - shallow if steep else shallow)
