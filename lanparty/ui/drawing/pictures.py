"""Draws pictures that are made of strokes."""

import math
from collections.abc import Iterable

from lanparty.games.looks import Stroke
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.canvas import Canvas
from lanparty.ui.drawing.field import turned
from lanparty.ui.drawing.theme import Colour, Rect, faded


def draw_strokes(
    canvas: Canvas, strokes: Iterable[Stroke], rect: Rect, colour: Colour, turn: float = 0
) -> None:
    for stroke in strokes:
        x, y = turned(stroke.x * rect.w, stroke.y * rect.h, turn)
        # In a rect that isn't square, a stroke's length stretches as the way that it points.
        upright = math.sin(stroke.turn) ** 2
        along, across = rect.w + (rect.h - rect.w) * upright, rect.h + (rect.w - rect.h) * upright
        part = Rect.around(rect.cx + x, rect.cy + y, stroke.width * along, stroke.height * across)
        paint = faded(theme.paint(stroke.paint), colour[3]) if stroke.paint else colour
        draw_form(canvas, stroke.form, part, paint, turn + stroke.turn, stroke.sweep)


def draw_form(
    canvas: Canvas, form: str, rect: Rect, colour: Colour, turn: float, sweep: float
) -> None:
    if form == "arc":
        canvas.arc(rect.cx, rect.cy, rect.w / 2, rect.h, colour, turn, sweep)
    elif form == "diamond":
        square = Rect.around(rect.cx, rect.cy, rect.w / math.sqrt(2), rect.h / math.sqrt(2))
        canvas.sprite(square, colour, square.w / 20, turn=turn + math.pi / 4)
    else:
        canvas.sprite(rect, colour, 0 if form == "rect" else 1e6, turn=turn)
