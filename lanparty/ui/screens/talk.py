"""A room's right-hand column: the members, the chat, and the host's log."""

from functools import partial

from lanparty.protocol import limits
from lanparty.protocol.messages import Kick, Member, Mood, Rename, RoomState, Sit
from lanparty.protocol.text import CHAT_LIMIT, NAME_LIMIT, STATUS_LIMIT
from lanparty.room.events import Said
from lanparty.ui import widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.fonts import Face
from lanparty.ui.drawing.theme import Colour, Rect
from lanparty.ui.input.chat_commands import Mistyped, interpret
from lanparty.ui.input.editing import Editor
from lanparty.ui.screens.dialogs import Choice, Question, draw_choices
from lanparty.ui.shell import Shell

COLUMN = Rect(834, 16, 270, 668)
MEMBER_HEIGHT = 40
MOST_MEMBERS = 6
LINE_HEIGHT = 19
TEXT_SIZE = 14
FIELD = "chat"
Line = tuple[str, Colour, Face]


class KickDialog:
    def __init__(self, shell: Shell, member: Member) -> None:
        self._shell, self._member = shell, member

    def draw(self) -> None:
        choices = [
            Choice("Cancel", self._shell.close_dialog),
            Choice("Remove", self._kick, "danger"),
        ]
        text = "They can't come back until you allow it in the lobby."
        draw_choices(self._shell, f"Remove {self._member.name}?", text, choices)

    def _kick(self) -> None:
        self._shell.send(Kick(self._member.id))
        self._shell.close_dialog()


