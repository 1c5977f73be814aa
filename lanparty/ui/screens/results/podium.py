"""The end of a cup: the champion with the trophy, the awards, and another go."""

from functools import partial

from lanparty.protocol.cup import Award, Cup
from lanparty.protocol.messages import Play, RoomState
from lanparty.ui import room_facts
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.characters import draw_character
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.screens import festive
from lanparty.ui.screens.results import ceremony, ranking
from lanparty.ui.screens.results.ranking import Line
from lanparty.ui.shell import Shell

AWARDS_AFTER_S = 1.6
AWARD_EVERY_S = 0.7
BUTTON_AFTER_S = 3.0
"""So that a late press from the last round can't cut the champion's moment short."""


class Podium:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._cup_id: int | None = None
        self._since = shell.now

    def draw(self, room: RoomState) -> None:
        shell, cup = self._shell, room.cup
        if cup is None:
            return
        if cup.id != self._cup_id:
            self._cup_id, self._since = cup.id, shell.now
            shell.sound.play("fanfare")
        age_s, lines = shell.now - self._since, ranking.of_cup(shell, room)
        area = ceremony.draw_rest(shell, festive.stage(shell), lines)
        names = [line.name for line in lines if line.id in cup.champions]
        title = "CUP CHAMPION!" if len(names) == 1 else "THEY SHARE THE CUP!"
        festive.shout(shell.canvas, title, area._replace(h=56), 54)
        who = room_facts.listed(names)
        shell.canvas.text(who, area.cx, area.y + 76, 28, face="bold", align="centre", width=area.w)

        rows = (len(cup.awards[:4]) + 1) // 2
        awards = Rect(area.x, area.bottom - 62 - 62 * rows, area.w, 62 * rows)
        steps = Rect(area.x, area.y + 104, area.w, awards.y - area.y - 120)
        ceremony.draw_steps(shell, steps, lines, age_s, "trophy")
        self._draw_awards(cup, {line.id: line for line in lines}, awards, age_s)
        self._draw_next(room, cup, Rect(area.x, area.bottom - 54, area.w, 54), age_s)
        festive.confetti(shell, Rect(0, 0, festive.stage(shell).right, area.bottom), age_s)

    def _draw_awards(self, cup: Cup, lines: dict[int, Line], area: Rect, age_s: float) -> None:
        awards = [award for award in cup.awards[:4] if award.id in lines]
        width = min(390, area.w / 2 + 3)
        for index, award in enumerate(awards):
            start_s = AWARDS_AFTER_S + index * AWARD_EVERY_S
            if shown := festive.progress(self._shell, age_s, start_s, 0.3):
                row, column = divmod(index, 2)
                left = area.cx - width * len(awards[2 * row : 2 * row + 2]) / 2
                y = area.y + 62 * row + 20 * (1 - shown)
                rect = Rect(left + width * column + 3, y, width - 6, 56)
                self._draw_award(award, lines[award.id], rect)

    def _draw_award(self, award: Award, line: Line, rect: Rect) -> None:
        canvas, x = self._shell.canvas, rect.x + 60
        canvas.sprite(rect, theme.RAISED, 16)
        draw_character(canvas, line.character, rect.x + 31, rect.cy + 3, 32, "win")
        y, room = rect.y + 18, rect.right - x - 8
        size = 18 if room > 240 else 14
        used = 8 + canvas.text(award.title, x, y, size, festive.GOLD, "display", width=room * 0.7)
        canvas.text(line.name, x + used, y, 15, face="bold", width=room - used)
        lines = canvas.wrap(award.reason, 14, room)
        if len(lines) == 1:
            canvas.text(award.reason, x, rect.y + 40, 14)
        else:
            canvas.paragraph(award.reason, Rect(x, rect.y + 25, room, 32), 11, theme.TEXT)

    def _draw_next(self, room: RoomState, cup: Cup, area: Rect, age_s: float) -> None:
        shell, slot = self._shell, room_facts.starter(self._shell.view)
        left_s = cup.until and festive.seconds_left(shell, cup.until)
        wait = "" if left_s is None else f"Back to the lobby in {left_s} s"
        if shell.big_screen or slot is None:
            shell.canvas.text(wait, area.cx, area.cy, 18, theme.DIM, align="centre")
        elif age_s < BUTTON_AFTER_S:
            shell.redraw(BUTTON_AFTER_S - age_s)
        else:
            rect = Rect.around(area.cx, area.cy, 290, area.h)
            again = partial(shell.send, Play(), slot)
            festive.cup_button(shell, "another cup", rect, "Another cup", again)
            shell.canvas.text(wait, rect.right + 16, area.cy, 14, theme.DIM)
            shell.gui.default = "another cup"
