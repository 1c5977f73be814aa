"""What makes the screens between matches a party. With reduced motion it all stands still."""

import math
from random import Random

from lanparty.ui import widgets
from lanparty.ui.drawing import shapes, theme
from lanparty.ui.drawing.canvas import Canvas
from lanparty.ui.drawing.theme import Colour, Rect, faded, mixed
from lanparty.ui.gui import Action
from lanparty.ui.shell import Shell

GOLD = theme.PAINTS["gold"]
MEDALS = {1: GOLD, 2: mixed(theme.DIM, theme.TEXT, 0.7), 3: theme.PAINTS["fire"]}
STRIP = 40
"""The bottom of the stage is RoomScreen's, and on a big screen its right side too."""
CODE_WIDTH = 280
MARGIN = 28
CHEER_S = 9.0
CONFETTI = 130
FLAGS = 35


class Stopwatch:
    """How long a screen has been showing the same thing."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._thing: object = None
        self._since = shell.now

    def shown_s(self, thing: object) -> float:
        if thing != self._thing:
            self._thing, self._since = thing, self._shell.now
        return self._shell.now - self._since


def stage(shell: Shell) -> Rect:
    width = theme.WIDTH - (CODE_WIDTH if shell.big_screen else 0)
    return Rect(MARGIN, 16, width - 2 * MARGIN, theme.HEIGHT - STRIP - 22)


def is_calm(shell: Shell) -> bool:
    return shell.settings.values.reduced_motion


def progress(shell: Shell, age_s: float, start_s: float, lasts_s: float) -> float:
    """From 0 to 1, slowing down. It asks for frames until it is there."""
    if is_calm(shell) or age_s >= start_s + lasts_s:
        return 1
    shell.redraw()
    return 1 - (1 - max(0, age_s - start_s) / lasts_s) ** 3


def hop(shell: Shell, age_s: float, beat: int = 0, lasts_s: float = CHEER_S) -> float:
    """How high a cheering character is, from 0 to 1. It ends, so that the window can rest."""
    if is_calm(shell) or age_s >= lasts_s:
        return 0
    shell.redraw()
    return abs(math.sin(age_s * 5.5 + beat * 0.9)) * min(1, 2 * (lasts_s - age_s))


def seconds_left(shell: Shell, until: float) -> int:
    shell.redraw(0.25)
    return max(0, math.ceil(until - shell.host_time()))


def picture(canvas: Canvas, name: str, x: float, y: float, size: float) -> None:
    shapes.draw_picture(canvas, name, Rect.around(x, y, size, size), GOLD)


def shadow(canvas: Canvas, x: float, y: float, size: float) -> None:
    canvas.sprite(Rect.around(x, y, size * 0.8, size * 0.14), faded(theme.PAINTS["black"], 0.35))


def shout(canvas: Canvas, text: str, area: Rect, size: float, colour: Colour = GOLD) -> None:
    """A headline in the middle of the area, as large as fits."""
    canvas.title(text, area.cx, area.cy, size, area.w, colour)


def name_size(canvas: Canvas, name: str, size: float, width: float) -> float:
    """A long name gets smaller letters before it is cut short."""
    return size if canvas.measure(name, size, "bold") <= width else max(12, round(size * 0.78))


def bunting(canvas: Canvas) -> None:
    """Along the top of the stage: the lower halves of a row of diamonds."""
    canvas.layer(Rect(0, 0, theme.WIDTH, 20))
    for index in range(FLAGS):
        flag = Rect.around((index + 0.5) * theme.WIDTH / FLAGS, 0, 20, 20)
        canvas.sprite(flag, theme.SEATS[index % 8], 2, turn=math.pi / 4)
    canvas.layer()


def rays(canvas: Canvas, x: float, y: float, radius: float, turn: float) -> None:
    for index in range(12):
        at = turn + index * math.tau / 12
        canvas.arc(x, y, radius * 0.6, radius * 0.8, faded(theme.ACCENT, 0.3), at, 0.26)


def confetti(shell: Shell, area: Rect, age_s: float) -> None:
    if is_calm(shell) or not 0 < age_s < CHEER_S:
        return
    shell.redraw()
    shell.canvas.layer(area)
    rng = Random(1)
    for index in range(CONFETTI):
        across, delay_s, fall_s = rng.random(), rng.uniform(0, CHEER_S - 4), rng.uniform(2.2, 4)
        fallen = (age_s - delay_s * (index % 3 > 0) - across % 0.1 * 5) / fall_s
        if 0 < fallen < 1:
            swing = math.sin(age_s * 4 + index)
            x, y = area.x + across * area.w + 16 * swing, area.y + fallen * area.h
            colour = faded(theme.SEATS[index % 9], min(1, 6 - 6 * fallen))
            flake = Rect.around(x, y, 13, 3 + 5 * abs(swing))
            shell.canvas.sprite(flake, colour, 1, turn=age_s * 3 + index)
    shell.canvas.layer()


def cup_button(shell: Shell, key: str, rect: Rect, label: str, action: Action) -> None:
    """Gold is kept for the buttons that start a cup."""
    canvas, icon = shell.canvas, rect.h * 0.74
    widgets.surface(shell.gui, key, rect, action, GOLD, rect.h / 4)
    x = rect.x + rect.h * 0.55
    canvas.sprite(Rect.around(x, rect.cy, icon, icon), theme.STAGE)
    picture(canvas, "trophy", x, rect.cy, icon * 0.66)
    words = Rect(rect.x + rect.h, rect.y, rect.w - rect.h * 1.2, rect.h)
    shout(canvas, label, words, rect.h * 0.48, theme.STAGE)
