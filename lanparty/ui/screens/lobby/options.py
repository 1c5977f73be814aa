"""The options of a game or a cup, as steppers in the lobby."""

import math
from dataclasses import dataclass
from functools import partial

from msgspec.structs import asdict

from lanparty.games.interface import Option
from lanparty.protocol import cup
from lanparty.protocol.messages import RoomState, SetOption
from lanparty.ui import room_facts, widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.screens import dialogs
from lanparty.ui.shell import Shell

PENDING_S = 1.0


class Options:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._asked: dict[str, tuple[int, float]] = {}

    def of(self, room: RoomState) -> tuple[Option, ...]:
        return cup.OPTIONS if room.cup else self._shell.game(room).options

    def draw(self, room: RoomState, area: Rect) -> None:
        shell, options, cells = self._shell, self.of(room), area.columns(2, 16)
        if len(options) > len(cells):
            show = partial(shell.open, OptionsDialog(shell, self))
            widgets.button(shell.gui, "options", cells.pop(), f"All {len(options)} options ›", show)
        for option, rect in zip(options, cells, strict=False):
            self.draw_one(room, option, rect)

    def draw_one(self, room: RoomState, option: Option, rect: Rect) -> None:
        shell, value = self._shell, self._value(room, option)
        slot = room_facts.starter(shell.view)
        adjustable = slot is not None and shell.view.server != "multipong"
        label = option.label.upper()
        shell.canvas.text(label, rect.x, rect.y - 16, 12, theme.DIM, "bold", width=rect.w)
        if room_facts.awaited_owner(shell.view):
            shell.canvas.text(option.name_of(value), rect.x, rect.cy, 30, face="display")
            return
        less, more = (
            partial(self._step, option, value, way, slot or 0) if adjustable else None
            for way in (-1, 1)
        )
        if option.names == ("Off", "On") and more:
            key = f"{option.key}+"
            widgets.switch(shell.gui, key, rect, option.name_of(value), bool(value), more)
        else:
            widgets.stepper(shell.gui, option.key, rect, option.name_of(value), less, more)

    def _value(self, room: RoomState, option: Option) -> int:
        """What we last asked for, until the host has answered, so that quick clicks all count."""
        value, asked_at = self._asked.get(option.key, (0, -PENDING_S))
        known: int = (asdict(room.plan) if room.cup else room.options).get(
            option.key, option.default
        )
        if self._shell.now - asked_at >= PENDING_S or value == known:
            self._asked.pop(option.key, None)
            return known
        self._shell.redraw(PENDING_S)
        return value

    def _step(self, option: Option, value: int, way: int, slot: int) -> None:
        steps = (value // option.step + 1) if way > 0 else (value - 1) // option.step
        value = steps * option.step
        if option.names:
            value = option.minimum + (value - option.minimum) % max(
                1, option.maximum - option.minimum + 1
            )
        if option.allows(value):
            self._asked[option.key] = (value, self._shell.now)
            self._shell.send(SetOption(option.key, value), slot)


@dataclass
class OptionsDialog:
    shell: Shell
    options: Options

    def draw(self) -> None:
        shell, room = self.shell, self.shell.view.room
        if room is None:
            return
        options = self.options.of(room)
        rows = max(1, min(5, math.ceil(len(options) / 3)))
        area = dialogs.frame(shell, "Options", 860, 166 + 84 * rows)
        grid = area._replace(h=84 * rows - 16).grid(3, rows, 16)
        cells = [cell._replace(y=cell.bottom - 44, h=44) for cell in grid]
        for option, rect in widgets.paged(shell.gui, "more options", "More", options, cells):
            self.options.draw_one(room, option, rect)
        dialogs.buttons(shell, area, "Done", shell.close_dialog, back="")
        shell.gui.default = "ok"
