"""The best three on steps and the rest beside them: how a match, a cup and a night all end."""

from collections.abc import Sequence
from itertools import groupby

from lanparty.ui import room_facts
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.characters import draw_character
from lanparty.ui.drawing.theme import Rect, mixed
from lanparty.ui.screens import festive
from lanparty.ui.screens.results import ranking
from lanparty.ui.screens.results.ranking import Line
from lanparty.ui.shell import Shell

MOST_ON_STEPS = 8
MOST_BESIDE = 15
HEIGHTS = {1: 0.46, 2: 0.37, 3: 0.3}
RISE_S = 0.5


def on_steps(lines: Sequence[Line]) -> list[list[Line]]:
    """A step for each of the first three places. Those who tie share it, or else all stay off."""
    steps: list[list[Line]] = []
    for rank, tied in groupby(lines, lambda line: line.rank):
        step = list(tied)
        if rank not in HEIGHTS or (steps and sum(map(len, steps)) + len(step) > MOST_ON_STEPS):
            break
        steps.append(step[:MOST_ON_STEPS])
    return steps


def draw_rest(shell: Shell, area: Rect, lines: Sequence[Line]) -> Rect:
    """Lists at the right whoever has no step. Returns what is left of the area."""
    rest = lines[sum(map(len, on_steps(lines))) :]
    if not rest:
        return area
    width, shown = max(260, area.w * 0.33), ranking.shortened(rest, MOST_BESIDE)
    column = Rect(area.right - width, area.y, width, area.h)
    if len(shown) < len(rest):
        column = column._replace(h=column.h - 24)
        more = f"and {len(rest) - len(shown)} more"
        shell.canvas.text(more, column.cx, area.bottom - 10, 14, theme.DIM, align="centre")
    for line, rect in zip(shown, ranking.cells(column, len(shown), 1, 58), strict=True):
        ranking.draw_line(shell, line, rect)
    return area._replace(w=area.w - width - 24)


def draw_steps(shell: Shell, area: Rect, lines: Sequence[Line], age_s: float, prize: str) -> None:
    """The steps rise in turn, the winner's last. `prize` is a picture, or nothing after a draw."""
    festive.bunting(shell.canvas)
    steps = on_steps(lines)
    count = sum(map(len, steps))
    if not count:
        return
    width = min(230, area.w / count)
    x, placed = area.cx - width * count / 2, []
    for step in (*steps[1:2], *steps[:1], *steps[2:]):
        placed.append((step, Rect(x, area.y, width * len(step), area.h)))
        x += width * len(step)
    if prize:
        top = next(rect for step, rect in placed if step is steps[0])
        turn = 0 if festive.is_calm(shell) else min(age_s, festive.CHEER_S) * 0.25
        radius = min(area.h * 0.44, area.right + 20 - top.cx)
        festive.rays(shell.canvas, top.cx, top.y + top.h * 0.42, radius, turn)
    for step, rect in placed:
        _draw_step(shell, rect, step, age_s, prize if step is steps[0] else "")
    shell.canvas.box(Rect.around(area.cx, area.bottom, width * count + 16, 8), theme.LINE, 4)


def _draw_step(shell: Shell, area: Rect, step: list[Line], age_s: float, prize: str) -> None:
    canvas, rank = shell.canvas, step[0].rank
    risen = festive.progress(shell, age_s, (3 - rank) * 0.25, RISE_S)
    height, medal = area.h * HEIGHTS[rank] * risen, festive.MEDALS[rank]
    block = Rect(area.x + 3, area.bottom - height, area.w - 6, height)
    canvas.box(block, mixed(theme.PANEL, medal, 0.2), 6)
    canvas.box(block._replace(h=10), medal, 5)
    for index, (line, place) in enumerate(zip(step, block.columns(len(step), 0), strict=True)):
        size = min(place.w * 0.7, area.h * (0.28 if prize else 0.23))
        lift = festive.hop(shell, age_s, index) * size * 0.2 if prize else 0
        y = block.y - size * 0.56 - lift
        gaze = (0, 0) if rank == 1 else (1 if rank == 2 else -1, -0.5)
        draw_character(canvas, line.character, place.cx, y, size, "win" if prize else "plain", gaze)
        if prize:
            festive.picture(canvas, prize, place.cx, y - size * 0.84, size * 0.66)
        if risen > 0.9:
            _draw_plate(shell, line, place)
    if rank == 1 and risen > 0.9:
        y = block.bottom - (block.h - 84) / 2
        canvas.text(room_facts.ordinal(rank), block.cx, y, 44, medal, "display", "centre")


def _draw_plate(shell: Shell, line: Line, place: Rect) -> None:
    canvas, roomy = shell.canvas, place.w > 130
    size = festive.name_size(canvas, line.name, 20 if roomy else 16, place.w - 8)
    name_y, y = place.y + 32, place.y + 66
    canvas.text(line.name, place.cx, name_y, size, face="bold", align="centre", width=place.w - 8)
    size, small, figure = 32 if roomy else 22, 20 if roomy else 15, str(line.figure)
    if line.gain and not roomy:
        figure = ""  # in a crowd, the points say more than the score
    gain_width = 10 + canvas.measure(line.gain, small, "display") if line.gain else 0
    x = place.cx - (canvas.measure(figure, size, "display") + gain_width) / 2
    x += canvas.text(figure, x, y, size, face="display")
    canvas.text(line.gain, x + (10 if figure else 5), y, small, festive.GOLD, "display")
    if line.ours:
        canvas.box(Rect.around(place.cx, place.y + 5, 46, 20), theme.TEXT, 10)
        canvas.text("YOU", place.cx, place.y + 5, 14, theme.STAGE, "display", "centre")
