"""Between a cup's rounds: the points count up, the rows reorder, and everyone votes."""

import math
from collections.abc import Sequence

from lanparty.protocol.cup import Cup
from lanparty.protocol.messages import RoomState, Vote
from lanparty.ui import room_facts
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.screens import festive
from lanparty.ui.screens.queue_button import queue_button
from lanparty.ui.screens.results import ranking
from lanparty.ui.screens.results.ballot import Ballot
from lanparty.ui.screens.results.ranking import Line
from lanparty.ui.shell import Shell

COUNT_AFTER_S, COUNT_S = 0.4, 1.3
REORDER_AFTER_S, REORDER_S = 1.8, 0.7
TICK_EVERY_S = 0.07
BALLOT_HEIGHT = 184
ROWS = 8
MOST_SHOWN = 24


def before_the_round(lines: Sequence[Line]) -> list[Line]:
    earlier = [line._replace(figure=line.figure - line.gained) for line in lines]
    earlier.sort(key=lambda line: (-line.figure, line.id))
    figures = [line.figure for line in earlier]
    if not any(figures):  # nobody has a place yet
        return [line._replace(rank=0) for line in earlier]
    return [line._replace(rank=figures.index(line.figure) + 1) for line in earlier]


class CupTable:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._ballot = Ballot(shell, lambda index: self.vote(0, index))
        self._round: tuple[int, int] | None = None
        self._since = self._ticked_at = shell.now
        self._counted = 0

    def vote(self, slot: int, index: int) -> None:
        shell, room = self._shell, self._shell.view.room
        if room and room.cup and slot in shell.view.players and 0 <= index < len(room.cup.choices):
            shell.send(Vote(index), slot)

    def draw(self, room: RoomState) -> None:
        shell, cup, area = self._shell, room.cup, festive.stage(self._shell)
        if cup is None:
            return
        if (cup.id, cup.done) != self._round:
            self._round, self._since, self._counted = (cup.id, cup.done), shell.now, 0
        ballot = Rect(area.x, area.bottom - BALLOT_HEIGHT, area.w, BALLOT_HEIGHT)
        banner = Rect(area.x, ballot.y - 62, area.w, 52)
        festive.bunting(shell.canvas)
        self._draw_heading(room, cup, area._replace(h=44))
        self._draw_table(room, cup, Rect(area.x, area.y + 52, area.w, banner.y - area.y - 62))
        self._draw_banner(room, cup, banner)
        self._ballot.draw(room, cup, ballot)

    def _draw_heading(self, room: RoomState, cup: Cup, area: Rect) -> None:
        shell, canvas = self._shell, self._shell.canvas
        festive.picture(canvas, "trophy", area.x + 22, area.cy, 40)
        rounds = room.plan.rounds
        title = f"After round {cup.done} of {rounds}" if 0 < cup.done <= rounds else "The cup"
        if len(cup.table) > MOST_SHOWN:
            title += f": the top {MOST_SHOWN}"
        x = area.x + 76 + canvas.text(title, area.x + 54, area.cy, 32, face="display")
        rest = Rect(x, area.y + 4, area.right - x, 36)
        news = room_facts.cup_news(room, shell.view.players.values())
        if news or shell.big_screen:
            canvas.text(news, rest.right, rest.cy, 19, theme.GOOD, "bold", "right", rest.w)
        else:
            watchers = [
                slot for slot, m in shell.players().items() if not room_facts.plays(room, m)
            ]
            width = min(rest.w, 310 * len(watchers))
            queue_button(shell, room, rest._replace(x=rest.right - width, w=width), watchers)

    def _draw_table(self, room: RoomState, cup: Cup, area: Rect) -> None:
        shell, age_s = self._shell, self._shell.now - self._since
        gains = {entrant.id: entrant.gained for entrant in cup.table}
        everyone = [line._replace(gained=gains[line.id]) for line in ranking.of_cup(shell, room)]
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
        if counted > self._counted and shell.now - self._ticked_at >= TICK_EVERY_S:
            self._counted, self._ticked_at = counted, shell.now
            shell.sound.play("tick")

    def _draw_banner(self, room: RoomState, cup: Cup, area: Rect) -> None:
        shell, canvas = self._shell, self._shell.canvas
        title, detail = room_facts.next_round(room, cup)
        special = cup.until is None or cup.done >= room.plan.rounds - 1
        ink = theme.STAGE if special else theme.TEXT
        canvas.box(area, festive.GOLD if special else theme.ACCENT, area.h / 2)
        x = area.x + 42 + canvas.text(title, area.x + 24, area.cy, 26, ink, "display")
        canvas.text(detail, x, area.cy, 19, ink, "bold", width=area.right - x - 60)
        if cup.until is not None:
            clock = Rect.around(area.right - area.h / 2, area.cy, 44, 44)
            canvas.box(clock, theme.STAGE, 22)
            left_s = festive.seconds_left(shell, cup.until)
            canvas.number(left_s, clock.cx, clock.cy, 28, 36, theme.TEXT)
