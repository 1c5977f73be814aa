"""Where a game's field lies on the stage, and how it is turned, and who plays its seats."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from lanparty.games.controls import Input, Track
from lanparty.games.interface import Arena
from lanparty.games.scene import Paint
from lanparty.protocol.values import CHARACTERS, Character
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.theme import Colour, Rect


def turned(x: float, y: float, turn: float) -> tuple[float, float]:
    cos, sin = math.cos(turn), math.sin(turn)
    return x * cos - y * sin, x * sin + y * cos


def track_of(arena: Arena, seat: int) -> Track | None:
    track = arena.tracks[seat] if seat < len(arena.tracks) else None
    return None if track and 0 < abs(track.radius) < 1e-3 else track  # its angles overflow


def first_aim(arena: Arena, seat: int, seats: Sequence[int]) -> Input:
    """Pointers start on a circle, apart from each other and from the card."""
    x, y = turned(0, 0.37, math.tau * seats.index(seat) / len(seats))
    return Input(arena.width * (0.5 + x), arena.height * (0.5 + y))


def view_turn(arena: Arena, seats: Collection[int]) -> float:
    """The field turns only for a player who has the screen alone."""
    return arena.views[min(seats)] if len(seats) == 1 and min(seats) < len(arena.views) else 0


@dataclass(frozen=True)
class Field:
    rect: Rect
    arena: Arena
    scale: float
    turn: float = 0
    characters: Mapping[int, Character] = field(default_factory=dict)
    """By seat."""

    @classmethod
    def fit(cls, area: Rect, arena: Arena, turn: float = 0) -> "Field":
        width, height = arena.width, arena.height
        if width != height:  # a square that is turned askew holds something round
            cos, sin = abs(math.cos(turn)), abs(math.sin(turn))
            width, height = width * cos + height * sin, width * sin + height * cos
        scale = min(area.w / width, area.h / height)
        return cls(Rect.around(area.cx, area.cy, width * scale, height * scale), arena, scale, turn)

    def at(self, x: float, y: float) -> tuple[float, float]:
        x, y = x - self.arena.width / 2, y - self.arena.height / 2
        if self.turn:
            x, y = turned(x, y, self.turn)
        return self.rect.cx + x * self.scale, self.rect.cy + y * self.scale

    def point(self, stage_x: float, stage_y: float) -> Input:
        x, y = turned(stage_x - self.rect.cx, stage_y - self.rect.cy, -self.turn)
        return Input(x / self.scale + self.arena.width / 2, y / self.scale + self.arena.height / 2)

    def character(self, seat: int) -> Character:
        return self.characters.get(seat) or Character(seat % CHARACTERS, seat % CHARACTERS)

    def paint(self, which: Paint) -> Colour:
        """A seat has the colour of whoever plays it."""
        if isinstance(which, int):
            return theme.colour_of(self.character(which))
        return theme.paint(which)

    def team(self, seat: int) -> int | None:
        return self.arena.teams[seat] if 0 <= seat < len(self.arena.teams) else None

    def team_colour(self, seat: int) -> Colour | None:
        team = self.team(seat)
        return None if team is None else theme.PAINTS.get(f"team{team}", theme.SEATS[team])
