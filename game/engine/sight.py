"""Lines of sight, shared by hacking, light and enemies. Points are the centres of pixels."""

from game.engine.columns import COVER, LIGHT, NEAR
from game.engine.grid import IN_TILE, TileGrid
from game.engine.units import PIXEL, TILE_BITS
from game.engine.world import World
from game.formats.fields import TILE
from game.formats.tilemap import SHADOW, Tile

Point = tuple[int, int]
Box = tuple[int, int, int, int]

OPAQUE = bytes(tile in (Tile.GROUND, Tile.VENT) for tile in Tile)


def first_wall(grid: TileGrid, start: Point, end: Point) -> int | None:
    """The index of the first opaque tile that the line touches, after the one that it starts in.

    A line through the very corner of four tiles touches them all, so it slips between none.
    """
    (x0, y0), (x1, y1) = start, end
    here, last = grid.index(x0, y0), grid.index(x1, y1)
    across, down = abs(x1 - x0), abs(y1 - y0)
    step_x = 1 if x1 >= x0 else -1
    step_y = grid.stride if y1 >= y0 else -grid.stride
    # Half pixels to the next edge on each axis, cross-multiplied: the sign says which is first.
    to_x = 2 * (IN_TILE - (x0 & IN_TILE) if step_x > 0 else x0 & IN_TILE) + 1
    to_y = 2 * (IN_TILE - (y0 & IN_TILE) if step_y > 0 else y0 & IN_TILE) + 1
    lead = to_x * down - to_y * across
    tiles = grid.tiles
    if not (0 <= here < len(tiles) and 0 <= last < len(tiles)):
        return last  # elevators and bosses can leave the grid, where all is dark
    while here != last:
        if lead == 0 and OPAQUE[tiles[here + step_y]]:
            return here + step_y
        if lead <= 0:
            here += step_x
            lead += 2 * TILE * down
        else:
            here += step_y
            lead -= 2 * TILE * across
        if OPAQUE[tiles[here]]:
            return here
    return None


def crosses(start: Point, end: Point, box: Box) -> bool:
    """Whether a line meets a box, given that the line's own bounding box does."""
    (x0, y0), (x1, y1) = start, end
    left, top, right, bottom = box
    across, down = x1 - x0, y1 - y0
    off_line = (left + right - 1 - 2 * x0) * down - (top + bottom - 1 - 2 * y0) * across
    return abs(off_line) <= (right - left) * abs(down) + (bottom - top) * abs(across)


def clear(world: World, start: Point, end: Point, subject: int | None = None) -> bool:
    """Whether no wall or crate is in the way, besides `subject` and what it holds."""
    world.budget.spend(2 + (abs(end[0] - start[0]) + abs(end[1] - start[1])) // (8 * TILE))
    if (wall := first_wall(world.grid, start, end)) is not None:
        if subject is None or not world.at.solid[subject]:
            return False
        left, top, right, bottom = world.box(subject)
        x, y = world.grid.corner(wall)
        return left <= x < right and top <= y < bottom
    if not (cover := world.rows(COVER | NEAR)).size:
        return True
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    for row in world.within(cover, left, top, right + 1, bottom + 1).tolist():
        world.budget.spend(3)
        own = subject in (row, world.at.held_by[row] or row)
        if not own and crosses(start, end, world.box(row)):
            return False
    return True


def lit(world: World, point: Point) -> bool:
    """Whether any lamp lights a point."""
    rows = world.rows(LIGHT | NEAR)
    (xs, ys), radii = world.centres(rows), world.shines[rows]
    near = (xs - point[0]) ** 2 + (ys - point[1]) ** 2 <= radii * radii
    sources = set(zip(xs[near].tolist(), ys[near].tolist(), strict=True))
    world.budget.spend(20 + rows.size // 5 + 2 * len(sources))
    return any(first_wall(world.grid, source, point) is None for source in sources)


def hidden(world: World, player: int) -> bool:
    """Whether he is in a hiding place, under water, or in shadow that no lamp lights."""
    if world.at.hiding[player] or world.at.depth[player] >= world.at.height[player] * PIXEL:
        return True
    x, y = point = world.centre(player)
    row, column = y >> TILE_BITS, x >> TILE_BITS
    if not (0 <= row < world.grid.height and world.cells[row, column] & SHADOW):
        return False
    return not lit(world, point)
