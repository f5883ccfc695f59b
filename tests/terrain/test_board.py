import numpy as np
import pytest

from game.render.terrain.board import REACH, SPAN, beside, mask_of, packed, places, spread
from game.render.terrain.survey import grown

SCATTER = np.random.default_rng(7).random((SPAN, SPAN)) < 0.15


def test_a_board_gives_back_the_mask_that_it_was_made_from():
    board = packed(SCATTER)
    assert (mask_of(board, REACH) == SCATTER).all()
    assert sorted(map(list, places(board))) == np.argwhere(SCATTER).tolist()


@pytest.mark.parametrize("dx", [-1, 0, 1])
@pytest.mark.parametrize("dy", [-1, 0, 1])
def test_neighbours_never_wrap_round_an_edge(dx, dy):
    expected = np.pad(SCATTER, 1)[1 + dy : 1 + dy + SPAN, 1 + dx : 1 + dx + SPAN]
    assert beside(packed(SCATTER), dx, dy) == packed(expected)


def test_spreading_takes_in_all_eight_neighbours():
    assert spread(packed(SCATTER)) == packed(grown(SCATTER))
