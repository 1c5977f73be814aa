"""The first screen: your name, a Host button for each game, and the live list of rooms."""

from functools import partial

from lanparty.games import GAMES, plugins
from lanparty.party.party import WayBack
from lanparty.party.room_list import Row
from lanparty.protocol.text import NAME_LIMIT, clean_name
from lanparty.protocol.values import VERSION
from lanparty.ui import widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.input.editing import Editor
from lanparty.ui.screens.game_cards import draw_cards
from lanparty.ui.screens.join_dialogs import AddressDialog, DoctorDialog
from lanparty.ui.screens.settings_dialog import SettingsDialog
from lanparty.ui.shell import Shell

CARDS = Rect(48, 104, 1024, 212)
LIST = Rect(48, 358, 1024, 260)
WAY_BACK = Rect(512, 628, 560, 52)
ROW_HEIGHT = 52
SHOWN_ROWS = int(LIST.h // ROW_HEIGHT)
COLUMNS = {"Game": 440, "Players": 570, "Now": 730, "Ping": 880}
PHASES = {"lobby": "In the lobby", "countdown": "Starting", "playing": "Playing", "over": "Results"}


class Home:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._name = Editor(NAME_LIMIT, shell.name)
        self._saved_name = shell.name
        self._naming = False
        self._order: dict[str, Row] = {}

    def save_name(self) -> None:
        shell = self._shell
        self._name.set(clean_name(self._name.text) or shell.name)
        if self._name.text != self._saved_name:
            shell.name = self._saved_name = self._name.text
            shell.change_settings(name=shell.name)

    def on_text(self, text: str) -> None:
        for number, game in enumerate(GAMES, 1):
            if text == str(number):
                self._shell.host(game)

    def draw(self) -> None:
        self._draw_header()
        keys = {key: f"key {number}" for number, key in enumerate(GAMES, 1) if number < 10}
        games = (game.about for game in GAMES.values())
        draw_cards(self._shell, "host", games, CARDS.grid(4, 2, 12), self._shell.host, keys)
        self._draw_list()
        self._draw_footer()
        if way_back := self._shell.view.way_back:
            self._draw_way_back(way_back)

    def _draw_header(self) -> None:
        shell, canvas, gui, x = self._shell, self._shell.canvas, self._shell.gui, 48.0
        for index, letter in enumerate("LANPARTY"):
            colour = theme.SEATS[index] if index < 3 else theme.TEXT
            x += canvas.text(letter, x, 60, 52, colour, "display")
        naming = gui.has_focus("name")
        if naming and not self._naming:
            self._name.select_all()
        elif naming:
            shell.name = clean_name(self._name.text) or shell.name
        elif self._naming:
            self.save_name()
        self._naming = naming
        canvas.text("You are", 662, 60, 16, theme.DIM, align="right")
        done = partial(gui.focus, None)
        widgets.text_field(gui, "name", Rect(676, 38, 260, 44), self._name, "Your name", done, 18)
        settings = partial(shell.open, SettingsDialog(shell))
        widgets.button(gui, "settings", Rect(952, 38, 120, 44), "Settings", settings)

    def _rows(self) -> list[tuple[Row, bool]]:
        """Each row, and whether it is open. Under the pointer, a closed one keeps its place."""
        live = {row.key: row for row in self._shell.view.rows}
        if not (live and LIST.holds(*self._shell.gui.pointer)):
            self._order = {key: row for key, row in self._order.items() if key in live}
        self._order |= live
        self._order = dict(list(self._order.items())[-1000:])
        return [(row, key in live) for key, row in self._order.items()]

    def _draw_list(self) -> None:
        shell, canvas, rows = self._shell, self._shell.canvas, self._rows()
        count = f" ({len(shell.view.rows)})" if len(rows) > SHOWN_ROWS else ""
        widgets.caption(canvas, f"Rooms on this network{count}", LIST.x + 18, LIST.y - 18)
        if not rows:
            self._draw_empty()
            return
        for title, x in COLUMNS.items():
            widgets.caption(canvas, title, x, LIST.y - 18)
        keys = [f"room {row.key}" for row, _ in rows]
        first = shell.gui.scrolled("rooms", LIST, len(rows) - SHOWN_ROWS, keys)
        shown = rows[first : first + SHOWN_ROWS]
        shell.party.room_list.on_screen = frozenset(row.key for row, _ in shown)
        for index, (row, is_open) in enumerate(shown):
            rect = Rect(LIST.x, LIST.y + index * ROW_HEIGHT, LIST.w, ROW_HEIGHT - 6)
            self._draw_row(row, rect, is_open)
        shell.gui.default = next((f"room {row.key}" for row, is_open in shown if is_open), None)
        widgets.scroll_mark(canvas, LIST, first, SHOWN_ROWS, len(rows))

    def _draw_row(self, row: Row, rect: Rect, is_open: bool) -> None:
        shell, canvas, info = self._shell, self._shell.canvas, row.info
        join = partial(shell.join, row) if is_open else None
        widgets.surface(shell.gui, f"room {row.key}", rect, join, theme.PANEL)
        colour = theme.TEXT if is_open and not row.trouble else theme.DIM
        locked = info is not None and info.locked
        end = (
            rect.x + 18 + canvas.text(row.name, rect.x + 18, rect.cy, 18, colour, "bold", width=330)
        )
        if locked:
            canvas.box(Rect(end + 14, rect.cy - 9, 10, 14), theme.WARNING, 5, outline=2)
            canvas.box(Rect(end + 12, rect.cy - 2, 14, 11), theme.WARNING, 2)
        cell = partial(canvas.text, y=rect.cy)
        if not is_open:
            cell("Closed", COLUMNS["Game"], colour=theme.DIM)
        elif info is None:
            cell(
                "Unreachable: its firewall may block lanparty",
                COLUMNS["Game"],
                colour=theme.WARNING,
            )
        elif row.trouble:
            who = "its host has" if info.version < VERSION else "you have"
            cell(
                f"Another version: {who} to update lanparty", COLUMNS["Game"], colour=theme.WARNING
            )
        else:
            title = GAMES[info.game].title if info.game in GAMES else info.game
            cell(title, COLUMNS["Game"], width=120)
            bots = ""
            if info.bots:
                bots = " + 1 bot" if info.bots == 1 else f" + {info.bots} bots"
            cell(f"{info.players} of {info.seats}{bots}", COLUMNS["Players"], width=155)
            waiting = theme.GOOD if info.phase == "lobby" else theme.DIM
            cell(PHASES.get(info.phase, info.phase), COLUMNS["Now"], colour=waiting, width=140)
            cell(f"{max(1, round(row.ping_ms))} ms", COLUMNS["Ping"], colour=theme.DIM)
            verb = "Join" if info.players < info.seats else "Watch"
            cell(f"{verb} ›", rect.right - 18, face="bold", align="right")

    def _draw_empty(self) -> None:
        shell, canvas = self._shell, self._shell.canvas
        canvas.panel(LIST, theme.PANEL)
        offline = shell.party.network.offline and shell.party.network.interface is None
        title = "This laptop is on no network" if offline else "No rooms yet"
        advice = (
            "Join your friends' Wi-Fi and their room appears here. Until then, host and play bots."
            if offline
            else "Host a game above, or wait: a friend's room on this Wi-Fi appears here by itself."
        )
        canvas.text(title, LIST.cx, LIST.cy - 50, 24, face="bold", align="centre")
        canvas.text(advice, LIST.cx, LIST.cy - 10, 16, theme.DIM, align="centre")
        rect = Rect.around(LIST.cx, LIST.cy + 48, 320, 44)
        check = lambda: shell.open(DoctorDialog(shell))  # noqa: E731
        widgets.button(shell.gui, "doctor", rect, "A friend's room doesn't show?", check)

    def _draw_way_back(self, way_back: WayBack) -> None:
        shell, place = self._shell, way_back.place
        listed = any(row.room_id == place.room.room for row in shell.view.rows)
        if listed or place.host or place.room.successors:
            label = f"Back to {place.room.name}"
        else:
            label = f"Reopen {place.room.name}"
            label += ", with its standings" if place.room.standings else ""
        go_back = partial(shell.go_back, way_back)
        widgets.button(shell.gui, "way back", WAY_BACK, label, go_back, "primary", 18)
        shell.gui.default = "way back"

    def _draw_footer(self) -> None:
        shell = self._shell
        by_address = partial(shell.open, AddressDialog(shell))
        widgets.button(shell.gui, "address", Rect(48, 632, 190, 44), "Join by address", by_address)
        problem = shell.settings.problem
        if shell.unknown_keys and not problem:
            problem = f"{shell.settings.path} names no key that we know: {shell.unknown_keys[0]}."
        if problem := " · ".join(filter(None, (problem, *plugins.load()))):
            right = WAY_BACK.x - 12 if shell.view.way_back else LIST.right
            shell.canvas.paragraph(problem, Rect(258, 626, right - 258, 60), 14, theme.WARNING)
