"""The contract, on every game in the list."""

import pytest

from lanparty.games import GAMES
from lanparty.games.testing import RULES


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.__name__)
@pytest.mark.parametrize("key", GAMES)
def test_every_game_keeps_the_contract(key, rule):
    rule(GAMES[key])
