"""While a game of discs waits, its pieces answer, and nobody gains by it."""

import math
from itertools import islice, pairwise

import msgspec
import pytest
from msgspec.structs import replace

from lanparty.games import GAMES, leash, testing
from lanparty.games.interface import PAUSED, Input

WAIT = 240
each_game = pytest.mark.parametrize("game", [GAMES[k] for k in ("sumo", "football", "potato")])
each_moment = pytest.mark.parametrize("age", [0, 901], ids=["start", "resumed"])


def at_age(game, age):
    state = testing.begin(game, 1, 16)
    for _, state in islice(testing.match(game, state, ["normal"] * 16), age):  # noqa: B007, B020
        pass
    return state


def waiting(game, state, players):
    first = replace(state, wait=WAIT)
    return [first, *(s for _, s in islice(testing.match(game, first, players), WAIT))]


def places(game, state):
    return {s.owner: (s.x, s.y) for s in game.scene(state).shapes if s.role == "player"}


@each_game
@each_moment
def test_a_piece_follows_its_stick_and_glides_back_in_time(game, age):
    state = at_age(game, age)
    seat, home = min(places(game, state).items(), key=lambda item: item[1])
    players = [lambda state, s: Input(1, 0, True) if s == seat else None] * 16
    path = [places(game, each)[seat] for each in waiting(game, state, players)]
    assert path[1][0] > home[0]
    assert path[100] == pytest.approx((home[0] + leash.LENGTH, home[1]), abs=1)
    assert path[-1] == home
    assert max(math.dist(a, b) for a, b in pairwise(path)) < 3


@each_game
@each_moment
def test_whatever_anyone_does_play_goes_on_from_the_same_state(game, age):
    state = at_age(game, age)
    states = waiting(game, state, [testing.wild(game, seat) for seat in range(16)])
    assert states[-1] == state
    for each in states:
        sent = msgspec.json.encode(each)
        assert msgspec.json.decode(sent, type=game.state_type) == each
        assert len(sent) < testing.MAX_STATE_BYTES


@each_game
def test_bots_fidget_a_little(game):
    state = at_age(game, 0)
    homes, seen = (
        places(game, state),
        [places(game, s) for s in waiting(game, state, ["easy"] * 16)],
    )
    strays = [max(math.dist(home, at[seat]) for at in seen) for seat, home in homes.items()]
    assert sum(stray > 4 for stray in strays) > 8
    assert max(strays) < leash.LENGTH / 3


@each_game
def test_nothing_moves_in_a_pause(game):
    paused = replace(at_age(game, 0), wait=PAUSED)
    assert game.step(paused, {0: Input(1, 0)}) == paused


@each_game
def test_a_state_with_too_few_leashes_is_refused(game):
    with pytest.raises(msgspec.ValidationError):
        sent = msgspec.to_builtins(testing.begin(game)) | {"strays": [[0, 0]]}
        msgspec.convert(sent, game.state_type)