class Talk:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._editor = Editor(CHAT_LIMIT + 60)  # with room for /w and its ids
        self._picked: dict[int, str] = {}
        self._shows_log = False
        self._complaint = ""
        self._allowance = limits.Allowance((limits.CHATS[0] // 2, limits.CHATS[1] // 2))
        self._entries: tuple[Said | str, ...] = ()
        self._wrapped: tuple[object, int, list[Line], int] | None = None

    def start_typing(self, text: str = "") -> None:
        self._show(log=False)
        self._shell.gui.focus(FIELD)
        self._shell.controls.release_keys()
        self._editor.insert(text)

    def draw(self, room: RoomState) -> None:
        shell, inner = self._shell, COLUMN.inset(12)
        if room.phase == "lobby":
            shell.canvas.box(COLUMN._replace(w=1), theme.LINE)
        top = self._draw_members(room, inner) + 10
        if shell.view.hosting:
            tabs = Rect(inner.x, top, inner.w, 26).columns(2, 6)
            for rect, label, log in zip(tabs, ("Chat", "Host's log"), (False, True), strict=True):
                style: widgets.Style = "chosen" if log == self._shows_log else "plain"
                show = partial(self._show, log)
                widgets.button(shell.gui, label, rect, label, show, style, 13)
            top += 34
        else:
            self._show(log=False)
            shell.canvas.box(Rect(inner.x, top, inner.w, 1), theme.LINE)
            top += 8
        bottom = self._draw_input(room, inner)
        self._draw_history(Rect(inner.x + 2, top, inner.w - 4, bottom - top - 6))
        self._draw_long_status(room)

    def _draw_long_status(self, room: RoomState) -> None:
        """A status that its row cuts short shows whole under the pointer or the focus."""
        gui, canvas = self._shell.gui, self._shell.canvas
        key = gui.hovered or (gui.focused.key if gui.focused else "")
        member = next((m for m in room.members if key == f"member {m.id}"), None)
        row = gui.controls().get(key)
        if member and row and canvas.measure(member.status, 12) > row.w - 40:
            lines = canvas.wrap(member.status, TEXT_SIZE, COLUMN.w - 44)
            card = Rect(row.x, row.bottom + 4, COLUMN.w - 24, 20 * len(lines) + 20)
            canvas.layer()
            canvas.box(card, theme.LINE, 8)
            canvas.paragraph(member.status, card.inset(10), TEXT_SIZE, theme.TEXT)

    def _draw_members(self, room: RoomState, area: Rect) -> float:
        shell = self._shell
        ours = shell.view.players.values()
        people = sorted((m for m in room.members if not m.bot), key=lambda m: m.id not in ours)
        widgets.caption(shell.canvas, f"{len(people)} here", area.x + 4, area.y + 8)
        if len(people) > len(ours):
            shell.canvas.text(
                "click to whisper", area.right, area.y + 8, 12, theme.DIM, align="right"
            )
        shown = min(len(people), MOST_MEMBERS)
        rect = Rect(area.x, area.y + 24, area.w, shown * MEMBER_HEIGHT)
        keys = [f"member {member.id}" for member in people]
        first = shell.gui.scrolled("members", rect, len(people) - shown, keys)
        for index, member in enumerate(people[first : first + shown]):
            row = Rect(rect.x, rect.y + index * MEMBER_HEIGHT, rect.w, MEMBER_HEIGHT - 2)
            self._draw_member(room, member, row)
        widgets.scroll_mark(shell.canvas, rect, first, shown, len(people))
        return rect.bottom

    def _draw_member(self, room: RoomState, member: Member, row: Rect) -> None:
        shell, canvas = self._shell, self._shell.canvas
        slot = next((s for s, i in shell.view.players.items() if i == member.id), None)
        remove = None
        if slot:
            remove = partial(shell.remove_player, slot)
        elif slot is None and shell.owns_room and member.id != room.host:
            remove = partial(shell.open, KickDialog(shell, member))
        if remove:
            row = row._replace(w=row.w - 28)
        click = partial(self._pick, member)
        if slot is not None:
            click = (
                partial(self._ask_name, member, slot) if slot else partial(self._ask_status, member)
            )
        fill = theme.mixed(theme.STAGE, theme.WHISPER, 0.25 * (member.id in self._picked))
        widgets.surface(shell.gui, f"member {member.id}", row, click, fill, 8)
        if remove:
            widgets.button(
                shell.gui,
                f"remove {member.id}",
                Rect(row.right + 4, row.cy - 12, 24, 24),
                "×",
                remove,
            )
        if member.seat is None:
            canvas.box(Rect.around(row.x + 16, row.cy, 14, 14), theme.LINE, 7, outline=2)
        else:
            widgets.badge(canvas, row.x + 16, row.cy, member.seat, 22)
        roles = [
            role
            for role, has in (("you", slot is not None), ("host", member.id == room.host))
            if has
        ]
        if member.id in room.queue:
            roles.append(f"waits, no. {room.queue.index(member.id) + 1}")
        if slot is not None:
            roles.append("set a name" if slot else "set a status")
        detail = member.status or ", ".join(roles[:2])
        detail = "lost the connection" if member.away else detail
        y = row.y + 11 if detail else row.cy
        number = canvas.text(f"#{member.id}", row.right - 6, y, 12, theme.DIM, align="right")
        colour = theme.DIM if member.away else theme.TEXT
        canvas.text(member.name, row.x + 34, y, 14, colour, "bold", width=row.w - 46 - number)
        colour = theme.WARNING if member.away else theme.DIM
        canvas.text(detail, row.x + 34, row.y + 28, 12, colour, width=row.w - 40)

    def _pick(self, member: Member) -> None:
        if self._picked.pop(member.id, None) is None:
            self._picked[member.id] = member.name
            self.start_typing()

    def _ask_name(self, guest: Member, slot: int) -> None:
        def answer(text: str) -> None:
            self._shell.send(Rename(text), slot)

        editor = Editor(NAME_LIMIT, guest.name)
        editor.select_all()
        text = "For the friend who shares this laptop."
        self._shell.open(Question(self._shell, "Name", text, editor, "Set", answer))

    def _ask_status(self, member: Member) -> None:
        def answer(text: str) -> None:
            self._shell.send(Mood(text.strip()))

        editor = Editor(STATUS_LIMIT, member.status)
        editor.select_all()
        text = "Everyone sees it beside your name."
        self._shell.open(Question(self._shell, "Your status", text, editor, "Set", answer))

    def _draw_input(self, room: RoomState, area: Rect) -> float:
        shell = self._shell
        field = Rect(area.x, area.bottom - 38, area.w, 38)
        top = field.y
        if self._picked:
            top -= 32
            label = f"× Whisper to {', '.join(self._picked.values())}"
            chip = Rect(area.x, top, area.w, 26)
            widgets.button(shell.gui, "unpick", chip, label, self._picked.clear, "chosen", 13)
        if self._editor.overflowed or len(self._editor.text) > CHAT_LIMIT:
            self._complaint = f"A line holds {CHAT_LIMIT} characters."
        if self._complaint and self._editor.text:
            top -= 40
            shell.canvas.paragraph(
                self._complaint, Rect(area.x, top, area.w, 40), 13, theme.WARNING
            )
        hint = "Whisper…" if self._picked else "Say something (T)"
        submit = partial(self._submit, room)
        widgets.text_field(shell.gui, FIELD, field, self._editor, hint, submit, TEXT_SIZE + 1)
        self._complaint *= bool(self._editor.text)
        return top

    def _submit(self, room: RoomState) -> None:
        shell = self._shell
        if self._editor.text.strip():
            try:
                if not shell.view.connected or shell.view.alone:
                    raise Mistyped("Not connected. Send it again in a moment.")
                for member_id, name in self._picked.items():
                    # After a split, an id may have come to mean someone else.
                    if (member := room.member(member_id)) is None or member.name != name:
                        raise Mistyped(f"{name} isn't here any more.")
                message = interpret(self._editor.text, room, self._picked)
                if not self._allowance.take(shell.now):
                    raise Mistyped("Not so fast.")
            except Mistyped as mistake:
                self._complaint = str(mistake)
                return
            shell.send(message)
            self._to_newest()
        was_empty = not self._editor.text
        self._editor.set("")
        if was_empty or room.phase in ("countdown", "playing"):
            shell.gui.focus(None)

    def _history(self, width: float, wanted: int) -> tuple[list[Line], int]:
        """The last lines, and how many entries lie before them. Wrapping all would cost frames."""
        entries = self._entries
        if self._wrapped is None or self._wrapped[0] is not entries or self._wrapped[1] != wanted:
            lines: list[Line] = []
            older = len(entries)
            while older and len(lines) < wanted:
                older -= 1
                entry = entries[older]
                said = Said("notice", entry) if isinstance(entry, str) else entry
                lines[:0] = self._said_lines(said, width)
            self._wrapped = (entries, wanted, lines, older)
        return self._wrapped[2:]

    def _said_lines(self, said: Said, width: float) -> list[Line]:
        wrap = partial(self._shell.canvas.wrap, size=TEXT_SIZE, width=width)
        if not said.speaker:
            return [(part, theme.DIM, "plain") for part in wrap(said.text)]
        whisper = said.kind == "whisper"
        colour = theme.WHISPER if whisper else theme.TEXT
        voice = colour if whisper or said.seat is None else theme.paint(said.seat)
        heading: list[Line] = [(part, voice, "bold") for part in wrap(said.speaker, face="bold")]
        return heading + [(part, colour, "plain") for part in wrap(said.text)]

    def _draw_history(self, area: Rect) -> None:
        shell, shown = self._shell, int(area.h // LINE_HEIGHT)
        newest = shell.view.log if self._shows_log else shell.view.talk
        if not (back := shell.gui.rows_scrolled("history")):
            self._entries = newest  # what a player has scrolled back to stands still
        lines, older = self._history(area.w, back + shown)
        back = shell.gui.scrolled("history", area, len(lines) - shown + older, way=-1)
        first = max(0, len(lines) - shown - back)
        visible = lines[first : first + shown]
        shell.canvas.layer(area.inset(-2))
        for index, (text, colour, face) in enumerate(visible):
            y = area.bottom - (len(visible) - index - 0.5) * LINE_HEIGHT
            shell.canvas.text(text, area.x, y, TEXT_SIZE, colour, face)
        shell.canvas.layer()
        widgets.scroll_mark(shell.canvas, area, older + first, shown, older + len(lines))
        if self._entries is not newest:
            chip = Rect.around(area.cx, area.bottom - 14, 130, 26)
            widgets.button(shell.gui, "newest", chip, "New lines ↓", self._to_newest, "chosen", 13)
            if not back:
                shell.redraw()

    def _to_newest(self) -> None:
        self._shell.gui.scroll_to("history", 0)

    def _show(self, log: bool) -> None:
        if log != self._shows_log:
            self._shows_log = log
            self._to_newest()


def queue_button(shell: Shell, room: RoomState, rect: Rect) -> None:
    """For a member with no seat: wait for one, or only watch."""
    me = shell.players().get(0)
    if me and me.seat is None and shell.native:
        waits = me.id in room.queue
        label = "Only watch" if waits else "Wait for a seat"
        action = partial(shell.send, Sit(watch=waits))
        widgets.button(shell.gui, "queue", rect, label, action, "plain" if waits else "primary", 15)
