"""The match screen: the field, the scoreboard, the countdown, and the end."""

import math

from msgspec.structs import replace

from lanparty.games.controls import Input
from lanparty.games.interface import TICKS_PER_S, About, Arena
from lanparty.games.looks import effect_of, role_of
from lanparty.games.scene import Scene, Shape
from lanparty.netcode.history import Feed
from lanparty.netcode.playback import Playback
from lanparty.netcode.playhead import Frame
from lanparty.protocol.messages import RoomState, Steer
from lanparty.ui import room_facts, widgets
from lanparty.ui.drawing import pieces, shapes, theme
from lanparty.ui.drawing.effects import MOST_CUES, Effects, Replay
from lanparty.ui.drawing.field import Field
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.gui import Action
from lanparty.ui.screens import hints, invitation, result, scoreboard
from lanparty.ui.screens.queue_button import queue_button
from lanparty.ui.shell import Shell

FIELD = Rect(176, 28, 934, 644)
BOARD = Rect(10, 10, 152, 526)
RESULT = Rect(202, 40, 620, 620)
RESULT_CODE = Rect(27, 538, 118, 118)
"""Where the chat lies folded during play."""
SHIFT_WITHOUT_TALK = 128
CONFETTI = Field.fit(RESULT, Arena(RESULT.w, RESULT.h))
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
        self._effects, self._confetti, self._replay = Effects(), Effects(), Replay()
        self._over_at: float | None = None
        self._count = 0
        self._faces = pieces.Faces()
        self.field: Field | None = None
        self.shows_field = True

    def _send(self, seat: int, steer: Steer) -> None:
        if (slot := self._shell.seats().get(seat)) is not None:
            self._shell.send(steer, slot)

    def _feed(self, room: RoomState) -> Feed | None:
        feed = self._shell.party.feed
        return feed if feed and (feed.match, feed.game) == (room.match, room.game) else None

    def _piece(self, seat: int) -> Shape | None:
        shown = self._frame.scene.shapes if self._frame else ()
        return next((s for s in shown if s.owner == seat and role_of(s).piece), None)

    def awaits_press(self, room: RoomState) -> bool:
        """Whether the first player is to serve."""
        frame, seats = self._frame, self._shell.seats()
        if frame is None or frame.wait or room.match != self._match:
            return False
        serves = any(seats.get(seat) == 0 for seat in frame.serving)
        return serves and bool(self._shell.game(room).press_verb)

    def press(self, room: RoomState, slot: int) -> None:
        shell, feed, game = self._shell, self._feed(room), self._shell.game(room)
        for seat, seat_slot in shell.seats().items():
            if feed and seat_slot == slot and (point := self._input(game, seat, slot, 0)):
                self.playback.press(feed, shell.party.network.now(), seat, point)

    def _input(self, game: About, seat: int, slot: int, dt: float) -> Input | None:
        controls, field = self._shell.controls, self.field
        if field is None or slot not in controls.players:
            return None
        if game.control == "stick":
            lean = controls.lean(slot, self._piece(seat), field)
            return replace(lean, press=game.held and controls.is_pressing(slot))
        if track := hints.track_of(field.arena, seat):
            return controls.slide(slot, track, self._piece(seat), field.turn, game.key_speed, dt)
        if slot and controls.players[slot].point is None:
            # Apart from the first player's cursor and each other's.
            arena = field.arena
            controls.players[slot].point = Input(arena.width * slot / 4, arena.height * 0.85)
        return controls.aim(slot, field, game.key_speed, dt)

    def update(self, room: RoomState, steering: bool) -> None:
        """Once a frame: reads the controls, predicts, and plays what is new."""
        shell, game, now = self._shell, self._shell.game(room), self._shell.now
        dt, self._updated_at = min(now - self._updated_at, 0.05), now
        if room.match != self._match:
            self._match = room.match
            self._reset()
            for player in shell.controls.players.values():
                player.point = None
        self._effects.calm = self._confetti.calm = shell.settings.values.reduced_motion
        if room.phase == "over" and self._over_at is None:
            self._over_at = now
            winners = room_facts.winning_seats(room)
            if self._frame and winners:
                shell.sound.play("win")
                self._confetti.celebrate(RESULT.w, winners, now)
        elif room.phase != "over":
            self._over_at = None
        over_s = 0 if self._over_at is None else now - self._over_at
        if over_s < CELEBRATION_S:
            shell.redraw()
        if (feed := self._feed(room)) and over_s < WINNERS_MOMENT_S:
            inputs = {} if room.phase == "over" else self._inputs(game, dt, steering)
            self._advance(feed, inputs)
        shell.controls.end_frame()

    def _inputs(self, game: About, dt: float, steering: bool) -> dict[int, Input]:
        shell, inputs = self._shell, {}
        for seat, slot in shell.seats().items():
            if game.control == "stick" and not (steering and shell.controls.focused):
                inputs[seat] = Input(0, 0)
            elif point := self._input(game, seat, slot, dt):
                inputs[seat] = point
        return inputs

    def _advance(self, feed: Feed, inputs: dict[int, Input]) -> None:
        shell, frame = self._shell, self.playback.try_frame(feed, self._shell.now, inputs)
        if frame is None:
            return
        self.field = Field.fit(FIELD, frame.arena, hints.view_turn(shell, frame.arena))
        cues = tuple(
            cue
            for cue in frame.scene.cues[:MOST_CUES]
            if abs(cue.x) + abs(cue.y) < 1e6
            and (cue.seat in shell.seats() or not effect_of(cue.kind).private)
        )
        shown = tuple(shapes.drawable(frame.scene.shapes, self.field))
        scene = replace(frame.scene, shapes=shown, cues=cues)
        self._frame = replace(frame, scene=scene)
        self._effects.follow(scene, shell.now)
        self._replay.record(scene, shell.now)
        for cue in cues:
            shell.sound.play(effect_of(cue.kind).sound)
        count = math.ceil(frame.wait / TICKS_PER_S) if frame.wait > 0 else 0
        if count != self._count and frame.wait >= 0:
            shell.sound.play("countdown" if count else "go")
        self._count = count

    def draw(self, room: RoomState) -> None:
        shell, canvas = self._shell, self._shell.canvas
        board = BOARD if shell.seats() else BOARD._replace(h=BOARD.h - 36)
        scoreboard.draw(shell, room, self._frame, self._effects.pops(shell.now), board)
        queue_button(shell, room, Rect(board.x, board.bottom + 2, board.w, 32))
        menu = Rect(board.x, 660, board.w, 30)
        if shell.native:
            menu = menu._replace(w=86)
            invitation.draw_button(shell, Rect(menu.right + 4, menu.y, 62, menu.h), "QR")
        widgets.button(shell.gui, "menu", menu, "Menu (Esc)", self._open_menu, size=13)
        self.shows_field = True
        if self._over_at is not None:
            self._draw_end(room, shell.now - self._over_at)
        elif self._frame:
            self._draw_scene(room, self._frame.scene, live=True)
            self._draw_wait(room, self._frame.arena)
        canvas.layer()
        if self.shows_field:
            for text, y in (
                (f"{shell.game(room).title} · {room.name}", 13),
                (self._footnote(room), 687),
            ):
                canvas.text(text, FIELD.cx, y, 14, theme.DIM, align="centre", width=FIELD.w)

    def _footnote(self, room: RoomState) -> str:
        shell, waiting = self._shell, hints.queue(room)
        line = f"Next up: {waiting}" if waiting else ""
        if not shell.seats():
            return f"You are watching. {line}".strip()
        if line or room.phase == "over" or len(shell.seats()) > 1:
            return line
        arena = self._frame.arena if self._frame else None
        return hints.controls_line(shell, room, arena, next(iter(shell.seats())))

    def _draw_scene(self, room: RoomState, scene: Scene, live: bool) -> None:
        canvas, now, field = self._shell.canvas, self._shell.now, self.field
        if field is None:
            return
        clip, pops, (dx, dy) = field.rect, self._effects.pops(now), self._effects.shake(now)
        if not field.arena.views:
            canvas.border(clip, theme.LINE, 3)
        shaken = clip._replace(x=clip.x + dx, y=clip.y + dy)
        field = Field(shaken, field.arena, field.scale, field.turn)
        canvas.layer(clip)
        for shape in shapes.drawable(field.arena.backdrop, field):
            shapes.draw_shape(canvas, field, shape)
        shapes.draw_texts(canvas, field, (t for t in scene.texts if not t.front), pops)
        canvas.layer(clip)
        if live:
            self._effects.draw_trail(canvas, field, now)
        ids = room_facts.ids_by_seat(room)
        for shape in scene.shapes:
            self._draw_shape(field, shape, ids)
        canvas.layer(FIELD.inset(-24))
        if live:
            self._draw_ours(room, field, ids)
        shapes.draw_texts(canvas, field, (t for t in scene.texts if t.front), pops)

    def _draw_shape(self, field: Field, shape: Shape, ids: dict[int, int]) -> None:
        canvas, role, seat = self._shell.canvas, role_of(shape), shape.owner
        if shape.role == "pointer" and seat in ids:
            canvas.layer(field.rect)  # or the ids of cursors in one place would mix
            pieces.draw_cursor(canvas, field.at(shape.x, shape.y), seat, ids[seat], own=False)
            return
        shapes.draw_shape(canvas, field, shape)
        if seat in ids and (role.piece or role.trail) and shape.form != "picture":
            face = role.piece and shape.form == "disc"
            if face:
                self._faces.draw(canvas, field, shape, seat)
            pieces.draw_id(canvas, field, shape, ids[seat], face)

    def _draw_ours(self, room: RoomState, field: Field, ids: dict[int, int]) -> None:
        """Effects, and over them what helps this laptop's players to find themselves."""
        shell, canvas, now, seats = (
            self._shell,
            self._shell.canvas,
            self._shell.now,
            self._shell.seats(),
        )
        labels = room.labels()
        names = {seat: labels[member.id] for seat, member in room.seated().items()}
        self._effects.draw_sparks(canvas, field, now)
        self._effects.draw_numbers(canvas, field, names, now)
        call = (0.4 if self._effects.calm else 1 - now % 1) if self._count else 0
        for seat, slot in seats.items():
            if piece := self._piece(seat):
                pieces.mark_own(
                    canvas, field, piece, names[seat] if len(seats) > 1 else "YOU", call
                )
            player = shell.controls.players.get(slot)
            aims = shell.game(room).control == "point" and seat in ids
            if aims and player and player.point and not player.by_mouse:
                at = field.at(player.point.x, player.point.y)
                pieces.draw_cursor(canvas, at, seat, ids[seat], own=True)

    def _draw_wait(self, room: RoomState, arena: Arena) -> None:
        """The countdown with the goal and the controls, or why play stands still."""
        shell, canvas = self._shell, self._shell.canvas
        labels, seats, seated = room.labels(), shell.seats(), room.seated()
        big, lines = str(self._count), [hints.goal(shell, room)]
        if len(seats) > 1:  # one player's controls are under the field
            for seat in seats:
                lines.append(
                    f"{labels[seated[seat].id]}: {hints.controls_line(shell, room, arena, seat)}"
                )
        if room.paused == "away":
            away = " and ".join(labels[member.id] for member in seated.values() if member.away)
            big = str(max(0, math.ceil((room.resumes or 0) - shell.host_time())))
            lines = [f"Waiting for {away} to come back.", "Then a bot holds the seat."]
        elif room.paused:
            big, lines = "PAUSED", []
        elif not self._count:
            return
        canvas.layer()
        x, y = FIELD.cx, FIELD.cy if room.paused else FIELD.y + FIELD.h / 4  # clear of a ball
        for offset, colour in ((4, theme.faded(theme.STAGE, 0.7)), (0, theme.TEXT)):
            canvas.text(big, x + offset, y + offset, 96, colour, "display", "centre")
        top = y + 72 if room.paused else FIELD.y + 20  # at the edge, to hide nobody
        for index, line in enumerate(lines):
            size, middle = 14 if index else 17, top + 30 * index
            width = min(canvas.measure(line, size, "bold"), FIELD.w - 40)
            canvas.box(Rect.around(x, middle, width + 28, 28), theme.faded(theme.STAGE, 0.7), 14)
            canvas.text(line, x, middle, size, theme.TEXT, "bold", "centre", width)

    def _draw_end(self, room: RoomState, over_s: float) -> None:
        """The winner's moment over the final score, then the replay, then the tables."""
        shell, canvas = self._shell, self._shell.canvas
        rect = RESULT if shell.native else RESULT._replace(x=RESULT.x + SHIFT_WITHOUT_TALK)
        replayed = None if self._effects.calm else self._replay.at(over_s - WINNERS_MOMENT_S)
        if self._frame and over_s < WINNERS_MOMENT_S:
            self._draw_scene(room, self._frame.scene, live=False)
            canvas.layer()
            canvas.panel(Rect.around(FIELD.cx, FIELD.cy, FIELD.w, 160), theme.PANEL, 0)
            result.draw_banner(shell, room, FIELD._replace(y=FIELD.cy - 84))
        elif replayed:
            self._draw_scene(room, replace(replayed, texts=()), live=False)
            canvas.layer()
            canvas.box(Rect.around(FIELD.cx, 100, 170, 44), theme.PANEL, 22)
            canvas.text("REPLAY", FIELD.cx, 100, 26, theme.WARNING, "display", "centre")
        else:
            self.shows_field = False
            canvas.layer()
            result.draw_banner(shell, room, rect)
            result.draw_tables(shell, room, rect)
            invitation.draw_code(shell, room, RESULT_CODE)
        canvas.layer(FIELD)
        self._confetti.draw_sparks(canvas, CONFETTI, shell.now)
        if over_s >= WINNERS_MOMENT_S:
            result.draw_question(shell, room, rect)
