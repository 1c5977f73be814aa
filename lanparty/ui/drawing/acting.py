"""How each seat's character behaves: where it looks, its expression, and how it is squashed."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from lanparty.games.looks import effect_of
from lanparty.games.scene import Cue

EXPRESSION_S = {"hit": 0.4, "fall": 1.1, "win": 0.9}
SQUASH_S = 0.36
MOST_SQUASH = 0.4
SQUASH_STEP = 0.04
"""The canvas works out each size of a character once, so there are only a few."""


class Pose(NamedTuple):
    expression: str = "plain"
    gaze: tuple[float, float] = (0, 0)
    squash: float = 0


class Acting:
    def __init__(self) -> None:
        self.calm = False
        self._seen: dict[int, tuple[float, float, float, float]] = {}
        self._expressions: dict[int, tuple[str, float]] = {}
        self._squashes: dict[int, tuple[float, float]] = {}

    def follow(self, cues: Iterable[Cue], now: float) -> None:
        for cue in cues:
            effect = effect_of(cue.kind)
            if cue.seat is None:
                continue
            # A mere hit doesn't cut a fall or a win short.
            if effect.face and (effect.face != "hit" or self.expression(cue.seat, now) == "plain"):
                self.show(cue.seat, effect.face, now + EXPRESSION_S[effect.face])
            if effect.squash:
                self._squashes[cue.seat] = (effect.squash, now)

    def show(self, seat: int, expression: str, until: float) -> None:
        self._expressions[seat] = (expression, until)

    def expression(self, seat: int, now: float) -> str:
        expression, until = self._expressions.get(seat, ("plain", 0))
        return expression if now < until else "plain"

    def squash(self, seat: int, now: float) -> float:
        """A wobble that dies away: wide first, then tall."""
        strength, at = self._squashes.get(seat, (0, now))
        age = (now - at) / SQUASH_S
        if self.calm or age >= 1:
            return 0
        squash = MOST_SQUASH * strength * (1 - age) * math.cos(age * 3 * math.pi)
        return round(squash / SQUASH_STEP) * SQUASH_STEP

    def pose(self, seat: int, x: float, y: float, now: float) -> Pose:
        """Of the seat whose piece is now at that place."""
        old_x, old_y, gaze_x, gaze_y = self._seen.get(seat, (x, y, 0, 0))
        if (way := math.hypot(x - old_x, y - old_y)) > 0.2:
            gaze_x += ((x - old_x) / way - gaze_x) * 0.3
            gaze_y += ((y - old_y) / way - gaze_y) * 0.3
        self._seen[seat] = (x, y, gaze_x, gaze_y)
        return Pose(self.expression(seat, now), (gaze_x, gaze_y), self.squash(seat, now))
