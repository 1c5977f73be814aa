"""While a game of discs waits, each answers its stick on a short leash, and is back in time.

Only where a disc is drawn changes, so nobody gains by it.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from lanparty.games import chance, crowd, discs
from lanparty.games.controls import Input, Inputs
from lanparty.games.interface import MAX_SEATS, PAUSED, Size

LENGTH = 40
FOLLOW = 0.07
"""The share of the way to its stick that a disc goes in a tick."""
HOME_TICKS = 30
"""The end of a wait, in which all go back."""
FIDGET_TICKS = 70
Offset = Annotated[float, Meta(ge=-2 * LENGTH, le=2 * LENGTH)]


class Leashed(crowd.Crowd, frozen=True, kw_only=True, omit_defaults=True):
    strays: Annotated[tuple[tuple[Offset, Offset], ...], Meta(max_length=MAX_SEATS)] = ()
    """How far from its place each disc is drawn. There are none in play."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.strays) not in (0, len(self.seats)):
            raise ValueError("each seat has one leash")


S = TypeVar("S", bound=Leashed)


def _strays(state: Leashed) -> tuple[tuple[float, float], ...]:
    return state.strays or ((0, 0),) * len(state.seats)


def step(state: S, inputs: Inputs) -> S:
    """A tick in which `wait` isn't 0."""
    if state.wait == PAUSED:
        return state
    length, share = (LENGTH, FOLLOW) if state.wait > HOME_TICKS else (0, 1 / state.wait)
    strays = []
    for seat, (x, y) in zip(state.seats, _strays(state), strict=True):
        stick = inputs.get(seat, discs.STILL)
        x, y = x + (stick.x * length - x) * share, y + (stick.y * length - y) * share
        strays.append((round(x * 10) / 10, round(y * 10) / 10))
    wait = state.wait - 1
    return replace(state, wait=wait, strays=tuple(strays) if wait else ())


def places(
    state: Leashed, players: Sequence[discs.Disc], radius: float, field: Size
) -> Iterator[tuple[float, float]]:
    """Where to draw each seat's disc."""
    for disc, (dx, dy) in zip(players, _strays(state), strict=True):
        x, y = discs.place(disc, state.age)
        yield discs.inside(x + dx, y + dy, radius, field)


def fidget(state: Leashed, seat: int) -> Input:
    """A bot's stick. It moves less than a person would, who is looking for their own disc."""
    quirk = chance.mix(state.rng, seat)
    whim = chance.mix(quirk, (state.wait + quirk) // FIDGET_TICKS)
    if state.wait <= HOME_TICKS or whim % 2:
        return discs.STILL
    angle = math.tau * chance.fraction(whim)
    return Input(round(0.25 * math.cos(angle), 2), round(0.25 * math.sin(angle), 2))
