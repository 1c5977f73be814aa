"""Where a game's field lies on the stage, and how it is turned."""

import math
from dataclasses import dataclass

from lanparty.games.controls import Input
from lanparty.games.interface import Arena
from lanparty.ui.drawing.theme import Rect


def turned(x: float, y: float, turn: float) -> tuple[float, float]:
    cos, sin = math.cos(turn), math.sin(turn)
    return x * cos - y * sin, x * sin + y * cos


@dataclass(frozen=True)
class Field:
    rect: Rect
    arena: Arena
    scale: float
    turn: float = 0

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
