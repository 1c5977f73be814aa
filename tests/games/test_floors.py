"""Each game has a floor and a mood of its own, cheap to draw, on which everything stands out."""

import math

import msgspec
import pytest

from lanparty.games import GAMES
from lanparty.games.looks import LOOKS
from lanparty.games.testing import begin


def lightness(colour):
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(colour[1:]))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05


def area(shape):
    return shape.width * shape.height * (shape.sweep / 2 if shape.form == "arc" else 1)


def tables(game):
    twists = {option.key: option.maximum for option in game.options if option.twist}
    return begin(game), begin(game, 1, game.seats, **twists)


def grounds(game, state):
    """The colours of what is large and opaque, but for the teams' ends, where nobody goes."""
    arena = game.arena(state)
    return {
        LOOKS.colours[shape.paint]
        for shape in (*arena.backdrop, *game.scene(state).shapes)
        if shape.opacity == 1
        and area(shape) > 0.035 * arena.width * arena.height
        and shape.form != "arc"
        and shape.paint not in ("team0", "team1")
    }


def test_no_two_games_share_a_mood_or_a_floor():
    assert len({LOOKS.moods[key] for key in GAMES}) == len(GAMES)
    assert all({mood.stage, mood.glow} <= LOOKS.colours.keys() for mood in LOOKS.moods.values())
    floors = [colour for game in GAMES.values() for colour in grounds(game, begin(game))]
    assert len(set(floors)) == len(floors) >= len(GAMES)


@pytest.mark.parametrize("key", GAMES)
def test_every_players_colour_and_the_ball_stand_out(key):
    darkest = min(map(lightness, (*LOOKS.seats, LOOKS.colours["ball"])))
    for state in tables(GAMES[key]):
        assert darkest / max(map(lightness, grounds(GAMES[key], state))) > 2.7


def test_red_dots_and_black_diamonds_both_stand_out():
    red, black = (lightness(LOOKS.colours[name]) for name in ("red", "black"))
    for ground in map(lightness, grounds(GAMES["reddot"], begin(GAMES["reddot"]))):
        assert red / ground > 2 and ground / black > 2


@pytest.mark.parametrize("key", GAMES)
def test_a_backdrop_is_small_and_little_more_than_one_coat(key):
    for state in tables(GAMES[key]):
        arena = GAMES[key].arena(state)
        assert len(arena.backdrop) <= 100
        assert len(msgspec.json.encode(arena.backdrop)) < 8000
        assert math.fsum(map(area, arena.backdrop)) < 1.3 * arena.width * arena.height
