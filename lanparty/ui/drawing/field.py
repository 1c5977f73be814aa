"""Draws any game's scene. It knows no game."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from lanparty.games.controls import Input
from lanparty.games.scene import Shape, Text
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.canvas import Canvas
from lanparty.ui.drawing.theme import Rect, faded

CLEAR_OF_BALL = 38
"""From a paddle to its name, so that a ball held for the serve lies between."""


@dataclass(frozen=True)
class Field:
    """Where on the stage a game's field lies."""

    rect: Rect
    units: float

    @property
    def scale(self) -> float:
        return self.rect.w / self.units

    def at(self, x: float, y: float) -> tuple[float, float]:
        return self.rect.x + x * self.scale, self.rect.y + y * self.scale

    def point(self, stage_x: float, stage_y: float) -> Input:
        return Input((stage_x - self.rect.x) / self.scale, (stage_y - self.rect.y) / self.scale)

    def place(self, shape: Shape) -> Rect:
        size = (shape.width * self.scale, shape.height * self.scale)
        return Rect.around(*self.at(shape.x, shape.y), *size)


def draw_texts(
    canvas: Canvas, field: Field, texts: tuple[Text, ...], pops: Mapping[int, float]
) -> None:
    """`pops` says how strongly each seat's score stands out now, from 0 to 1."""
    for text in texts:
        pop = pops.get(text.paint, 0.0) if isinstance(text.paint, int) else 0.0
        colour = faded(theme.paint(text.paint), 0.55 + 0.45 * pop)
        x, y = field.at(text.x, text.y)
        canvas.text(
            text.text, x, y, text.size * field.scale, colour, "display", "centre", zoom=1 + pop / 2
        )


def draw_shape(canvas: Canvas, field: Field, shape: Shape, small: bool = False) -> None:
    rect, colour, unit = field.place(shape), theme.paint(shape.paint), field.scale
    if shape.form == "diamond":
        side = rect.w / math.sqrt(2)
        square = Rect.around(rect.cx, rect.cy, side, side)
        canvas.sprite(square, colour, 3 * unit, turn=math.pi / 4)
        canvas.sprite(square, theme.TEXT, 3 * unit, outline=4 * unit, turn=math.pi / 4)
        for turn in (math.pi / 4, -math.pi / 4):
            canvas.sprite(Rect.around(rect.cx, rect.cy, side / 2, 6 * unit), theme.TEXT, turn=turn)
        return
    if shape.role and not small:
        canvas.sprite(rect.inset(-3), faded(colour, 0.3), glow=22)
    canvas.sprite(rect, colour, 1e3 if shape.form == "disc" else 7 * unit)
    if shape.role == "target":
        canvas.sprite(rect.inset(rect.w * 0.16), faded(theme.TEXT, 0.5), outline=3 * unit)


def draw_player_id(canvas: Canvas, field: Field, shape: Shape, ids: Mapping[int, int]) -> None:
    """On a paddle, or on a ball that has a player's colour. `ids` is by seat."""
    if shape.role in ("paddle", "ball") and isinstance(shape.paint, int) and shape.paint in ids:
        rect = field.place(shape)
        member_id = ids[shape.paint]
        # An upright paddle is too narrow for three digits in a row, so they are stacked.
        stacked = rect.h > 2 * rect.w and member_id > 99
        rows = [int(digit) for digit in str(member_id)] if stacked else [member_id]
        for index, digits in enumerate(rows):
            y = rect.cy + 15 * (index - (len(rows) - 1) / 2)
            canvas.number(digits, rect.cx, y, 16, rect.w - 2, theme.STAGE)


def mark_own_paddle(canvas: Canvas, field: Field, paddle: Shape, name: str) -> None:
    rect = field.place(paddle)
    canvas.sprite(rect.inset(-4), theme.TEXT, 7 * field.scale + 4, outline=2.5)
    colour = faded(theme.TEXT, 0.8)
    if rect.w > rect.h:
        y = rect.bottom + CLEAR_OF_BALL if rect.cy < field.rect.cy else rect.y - CLEAR_OF_BALL
        canvas.text(name, rect.cx, y, 13, colour, "bold", "centre", 130)
    elif rect.cx < field.rect.cx:
        canvas.text(name, rect.right + CLEAR_OF_BALL - 8, rect.cy, 13, colour, "bold", "left", 130)
    else:
        canvas.text(name, rect.x - CLEAR_OF_BALL + 8, rect.cy, 13, colour, "bold", "right", 130)


def draw_cursor(canvas: Canvas, field: Field, point: Input, seat: int, member_id: int) -> None:
    """For a player who aims with keys or a gamepad."""
    x, y = field.at(point.x, point.y)
    canvas.sprite(Rect.around(x, y, 34, 34), faded(theme.STAGE, 0.7))
    canvas.sprite(Rect.around(x, y, 34, 34), theme.paint(seat), outline=3)
    canvas.number(member_id, x, y, 16, 24, theme.TEXT)
