"""The lobby: the game, its seats and options, and Play."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from lanparty.games import GAMES
from lanparty.games.interface import SKILLS, About, Option
from lanparty.protocol.messages import (
    Lock,
    Member,
    Pardon,
    Play,
    Ready,
    RoomState,
    SetBot,
    SetOption,
    Sit,
)
from lanparty.protocol.values import DEFAULT_PORT
from lanparty.ui import room_facts, widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.gui import Action
from lanparty.ui.input import keynames
from lanparty.ui.input.controls import MAX_PLAYERS, RIGHT_KEYS
from lanparty.ui.screens import dialogs, hints, invitation, previews
from lanparty.ui.screens.game_cards import GameChoice
from lanparty.ui.screens.queue_button import queue_button
from lanparty.ui.screens.settings_dialog import SettingsDialog
from lanparty.ui.shell import Shell

WIDTH = 778
INVITATION_WIDTH = 204
PENDING_S = 1.0
FEW_SEATS = 4


@dataclass
class OptionsDialog:
    shell: Shell
    draw_option: Callable[[RoomState, Option, Rect], None]

    def draw(self) -> None:
        shell, room = self.shell, self.shell.view.room
        if room is None:
            return
        options = shell.game(room).options
        rows = max(1, min(5, math.ceil(len(options) / 3)))
        area = dialogs.frame(shell, "Options", 860, 166 + 84 * rows)
        grid = area._replace(h=84 * rows - 16).grid(3, rows, 16)
        cells = [cell._replace(y=cell.bottom - 44, h=44) for cell in grid]
        for option, rect in widgets.paged(shell.gui, "more options", "More", options, cells):
            self.draw_option(room, option, rect)
        dialogs.buttons(shell, area, "Done", shell.close_dialog, back="")
        shell.gui.default = "ok"


class Lobby:
    def __init__(self, shell: Shell, leave: Action) -> None:
        self._shell, self._leave = shell, leave
        self._x = 32.0
        self._seats_width = WIDTH
        self._asked: dict[str, tuple[int, float]] = {}

    def draw(self, room: RoomState) -> None:
        shell, game = self._shell, self._shell.game(room)
        self._x = 32 if shell.native else (theme.WIDTH - WIDTH) / 2
        self._seats_width = width = WIDTH - INVITATION_WIDTH - 14 if shell.native else WIDTH
        self._draw_header(room)
        self._draw_games(room)
        shell.canvas.text(hints.goal(shell, room), self._x, 190, 17, width=WIDTH)
        if seats := shell.seats():
            still = previews.still(game.key) if game.starts_when_full else None
            line = hints.controls_line(shell, room, still[0] if still else None, next(iter(seats)))
            shell.canvas.text(line, self._x, 214, 14, theme.DIM, width=WIDTH)
        shown, area = list(range(game.seats)), Rect(self._x, 236, width, 262)
        if game.seats > FEW_SEATS:
            free = [seat for seat in shown if seat not in room.seated()]
            shown, area = sorted([*room.seated(), *free[:1]]), Rect(self._x, 268, width, 234)
            self._draw_bot_bar(room, free)
        if len(shown) > FEW_SEATS:
            cards = area.grid(4, 4, 6)
        else:
            cards = area.grid(2, 1 if game.seats <= 2 else 2, 10)
        for seat, card in zip(shown, cards, strict=False):
            self._draw_seat(room, game, seat, card)
        left = self._x + WIDTH - INVITATION_WIDTH
        invitation.draw_card(shell, room, Rect(left, 231, INVITATION_WIDTH, 320))
        self._draw_notes(room)
        self._draw_options(room, game)
        self._draw_play(room, game)

    def _draw_header(self, room: RoomState) -> None:
        shell, canvas, right = self._shell, self._shell.canvas, self._x + WIDTH
        canvas.text(room.name, self._x, 42, 28, face="bold", width=WIDTH - 240)
        x = self._x + canvas.text("Address ", self._x, 78, 15, theme.DIM)
        x += canvas.text(str(shell.view.host_address), x, 78, 15, face="bold", width=300)
        if room.code:
            x += canvas.text("   Locked, code ", x, 78, 15, theme.DIM)
            canvas.text(room.code, x + 2, 78, 22, theme.WARNING, "display")
        settings = partial(shell.open, SettingsDialog(shell))
        widgets.button(shell.gui, "settings", Rect(right - 220, 24, 110, 40), "Settings", settings)
        widgets.button(shell.gui, "leave", Rect(right - 100, 24, 100, 40), "Leave", self._leave)

    def _draw_bot_bar(self, room: RoomState, free: list[int]) -> None:
        shell, seated = self._shell, room.seated()
        taken = f"{len(seated)} of {len(seated) + len(free)} seats"
        widgets.caption(shell.canvas, taken, self._x, 247)
        if not shell.owns_room:
            return
        bots = [seat for seat, member in seated.items() if member.bot]
        offers = {
            "Add a bot": [SetBot(seat, "normal") for seat in free[:1]],
            "Add 3 bots": [SetBot(seat, "normal") for seat in free[:3]],
            "Fill with bots": [SetBot(seat, "normal") for seat in free],
            "No bots": [SetBot(seat, None) for seat in bots],
        }
        places = Rect(self._x + self._seats_width - 436, 231, 436, 30).columns(len(offers), 6)
        for (label, orders), rect in zip(offers.items(), places, strict=True):
            # Never greyed out, or the focus would fall to Play under a repeated Enter.
            widgets.button(shell.gui, label, rect, label, partial(self._send_all, orders), size=14)

    def _send_all(self, orders: list[SetBot]) -> None:
        for order in orders:
            self._shell.send(order)

    def _draw_games(self, room: RoomState) -> None:
        shell, x = self._shell, self._x
        if room.game in GAMES:  # a picture takes the rules, which only the host may have
            previews.draw(shell, room.game, Rect(x, 98, 74, 74))
            x += 86
        x += shell.canvas.text(shell.game(room).title, x, 137, 40, face="display", width=320)
        if not shell.owns_room:
            if shell.native and (owner := room.member(room.owner)):
                text = f"{owner.name} picks the game"
                shell.canvas.text(text, x + 18, 142, 14, theme.DIM, width=340)
            return
        rect, choose = Rect(self._x + WIDTH - 350, 112, 170, 50), GameChoice(shell)
        widgets.button(
            shell.gui, "games", rect, "Other games ›", partial(shell.open, choose), "chosen"
        )
        lock = partial(shell.send, Lock(room.code is None))
        rect = Rect(self._x + WIDTH - 170, 112, 170, 50)
        widgets.switch(shell.gui, "lock", rect, "Lock room", room.code is not None, lock)
        if room.bans:
            rect = Rect(self._x + WIDTH - 220, 72, 220, 30)
            pardon = partial(shell.send, Pardon())
            widgets.button(shell.gui, "pardon", rect, "Let removed players return", pardon, size=13)

    def _draw_seat(self, room: RoomState, game: About, seat: int, card: Rect) -> None:
        shell, canvas = self._shell, self._shell.canvas
        member, slot, small = room.seated().get(seat), shell.seats().get(seat), card.h < 80
        colour = theme.paint(seat)
        if member:
            canvas.box(card, theme.mixed(theme.STAGE, colour, 0.09), 12)
        edge = colour if slot is not None else theme.faded(theme.LINE, 0 if member else 0.8)
        canvas.box(card, edge, 12, outline=2 if member else 1)
        name = room.labels()[member.id] if member else "Free"
        member_id = member.id if member else None
        name_colour = theme.TEXT if member and not member.away else theme.DIM
        state, state_colour = self._state_of(room, member, slot)
        actions = self._seat_actions(room, seat, member, slot, small)
        if small:
            widgets.badge(canvas, card.x + 15, card.y + 17, seat, member_id, 18)
            canvas.text(name, card.x + 28, card.y + 17, 13, name_colour, "bold", width=card.w - 31)
            row, size = Rect(card.x + 6, card.bottom - 26, card.w - 12, 21), 12
            if not actions:
                canvas.text(state, row.x, row.cy, 12, state_colour, width=row.w)
        else:
            y = card.cy - 24
            widgets.badge(canvas, card.x + 42, y, seat, member_id, 48)
            canvas.text(name, card.x + 80, y - 11, 19, name_colour, "bold", width=card.w - 92)
            place = " · ".join(filter(None, (*game.seat_names[seat : seat + 1], state)))
            canvas.text(place, card.x + 80, y + 15, 14, state_colour, width=card.w - 92)
            row, size = Rect(card.x + 18, card.bottom - 46, card.w - 36, 32), 14
        places = row.columns(max(len(actions), 2 if small else 3), 3 if small else 6)
        if small and len(actions) == 3:  # a bot's seat, which only short words fit
            labels = ("Sit", actions[1][1], "×")
            actions = [(a[0], label, a[2]) for a, label in zip(actions, labels, strict=True)]
            middle = Rect(row.x + 33, row.y, row.w - 57, row.h)
            places = [row._replace(w=30), middle, row._replace(x=row.right - 21, w=21)]
        for (key, label, action), rect in zip(actions, places, strict=False):
            widgets.button(shell.gui, f"{key} {seat}", rect, label, action, size=size)

    def _state_of(
        self, room: RoomState, member: Member | None, slot: int | None
    ) -> tuple[str, theme.Colour]:
        if member is None:
            return "", theme.DIM
        if member.bot:
            return f"bot, {member.bot}", theme.DIM
        if member.away:
            return room_facts.absence(member), theme.DIM if member.browser else theme.WARNING
        if member.deadline:
            self._shell.redraw(0.5)
            left_s = math.ceil(member.deadline - self._shell.host_time())
            if left_s <= 15:
                return f"idle: out in {max(0, left_s)} s", theme.WARNING
        words = [] if slot is None else ["you"]
        if member.browser:
            words.append("phone")
        if self._shell.game(room).starts_when_full:
            words.append("ready" if member.ready else "not ready")
        return ", ".join(words), theme.GOOD if member.ready else theme.DIM

    def _seat_actions(
        self, room: RoomState, seat: int, member: Member | None, slot: int | None, small: bool
    ) -> list[tuple[str, str, Action]]:
        shell, me = self._shell, self._shell.players().get(0)
        if not shell.native or me is None:
            return []
        if slot is not None:
            return [("stand", "Stand up", partial(shell.send, Sit(watch=True), slot))]
        taken = room.seated()
        # A crowd's seats are all alike, so only the next free one has buttons.
        if (member and not member.bot) or (
            small and not member and any(s not in taken for s in range(seat))
        ):
            return []
        standing = [slot for slot, player in shell.players().items() if player.seat is None]
        actions: list[tuple[str, str, Action]] = []
        if standing or self._shell.game(room).seats <= FEW_SEATS:
            actions.append(
                ("sit", "Sit here", partial(shell.send, Sit(seat), min(standing, default=0)))
            )
        if shell.owns_room and member and member.bot:
            following = SKILLS[(SKILLS.index(member.bot) + 1) % len(SKILLS)]
            skill = partial(shell.send, SetBot(seat, following))
            actions.append(("bot", f"{member.bot.title()} ›", skill))
            actions.append(("unbot", "Remove", partial(self._remove_bot, seat)))
        elif shell.owns_room:
            actions.append(("bot", "Add bot", partial(shell.send, SetBot(seat, "normal"))))
        return actions

    def _remove_bot(self, seat: int) -> None:
        self._shell.send(SetBot(seat, None))
        if self._shell.gui.has_focus(f"unbot {seat}"):
            self._shell.gui.focus(f"bot {seat}")  # or a second Enter would press Play

    def _draw_notes(self, room: RoomState) -> None:
        shell, notes = self._shell, []
        if waiting := hints.queue(room):
            notes.append((f"Waiting for a seat: {waiting}", theme.TEXT))
        if room.standings:
            labels = room.labels(*room.standings)
            rows = (f"{labels[row.id]} {row.wins} of {row.played}" for row in room.standings)
            notes.append((f"Wins tonight: {', '.join(rows)}", theme.TEXT))
        port = shell.view.host_address.port if shell.view.host_address else DEFAULT_PORT
        if room.game == "reddot" and shell.native and port != DEFAULT_PORT:
            text = f"The original RedDot app can't join: it knows only port {DEFAULT_PORT}."
            notes.append((text, theme.WARNING))
        if shell.native and len(shell.controls.players) < MAX_PLAYERS:
            ways = ["A on a gamepad"]
            if shell.controls.slot_of(RIGHT_KEYS) is None:
                ways.insert(0, keynames.label(shell.controls.right.press))
            text = f"A friend joins on this laptop with {' or '.join(ways)}."
            if shell.pads_plugged and not shell.controls.players[0].device:
                text += " B makes a gamepad yours."
            notes += [(line, theme.DIM) for line in shell.canvas.wrap(text, 14, self._seats_width)]
        for index, (text, colour) in enumerate(notes[:3]):
            shell.canvas.text(text, self._x, 514 + 20 * index, 14, colour, width=self._seats_width)

    def _value(self, room: RoomState, option: Option) -> int:
        """What we last asked for, until the host has answered, so that quick clicks all count."""
        value, asked_at = self._asked.get(option.key, (0, -PENDING_S))
        known = room.options.get(option.key, option.default)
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

    def _draw_options(self, room: RoomState, game: About) -> None:
        shell, options = self._shell, game.options
        cells = Rect(self._x, 628, 396, 44).columns(2, 16)
        if len(options) > len(cells):
            show = partial(shell.open, OptionsDialog(shell, self._draw_option))
            widgets.button(shell.gui, "options", cells.pop(), f"All {len(options)} options ›", show)
        for option, rect in zip(options, cells, strict=False):
            self._draw_option(room, option, rect)

    def _draw_option(self, room: RoomState, option: Option, rect: Rect) -> None:
        shell, value = self._shell, self._value(room, option)
        slot = min(shell.seats().values(), default=None)
        adjustable = slot is not None and shell.view.server != "multipong"
        label = option.label.upper()
        shell.canvas.text(label, rect.x, rect.y - 16, 12, theme.DIM, "bold", width=rect.w)
        less, more = (
            partial(self._step, option, value, way, slot or 0) if adjustable else None
            for way in (-1, 1)
        )
        if option.names == ("Off", "On") and more:
            key = f"{option.key}+"
            widgets.switch(shell.gui, key, rect, option.name_of(value), bool(value), more)
        else:
            widgets.stepper(shell.gui, option.key, rect, option.name_of(value), less, more)

    def _draw_play(self, room: RoomState, game: About) -> None:
        shell, right, seats = self._shell, self._x + WIDTH, self._shell.seats()
        seated, rect = room.seated(), Rect(right - 210, 612, 210, 60)
        missing = game.min_seats - len(seated)
        if not seats:
            text = "You are watching."
            queue_button(shell, room, rect)
        elif shell.view.server == "multipong":
            text = "Waiting for a second player…"
        else:
            text = "Press Play when everyone is in."
            if missing > 0:
                bots = "a bot" if missing == 1 else f"{missing} bots"
                text = f"Waiting for {missing} more. Play starts now, with {bots}."
            elif game.starts_when_full:
                text = "It starts when all are ready, or on Play."
            elif len(seated) == 1 and shell.owns_room:
                text = "Wait for friends, add a bot, or play against the clock."
            play = partial(shell.send, Play(), min(seats.values()))
            widgets.surface(shell.gui, "play", rect, play, theme.ACCENT, 14)
            shell.canvas.text("PLAY", rect.cx, rect.cy, 32, face="display", align="centre")
            shell.gui.default = "play"
            if game.starts_when_full:
                ready = all(seated[seat].ready for seat in seats)
                flip = partial(shell.send_for_all, Ready(not ready))
                widgets.switch(
                    shell.gui, "ready", Rect(rect.x - 156, 628, 140, 44), "Ready", ready, flip
                )
        shell.canvas.text(text, right, 592, 15, theme.DIM, align="right")
