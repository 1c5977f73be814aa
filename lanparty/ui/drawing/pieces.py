"""What tells players apart on the field: eyes, ids, gauges, team rings, markers and cursors."""

import math

from lanparty.games.interface import Arena
from lanparty.games.scene import Shape
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.canvas import Canvas
from lanparty.ui.drawing.field import Field, turned
from lanparty.ui.drawing.shapes import draw_picture
from lanparty.ui.drawing.theme import Colour, Rect, faded

CLEARANCE = 38
"""From a bar to its name, so that what it holds for a serve lies between."""


def team_of(arena: Arena, seat: int) -> int | None:
    return arena.teams[seat] if 0 <= seat < len(arena.teams) else None


def team_colour(team: int) -> Colour:
    return theme.PAINTS.get(f"team{team}") or theme.paint(team)


def middle(field: Field, piece: Shape) -> tuple[float, float]:
    x, y = turned(piece.width / 2, 0, piece.turn) if piece.form == "arc" else (0, 0)
    return field.at(piece.x + x, piece.y + y)


class Faces:
    """Remembers where each seat's piece was going, for its eyes."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[float, float, float, float]] = {}

    def _gaze(self, seat: int, x: float, y: float) -> tuple[float, float]:
        old_x, old_y, gaze_x, gaze_y = self._seen.get(seat, (x, y, 0, 0))
        if (way := math.hypot(x - old_x, y - old_y)) > 0.2:
            gaze_x += ((x - old_x) / way - gaze_x) * 0.3
            gaze_y += ((y - old_y) / way - gaze_y) * 0.3
        self._seen[seat] = (x, y, gaze_x, gaze_y)
        return gaze_x, gaze_y

    def draw(self, canvas: Canvas, field: Field, piece: Shape, seat: int) -> None:
        (x, y), size = field.at(piece.x, piece.y), piece.width * field.scale
        rect, white = Rect.around(x, y, size, size), faded(theme.TEXT, piece.opacity)
        if (team := team_of(field.arena, seat)) is not None:
            # The side matters most, so the player's own colour is only the rim.
            canvas.sprite(rect.inset(size / 12), faded(team_colour(team), piece.opacity))
        gaze_x, gaze_y = self._gaze(seat, x, y)
        for picture, reach in (("eyes", 0.07 * size), ("pupils", 0.13 * size)):
            part = Rect.around(x + gaze_x * reach, y + gaze_y * reach, size, size)
            draw_picture(canvas, picture, part, white)
        if piece.sweep > 0:
            sweep = min(piece.sweep, math.tau)
            radius, thickness = size / 2 + min(7, size / 4), min(2, size / 10)
            canvas.arc(x, y, radius, thickness, faded(white, 0.55), (sweep - math.pi) / 2, sweep)


def draw_id(canvas: Canvas, field: Field, shape: Shape, member_id: int, face: bool) -> None:
    (x, y), width = middle(field, shape), shape.width * field.scale
    height, digits = shape.height * field.scale, str(member_id)
    if face:
        y, width, height = y + height * 0.2, width * 0.6, height * 0.42
    elif shape.form == "arc":  # which may be thin and askew, so the id gets a disc
        width = height = max(height, 19)
        canvas.sprite(Rect.around(x, y, width + 2, width + 2), theme.paint(shape.paint))
    # An upright bar is too narrow for three digits in a row, so they are stacked.
    rows = list(digits) if height > 2 * width and member_id > 99 else [digits]
    ink = faded(theme.STAGE, round(shape.opacity, 1))
    for index, row in enumerate(rows):
        zoom = min(1.2, height / 15, width / (canvas.measure(row, 16, "display") + 2))
        row_y = y + 15 * (index - (len(rows) - 1) / 2)
        canvas.text(row, x, row_y, 16, ink, "display", "centre", zoom=zoom)


def mark_own(canvas: Canvas, field: Field, piece: Shape, name: str, call: float) -> None:
    """`call`, from 0 to 1, widens a ring that leads the eye there before the start."""
    x, y = middle(field, piece)
    width, height = piece.width * field.scale, piece.height * field.scale
    rect, turn = Rect.around(x, y, width, height), piece.turn + field.turn
    if call:
        canvas.arc(x, y, min(width, height) / 2 + 12 + 60 * call, 5, faded(theme.TEXT, 1.1 - call))
    if piece.form == "arc":
        centre = field.at(piece.x, piece.y)
        for side in (-1, 1):
            radius = (width + side * (height + 6)) / 2
            canvas.arc(*centre, radius, 2.5, theme.TEXT, turn, piece.sweep)
        dx, dy = turned(-CLEARANCE, 0, turn)
    elif piece.form in ("rect", "line"):
        canvas.sprite(rect.inset(-4), theme.TEXT, 7 * field.scale + 4, outline=2.5, turn=turn)
        dx, dy = turned(*((0, 1) if width > height else (1, 0)), turn)
        inward = math.copysign(1, dx * (field.rect.cx - x) + dy * (field.rect.cy - y))
        dx, dy = (way * inward * (CLEARANCE + 28) for way in (dx, dy))
    else:
        canvas.sprite(rect.inset(-11), theme.TEXT, outline=3)
        side = 1 if rect.bottom + 24 < field.rect.bottom else -1  # what it carries is above
        dx, dy = 0, side * (height / 2 + 31)
        canvas.sprite(Rect.around(x, y + dy - side * 9, 12, 12), theme.TEXT, 1, turn=math.pi / 4)
    pill = Rect.around(x + dx, y + dy, min(canvas.measure(name, 13, "bold"), 130) + 16, 20)
    canvas.sprite(pill, theme.TEXT)
    canvas.text(name, x + dx, y + dy, 13, theme.STAGE, "bold", "centre", 130)


def draw_cursor(
    canvas: Canvas, at: tuple[float, float], seat: int, member_id: int, own: bool
) -> None:
    x, y = at
    if own:
        canvas.sprite(Rect.around(x, y, 34, 34), faded(theme.STAGE, 0.7))
        canvas.sprite(Rect.around(x, y, 34, 34), theme.paint(seat), outline=3)
        canvas.number(member_id, x, y, 16, 24, theme.TEXT)
    else:
        draw_picture(canvas, "cursor", Rect(x, y, 24, 24), faded(theme.paint(seat), 0.9))
        canvas.number(member_id, x + 13, y + 13, 13, 18, theme.STAGE)
