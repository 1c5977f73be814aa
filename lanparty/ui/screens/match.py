"""The match screen: the field, the scoreboard, the countdown, and the end."""

import math
from typing import Any

from msgspec.structs import replace

from lanparty.games import GAMES
from lanparty.games.controls import Input
from lanparty.games.interface import TICKS_PER_S, Game
from lanparty.games.scene import Scene, Shape
from lanparty.netcode.history import Feed
from lanparty.netcode.playback import Playback
from lanparty.netcode.playhead import Frame
from lanparty.protocol.messages import RoomState, Steer
from lanparty.ui import room_facts, widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.effects import Effects, Replay
from lanparty.ui.drawing.field import (
    Field,
    draw_cursor,
    draw_player_id,
    draw_shape,
    draw_texts,
    mark_own_paddle,
)
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.gui import Action
from lanparty.ui.screens import hints, result
from lanparty.ui.screens.queue_button import queue_button
from lanparty.ui.shell import Shell

FIELD = Rect(202, 40, 620, 620)
BOARD = Rect(16, 40, 174, 620)
SHIFT_WITHOUT_TALK = 141
WINNERS_MOMENT_S = 1.4
"""No question is asked yet, so that a late click or key of the match can't answer it."""
CELEBRATION_S = 5.0


class MatchScreen:
    def __init__(self, shell: Shell, open_menu: Action) -> None:
        self._shell, self._open_menu = shell, open_menu
        self.playback = Playback(self._send)
        self._match: int | None = None
        self._updated_at = shell.now
        self._reset()

    def _reset(self) -> None:
        self._frame: Frame | None = None
        self._effects, self._replay = Effects(), Replay()
        self._over_at: float | None = None
        self._count = 0

    def _send(self, seat: int, steer: Steer) -> None:
        if (slot := self._shell.seats().get(seat)) is not None:
            self._shell.send(steer, slot)

    def field(self, room: RoomState) -> Field:
        shift = 0 if self._shell.native else SHIFT_WITHOUT_TALK
        return Field(FIELD._replace(x=FIELD.x + shift), GAMES[room.game].field)

    def _feed(self, room: RoomState) -> Feed | None:
        feed = self._shell.party.feed
        return feed if feed and (feed.match, feed.game) == (room.match, room.game) else None

    def _paddle(self, seat: int) -> Shape | None:
        shapes = self._frame.scene.shapes if self._frame else ()
        return next((s for s in shapes if s.role == "paddle" and s.paint == seat), None)

    def awaits_press(self, room: RoomState) -> bool:
        """Whether the first player holds the ball, as for a serve."""
        game = GAMES[room.game]
        if self._frame is None or self._frame.state.wait or room.match != self._match:
            return False
        coming = game.approach(self._frame.state) if game.press_verb else None
        return coming is not None and not coming.ticks and self._shell.seats().get(coming.seat) == 0

    def press(self, room: RoomState, slot: int) -> None:
        shell, feed = self._shell, self._feed(room)
        for seat, seat_slot in shell.seats().items():
            if feed and seat_slot == slot and slot in shell.controls.players:
                point = shell.controls.steer(slot, self._paddle(seat), GAMES[room.game].field, 0, 0)
                self.playback.press(feed, shell.party.network.now(), seat, point)

    def update(self, room: RoomState) -> None:
        """Once a frame: reads the controls, predicts, and plays what is new."""
        shell, game, now = self._shell, GAMES[room.game], self._shell.now
        dt, self._updated_at = min(now - self._updated_at, 0.05), now
        if room.match != self._match:
            self._match = room.match
            self._reset()
            for player in shell.controls.players.values():
                player.point = None
        self._effects.calm = shell.settings.values.reduced_motion
        if room.phase == "over" and self._over_at is None:
            self._over_at = now
            winners = room_facts.winning_seats(room)
            if self._frame and winners:
                shell.sound.play("win")
                self._effects.celebrate(game.field, winners, now)
        elif room.phase != "over":
            self._over_at = None
        over_s = 0 if self._over_at is None else now - self._over_at
        if over_s < CELEBRATION_S:
            shell.redraw()
        if (feed := self._feed(room)) and over_s < WINNERS_MOMENT_S:
            self._advance(feed, game, dt, steering=room.phase != "over")
        shell.controls.end_frame()

    def _advance(self, feed: Feed, game: Game[Any], dt: float, steering: bool) -> None:
        shell, points = self._shell, {}
        seats = shell.seats()
        for seat, slot in seats.items():
            if steering and (player := shell.controls.players.get(slot)):
                paddle = self._paddle(seat)
                if player.point is None and paddle:
                    player.point = Input(paddle.x, paddle.y)
                elif player.point is None and slot and not game.steered:
                    # Apart from the first player's cursor and each other's, under the countdown.
                    player.point = Input(game.field * slot / 4, game.field * 0.85)
                if player.point or not game.steered:
                    points[seat] = shell.controls.steer(
                        slot, paddle, game.field, game.key_speed, dt
                    )
        frame = self._frame = self.playback.frame(feed, shell.now, points)
        self._effects.follow(frame.scene, shell.now)
        self._replay.record(frame.scene, shell.now)
        for cue in frame.scene.cues:
            if cue.kind != "touch" or cue.seat in seats:
                shell.sound.play(cue.kind)
        count = math.ceil(frame.state.wait / TICKS_PER_S) if frame.state.wait > 0 else 0
        if count != self._count and frame.state.wait >= 0:
            shell.sound.play("countdown" if count else "go")
        self._count = count

    def draw(self, room: RoomState) -> None:
        shell, canvas, field = self._shell, self._shell.canvas, self.field(room)
        canvas.border(field.rect, theme.LINE, 3)
        self._draw_board(room, BOARD._replace(x=field.rect.x - FIELD.x + BOARD.x))
        if self._over_at is not None:
            self._draw_end(room, field, shell.now - self._over_at)
        elif self._frame:
            self._draw_scene(room, field, self._frame.scene, live=True)
            self._draw_wait(room, field.rect)
        canvas.layer()
        title = f"{GAMES[room.game].title} · {room.name}"
        canvas.text(title, field.rect.cx, 21, 14, theme.DIM, align="centre", width=field.rect.w)
        canvas.text(
            self._footnote(room), field.rect.cx, 680, 14, theme.DIM, align="centre", width=620
        )

    def _footnote(self, room: RoomState) -> str:
        shell, waiting = self._shell, hints.queue(room)
        line = f"Next up: {waiting}" if waiting else ""
        if not shell.seats():
            return f"You are watching. {line}".strip()
        seat, slot = next(iter(shell.seats().items()))
        if line or room.phase == "over" or len(shell.seats()) > 1:
            return line
        return hints.controls_line(GAMES[room.game], shell.controls, slot, seat)

    def _draw_scene(self, room: RoomState, field: Field, scene: Scene, live: bool) -> None:
        shell, canvas, now = self._shell, self._shell.canvas, self._shell.now
        seats, labels, ids = shell.seats(), room.labels(), room_facts.ids_by_seat(room)
        names = {seat: labels[member.id] for seat, member in room.seated().items()}
        canvas.layer(field.rect)
        draw_texts(canvas, field, scene.texts, self._effects.pops(now))
        canvas.layer(field.rect)
        if live:
            self._effects.draw_trail(canvas, field, now)
        for shape in scene.shapes:
            draw_shape(canvas, field, shape)
            draw_player_id(canvas, field, shape, ids)
            if (
                live
                and shape.role == "paddle"
                and isinstance(shape.paint, int)
                and shape.paint in seats
            ):
                mark_own_paddle(
                    canvas, field, shape, names[shape.paint] if len(seats) > 1 else "YOU"
                )
        if not live:
            return
        self._effects.draw_sparks(canvas, field, now)
        self._effects.draw_numbers(canvas, field, names, now)
        for seat, slot in seats.items():
            player = shell.controls.players.get(slot)
            if player is None or seat not in ids:
                continue
            if player.point and not (GAMES[room.game].steered or player.by_mouse):
                draw_cursor(canvas, field, player.point, seat, ids[seat])

    def _draw_wait(self, room: RoomState, rect: Rect) -> None:
        """The countdown with the goal and the controls, or why play stands still."""
        shell, canvas, game = self._shell, self._shell.canvas, GAMES[room.game]
        labels, seats, seated = room.labels(), shell.seats(), room.seated()
        big, lines = str(self._count), [hints.goal(room)]
        for seat, slot in seats.items():
            who = f"{labels[seated[seat].id]}: " if len(seats) > 1 else ""
            lines.append(who + hints.controls_line(game, shell.controls, slot, seat))
        if room.paused == "away":
            away = " and ".join(labels[member.id] for member in seated.values() if member.away)
            big = str(max(0, math.ceil((room.resumes or 0) - shell.host_time())))
            lines = [f"Waiting for {away} to come back.", "Then a bot holds the seat."]
        elif room.paused:
            big, lines = "PAUSED", []
        elif not self._count:
            return
        canvas.layer()
        wrapped = [
            (part, theme.DIM if index else theme.TEXT)
            for index, line in enumerate(lines)
            for part in canvas.wrap(line, 15, 488)
        ]
        card = Rect.around(rect.cx, rect.cy, 520, 142 + 23 * len(wrapped) if wrapped else 132)
        canvas.panel(card, theme.PANEL, 18)
        canvas.text(big, card.cx, card.y + 66, 84, face="display", align="centre")
        for index, (part, colour) in enumerate(wrapped):
            canvas.text(part, card.cx, card.y + 130 + 23 * index, 15, colour, align="centre")

    def _draw_end(self, room: RoomState, field: Field, over_s: float) -> None:
        """The winner's moment over the final score, then the replay, then the tables."""
        shell, canvas, rect = self._shell, self._shell.canvas, field.rect
        replayed = None if self._effects.calm else self._replay.at(over_s - WINNERS_MOMENT_S)
        if self._frame and over_s < WINNERS_MOMENT_S:
            self._draw_scene(room, field, self._frame.scene, live=False)
            canvas.layer()
            canvas.panel(Rect.around(rect.cx, rect.cy, rect.w, 160), theme.PANEL, 0)
            result.draw_banner(shell, room, rect._replace(y=rect.cy - 84))
        elif replayed:
            canvas.layer()
            canvas.box(Rect.around(rect.cx, rect.y + 100, 170, 44), theme.PANEL, 22)
            canvas.text("REPLAY", rect.cx, rect.y + 100, 26, theme.WARNING, "display", "centre")
            moving = tuple(shape for shape in replayed.shapes if shape.paint != "line")
            self._draw_scene(room, field, replace(replayed, shapes=moving, texts=()), live=False)
        else:
            canvas.layer()
            result.draw_banner(shell, room, rect)
            result.draw_tables(shell, room, rect)
        canvas.layer(rect)
        self._effects.draw_sparks(canvas, field, shell.now)
        if over_s >= WINNERS_MOMENT_S:
            result.draw_question(shell, room, rect)

    def _draw_board(self, room: RoomState, area: Rect) -> None:
        shell, canvas, y = self._shell, self._shell.canvas, area.y
        scores = dict(enumerate(self._frame.scores if self._frame else ()))
        labels, ours = room.labels(*room.result), shell.view.players.values()
        rows = [(seat, m.id, m.away) for seat, m in sorted(room.seated().items())]
        if room.phase == "over":
            scores = {placing.seat: placing.score for placing in room.result}
            rows = sorted((p.seat, p.id, False) for p in room.result)
        else:
            for label, value in self._frame.scene.facts if self._frame else ():
                widgets.caption(canvas, label, area.x + 4, y + 20)
                canvas.text(value, area.right - 4, y + 20, 34, face="display", align="right")
                y += 44
        if not GAMES[room.game].starts_when_full:
            rows.sort(key=lambda row: -scores.get(row[0], 0))
        height = min(92, (area.bottom - (56 if shell.seats() else 104) - y) / max(len(rows), 1))
        pops = self._effects.pops(shell.now)
        for index, (seat, member_id, away) in enumerate(rows):
            row = Rect(area.x, y + index * height, area.w, height - (8 if height > 40 else 2))
            name, colour, score = labels[member_id], theme.paint(seat), str(scores.get(seat, 0))
            canvas.panel(row, theme.mixed(theme.PANEL, colour, 0.1 + 0.4 * pops.get(seat, 0)), 9)
            if member_id in ours:
                canvas.box(row, theme.TEXT, 9, outline=1.5)
            name_colour = theme.DIM if away else theme.TEXT
            if row.h > 70:
                canvas.text(name, row.x + 12, row.y + 20, 14, name_colour, "bold", width=row.w - 20)
                widgets.badge(canvas, row.x + 25, row.y + 56, seat, member_id, 26)
                if away or member_id in ours:
                    canvas.text("away" if away else "you", row.x + 46, row.y + 56, 13, theme.DIM)
                canvas.text(score, row.right - 12, row.y + 56, 44, colour, "display", "right")
            else:
                widgets.badge(canvas, row.x + 15, row.cy, seat, member_id, 20)
                used = canvas.text(score, row.right - 8, row.cy, 22, colour, "display", "right")
                canvas.text(name, row.x + 29, row.cy, 13, name_colour, width=row.w - 42 - used)
        queue_button(shell, room, Rect(area.x, area.bottom - 92, area.w, 42))
        menu = Rect(area.x, area.bottom - 42, area.w, 42)
        widgets.button(shell.gui, "menu", menu, "Menu (Esc)", self._open_menu, size=15)
