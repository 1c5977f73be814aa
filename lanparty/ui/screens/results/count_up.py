"""A cup's table after a round: the points count up, and then the rows reorder."""

import math
from collections.abc import Sequence

from lanparty.protocol.cup import Cup
from lanparty.protocol.messages import RoomState
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.screens import festive
from lanparty.ui.screens.results import ranking
from lanparty.ui.screens.results.ranking import Line
from lanparty.ui.shell import Shell

COUNT_AFTER_S, COUNT_S = 0.4, 1.3
REORDER_AFTER_S, REORDER_S = 1.8, 0.7
TICK_EVERY_S = 0.07
ROWS = 8
MOST_SHOWN = 24


def before_the_round(lines: Sequence[Line]) -> list[Line]:
    earlier = [line._replace(figure=line.figure - line.gained) for line in lines]
    earlier.sort(key=lambda line: (-line.figure, line.id))
    figures = [line.figure for line in earlier]
    if not any(figures):  # nobody has a place yet
        return [line._replace(rank=0) for line in earlier]
    return [line._replace(rank=figures.index(line.figure) + 1) for line in earlier]


def draw_heading(shell: Shell, cup: Cup, title: str, area: Rect) -> Rect:
    """Returns what is left of the area, at its right."""
    if len(cup.table) > MOST_SHOWN:
        title += f": the top {MOST_SHOWN}"
    festive.bunting(shell.canvas)
    festive.picture(shell.canvas, "trophy", area.x + 22, area.cy, 40)
    x = area.x + 76 + shell.canvas.text(title, area.x + 54, area.cy, 32, face="display")
    return Rect(x, area.y + 4, area.right - x, 36)


class CountUp:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._counted, self._ticked_at = 0, shell.now

    def draw(self, room: RoomState, cup: Cup, area: Rect, age_s: float) -> None:
        shell, absent = self._shell, {placing.id for placing in room.result if placing.absent}
        gains = {entrant.id: entrant.gained for entrant in cup.table}
        everyone = [
            line._replace(gained=gains[line.id], absent=line.id in absent)
            for line in ranking.of_cup(shell, room)
        ]
        lines = ranking.shortened(everyone, MOST_SHOWN)
        columns = 1 if len(lines) <= 5 else max(2, math.ceil(len(lines) / ROWS))
        if columns == 1:
            area = Rect.around(area.cx, area.cy, min(area.w, 780), area.h)
        cells = ranking.cells(area, len(lines), columns, 88)
        shown = {line.id for line in lines}
        earlier = [line for line in before_the_round(everyone) if line.id in shown]
        starts = {line.id: (line, cell) for line, cell in zip(earlier, cells, strict=True)}

        counted = festive.progress(shell, age_s, COUNT_AFTER_S, COUNT_S)
        moved = festive.progress(shell, age_s, REORDER_AFTER_S, REORDER_S)
        self._tick(sum(round(line.gained * counted) for line in lines))
        most, best_gain = max((line.figure for line in lines), default=0), max(gains.values())
        for line, cell in reversed(list(zip(lines, cells, strict=True))):
            was, start = starts[line.id]
            points = was.figure + line.gained * counted
            rect = Rect(*(a + (b - a) * moved for a, b in zip(start, cell, strict=True)))
            now = line._replace(figure=round(points), rank=line.rank if moved else was.rank)
            face = "plain"
            if best_gain and line.gained in (0, best_gain):
                face = "win" if line.gained else "hit"
            if 0 < moved < 1:
                shell.canvas.layer()  # or the names of rows that pass each other would mix
            ranking.draw_line(shell, now, rect, points / max(1, most), face)

    def _tick(self, counted: int) -> None:
        shell = self._shell
        self._counted = min(self._counted, counted)  # a new round starts from nothing
        if counted > self._counted and shell.now - self._ticked_at >= TICK_EVERY_S:
            self._counted, self._ticked_at = counted, shell.now
            shell.sound.play("tick")
